"""Writes alignments: as Pharaoh links, with their tokens, or as a picture in HTML."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from itertools import chain, islice
from typing import TextIO

from wsdkg.document import Token
from wsdkg.formats.cells import printable, row_writer
from wsdkg.parallel.links import Alignment

_LETTER = 9  # pixels, in the monospaced font below
_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Word alignment</title>
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif }
figure { margin: 1em 0; overflow-x: auto; border-top: 1px solid #8884; content-visibility: auto;
  contain-intrinsic-height: auto 130px }
figcaption, .alone { opacity: .6 }
text { font: 15px monospace; fill: currentColor; text-anchor: middle }
line { stroke: currentColor; stroke-width: 1.5 } line:hover { stroke-width: 4 }
.p0 { color: #888 } .p1 { color: #1f77d0 } .p2 { color: #1a9850 }
.p3 { color: #d95f02; stroke-dasharray: 4 3 }
</style>
<h1>Word alignment</h1>
<p>Links of <b class="p1">phase 1 (content words)</b>, <b class="p2">phase 2 (chunks and
rules)</b>, <b class="p3">phase 3 (blocks)</b> and <b class="p0">another aligner</b>.</p>
"""


def _centres(tokens: Sequence[Token]) -> tuple[list[float], int]:
    centres, edge = [], 0
    for token in tokens:
        wide = sum(unicodedata.east_asian_width(letter) == "W" for letter in token.form)
        width = (len(token.form) + wide + 1) * _LETTER
        centres.append(edge + width / 2)
        edge += width
    return centres, edge


def svg(alignment: Alignment, langs: Sequence[str] = ("", "")) -> str:
    """Return the two sentences one above the other, with a line for each link."""
    sides = alignment.source, alignment.target
    (top, above), (bottom, below) = map(_centres, sides)
    parts = [f'<svg width="{max(above, below)}" height="104">']
    for side, (centres, y) in enumerate(((top, 16), (bottom, 98))):
        linked = {link[side] for link in alignment.links}
        parts.append(f'<g lang="{escape(langs[side])}">')
        for at, (token, x) in enumerate(zip(sides[side], centres, strict=True)):
            style = "" if at in linked else ' class="alone"'
            parts.append(f'<text x="{x}" y="{y}"{style}>{escape(printable(token.form))}</text>')
        parts.append("</g>")
    for i, j, score, phase in alignment.links:
        title = escape(printable(f"{sides[0][i].form} – {sides[1][j].form}: {score:.2f}"))
        parts.append(
            f'<line class="p{phase}" x1="{top[i]}" y1="22" x2="{bottom[j]}" y2="82">'
            f"<title>{title}</title></line>"
        )
    return "".join([*parts, "</svg>"])


def write(alignments: Iterable[Alignment], out: TextIO, style: str, langs: Sequence[str]) -> None:
    """Write *alignments* as they come, in ``pharaoh``, ``tsv``, ``jsonl`` or ``html``."""
    alignments = iter(alignments)
    first = list(islice(alignments, 1))  # an input that fails at once leaves no header behind
    if style == "html":
        out.write(_HEAD)
    row = row_writer(out, "\t")
    for number, alignment in enumerate(chain(first, alignments), 1):
        if style == "pharaoh":
            out.write(alignment.pharaoh() + "\n")
            continue
        source, target = ([token.form for token in side] for side in alignment[:2])
        if style == "tsv":
            joined = (
                " ".join("_".join(form.split()) for form in side) for side in (source, target)
            )
            row([*joined, alignment.pharaoh()])
        elif style == "jsonl":
            links = [
                link._replace(score=round(link.score, 3))._asdict() for link in alignment.links
            ]
            record = {"line": number, "source": source, "target": target, "links": links}
            out.write(json.dumps(record, ensure_ascii=False) + "\n")
        else:
            out.write(
                f"<figure><figcaption>{number}</figcaption>{svg(alignment, langs)}</figure>\n"
            )
    if style == "html":
        out.write("</html>\n")
