"""A page that needs no script: each word shows its sense when pointed at or focused."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, TextIO

from wsdkg.document import Document, Target

if TYPE_CHECKING:
    from wsdkg.formats import Detail

STYLE = """<style>
.wsdkg { white-space: pre-wrap; line-height: 1.9; }
.wsdkg [data-sense] { position: relative; border-bottom: 2px solid #4a8fd4; cursor: help; }
.wsdkg [data-sense]:hover::after, .wsdkg [data-sense]:focus::after {
  content: attr(data-sense); position: absolute; left: 0; top: 1.7em; z-index: 1;
  width: max-content; max-width: 24em; padding: .4em .7em; border-radius: 4px;
  font: .85em/1.4 system-ui, sans-serif; background: #1d2733; color: #fff; }
</style>"""
_HEAD = f"""<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>wsdkg</title>
<meta name="viewport" content="width=device-width">
<style>body {{ max-width: 46em; margin: 2em auto 10em; padding: 1em; font: 18px serif; }}</style>
{STYLE}</head><body>
"""


def _describe(target: Target, explain: bool) -> str:
    lines = [f"{target.lemma} ({target.pos})"]
    if sense := target.choice:
        lines[0] += f" {target.score:.0%}: {sense.gloss or ''}"
        lines.append(" · ".join(filter(None, (sense.synset, sense.sumo, *sense.domains))))
    if explain:
        runners_up = target.ranking[bool(sense) :][:3]
        lines += [f"{score:.0%}: {other.gloss or other.synset}" for other, score in runners_up]
    return "\n".join(lines)


def fragment(document: Document, *, explain: bool = False) -> str:
    """Return the text of *document* with its senses, as elements that ``STYLE`` styles."""
    pieces, done = [], document.offset
    for sentence in document.sentences:
        owners = {at: target for target in sentence.targets for at in target.tokens}
        for at in sorted(owners):
            token = sentence.tokens[at]
            if token.start >= done:  # the words of a contraction share a span
                about = escape(_describe(owners[at], explain))
                word = escape(document.slice(token.start, token.end))
                pieces.append(escape(document.slice(done, token.start)))
                pieces.append(f'<span tabindex="0" data-sense="{about}">{word}</span>')
                done = token.end
    pieces.append(escape(document.text[done - document.offset :]))
    return f'<span class="wsdkg" lang="{escape(document.lang)}">{"".join(pieces)}</span>'


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    out.write(_HEAD)
    for document in documents:
        if not document.offset:
            out.write(f"<h2>{escape(document.name)}</h2>")
        out.write(fragment(document, explain=detail.explain))
    out.write("\n</body></html>\n")
