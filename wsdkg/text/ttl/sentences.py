"""Sentence splitting, by final punctuation, abbreviation lists and the layout of lines."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from wsdkg.document import Document, Sentence, Token
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.tokens import Tokeniser

MAX_TOKENS = 250  # a longer sentence is cut, at a comma or the like if there is one
_WIDEST_WRAP = 135  # no text is wrapped at more characters than this
_FINAL = ".?!…。？！؟।"
_CLOSING = frozenset([*"\"')]}”“»«’", "''"])
_SMILEY = re.compile(r"[:;=]-?[()DPp]|<3|[\u2600-\u27bf\U0001F300-\U0001FAFF].*")
_ITEM = re.compile(r"\s*(?:[-*•‣▪◦–—#>]+|\d{1,3}[.)]|[a-z]\))\s")
_NUMBERING = re.compile(r"\d{1,3}(?:\.\d{1,3}){0,4}|[IVX]{1,5}|[a-z]")


class SentenceSplitter:
    """Groups tokens into sentences."""

    def __init__(self, language: Language, tokeniser: Tokeniser) -> None:
        self._language = language
        self._abbreviations = tokeniser.abbreviations

    def split(self, document: Document, tokens: list[Token]) -> list[Sentence]:
        """Return *tokens* as sentences."""
        start_of = attrgetter("start")
        starts = {
            bisect_left(tokens, at + document.offset, key=start_of)
            for at in self._line_breaks(document.text)
        }
        starts.add(0)
        for at in [n for n, token in enumerate(tokens) if token.form[-1] in _FINAL]:
            if following := self._next_sentence(tokens, at, starts):
                starts.add(following)
        edges = sorted(starts | {len(tokens)})
        return [
            Sentence(piece)
            for start, end in zip(edges, edges[1:], strict=False)
            for piece in _bounded(self._with_final_dot(tokens[start:end]))
        ]

    def _line_breaks(self, text: str) -> Iterator[int]:
        """Yield the starts of lines that layout alone shows to begin a sentence."""
        lines = text.splitlines(keepends=True)
        widths = [len(line.rstrip()) for line in lines]
        at = 0
        for n, line in enumerate(lines[:-1]):
            at += len(line)
            following = lines[n + 1]
            if not widths[n] or not widths[n + 1] or line[-1] == "\u2029":
                yield at
                continue
            word, last = following.split(None, 1)[0], line.rsplit(None, 1)[-1]
            width = max(widths[max(n - 3, 0) : n + 5])
            # Wrapping would have put the next word on this line if it had fitted.
            short = widths[n] + 1 + len(word) < 0.8 * width or width > _WIDEST_WRAP
            if _ITEM.match(following):
                if short or last[-1] in ":;" or _ITEM.match(line):
                    yield at
            elif last[-1] in ",-\u00ad" or last.lower() in self._language.openers:
                continue
            elif word.lstrip("\"'„“«(")[:1].isupper():
                heading = line.isupper() and " " in line.strip() and not following.isupper()
                opens = word.istitle() and word.lower() in self._language.openers
                if (short and last[:-1].lower() not in self._abbreviations) or (
                    (heading or (opens and len(word) > 1)) and last[-1].isalnum()
                ):
                    yield at

    def _next_sentence(self, tokens: list[Token], at: int, starts: set[int]) -> int:
        """Return where the next sentence starts if the mark at *at* ends one, else 0."""
        mark, after = tokens[at], at + 1
        while after < min(len(tokens), at + 8) and after not in starts:
            token = tokens[after]
            touches = token.start == tokens[after - 1].end
            if not (
                token.form in (")", "”")
                or _SMILEY.fullmatch(token.form)
                or (touches and token.form in _CLOSING)
            ):
                break
            after += 1
        if after == len(tokens):
            return 0
        following = tokens[after].form
        ahead = (token.form for token in tokens[after : after + 4])
        word = next((form for form in ahead if form[0].isalnum()), "")
        if following[0] in ",;:" + _FINAL and not (
            following[0] in ".…" and word.istitle() and tokens[after].start > mark.end
        ):
            return 0
        touches = tokens[after].start == tokens[after - 1].end
        if touches and mark.form[-1] in ".?!…" and not (len(following) > 1 and following.istitle()):
            return 0
        before = ""
        if mark.form[0].isalpha():
            before = mark.form[:-1]
        elif mark.form == "." and at and tokens[at - 1].end == mark.start:
            before = tokens[at - 1].form
            if (
                at - 1 in starts or (at > 1 and tokens[at - 2].form == ":")
            ) and _NUMBERING.fullmatch(before):
                return 0
        key, language = before.lower(), self._language
        if key in language.number_abbreviations:
            return after if word.istitle() and word.isalpha() and len(word) > 1 else 0
        if key in language.final_abbreviations and (before.islower() or len(before) > 1):
            return after if word[:1].isupper() and following != "(" else 0
        if (
            key in self._abbreviations
            or mark.form[0].isalpha()
            or (len(before) == 1 and before.isupper())
        ):
            opens = word.istitle() and word.lower() in language.openers and len(word) > 1
            return after if opens and key not in language.abbreviations else 0
        if word[:1].islower():
            # A plain full stop ends a sentence even for those who type no capitals.
            plain = mark.form[-1] in ".?!" and ".." not in mark.form and after == at + 1
            doubtful = language.dot_apart and (len(before) < 5 or not before.isalpha())
            return (
                after
                if plain and following == word and not doubtful and not before.isdigit()
                else 0
            )
        return after

    def _with_final_dot(self, tokens: list[Token]) -> list[Token]:
        """Give the sentence back a full stop that a lone letter or "no" took for its own."""
        last = tokens[-1]
        word = last.form[:-1]
        if last.form[-1] == "." and word.isalpha() and last.end - last.start == len(last.form):
            tokens[-1:] = [
                Token(word, last.start, last.end - 1),
                Token(".", last.end - 1, last.end),
            ]
        return tokens


def _bounded(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    while len(tokens) - start > MAX_TOKENS:
        ends = range(start + MAX_TOKENS, start + MAX_TOKENS // 2, -1)
        end = next((n for n in ends if tokens[n - 1].form in (";", ":", ",")), ends[0])
        yield tokens[start:end]
        start = end
    yield tokens[start:]
