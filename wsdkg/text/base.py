"""What a preprocessor is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from wsdkg.document import Document, Sentence


class Preprocessor(Protocol):
    """Splits and tags one language. One instance serves many threads.

    A module in ``wsdkg.text`` offers it as ``load(lang, model=None)``.
    """

    def split(self, document: Document) -> list[Sentence]:
        """Return the sentences of ``document.text``, with offsets that count from the input."""

    def tag(self, sentences: Sequence[Sentence]) -> None:
        """Set each token's lemma and tags, keeping the tokens as they are."""
