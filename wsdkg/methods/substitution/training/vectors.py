"""Word vectors: trained with gensim, or read from word2vec's and fastText's own formats."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from wsdkg.errors import InputError
from wsdkg.files import open_bytes, open_text, plain_name, text_codec
from wsdkg.methods.substitution import store
from wsdkg.methods.substitution.training.corpus import Corpus
from wsdkg.text.normalise import clean

MAX_WORDS = 500_000  # these files list the commonest words first
_MAX_DIMENSIONS = 4096
_MAX_LINE = 40 * _MAX_DIMENSIONS
_FASTTEXT = struct.pack("<i", 793712314)

Vectors = tuple[list[str], np.ndarray]


def word2vec(corpus: Corpus, seed: int, **settings: int) -> Any:
    """Return a trained gensim model. One worker makes it the same for the same seed."""
    from gensim.models import Word2Vec

    model = Word2Vec(
        window=5, min_count=3, max_final_vocab=MAX_WORDS, workers=1, seed=seed, **settings
    )
    model.build_vocab(corpus)
    if len(model.wv) < 2:
        raise InputError("the corpus is too small: fewer than two words occur three times")
    model.train(corpus, total_examples=model.corpus_count, epochs=model.epochs)
    return model


def skipgram_arrays(model: Any) -> store.Model:
    """Return what scoring needs of a gensim skip-gram with hierarchical softmax."""
    codes, points = (model.wv.expandos[name] for name in ("code", "point"))
    return {
        "words": model.wv.index_to_key,
        "counts": model.wv.expandos["count"],
        "window": model.window,
        "inputs": model.wv.vectors,
        "nodes": model.syn1,
        "starts": np.cumsum([0, *map(len, codes)]),
        "points": np.concatenate(points).astype(np.int32),
        "signs": 1 - 2 * np.concatenate(codes).astype(np.float32),
    }


def _text(file: Path, encoding: str | None) -> Iterator[tuple[str, np.ndarray]]:
    size = 0
    with open_text(file, encoding) as text:
        for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE), ""), 1):
            fields = line.rstrip().replace("\t", " ").split(" ")
            if fields == [""]:
                continue
            if not size and len(fields) == 2 and all(map(str.isdecimal, fields)):
                size = int(fields[1])
                continue
            size = size or len(fields) - 1
            try:
                if not 0 < size < len(fields):
                    raise ValueError
                yield " ".join(fields[:-size]), np.array(fields[-size:], np.float32)
            except ValueError:
                raise InputError(f"{file}, line {number}: expected a word and its vector") from None


def _binary(file: Path, fasttext: bool, codec: str) -> Iterator[tuple[str, np.ndarray]]:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    path = str(file.resolve())  # gensim would fetch what looks like a URL
    try:
        if fasttext:
            found = load_facebook_vectors(path, codec)
        else:
            # The word2vec tool cuts long words, even in the middle of a letter.
            found = KeyedVectors.load_word2vec_format(
                path, binary=True, limit=MAX_WORDS, encoding=codec, unicode_errors="replace"
            )
    except (
        ValueError,
        EOFError,
        AssertionError,
        MemoryError,
        NotImplementedError,
        struct.error,
    ) as error:
        raise InputError(f"{file} is not a whole word2vec or fastText file") from error
    return zip(found.index_to_key, found.vectors, strict=True)


def _lower_cased(entries: Iterable[tuple[str, np.ndarray]]) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    for word, vector in islice(entries, MAX_WORDS):
        vectors.setdefault(clean(word).lower().replace("_", " "), vector)
    vectors.pop("", None)
    return vectors


def read(file: Path, encoding: str | None = None) -> Vectors:
    """Return the vectors in a text file (``.vec``, ``.txt``) or a binary one (``.bin``)."""
    with open_bytes(file) as stream:
        head = stream.read(4)
    if head.startswith(b"\x80"):
        raise InputError(
            f"{file} is a pickle, which can run code when loaded: "
            "export it with gensim's save_word2vec_format"
        )
    if head == _FASTTEXT or plain_name(file).lower().endswith(".bin"):
        vectors = _lower_cased(_binary(file, head == _FASTTEXT, text_codec(encoding or "utf-8")))
    else:
        vectors = _lower_cased(_text(file, encoding))
    matrix = np.array(list(vectors.values()), np.float32)
    if not vectors or matrix.shape[1] > _MAX_DIMENSIONS or not np.isfinite(matrix).all():
        raise InputError(f"{file} must have vectors of up to {_MAX_DIMENSIONS:,} finite numbers")
    return list(vectors), matrix
