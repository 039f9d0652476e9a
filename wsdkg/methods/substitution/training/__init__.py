"""Trains the paper's three language models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsdkg.document import Token
from wsdkg.errors import InputError
from wsdkg.extras import require
from wsdkg.methods.substitution import lstm, store
from wsdkg.methods.substitution.training import vectors
from wsdkg.methods.substitution.training.corpus import Corpus
from wsdkg.progress import log, task

MODELS = ("lstm", "contextual", "skipgram")
_MIN_TOKENS = 100
_VECTOR_TOKENS = 25_000_000
_BACKGROUND = 16  # windows kept, to learn what a word scores in any context
_CONTEXTUAL_WINDOWS = 20_000  # encoding one is slow, and takes 14 kB


class Settings(NamedTuple):
    forms: bool = False  # otherwise lemmas; the contextual LSTM always reads forms
    vectors: Path | None = None
    windows: int = 2_000_000
    epochs: int = 3
    seed: int = 0
    encoding: str | None = None


class Trained(NamedTuple):
    path: Path
    tokens: int
    accuracy: float | None  # in telling held-out windows from garbled ones


def _background(corpus: Corpus, windows: np.ndarray) -> list[list[str]]:
    words = corpus.words
    return [[words[number] for number in window] for window in windows[:_BACKGROUND]]


def _lstm(corpus: Corpus, settings: Settings, given: vectors.Vectors | None) -> store.Model:
    from wsdkg.methods.substitution.training.discriminator import Discriminator, garbled

    if given is None:
        log.info("Training word2vec")
        # The paper's vectors had a billion words. A small corpus needs many more passes.
        epochs = min(max(5, _VECTOR_TOKENS // len(corpus)), 40)
        options = {"vector_size": 300, "sg": 0, "negative": 5, "epochs": epochs}
        trained = vectors.word2vec(corpus, settings.seed, **options).wv
        given = trained.index_to_key, trained.vectors
    words, matrix = ["", *given[0]], np.pad(given[1], ((1, 0), (0, 0)))
    rows = {word: row for row, word in enumerate(words)}
    random = np.random.default_rng(settings.seed)
    sampled = corpus.windows(settings.windows, random)
    real = np.array([rows.get(word, 0) for word in corpus.words])[sampled]
    if np.count_nonzero(real) < 0.1 * np.count_nonzero(sampled):
        raise InputError("over 90% of the corpus's tokens have no vector")
    windows = np.concatenate([real, garbled(real, len(words), random)])
    network = Discriminator(matrix.shape[1], settings.seed)
    accuracy = network.fit(lambda some: matrix[windows[some]], len(real), settings.epochs, random)
    weights = network.arrays()
    gates = matrix @ weights.pop("input").T + weights.pop("bias")
    background = _background(corpus, sampled)
    return {
        **weights,
        "gates": gates,
        "words": words,
        "background": background,
        "accuracy": accuracy,
    }


def _contextual(corpus: Corpus, settings: Settings) -> store.Model:
    from wsdkg.methods.substitution.training.discriminator import Discriminator, garbled

    random, words = np.random.default_rng(settings.seed), corpus.words
    real = corpus.windows(min(settings.windows // 10, _CONTEXTUAL_WINDOWS), random)
    windows = np.concatenate([real, garbled(real, len(words), random)])
    encoder = lstm.window_encoder()
    encoded = np.empty((*windows.shape, encoder.width), np.float16)
    with task("Encoding windows", len(windows)) as advance:
        for start in range(0, len(windows), 1000):
            some = [[words[n] for n in window] for window in windows[start : start + 1000]]
            encoded[start : start + len(some)] = lstm.contextual_vectors(encoder, some)
            advance(len(some))
    network = Discriminator(encoder.width, settings.seed)
    accuracy = network.fit(encoded.__getitem__, len(real), settings.epochs, random)
    return {**network.arrays(), "background": _background(corpus, real), "accuracy": accuracy}


def _skipgram(corpus: Corpus, settings: Settings) -> store.Model:
    log.info("Training the skip-gram")
    options = {"vector_size": 100, "sg": 1, "hs": 1, "negative": 0, "epochs": settings.epochs}
    return vectors.skipgram_arrays(vectors.word2vec(corpus, settings.seed, **options))


def train(
    lang: str,
    sentences: Iterable[Sequence[Token]],
    names: Sequence[str] = MODELS,
    settings: Settings | None = None,
    folder: Path | None = None,
) -> Iterator[Trained]:
    """Train the models *names* on *sentences*, and yield each once it is written."""
    settings = settings or Settings()
    if settings.vectors and "lstm" not in names:
        raise InputError("only the lstm scorer reads existing vectors")
    for module, user in (("torch", "skipgram"), ("gensim", "contextual")):
        if set(names) - {user}:
            require(module, "train")
    # A bad folder or vector file should fail before the long work.
    store.path_of(folder, lang, names[0]).parent.mkdir(parents=True, exist_ok=True)
    given = vectors.read(settings.vectors, settings.encoding) if settings.vectors else None
    forms = {name: settings.forms or name == "contextual" for name in names}
    corpora = {flag: Corpus(flag) for flag in forms.values()}
    for tokens in sentences:
        for corpus in corpora.values():
            corpus.add(tokens)
    for name, flag in forms.items():
        corpus = corpora[flag]
        if len(corpus) < _MIN_TOKENS:
            raise InputError(f"the corpus is too small: it has fewer than {_MIN_TOKENS} tokens")
        if name == "lstm":
            model = _lstm(corpus, settings, given)
        else:
            model = {"contextual": _contextual, "skipgram": _skipgram}[name](corpus, settings)
        path = store.write(folder, lang, name, {**model, "forms": flag})
        yield Trained(path, len(corpus), model.get("accuracy"))
