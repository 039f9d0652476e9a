"""Training the network: backpropagation in NumPy, so that it needs no deep-learning library."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wsdkg.text.ttl.lexicon import Lexicon, Word
from wsdkg.text.ttl.model import Label, Model
from wsdkg.text.ttl.network import REACH, forward, neighbours

EMBEDDING, WIDTH = 80, 112
MAX_FEATURES = 45_000
_BATCH_WORDS = 800
_RATE, _EMBEDDING_RATE, _DECAY = 3e-3, 0.06, 0.05
_DROPOUT, _FEATURE_DROPOUT, _SMOOTHING = 0.25, 0.12, 0.03
_FORGET = 1.5  # a word seen n times loses its own features with probability 1.5 / (1.5 + n)
_NO_DICTIONARY = 0.06  # the share of batches trained without the dictionary's help
_LEVELS = 31  # embeddings are stored as whole numbers up to this

Weights = dict[str, np.ndarray]


@dataclass
class Examples:
    """Sentences as numbers: for each word its type, and the set of labels that count as right."""

    words: list[Word]
    answers: list[tuple[int, ...]]
    sentences: list[list[np.ndarray]]  # each in several spellings, the original first
    targets: list[np.ndarray]
    weights: list[float]  # the chance of a sentence being used in an epoch
    variants: Sequence[float]  # the chance of each spelling


def fit(
    model: Model,
    lexicon: Lexicon,
    examples: Examples,
    epochs: int,
    advance: Callable[[float], None],
) -> None:
    """Train the network on *examples* and put it in *model*."""
    random = np.random.default_rng(0)
    names, matrix, keep = _feature_matrix(lexicon, examples)
    from_dictionary = np.array([name[:1] in ("d", "l") for name in names])
    trainer = _Trainer(model.labels, len(names), random)
    right = _sets(examples.answers, len(model.labels))
    kinds = {id(word.allowed): word.allowed for word in examples.words}
    allowed = _sets(list(kinds.values()), len(model.labels))
    places = {kind: n for n, kind in enumerate(kinds)}
    kind_of = np.array([places[id(word.allowed)] for word in examples.words])
    for epoch in range(epochs):
        batches = list(_batches(examples, random))
        for step, (types, targets, lengths) in enumerate(batches):
            features = matrix[types]
            features.data *= random.random(features.nnz, np.float32) < keep[features.indices]
            answers = right[targets]
            limits = allowed[kind_of[types]] | answers
            if lexicon.dictionary.tagged and random.random() < _NO_DICTIONARY:
                features.data *= ~from_dictionary[features.indices]
                limits[:] = True
            features.eliminate_zeros()
            done = (epoch + step / len(batches)) / epochs
            trainer.step(features, lengths, answers, limits, min(done * 30 + 0.05, 1 - done))
        advance(1)
    model.tables["features"] = dict.fromkeys(names, "")
    model.arrays |= trainer.export(keep)


def _feature_matrix(
    lexicon: Lexicon, examples: Examples
) -> tuple[list[str], sparse.csr_array, np.ndarray]:
    """Return the features worth learning, which types have them, and how often to keep each."""
    seen = np.zeros(len(examples.words))
    for spellings, weight in zip(examples.sentences, examples.weights, strict=True):
        for types, chance in zip(spellings, examples.variants, strict=True):
            np.add.at(seen, types, weight * chance)
    described = [lexicon.features(word) for word in examples.words]
    counts: Counter[str] = Counter()
    spread: dict[str, set[str]] = {}
    for word, features, times in zip(examples.words, described, seen.tolist(), strict=True):
        for feature in features:
            counts[feature] += times  # type: ignore[assignment]
            if feature[0] in "sp" and len(words := spread.setdefault(feature, set())) < 3:
                words.add(word.folded)
    # An affix of a single word tells nothing that the word does not.
    useful = (f for f, n in counts.most_common() if n > 1.2 and len(spread.get(f, "..")) > 1)
    names = ["", *sorted(list(useful)[:MAX_FEATURES])]
    row_of = {name: row for row, name in enumerate(names)}
    rows = [[row_of[f] for f in features if f in row_of] for features in described]
    columns = np.array([row for found in rows for row in found], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    matrix = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), len(names))
    )
    keep = np.array([counts[name] for name in names], np.float32)
    return names, matrix, (1 - _FEATURE_DROPOUT) * keep / (keep + _FORGET)


def _sets(members: Sequence, size: int) -> np.ndarray:
    """Return sets of labels as rows of flags; None stands for all."""
    flags = np.zeros((len(members), size), bool)
    for row, labels in zip(flags, members, strict=True):
        row[slice(None) if labels is None else list(labels)] = True
    return flags


def _batches(
    examples: Examples, random: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray, list[int]]]:
    count = len(examples.sentences)
    chosen = random.permutation(np.flatnonzero(random.random(count) < examples.weights))
    spelling = random.choice(len(examples.variants), count, p=examples.variants)
    sizes = np.array([len(examples.targets[n]) for n in chosen])
    # A small treebank gets small batches, so that an epoch still makes enough steps.
    batch = sizes.cumsum() // min(_BATCH_WORDS, max(sizes.sum() // 30, 10))
    for group in np.split(chosen, np.flatnonzero(np.diff(batch)) + 1):
        targets = [examples.targets[n] for n in group]
        types = [examples.sentences[n][spelling[n]] for n in group]
        yield np.concatenate(types), np.concatenate(targets), [len(t) for t in targets]


class _Trainer:
    """AdamW for the layers, and RMSProp by rows for the embeddings."""

    def __init__(self, labels: Sequence[Label], features: int, random: np.random.Generator) -> None:
        self._random = random
        # Labels with a part of speech or a feature in common share that part of their weights.
        parts = [
            {label.upos, f"{label.upos} {label.xpos[:2]}", *label.feats.split("|")}
            for label in labels
        ]
        shared = sorted(set().union(*parts))
        self._parts = np.array([[part in own for own in parts] for part in shared], np.float32)
        shapes = {"input": (EMBEDDING, WIDTH)}
        shapes |= {f"layer{n}": (3 * WIDTH, WIDTH) for n in range(len(REACH))}
        self._weights: Weights = {
            name: random.standard_normal(size, np.float32) * (0.7 / size[0] ** 0.5)
            for name, size in shapes.items()
        }
        zeros = {"own": (WIDTH, len(labels)), "shared": (WIDTH, len(shared))}
        zeros |= {"output_bias": (1, len(labels)), "input_bias": (1, WIDTH)}
        zeros |= {f"bias{n}": (1, WIDTH) for n in range(len(REACH))}
        self._weights |= {name: np.zeros(size, np.float32) for name, size in zeros.items()}
        self._moments = {n: (np.zeros_like(w), np.zeros_like(w)) for n, w in self._weights.items()}
        self._embeddings = random.standard_normal((features, EMBEDDING), np.float32) * 0.02
        self._squares = np.zeros(features, np.float32)
        self._steps = 0
        kept = random.random(1 << 21, np.float32) >= _DROPOUT
        self._noise = kept.astype(np.float32) / (1 - _DROPOUT)

    def _mask(self, rows: int) -> np.ndarray:
        size = rows * WIDTH
        if size >= len(self._noise):
            return np.resize(self._noise, (rows, WIDTH))
        start = self._random.integers(len(self._noise) - size)
        return self._noise[start : start + size].reshape(rows, WIDTH)

    def _output(self) -> np.ndarray:
        return self._weights["own"] + self._weights["shared"] @ self._parts

    def step(
        self,
        features: sparse.csr_array,
        lengths: list[int],
        answers: np.ndarray,
        limits: np.ndarray,
        rate: float,
    ) -> None:
        """Raise the probability of *answers* among the labels within *limits*."""
        weights, count = self._weights, len(answers)
        masks = [self._mask(count) for _ in range(len(REACH) + 1)]
        summed = features @ self._embeddings
        first = np.maximum(summed @ weights["input"] + weights["input_bias"], 0) * masks[-1]
        rows, trace, output = neighbours(lengths), [], self._output()  # type: ignore[var-annotated]
        padded = np.concatenate([first, np.zeros((1, WIDTH), np.float32)])
        state = forward(weights, padded, rows, masks, trace)
        error = _error(state @ output + weights["output_bias"], answers, limits)

        gradients = {"own": state.T @ error, "output_bias": error.sum(0)}
        gradients["shared"] = gradients["own"] @ self._parts.T
        back = error @ output.T
        spread = np.zeros((count + 1, 3 * WIDTH), np.float32)
        for layer, reach in reversed(list(enumerate(REACH))):
            window, update = trace[layer]
            inner = back * masks[layer] * (update > 0)
            gradients[f"layer{layer}"], gradients[f"bias{layer}"] = window.T @ inner, inner.sum(0)
            np.matmul(inner, weights[f"layer{layer}"].T, out=spread[:-1])
            # A word is the left input of its right neighbour, and the reverse.
            back += spread[:-1, WIDTH:-WIDTH]
            back += spread[rows[reach][:, 2], :WIDTH]
            back += spread[rows[reach][:, 0], -WIDTH:]
        back *= masks[-1] * (first > 0)
        gradients["input"], gradients["input_bias"] = summed.T @ back, back.sum(0)
        self._update_embeddings(features, back @ weights["input"].T, rate)
        self._update(gradients, rate)

    def _update(self, gradients: Weights, rate: float) -> None:
        self._steps += 1
        size = _RATE * rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            mean, square = self._moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-12 - square)
            self._weights[name] *= 1 - _RATE * rate * _DECAY
            self._weights[name] -= size * mean / (np.sqrt(square) + 1e-3)

    def _update_embeddings(self, features: sparse.csr_array, back: np.ndarray, rate: float) -> None:
        used, columns = np.unique(features.indices, return_inverse=True)
        compact = sparse.csc_array(
            (features.data, columns, features.indptr), (len(used), len(back))
        )
        gradient = compact @ back
        squares = 0.98 * self._squares[used] + np.einsum("ij,ij->i", gradient, gradient) / EMBEDDING
        self._squares[used] = squares
        gradient *= (_EMBEDDING_RATE * rate / (np.sqrt(squares) + 0.02))[:, None]
        self._embeddings[used] -= gradient

    def export(self, keep: np.ndarray) -> Weights:
        """Return the arrays that tagging reads."""
        embeddings = self._embeddings * np.where(keep > 0, 1 - _FEATURE_DROPOUT, 0)[:, None]
        unit = max(float(np.quantile(np.abs(embeddings), 0.9995)), 1e-6) / _LEVELS
        weights = {n: w for n, w in self._weights.items() if n not in ("own", "shared")}
        weights |= {"output": self._output(), "input": weights["input"] * unit}
        arrays = {f"network.{name}": array.astype(np.float16) for name, array in weights.items()}
        return arrays | {"embeddings": np.rint(embeddings / unit).clip(-127, 127).astype(np.int8)}


def _error(scores: np.ndarray, answers: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """Return the gradient of -log P(any right label), with a little smoothing."""
    scores -= ~limits * np.float32(100)
    scores -= scores.max(axis=1, keepdims=True)
    # The floor keeps subnormal numbers, which are slow, out of the products.
    chances = np.exp(np.maximum(scores, -25, out=scores), out=scores)
    wanted = chances * answers
    wanted *= (1 - _SMOOTHING) / wanted.sum(axis=1, keepdims=True)
    chances /= chances.sum(axis=1, keepdims=True)
    chances -= wanted
    chances -= limits * (_SMOOTHING / limits.sum(axis=1, keepdims=True, dtype=np.float32))
    return chances
