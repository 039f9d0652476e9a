"""How likely two words are to translate each other, for every pair in a batch of sentences."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy import sparse

from wsdkg.parallel.dictionary import NONE, Dictionary
from wsdkg.parallel.hmm import choices
from wsdkg.parallel.links import Cell
from wsdkg.parallel.words import Word

_BATCH_CELLS = 40_000
_BATCH_PAIRS = 96
_SHARPNESS = 18  # logits for a unit of cosine
_CLASSES = ("NOUN PROPN X", "VERB", "ADJ", "ADV", "NUM", "AUX", "DET PRON", "ADP SCONJ PART CCONJ")
_CLASS = {tag: n for n, tags in enumerate(_CLASSES) for tag in tags.split()} | {"": 0}
_OTHER = len(_CLASSES)  # punctuation, symbols and interjections
_OPEN = 5  # the classes of content words come first


@dataclass(frozen=True)
class Weights:
    """What each kind of evidence counts for."""

    # These add up.
    floor: float = 0.008  # any two words
    rare: float = 0.05  # two words that the dictionary hardly knows
    lemma: float = 1.0
    stem: float = 2.5
    wordnet: float = 2.5
    cognate: float = 1.0
    # These multiply the sum.
    other_class: float = 0.45  # a noun for a verb
    other_kind: float = 0.3  # a content word for a function word
    other_function: float = 0.45  # a pronoun for a preposition
    unfit: float = 0.02  # against a language's rules
    vote: float = 4.0  # a link that another aligner made
    # The rivals of every link.
    alone: float = 0.001  # a content word stays without one
    function_alone: float = 0.003
    # These are powers.
    habit: float = 0.5  # of the word's odds of having no link in the dictionary
    power: float = 1.0  # of the lexical evidence
    encoder: float = 0.0  # of the softmax of the encoder's cosines


WITH_ENCODER = Weights(
    floor=0.005, stem=1.0, alone=0.0002, function_alone=0.0006, habit=0.2, power=0.7, encoder=0.6
)


class Side(NamedTuple):
    """One language's half of a batch."""

    keys: list[str]  # of its distinct words
    classes: np.ndarray  # of the same
    words: np.ndarray  # (pair, position): which of them stands there
    lengths: np.ndarray


class Batch(NamedTuple):
    """Sentence pairs, with the evidence that no dictionary changes: (pair, source, target)."""

    source: Side
    target: Side
    wordnet: np.ndarray
    cognate: np.ndarray
    unfit: np.ndarray  # by a language's rules
    similarity: np.ndarray | None


def batches(sizes: Sequence[tuple[int, int]]) -> Iterator[list[int]]:
    """Yield the numbers of the pairs that have words on both sides, in groups of like length."""
    group: list[int] = []
    for n in sorted(range(len(sizes)), key=lambda n: max(sizes[n])):
        if not min(sizes[n]):
            continue
        if group and (len(group) * max(sizes[n]) ** 2 > _BATCH_CELLS or len(group) >= _BATCH_PAIRS):
            yield group
            group = []
        group.append(n)
    if group:
        yield group


def _side(sentences: Sequence[Sequence[Word]]) -> tuple[Side, list[Word]]:
    numbers = {word: n for n, word in enumerate(dict.fromkeys(chain.from_iterable(sentences)))}
    lengths = np.array([len(words) for words in sentences])
    table = np.zeros((len(sentences), lengths.max()), np.intp)
    table[np.arange(lengths.max()) < lengths[:, None]] = [numbers[w] for s in sentences for w in s]
    classes = np.array([_CLASS.get(word.upos, _OTHER) for word in numbers])
    return Side([word.key for word in numbers], classes, table, lengths), list(numbers)


def _concepts(words: list[Word], width: int) -> sparse.csr_array:
    starts = np.cumsum([0, *(len(word.concepts) for word in words)])
    columns = np.fromiter(chain.from_iterable(word.concepts for word in words), np.int64)
    return sparse.csr_array((np.ones(len(columns), bool), columns, starts), (len(words), width))


def _unfit(ours: list[Word], theirs: list[Word]) -> np.ndarray:
    unfit = np.zeros((len(ours), len(theirs)), bool)
    for tags in {word.partners for word in ours} - {()}:
        unfit[[word.partners == tags for word in ours]] = [w.upos not in tags for w in theirs]
    return unfit


def gather(
    sources: Sequence[Sequence[Word]],
    targets: Sequence[Sequence[Word]],
    similarities: Sequence[np.ndarray] | None = None,
) -> Batch:
    """Return the batch of these sentences, none of which is empty."""
    (source, ours), (target, theirs) = _side(sources), _side(targets)
    i, j = source.words[:, :, None], target.words[:, None, :]
    width = 1 + max(max(word.concepts, default=0) for word in chain(ours, theirs))
    shared = (_concepts(ours, width) @ _concepts(theirs, width).T).toarray()[i, j]

    a, b = ([word.sound for word in words] for words in (ours, theirs))
    alike = cdist(a, b, scorer=Indel.normalized_similarity, dtype=np.float32)[i, j]
    letters = np.minimum(np.array([*map(len, a)])[i], np.array([*map(len, b)])[j])
    # Short words look alike by chance, unless they are names, numbers or marks.
    cognate = ((alike - 0.5).clip(0) * 2) ** 2 * ((letters - 2) / 3).clip(0, 1)
    ends = source.classes[i], target.classes[j]
    cognate[(alike == 1) & (ends[0] == ends[1]) & np.isin(ends[0], (0, 4, _OTHER))] = 1

    unfit = _unfit(ours, theirs)[i, j] | _unfit(theirs, ours)[j, i]
    padded = None
    if similarities is not None:
        padded = np.full(shared.shape, -1, np.float32)
        for block, matrix in zip(padded, similarities, strict=True):
            block[: matrix.shape[0], : matrix.shape[1]] = matrix
    return Batch(source, target, shared, cognate.astype(np.float32), unfit, padded)


def _affinity(weights: Weights) -> np.ndarray:
    kinds = np.digitize(np.arange(_OTHER + 1), (_OPEN, _OTHER))
    table = np.where(kinds[:, None] == kinds, weights.other_class, weights.other_kind)
    table[_OPEN:_OTHER, _OPEN:_OTHER] = weights.other_function
    verb, auxiliary = _CLASS["VERB"], _CLASS["AUX"]
    table[verb, auxiliary] = table[auxiliary, verb] = weights.other_class
    np.fill_diagonal(table, 1)
    return table.astype(np.float32)


def probabilities(
    batch: Batch, dictionary: Dictionary, weights: Weights, votes: Sequence[Collection[Cell]] = ()
) -> tuple[np.ndarray, np.ndarray]:
    """Return how likely each source word picks each target word, and is picked by it.

    *votes* are another aligner's links in each pair.
    """
    source, target = batch.source, batch.target
    i, j = source.words[:, :, None], target.words[:, None, :]
    scores = weights.floor + np.float32(weights.wordnet) * batch.wordnet
    scores += weights.cognate * batch.cognate
    for table, weight in ((dictionary.stems, weights.stem), (dictionary.lemmas, weights.lemma)):
        joint, ours, theirs = table.look_up([*source.keys, NONE], [*target.keys, NONE])
        scores += weight * joint[i, j] / np.sqrt((ours + 2)[i] * (theirs + 2)[j])
    scores += weights.rare * np.sqrt((5 / (ours + 5))[i] * (5 / (theirs + 5))[j])
    scores *= _affinity(weights)[source.classes[i], target.classes[j]]
    scores **= weights.power
    if batch.similarity is not None:
        odds = np.exp(_SHARPNESS * batch.similarity)
        mutual = odds / np.sqrt(odds.sum(1, keepdims=True) * odds.sum(2, keepdims=True))
        scores *= (mutual + 1e-4) ** weights.encoder
    scores[batch.unfit] *= weights.unfit
    for matrix, cells in zip(scores, votes, strict=False):
        for cell in cells:
            matrix[cell] *= weights.vote

    def pick(
        scores: np.ndarray, side: Side, other: Side, unlinked: np.ndarray, seen: np.ndarray
    ) -> np.ndarray:
        alone = np.where(side.classes < _OPEN, weights.alone, weights.function_alone)
        alone *= ((unlinked[:-1] + 2) / (seen[:-1] - unlinked[:-1] + 6) * 3) ** weights.habit
        return choices(scores, alone.astype(np.float32)[side.words], side.lengths, other.lengths)

    backward = pick(scores.transpose(0, 2, 1), target, source, joint[-1], theirs)
    return pick(scores, source, target, joint[:, -1], ours), backward.transpose(0, 2, 1)
