"""Answer keys as Raganato's scorer reads them: an instance id, then its labels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from wsdkg.document import Candidate, Document

if TYPE_CHECKING:
    from wsdkg.formats import Detail


def _name(sense: Candidate) -> str:
    """Return what gold keys call *sense*. A lemma-variant may name several, so it is no key."""
    return sense.sense if sense.sense and "%" in sense.sense else sense.pwn30 or sense.synset


def write(documents: Iterable[Document], out: TextIO, detail: Detail) -> None:
    for document in documents:
        for word in document.words:
            if word.labels:
                names = {sense.synset: _name(sense) for sense in word.candidates}
                instance = word.id or f"{document.name}:{word.start}-{word.end}"
                fields = (instance, *(names.get(label, label) for label in word.labels))
                out.write(" ".join("_".join(field.split()) for field in fields) + "\n")
