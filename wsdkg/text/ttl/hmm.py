"""The thesis's tagger: a trigram hidden Markov model after Brants (2000)."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from wsdkg.text.ttl.lexicon import Lexicon, Word
from wsdkg.text.ttl.model import Model

LONGEST_SUFFIX = 5
RARE = 10  # unknown words are taken to behave like words seen at most this often
_BEAM = 1000.0
_MOST_STATES, _MOST_GUESSES = 40, 24
_CLOSED = frozenset(["ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"])


def count(model: Model, sentences: Iterable[Sequence[tuple[str, int]]]) -> None:
    """Put in *model* the counts of trigrams, capitals and suffixes in (form, label) sentences."""
    edge = len(model.labels)
    trigrams: Counter[tuple[int, ...]] = Counter()
    tagged: Counter[tuple[str, int]] = Counter()
    capitals = np.ones((2, edge), np.int32)
    for sentence in sentences:
        labels = [edge, edge, *(label for _, label in sentence), edge]
        trigrams.update(zip(labels, labels[1:], labels[2:], strict=False))
        tagged.update(sentence)
        for form, label in sentence[1:]:
            capitals[int(form[:1].isupper()), label] += 1
    totals: Counter[str] = Counter()
    for (form, _), times in tagged.items():
        totals[form.lower()] += times
    suffixes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for (form, label), times in tagged.items():
        if totals[form.lower()] <= RARE and model.labels[label].upos not in _CLOSED:
            for suffix in _suffixes(form):
                suffixes[suffix][label] += times
    model.tables["suffixes"] = {
        suffix: " ".join(f"{label} {times}" for label, times in labels.most_common())
        for suffix, labels in sorted(suffixes.items())
        if labels.total() > 1
    }
    model.arrays["trigrams"] = np.array(
        [(*k, n) for k, n in sorted(trigrams.items())], "i4"
    ).T.copy()
    model.arrays["capitals"] = capitals


def _suffixes(form: str) -> list[str]:
    """Return ever longer suffixes, kept apart for words with and without a capital."""
    mark = "0" if form[:1].isdigit() else "A" if form[:1].isupper() else "a"
    key = form.lower()
    return [mark + key[len(key) - n :] for n in range(min(len(key), LONGEST_SUFFIX) + 1)]


class HMM:
    """Interpolated trigram transitions, a suffix model for unknown words, Viterbi with a beam."""

    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._suffixes = model.table("suffixes")
        self._edge = edge = len(model.labels)
        first, second, third, times = model.arrays["trigrams"].astype(np.int64)
        size = edge + 1
        unigrams = np.bincount(third, times, size)
        bigrams = np.bincount(second * size + third, times, size * size).reshape(size, size)
        histories = bigrams.sum(axis=1)
        _, history = np.unique(first * size + second, return_inverse=True)
        pairs = np.bincount(history, times)[history]

        # Deleted interpolation: each trigram votes for the order that predicts it best without it.
        held_out = [
            (unigrams[third] - 1) / max(unigrams.sum() - 1, 1),
            (bigrams[second, third] - 1) / np.maximum(histories[second] - 1, 1),
            (times - 1) / np.maximum(pairs - 1, 1),
        ]
        votes = np.bincount(np.argmax(held_out, axis=0), times, 3) + 1
        self.lambdas = votes / votes.sum()
        self._prior = (unigrams + 0.5) / (unigrams + 0.5).sum()
        lower = self.lambdas[1] * bigrams / np.maximum(histories, 1)[:, None]
        lower += self.lambdas[0] * self._prior
        self._lower = lru_cache(size)(lambda label: lower[label].tolist())
        keys = (first * size + second) * size + third
        self._upper = dict(
            zip(keys.tolist(), (self.lambdas[2] * times / pairs).tolist(), strict=True)
        )
        self._theta = float(self._prior.std(ddof=1))
        capitals = model.arrays["capitals"]
        self._capitals = capitals / capitals.sum(axis=0)

    def tag(self, sentences: Sequence[Sequence[Word]]) -> list[int]:
        """Return the label of every word, sentence after sentence."""
        known: dict[tuple[Word, bool], list[tuple[int, float]]] = {}
        labels = []
        for words in sentences:
            shouted = not any(word.form.islower() for word in words) and len(words) > 1
            emissions = []
            for place, word in enumerate(words):
                cased = place > 0 and not shouted
                if (word, cased) not in known:
                    known[word, cased] = self._emissions(word, cased)
                emissions.append(known[word, cased])
            labels += self._viterbi(emissions)
        return labels

    def _emissions(self, word: Word, cased: bool) -> list[tuple[int, float]]:
        """Return P(word | label), up to a factor, for the labels that *word* may have."""
        entries = self._lexicon.entries(word.folded)
        if not word.bare:
            entries = [entry for entry in entries if entry.word == word.key] or entries
        chances = np.zeros(self._edge)
        for entry in entries:
            chances[entry.label] += entry.times
        if chances.sum() <= RARE or word.allowed is not None:
            guess = self._by_suffix(word.form)
            if word.allowed is not None:
                allowed = np.zeros(self._edge)
                allowed[word.allowed] = 1e-3
                for reading in word.readings:
                    allowed[list(self._lexicon.tag_labels(reading.tag))] = 1
                guess = (guess + 0.1 * self._prior[:-1]) * allowed
            chances += 0.5 * guess / guess.sum()
        likeliest = np.argsort(-chances)[:_MOST_GUESSES]
        likeliest = likeliest[chances[likeliest] * _BEAM > chances[likeliest[0]]]
        emissions = chances[likeliest] / self._prior[likeliest]
        if cased:
            emissions *= self._capitals[int(word.form[0].isupper()), likeliest]
        return list(zip(likeliest.tolist(), emissions.tolist(), strict=True))

    def _by_suffix(self, form: str) -> np.ndarray:
        """Return P(label | suffix), each suffix smoothed by the next shorter one."""
        chances = self._prior[:-1]
        for suffix in _suffixes(form):
            if suffix not in self._suffixes:
                break
            labels, times = np.array(self._suffixes[suffix].split(), np.int64).reshape(-1, 2).T
            # Brants's constant weight alone trusts a suffix seen twice too far.
            weight = self._theta + len(labels) / times.sum()
            chances = chances * weight
            chances[labels] += times / times.sum()
            chances /= 1 + weight
        return chances

    def _viterbi(self, emissions: list[list[tuple[int, float]]]) -> list[int]:
        edge, size, upper = self._edge, self._edge + 1, self._upper.get
        # A state is its probability, its last two labels and the path to it as nested pairs.
        states: list[tuple[float, int, int, tuple]] = [(1.0, edge, edge, ())]
        for choices in (*emissions, [(edge, 1.0)]):
            reached: dict[int, tuple[float, int, int, tuple]] = {}
            top = states[0][0]
            for chance, before, last, path in states:
                lower, history = self._lower(last), (before * size + last) * size
                for label, emission in choices:
                    score = chance / top * emission * (lower[label] + upper(history + label, 0.0))
                    key = last * size + label
                    if key not in reached or score > reached[key][0]:
                        reached[key] = (score, last, label, (label, path))
            states = sorted(reached.values(), key=lambda state: -state[0])[:_MOST_STATES]
            states = [state for state in states if state[0] * _BEAM >= states[0][0]]
        labels, path = [], states[0][3][1]
        while path:
            label, path = path
            labels.append(label)
        return labels[::-1]
