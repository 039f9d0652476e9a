"""Sentence splitting, by final punctuation, abbreviation lists and the layout of lines."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from wsdkg.document import Document, Sentence, Token
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.lexicon import Lexicon

MAX_TOKENS = 250  # a longer sentence is cut, at a comma or the like if there is one
_WIDEST_WRAP = 135  # no text is wrapped at more characters than this
_LABEL = 4  # so few tokens, as in "Anna Nowak:", need a full stop to be a sentence
_FINAL = ".?!…。？！؟।"
_CLOSING = frozenset([*"\"')]}”“»«", "''"])
_DASHES = frozenset(["-", "--", "–", "—", "―"])
_AFTERWORD = re.compile(r"[)”]|[:;=]-?[()DPp]|<3|[\u2600-\u27bf\U0001F300-\U0001FAFF].*")
_ITEM = re.compile(r"\s*+(?:[-*•‣▪◦–—#]++|\d{1,3}[.)]|\(?[a-z]\))\s")
_RUN_ON_ITEM = re.compile(r"(?:\( )?(?:\d{1,3}|[a-z]|[ivx]{2,4}) \) \w|\d{1,2} ?\. [^\W\d]")
_NUMBERING = re.compile(r"\d{1,3}(?:\.\d{1,3}){0,4}|[IVX]{1,5}|[a-z]")
_LEADS_ON = frozenset(["ADP", "DET", "CCONJ", "SCONJ"])
_NO_NAME = _LEADS_ON | {"ADV", "AUX", "PART", "PRON", "VERB"}


class SentenceSplitter:
    """Groups tokens into sentences."""

    def __init__(self, language: Language, abbreviations: frozenset[str], lexicon: Lexicon) -> None:
        self._language = language
        self._abbreviations = abbreviations
        self._upos = lru_cache(20_000)(lexicon.usual_upos)

    def split(self, document: Document, tokens: list[Token]) -> list[Sentence]:
        """Return *tokens* as sentences."""
        starts = {0} | {
            bisect_left(tokens, at + document.offset, key=attrgetter("start"))
            for at in self._line_breaks(document.text)
        }
        first = 0
        for at, token in enumerate(tokens):
            form = token.form
            if at in starts:
                first = at
            elif form[0].isupper() and at > first + _LABEL and self._opens_unmarked(tokens, at):
                starts.add(first := at)
            if form == ";" and _opens_item(tokens[at + 1 : at + 5]):
                starts.add(at + 1)
            elif form[-1] in _FINAL:
                after = _past_closers(tokens, at, starts)
                if after < len(tokens) and self._ends(tokens, first, at, after):
                    starts.add(after)
        return [
            Sentence(piece)
            for start, end in pairwise(sorted(starts | {len(tokens)}))
            for piece in _bounded(_with_final_dot(tokens[start:end]))
        ]

    def _opens(self, word: str) -> bool:
        """Return whether *word* has a capital that only the start of a sentence explains."""
        return len(word) > 1 and word.istitle() and self._upos(word) in _NO_NAME

    def _line_breaks(self, text: str) -> Iterator[int]:
        """Yield the starts of lines that layout alone shows to begin a sentence."""
        lines = text.splitlines(keepends=True)
        widths = [len(line.rstrip()) for line in lines]
        at = 0
        for n, (line, following) in enumerate(pairwise(lines)):
            at += len(line)
            if not widths[n] or not widths[n + 1] or line[-1] == "\u2029":
                yield at
                continue
            word, last = following.split(None, 1)[0], line.rsplit(None, 1)[-1]
            width = max(widths[max(n - 3, 0) : n + 5])
            # Wrapping would have put the next word on this line if it had fitted.
            short = widths[n] + 1 + len(word) < 0.7 * width or width > _WIDEST_WRAP
            if _ITEM.match(following):
                if short or last[-1] in ":;" or _ITEM.match(line):
                    yield at
            elif word.lstrip("\"'„“«(")[:1].isupper() and last[-1] not in ",-\u00ad":
                heading = line.isupper() and " " in line.strip() and not following.isupper()
                unfinished = last[:-1].lower() in self._abbreviations and last[-1] == "."
                if (short or heading) and not unfinished and self._upos(last) not in _LEADS_ON:
                    yield at

    def _opens_unmarked(self, tokens: list[Token], at: int) -> bool:
        """Return whether a sentence starts at a capital although no full stop comes before it."""
        before, word = tokens[at - 1].form, tokens[at].form
        run_on = self._language.run_ons and (before.isalnum() or before == ",")
        if not (run_on or before in ";:") or at + 1 == len(tokens):
            return False
        if before == ";" and self._upos(word) == "NOUN":
            return word.istitle() and tokens[at + 1].form.islower()
        if not self._opens(word) or not tokens[at + 1].form.islower():
            return False
        if before in ";:":
            return True
        # Pronouns get capitals out of respect, and titles start with articles.
        return self._upos(word) not in ("PRON", "DET") and self._upos(before) not in _LEADS_ON

    def _ends(self, tokens: list[Token], first: int, at: int, after: int) -> bool:
        """Return whether the mark at *at* ends the sentence from *first* up to *after*."""
        mark, following = tokens[at], tokens[after].form
        ahead = [token.form for token in tokens[after : after + 4]]
        word = next((form for form in ahead if form[0].isalnum()), "")
        touches = tokens[after].start == tokens[after - 1].end and mark.form[-1] in ".?!…"
        if touches and not (len(following) > 1 and following.istitle()):
            return False
        if following[0] in ",;:?!" or following == "." or (at == first and mark.form[0] in _FINAL):
            return False
        if mark.form == "." and at > first and tokens[at - 1].form == ".":
            return word[:1].isupper()  # the last dot of an ellipsis
        before = ""
        if mark.form[0].isalpha():
            before = mark.form[:-1]
        elif mark.form == "." and at > first and tokens[at - 1].end == mark.start:
            before = tokens[at - 1].form
            if at == first + 1 and _NUMBERING.fullmatch(before):
                return False
        key, language = before.lower(), self._language
        if len(before) == 1 and before.isupper():
            return self._opens(word)
        if key in language.number_abbreviations:
            return word.istitle() and word.isalpha() and len(word) > 1
        if key in language.final_abbreviations:
            return word[:1].isupper() and following != "(" and following not in _DASHES
        if key in self._abbreviations or mark.form[0].isalpha():
            return self._opens(word)
        if not word[:1].islower():
            return True
        if mark.form == "." and (following in _DASHES or ")" in ahead[1:3]):
            return not before.isdigit() or following == "("  # an item of a list
        if following != word or after > at + 1 or ".." in mark.form or "…" in mark.form:
            return False
        if tokens[first].form.islower() and not before.isdigit():  # the writer uses no capitals
            return True
        ordinal = before.isdigit() and len(before) < 4
        return mark.form == "." and not (ordinal or len(before) == 1 or language.dot_apart)


def _opens_item(tokens: list[Token]) -> bool:
    """Return whether *tokens* begin an item of a list that runs on in one line, as "(b) the"."""
    return bool(_RUN_ON_ITEM.match(" ".join(token.form for token in tokens)))


def _past_closers(tokens: list[Token], at: int, starts: set[int]) -> int:
    """Return the first token after *at* that is no closing quote, bracket or smiley."""
    after = at + 1
    while after < min(len(tokens), at + 8) and after not in starts:
        token = tokens[after]
        touches = token.start == tokens[after - 1].end
        if not ((touches and token.form in _CLOSING) or _AFTERWORD.fullmatch(token.form)):
            break
        after += 1
    return after


def _with_final_dot(tokens: list[Token]) -> list[Token]:
    """Give the sentence back the full stop that its last word took for an abbreviation's."""
    last = tokens[-1]
    word = last.form[:-1]
    if last.form[-1] == "." and word.isalpha():
        tokens[-1:] = [Token(word, last.start, last.end - 1), Token(".", last.end - 1, last.end)]
    return tokens


def _bounded(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    while len(tokens) - start > MAX_TOKENS:
        ends = range(start + MAX_TOKENS, start + MAX_TOKENS // 2, -1)
        end = next((n for n in ends if tokens[n - 1].form in (";", ":", ",")), ends[0])
        yield tokens[start:end]
        start = end
    yield tokens[start:]
