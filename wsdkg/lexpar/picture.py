"""Linkages as an SVG picture: a row of words for each sentence, with arcs above it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from itertools import accumulate, islice
from unicodedata import combining, east_asian_width

from wsdkg.document import Sentence
from wsdkg.errors import InputError

MAX_SENTENCES = 2000
_LETTER, _GAP, _STEP, _BELOW = 9, 14, 13, 50  # pixels; a letter is 0.6 of the 15-pixel font
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def links(sentence: Sentence) -> list[tuple[int, int]]:
    """Return the undirected links of a linked *sentence*, as positions counted from 0."""
    ends = ((n, token.head - 1) for n, token in enumerate(sentence.tokens) if token.head)
    return sorted((min(pair), max(pair)) for pair in ends)


def draw(sentences: Iterable[Sentence]) -> str:
    """Return an SVG document that shows the linked *sentences* one below another."""
    rows, width, top = [], 0, 0
    shown = list(islice(sentences, MAX_SENTENCES + 1))
    if len(shown) > MAX_SENTENCES:
        raise InputError(f"a picture holds up to {MAX_SENTENCES:,} sentences: use --format conllu")
    for sentence in shown:
        shapes, wide, high = _row(sentence)
        rows.append(f'<g transform="translate(0 {top + high})">\n{shapes}\n</g>\n')
        width, top = max(width, wide), top + high + _BELOW
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{top}" '
        f'viewBox="0 0 {width} {top}" font-family="monospace" font-size="15" '
        f'text-anchor="middle">\n<rect width="100%" height="100%" fill="white"/>\n'
        f"{''.join(rows)}</svg>\n"
    )


def _row(sentence: Sentence) -> tuple[str, int, int]:
    tokens = sentence.tokens
    sizes = [max(_width(token.form), _width(token.upos) * 2 // 3) + _GAP for token in tokens]
    edges = list(accumulate(sizes, initial=_GAP))
    middles = [edge + size // 2 for edge, size in zip(edges, sizes, strict=False)]
    shapes = []
    levels = [0] * len(tokens)  # the highest arc so far over the gap after each word
    for left, right in sorted(links(sentence), key=lambda link: link[1] - link[0]):
        level = max(levels[left:right]) + 1
        levels[left:right] = [level] * (right - left)
        start, end, rise = middles[left], middles[right], level * _STEP
        bend = min(rise, (end - start) // 2)
        colour = "#bbb" if "PUNCT" in (tokens[left].upos, tokens[right].upos) else "#25a"
        shapes.append(
            f'<path d="M{start} 0Q{start} {-rise} {start + bend} {-rise}H{end - bend}'
            f'Q{end} {-rise} {end} 0" fill="none" stroke="{colour}"/>'
        )
    for token, x in zip(tokens, middles, strict=True):
        shapes.append(f'<text x="{x}" y="16">{_text(token.form)}</text>')
        shapes.append(f'<text x="{x}" y="31" font-size="10" fill="#666">{_text(token.upos)}</text>')
    return "\n".join(shapes), edges[-1] + _GAP, (max(levels, default=0) + 1) * _STEP


def _width(text: str) -> int:
    return _LETTER * sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False)
