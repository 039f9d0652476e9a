"""Gives tokenised input a text, one sentence a line, for offsets to count in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wsdkg.document import Document, Sentence
from wsdkg.formats.text import STRETCH
from wsdkg.text.normalise import clean

MAX_SENTENCE = 100_000  # tokens
NO_SPACE = "SpaceAfter=No"


def _spell(sentence: Sentence, start: int) -> str:
    pieces, tokens, at = [], sentence.tokens, 0
    while at < len(tokens):
        last, written = sentence.contractions.get(at, (at, tokens[at].form))
        words = tokens[at : last + 1]
        spelled, position = "".join(word.form for word in words) == written, start
        for word in words:  # words that don't spell their token each get all of it
            word.start, word.end = position, position + len(word.form if spelled else written)
            position = word.end if spelled else start
            word.form = clean(word.form)
        pieces.append(written if NO_SPACE in words[-1].misc else f"{written} ")
        start, at = start + len(pieces[-1]), last + 1
    return "".join(pieces).removesuffix(" ") + "\n"


def lay_out(
    sentences: Iterable[Sentence | None],
    name: str,
    lang: str = "",
    *,
    marked: bool = False,
    size: int | None = STRETCH,
) -> Iterator[Document]:
    """Yield *sentences* in documents of about *size* characters. A None starts a new one."""
    document, length = Document("", name, lang, marked=marked), 0
    pieces: list[str] = []
    for sentence in sentences:
        if pieces and (sentence is None or (size and length >= size)):
            document.text = "".join(pieces)
            yield document
            document = Document("", name, lang, document.offset + length, marked=marked)
            pieces, length = [], 0
        if sentence is not None and sentence.tokens:
            pieces.append(_spell(sentence, document.offset + length))
            length += len(pieces[-1])
            document.sentences.append(sentence)
    if pieces:
        document.text = "".join(pieces)
        yield document
