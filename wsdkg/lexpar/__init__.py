"""LexPar: a constrained lexical attraction model (Ion 2007, section 4.2).

A sentence's linkage is the planar tree (``planar``) whose words attract each other most
(``linker``), among those that the language's rules of combination allow (``rules``, ``linking``).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from wsdkg.document import Document
from wsdkg.lexpar.linker import Linker, learn
from wsdkg.lexpar.picture import draw, links
from wsdkg.lexpar.store import load_linker

if TYPE_CHECKING:
    from wsdkg.text.analyser import Analyser

__all__ = ["Linker", "draw", "learn", "link_documents", "links", "load_linker"]


def link_documents(
    documents: Iterable[Document],
    analyser: Analyser,
    model: str | Path | None = None,
    *,
    rules_only: bool = False,
) -> Iterator[Document]:
    """Yield *documents* linked, after splitting and tagging those that need it."""

    @cache
    def linker(lang: str) -> Linker:
        return Linker(lang) if rules_only else load_linker(lang, model)

    for batch in analyser.batches(documents):
        for lang in {document.lang for document in batch if document.sentences}:
            sentences = [s for each in batch if each.lang == lang for s in each.sentences]
            (linker(lang) if lang else Linker(lang)).link(sentences)
        yield from batch
