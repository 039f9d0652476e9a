"""XLM-R's subwords."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from wsdkg.neural.bases import BASES

START, END, UNKNOWN = 0, 2, 3
MASK = "\ue000mask"  # a word that no text has, read as <mask>
VOCABULARY = 250_002
_MASK_ID = VOCABULARY - 1
MAX_SUBWORDS = 12  # of one word; the rest of a longer one is not read
_MAX_LETTERS = 16 * MAX_SUBWORDS  # no subword is longer than 16
_QUOTES = {"``": '"', "''": '"', "`": "'"}


@cache
def sentencepiece() -> Any:
    """Return what splits as the hub's tokenizer.json does, but loads far faster."""
    from sentencepiece import SentencePieceProcessor

    return SentencePieceProcessor(
        model_proto=BASES["small"].file("sentencepiece.bpe.model").read_bytes()
    )


@lru_cache(1 << 17)
def _split(word: str) -> tuple[int, ...]:
    if word == MASK:
        return (_MASK_ID,)
    pieces = sentencepiece().encode(_QUOTES.get(word, word).encode("utf-8", "replace"))
    # XLM-R shifts SentencePiece's ids by one.
    return tuple(piece + 1 if piece else UNKNOWN for piece in pieces[:MAX_SUBWORDS]) or (UNKNOWN,)


def split(words: Sequence[str]) -> list[tuple[int, ...]]:
    """Return the subword ids of each word: at least one."""
    return [_split(word[:_MAX_LETTERS]) for word in words]
