"""CoNLL-U. Senses, entities and chunks ride in the last column."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO

from wsdkg.document import Document, Phrase, Sentence, Target, Token
from wsdkg.errors import InputError
from wsdkg.formats.layout import MAX_SENTENCE, NO_SPACE, lay_out
from wsdkg.text.normalise import clean

if TYPE_CHECKING:
    from wsdkg.formats import Detail

_SENSE_KEYS = ("Entry", "Span", "Synset", "Sense", "ILI", "SUMO", "Domains", "Score", "Labels")
_OWN_KEYS = {*_SENSE_KEYS, "Lookup", "NE", "Chunk"}
_ESCAPES = {"\\": "\\\\", "|": "\\p", " ": "\\s"}  # as UD escapes SpacesAfter
_ESCAPE = str.maketrans(_ESCAPES)
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


def _unescape(value: str) -> str:
    return re.sub(r"\\[\\ps]", lambda match: _UNESCAPES[match[0]], value)


def _token(fields: list[str]) -> Token:
    _, lemma, upos, xpos, feats, head, deprel, deps, misc = (
        "" if f == "_" else f for f in fields[1:]
    )
    token = Token(fields[1], 0, 0, clean(lemma), upos, xpos, feats, deprel=deprel, deps=deps)
    token.head = int(head) if head else None
    if misc:
        items = misc.split("|")
        own = {k: _unescape(v) for k, _, v in (i.partition("=") for i in items) if k in _OWN_KEYS}
        token.misc = "|".join(item for item in items if item.partition("=")[0] not in own)
        token.given = own.get("Synset") or own.get("Sense") or own.get("ILI")
        token.entity, token.chunk = own.get("NE", ""), own.get("Chunk", "")
        pairs = own.get("Lookup", "").split(",")
        if "Span" not in own:
            pairs.insert(0, own.get("Entry", ""))
        elif "Entry" in own:
            lemma, _, pos = own["Entry"].replace("_", " ").rpartition(".")
            span = {int(word) - 1 for word in (fields[0], *own["Span"].split(","))}
            token.phrase = Phrase(lemma, pos, tuple(sorted(span)))
        entries = (pair.replace("_", " ").rpartition(".") for pair in pairs)
        token.lookup = tuple((lemma, pos) for lemma, _, pos in entries if lemma)
    return token


def sentences(lines: Iterable[str], name: str) -> Iterator[Sentence | None]:
    """Yield the sentences in *lines*, with None before each ``# newdoc``."""
    sentence = Sentence([])
    tight: set[int] = set()

    def finish(number: int) -> Sentence:
        size = len(sentence.tokens)
        if any(not first <= last < size for first, (last, _) in sentence.contractions.items()):
            raise InputError(f"{name}, line {number}: a range of words runs past its sentence")
        if any(not 0 <= (token.head or 0) <= size for token in sentence.tokens):
            raise InputError(f"{name}, line {number}: a head lies outside its sentence")
        for at, token in enumerate(sentence.tokens):
            if token.phrase and not at == token.phrase.tokens[0] <= token.phrase.tokens[-1] < size:
                raise InputError(f"{name}, line {number}: a Span lies outside its sentence")
        for token in (sentence.tokens[at] for at in tight):
            token.misc = f"{token.misc}|{NO_SPACE}".lstrip("|")
        return sentence

    number = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            if sentence.tokens:
                yield finish(number)
                sentence, tight = Sentence([]), set()
        elif line.startswith("#"):
            if line.startswith("# newdoc"):
                yield None
            sentence.comments.append(line.rstrip())
        else:
            fields = [field.strip(" ") for field in line.rstrip().split("\t")]
            try:
                if len(fields) != 10:
                    raise ValueError(f"expected 10 columns between tabs, found {len(fields)}")
                if "-" in fields[0]:
                    first, last = (int(word) - 1 for word in fields[0].split("-"))
                    sentence.contractions[first] = last, fields[1]
                    if NO_SPACE in fields[9]:
                        tight.add(last)
                elif "." in fields[0]:
                    sentence.empty_nodes.append("\t".join(fields))
                elif int(fields[0]) != len(sentence.tokens) + 1:
                    raise ValueError(f"word {fields[0]} is out of order: is a blank line missing?")
                else:
                    sentence.tokens.append(_token(fields))
            except ValueError as error:
                raise InputError(f"{name}, line {number}: not CoNLL-U: {error}") from error
            if len(sentence.tokens) > MAX_SENTENCE:
                raise InputError(
                    f"{name}, line {number}: a sentence of over {MAX_SENTENCE:,} words"
                )
    if sentence.tokens:
        yield finish(number)


def read(lines: Iterable[str], name: str) -> Iterator[Document]:
    """Yield the documents in *lines*."""
    return lay_out(sentences(lines, name), name)


def _sense_items(target: Target) -> dict[str, str | None]:
    sense = target.choice
    if sense is None:
        return {}
    values = (
        f"{sense.lemma.replace(' ', '_')}.{sense.pos}",
        ",".join(str(at + 1) for at in target.tokens) if len(target.tokens) > 1 else None,
        sense.synset,
        sense.sense,
        sense.ili,
        sense.sumo,
        ",".join(sense.domains),
        f"{target.score:.3f}",
        ",".join(target.labels) if target.labels != (sense.synset,) else None,
    )
    return dict(zip(_SENSE_KEYS, values, strict=True))


def _ranges(document: Document, sentence: Sentence) -> dict[int, tuple[int, str]]:
    """Return the multiword tokens: those read, and runs of words that share one span."""
    ranges, tokens, first = {}, sentence.tokens, 0
    for at, token in enumerate(tokens):
        if token.start != tokens[first].start:
            first = at
        elif at > first:
            ranges[first] = at, document.slice(token.start, token.end)
    return ranges | sentence.contractions


def _lines(document: Document, sentence: Sentence, number: int) -> Iterator[str]:
    tokens, ranges = sentence.tokens, _ranges(document, sentence)
    senses = {target.tokens[0]: _sense_items(target) for target in sentence.targets}
    empty: dict[str, list[str]] = {}
    for line in sentence.empty_nodes:
        empty.setdefault(line.partition(".")[0], []).append(line)

    def tight(last: int) -> bool:
        following = tokens[last + 1].start if last + 1 < len(tokens) else None
        return following == tokens[last].end or NO_SPACE in tokens[last].misc

    rows, text, covered = list(empty.get("0", ())), "", -1
    for at, token in enumerate(tokens):
        form = " ".join(token.form.split()) or "_"
        misc = [item for item in token.misc.split("|") if item and item != NO_SPACE]
        if at in ranges:
            covered, written = ranges[at]
            space = NO_SPACE if tight(covered) else "_"
            rows.append("\t".join((f"{at + 1}-{covered + 1}", written, *"_" * 7, space)))
            text += written if tight(covered) else f"{written} "
        elif at > covered:
            misc += [NO_SPACE] * tight(at)
            text += form if tight(at) else f"{form} "
        lookup = ",".join(f"{lemma.replace(' ', '_')}.{pos}" for lemma, pos in token.lookup)
        items: dict[str, str | None] = {"NE": token.entity, "Chunk": token.chunk, "Lookup": lookup}
        items |= senses.get(at) or {"Sense": token.given or ""}
        misc += [f"{key}={value.translate(_ESCAPE)}" for key, value in items.items() if value]
        head = "" if token.head is None else str(token.head)
        fields = (token.lemma, token.upos, token.xpos, token.feats, head, token.deprel, token.deps)
        rows.append("\t".join((str(at + 1), form, *(f or "_" for f in (*fields, "|".join(misc))))))
        rows += empty.get(str(at + 1), ())

    yield from (line for line in sentence.comments if not re.match(r"#\s*text\s*=", line))
    if not any(re.match(r"#\s*sent_id\b", line) for line in sentence.comments):
        yield f"# sent_id = {number}"
    yield f"# text = {text.rstrip()}"
    yield from rows


def write(documents: Iterable[Document], out: TextIO, detail: Detail | None = None) -> None:
    """Write *documents*. A multiword's sense is on its first word, with the others in ``Span``."""
    number = 0
    for document in documents:
        if not document.offset and document.sentences and not document.sentences[0].comments:
            out.write(f"# newdoc id = {' '.join(document.name.split()) or '-'}\n")
        for sentence in document.sentences:
            number += 1
            out.write("\n".join(_lines(document, sentence, number)) + "\n\n")
