"""Token splitting: at white space, then off with punctuation and clitics, then idioms."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from wsdkg.document import Sentence, Token
from wsdkg.memo import trim
from wsdkg.text.normalise import INVISIBLE, clean, fold
from wsdkg.text.ttl.language import Language
from wsdkg.text.ttl.lexicon import LONGEST_WORD, Lexicon
from wsdkg.text.ttl.model import Model

Piece = tuple[str, int, int]

_REMEMBERED_CHUNKS = 30_000
_RUN = r"[^\s\x00-\x1f\x7f]++"
_LINE_END = r"[ \t]{0,8}(?:\r\n?|\n)[ \t]{0,40}"
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")  # left in text saved from a terminal
# A run without spaces, which goes on in the next line if a hyphen ends this one.
_CHUNK = re.compile(
    rf"{_RUN}(?>(?:(?<=[\w\u0300-\u036f][-\u00ad\u2010]){_LINE_END}(?=[^\W\d_]){_RUN})*)"
)
# Every repeat that can fail is bounded, so that no input takes quadratic time.
_SPECIAL = r"""
    (?:(?:https?|ftp)://|www\.|mailto:)[^\s<>"“”„«»]{0,2000}[\w/=#]
  | \w[\w.+-]{0,63}+@\w[\w-]{0,62}+(?:\.\w[\w-]{0,62}+){0,8}
  | \w[\w-]{0,40}+(?:\.[\w-]{1,40}+){0,4}?
    \.(?:com|org|net|edu|gov|info|pl|ro|eu|uk|html?|pdf|docx?|xlsx?|txt|jpg|gif|png)\b
    (?:/[\w/.~%?=&-]{0,500}[\w/])?
  | \d{4}-\d\d-\d\d\b | \d\d?/\d\d?/\d{2,4}\b
  | (?<!\w)[@\#][^\W\d]\w*+
  | (?<!\w)[:;=]-?[()DPp](?![\w(]) | <3\b
"""
_MARKS = r"""
    [.?!…]++ | -++ | \*++ | _++ | =++ | \++ | ~++ | <++ | >++ | \$++ | \#++ | '' | `` | ,,
  | [\U0001F1E6-\U0001F1FF]{2}
  | \S(?>(?:[\ufe0e\ufe0f\u20e3\U0001F3FB-\U0001F3FF\U000E0020-\U000E007F]|\u200d\S)*)
"""
_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,8}|[^\W\d_]\.[^\W\d_](?:\.[^\W\d_]){1,6}(?!\w)")


def _letters() -> str:
    """Return a character class of letters with their combining marks, which \\w leaves out."""
    marks = (c for c in map(chr, range(0x300, 0x1100)) if unicodedata.category(c)[0] == "M")
    return rf"[\w{''.join(marks)}\u200c]"


class Tokeniser:
    """Cuts text into UD's syntactic words."""

    def __init__(self, language: Language, model: Model, lexicon: Lexicon) -> None:
        self._language = language
        self._lexicon = lexicon
        self.abbreviations = (
            language.abbreviations
            | language.final_abbreviations
            | language.number_abbreviations
            | set(model.table("abbreviations"))
        )
        word = language.word.replace("<L>", _letters())
        marks = "[.?!] |" * language.marks_apart + _MARKS
        self._token = re.compile(f"{_SPECIAL} | (?P<word>(?!_)(?:{word})) | {marks}", re.VERBOSE)
        self._splits = [re.compile(rule, re.VERBOSE | re.IGNORECASE) for rule in language.splits]
        unaided = language.clitics and not lexicon.dictionary.tagged
        self._endings = re.compile(language.clitics, re.IGNORECASE) if unaided else None
        if elisions := "|".join(map(re.escape, model.table("elisions"))):
            self._splits.append(re.compile(f"({elisions}).+", re.IGNORECASE))
        self._contractions = {
            surface: parts.split("\t") for surface, parts in model.table("contractions").items()
        } | {parts.replace(" ", ""): parts.split() for parts in language.contractions}
        self._idioms = defaultdict(list)
        for idiom in sorted(language.idioms, key=len, reverse=True):
            self._idioms[tuple(idiom.split()[:2])].append(idiom.split())
        self._idiom_starts = {form for first, _ in self._idioms for form in (first, first.title())}
        self._pieces: dict[str, tuple[Piece, ...]] = {}

    def split(self, text: str, offset: int = 0) -> list[Token]:
        """Return the tokens of *text*, which starts at *offset* in the input."""
        known = self._pieces
        trim(known, _REMEMBERED_CHUNKS)
        tokens = []
        for match in _CHUNK.finditer(_COLOUR.sub(lambda code: " " * len(code[0]), text)):
            chunk, at = match[0], match.start() + offset
            pieces = known.get(chunk)
            if pieces is None:
                pieces = tuple(self._cut(chunk))
                if len(chunk) <= LONGEST_WORD:
                    known[chunk] = pieces
            for form, start, end in pieces:
                tokens.append(Token(form, at + start, at + end))
        return tokens

    def mark_idioms(self, sentences: list[Sentence]) -> None:
        """Mark set phrases such as "in spite of", whose words have no sense of their own."""
        standard = self._lexicon.standard
        for sentence in sentences:
            tokens = sentence.tokens
            for at in [n for n, token in enumerate(tokens) if token.form in self._idiom_starts]:
                start = tuple([standard(token.form).lower() for token in tokens[at : at + 2]])
                for idiom in self._idioms.get(start, ()):
                    span = tokens[at : at + len(idiom)]
                    if [standard(t.form).lower() for t in span] == idiom and not span[0].skipped:
                        for token in span:
                            token.skipped, token.misc = "idiom", "Idiom=" + "_".join(idiom)

    def _cut(self, chunk: str) -> list[Piece]:
        if chunk.isalpha() and clean(chunk) == chunk:
            return self._clitics(chunk, 0)
        if chunk[-1] == "," and (word := chunk[:-1]).isalpha() and clean(word) == word:
            return [*self._clitics(word, 0), (",", len(word), len(chunk))]
        text = clean(chunk)
        if text == chunk.replace("’", "'") and "\n" not in chunk and "\r" not in chunk:
            return list(self._scan(text))
        text, starts, ends = self._aligned(chunk)
        return [(form, starts[start], ends[end - 1]) for form, start, end in self._scan(text)]

    def _aligned(self, chunk: str) -> tuple[str, list[int], list[int]]:
        """Return *chunk* cleaned, and where each of its characters starts and ends in *chunk*."""
        clusters: list[list[int]] = []
        for at, character in enumerate(chunk):
            joins = unicodedata.combining(character) or "\u1160" <= character <= "\u11ff"
            if joins and clusters and clusters[-1][1] == at and at - clusters[-1][0] < 30:
                clusters[-1][1] = at + 1
            elif not character.isspace() and character not in INVISIBLE:
                clusters.append([at, at + 1])
        dropped = self._hyphens_to_drop(chunk)
        joiners = "\u200c\u200d" if set("\u200c\u200d") & set(clean(chunk)) else ""
        parts, starts, ends = [], [], []
        for start, end in clusters:
            if start not in dropped:
                part = chunk[start] if chunk[start] in joiners else clean(chunk[start:end])
                parts.append(part)
                starts += [start] * len(part)
                ends += [end] * len(part)
        return "".join(parts), starts, ends

    def _hyphens_to_drop(self, chunk: str) -> set[int]:
        """Return the hyphens that only break a word at a line end, unlike that of well-known."""
        dropped = set()
        knows = self._lexicon.knows
        for match in re.finditer(r"[-\u2010]\s+", chunk):
            at, end = match.span()
            left = re.split(r"\W", clean(chunk[max(at - LONGEST_WORD, 0) : at]))[-1]
            right = re.split(r"\W", clean(chunk[end : end + LONGEST_WORD]))[0]
            if not left.isalpha() or (right[:1].isupper() and not left.isupper()):
                continue
            pieces = self._clitics(left + right, 0)
            compound = knows(right) and (knows(left) or knows(left + "-"))
            if knows(pieces[0][0]) or not (compound or knows(f"{left}-{right}")):
                dropped.add(at)
        return dropped

    def _scan(self, text: str) -> Iterator[Piece]:
        at, apart = 0, self._language.dot_apart
        while match := self._token.search(text, at):
            start, at = match.span()
            if not match["word"]:
                yield match[0], start, at
                continue
            if not apart and text.startswith(".", at):
                if initials := _INITIALS.match(text, start):
                    at = initials.end()
                elif dotted := self._abbreviation(text, start, at):
                    at = dotted
                if at > match.end():
                    yield text[start:at], start, at
                    continue
            yield from self._clitics(match[0], start)

    def _abbreviation(self, text: str, start: int, end: int) -> int:
        """Return where the abbreviation at *start* ends with its dot, or 0 if there is none."""
        second = text.find(".", end + 1, end + 6)
        if second > 0 and text[start:second].lower() in self.abbreviations:
            return second + 1
        if text.startswith("..", end):
            return 0
        word = text[start:end]
        is_initial = len(word) == 1 and word.isupper()
        return end + 1 if is_initial or word.lower() in self.abbreviations else 0

    def _clitics(self, word: str, at: int) -> list[Piece]:
        key = word.lower()
        if len(word) > LONGEST_WORD or key in self._language.whole:
            return [(word, at, at + len(word))]
        if parts := self._contractions.get(key):
            if "".join(parts) != key or len(key) != len(
                word
            ):  # such as au for à le: both words get the whole span
                return [(part, at, at + len(word)) for part in parts]
            sizes = [len(part) for part in parts]
        elif word.isalpha():
            lexicon = self._lexicon
            parts = lexicon.dictionary.parts(word, lexicon.frequency)
            match = self._endings and self._endings.fullmatch(word)
            if match and lexicon.usual_upos(match[1]) and not lexicon.entries(fold(word)):
                parts = [part for part in match.groups() if part]
            if len(parts) == 1:
                return [(word, at, at + len(word))]
            sizes = [len(part) for part in parts]
        else:
            for rule in self._splits:
                if match := rule.fullmatch(word):
                    cut = match.end(1)
                    return self._clitics(word[:cut], at) + self._clitics(word[cut:], at + cut)
            sizes = [len(word)]
        pieces, start = [], 0
        for size in sizes:
            pieces.append((word[start : start + size], at + start, at + start + size))
            start += size
        return pieces
