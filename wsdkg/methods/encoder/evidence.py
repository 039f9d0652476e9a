"""What the vectors and the wordnet say of each candidate, for a whole batch at once."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from wsdkg.document import Candidate, Target
from wsdkg.methods.encoder.outside import Outside
from wsdkg.methods.encoder.scoring import FEATURES, PRONOUNS, SCALE, Evidence, softmax
from wsdkg.methods.encoder.table import Table

_TOPIC = 60  # targets on either side that make a word's topic
_PEERS = 256  # occurrences of one word that are compared with each other
_PAIRS = 4096  # of a word and a candidate, held at once
_BLOCK = 256
_VARIANT = re.compile(r"-(\d{1,3})[^-%]*$")


def candidate_rows(table: Table, senses: Sequence[Candidate]) -> np.ndarray:
    """Return each sense's row in *table*, or -1."""
    rows = table.rows([sense.pwn30 or sense.ili for sense in senses])
    if table.synsets:
        rows = np.where(rows < 0, [table.synsets.get(c.synset, -1) for c in senses], rows)
    return rows


class _Candidates:
    """The senses of a batch's distinct words, with what doesn't depend on a context."""

    def __init__(self, words: Sequence[Sequence[Candidate]], outside: Outside) -> None:
        table, senses = outside.table, [sense for word in words for sense in word]
        self.sizes = np.array([len(word) for word in words])
        self.starts = self.sizes.cumsum() - self.sizes
        rows = candidate_rows(table, senses)
        self.vectors = table.vectors(rows)
        self.features = np.zeros((len(rows), len(FEATURES["sense"])), np.float32)
        self.features[:, 3] = np.log1p([sense.tag_count for sense in senses])
        self.features[:, 4] = np.log1p(table.counts.take(rows, mode="clip"))
        self.features[:, 5] = np.log([c.rank or len(word) for word in words for c in word])
        marks = np.array([sense.pronoun for sense in senses])
        self.pronouns = np.column_stack([marks == "required", marks == "optional"])

        self.estimated = (rows < 0) | (rows > table.literal)
        self.lent = np.zeros(self.vectors.shape, np.float32)
        unlinked = np.flatnonzero(self.estimated).tolist()
        estimates = outside.estimates(senses[at] for at in unlinked)
        for at in unlinked:
            estimate = estimates[senses[at].synset]
            self.features[at, 4] = 0
            self.features[at, 8:PRONOUNS] = 1, *estimate.traits, _variant(senses[at])
            self.lent[at] = estimate.lent
            if rows[at] < 0:
                self.vectors[at] = estimate.guess

    def compare(self, words: np.ndarray, views: np.ndarray, reflexive: np.ndarray) -> np.ndarray:
        """Return the features of occurrences of *words*, which have equally many candidates."""
        rows = self.starts[words, None] + np.arange(self.sizes[words[0]])
        sense = self.features[rows]
        sense[..., :3] = SCALE * np.vecdot(self.vectors[rows][:, :, None], views[:, None])
        if (estimated := self.estimated[rows]).any():
            sense[..., 6] = sense[..., 0] * estimated
            sense[..., 7] = SCALE * np.vecdot(self.lent[rows], views[:, :1])
        if (pronouns := self.pronouns[rows]).any():
            sense[..., PRONOUNS] = np.equal(reflexive, True)[:, None] & pronouns.any(2)
            sense[..., PRONOUNS + 1 :] = np.equal(reflexive, False)[:, None, None] & pronouns
        return sense


def evidence(
    documents: Sequence[Sequence[Target]], vectors: np.ndarray, outside: Outside
) -> Iterator[Evidence]:
    """Yield the evidence for the targets of *documents*, one language at a time."""
    targets = [target for document in documents for target in document]
    if not targets:
        return
    words, numbers = _distinct(targets)
    candidates = _Candidates(words, outside)
    ends = np.cumsum([len(document) for document in documents])
    owners = ends.searchsorted(np.arange(len(targets)), "right").tolist()
    peers = _peers(vectors, _groups(zip(owners, numbers.tolist(), strict=True)))
    each = np.split(vectors, ends[:-1])
    topics = np.concatenate([*map(_topics, each)])
    others = np.concatenate([*map(partial(_others, outside.table), documents, each)])
    literal = SCALE * np.vecdot(vectors, outside.table.vectors(outside.table.literal))
    reflexive = np.array([target.reflexive for target in targets], object)
    for group in _groups((target.lang, len(target.candidates)) for target in targets):
        most = _PAIRS // len(targets[group[0]].candidates) + 1
        for own in (group[at : at + most] for at in range(0, len(group), most)):
            views = np.stack([vectors[own], peers[own], topics[own]], 1)
            sense = candidates.compare(numbers[own], views, reflexive[own])
            yield Evidence(own, sense, others[own], literal[own])


def _distinct(targets: Sequence[Target]) -> tuple[list[Sequence[Candidate]], np.ndarray]:
    """Return the distinct sets of candidates, and which of them each target has."""
    words: list[Sequence[Candidate]] = []
    by_senses: dict[tuple[str, ...], int] = {}
    by_identity = {}  # most occurrences of a word share one tuple
    for identity, senses in {id(t.candidates): t.candidates for t in targets}.items():
        number = by_senses.setdefault(tuple([sense.sense_id for sense in senses]), len(words))
        by_identity[identity] = number
        if number == len(words):
            words.append(senses)
    return words, np.array([by_identity[id(target.candidates)] for target in targets])


def _groups(keys: Iterable[object]) -> list[list[int]]:
    """Return the positions that have the same key."""
    groups = defaultdict(list)
    for position, key in enumerate(keys):
        groups[key].append(position)
    return list(groups.values())


def _peers(vectors: np.ndarray, groups: list[list[int]]) -> np.ndarray:
    """Return for each word the mean of its group's occurrences, the more alike counting more."""
    peers = vectors.copy()
    parts = [g[at : at + _PEERS] for g in groups if len(g) > 1 for at in range(0, len(g), _PEERS)]
    for alike in _groups(map(len, parts)):
        positions = np.array([parts[number] for number in alike])
        own = vectors[positions]
        peers[positions] = softmax(4 * (own @ own.mT)) @ own
    return peers


def _variant(sense: Candidate) -> float:
    """Return the log of the dictionary's number for a sense, as in ``zamek-2`` or ``cap-1.3``."""
    found = _VARIANT.search(sense.sense or "")
    return math.log(min(max(int(found[1]), 1), 9) if found else 3)


def _topics(words: np.ndarray) -> np.ndarray:
    """Return the mean of the other words around each word, shrunk where they are few."""
    sums = np.zeros((len(words) + 1, words.shape[1]), np.float32)
    np.cumsum(words, 0, out=sums[1:])
    positions = np.arange(len(words))
    left, right = (positions - _TOPIC).clip(0), (positions + _TOPIC + 1).clip(max=len(words))
    return (sums[right] - sums[left] - words) / (right - left + 10).astype(np.float32)[:, None]


def _others(table: Table, targets: Sequence[Target], words: np.ndarray) -> np.ndarray:
    """Return the log of the summed fit of the common concepts of each word's part of speech."""
    others = np.empty(len(words), np.float32)
    for positions in _groups(target.candidates[0].pos for target in targets):
        vectors, weights = table.background(targets[positions[0]].candidates[0].pos)
        for start in range(0, len(positions), _BLOCK):
            block = positions[start : start + _BLOCK]
            logits = SCALE * words[block] @ vectors.T
            others[block] = np.log(np.exp(logits, out=logits) @ weights)
    return others
