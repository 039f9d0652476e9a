"""Each sentence, then its words and their senses, for a terminal."""

from __future__ import annotations

import os
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO

from wsdkg.document import Candidate, Document, Sentence
from wsdkg.formats.cells import printable

if TYPE_CHECKING:
    from wsdkg.formats import Detail

_RUNNERS_UP = 3
_WIDEST = 32  # a longer cell overflows its column and doesn't widen it
_BOLD, _DIM, _PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[0m"

# word, lemma, score, label, gloss
Row = tuple[str, str, str, str, str]


def _name(sense: Candidate) -> str:
    return sense.pwn30 or sense.synset


def _rows(sentence: Sentence, detail: Detail) -> Iterator[Row]:
    starts = {target.tokens[0]: target for target in sentence.targets}
    for at, token in enumerate(sentence.tokens):
        target = starts.get(at)
        if target is None:
            if detail.skipped and token.skipped:
                yield token.form, token.lemma, "", "-", f"skipped: {token.skipped}"
            continue
        names = {sense.synset: _name(sense) for sense in target.candidates}
        label = " ".join(names.get(label, label) for label in target.labels) or "-"
        gloss = (target.choice.gloss or "") if target.choice else "no sense chosen"
        step = f"[{target.step}] " if target.step else ""
        lemma = f"{target.lemma} ({target.pos})"
        yield target.text, lemma, f"{target.score:4.0%}", label, step + gloss
        if detail.explain:
            for sense, score in target.ranking[bool(target.choice) :][:_RUNNERS_UP]:
                yield "", "", f"{score:4.0%}", _name(sense), sense.gloss or ""


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    terminal = out.isatty()
    width = shutil.get_terminal_size().columns if terminal else None
    coloured = terminal and not os.environ.get("NO_COLOR")
    bold, dim, plain = (_BOLD, _DIM, _PLAIN) if coloured else ("", "", "")
    shown = None
    for document in documents:
        if shown not in (None, document.name):
            out.write(f"{bold}== {printable(document.name)} =={plain}\n\n")
        shown = document.name
        for sentence in document.sentences:
            text = printable(document.slice(sentence.tokens[0].start, sentence.tokens[-1].end))
            lines = [f"{bold}{textwrap.fill(text, width) if width else text}{plain}"]
            rows = [tuple(map(printable, row)) for row in _rows(sentence, detail)]
            widths = [min(_WIDEST, max(map(len, column))) for column in zip(*rows, strict=True)]
            for *cells, gloss in rows:
                start = "  " + "  ".join(map(str.ljust, cells, widths)) + "  "
                if width and len(start) + len(gloss) > width:
                    gloss = gloss[: max(20, width - len(start) - 1)] + "…"
                line = (start + gloss).rstrip()
                lines.append(line if cells[0] and cells[2] else f"{dim}{line}{plain}")
            out.write("\n".join(lines) + "\n\n")
