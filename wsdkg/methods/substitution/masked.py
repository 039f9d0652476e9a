"""A masked language model as the scorer. Its passes depend on the slot, not on the substitutes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from safetensors import safe_open
from scipy.sparse import csr_array
from scipy.special import erf

from wsdkg.graph import Graph
from wsdkg.methods.substitution.slots import Slot
from wsdkg.neural import Encoder, Text
from wsdkg.neural.bases import Base
from wsdkg.neural.subwords import MASK, UNKNOWN, sentencepiece, split

XLM_R = Base(
    "FacebookAI/xlm-roberta-base",
    "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    768,
    epsilon=1e-5,
    first_position=2,
    prefix="roberta.",
)
_REACH = 14
_SLOTS_AT_ONCE = 128
_REMEMBERED = 4096  # passages
_BACKGROUND_PASSAGES, _BACKGROUND_WORDS = 64, 9
# What the mask alone, the mask in brackets after the word, and the word itself each count for.
_VIEWS = np.array([1.2, 3.1, 0.3], np.float32)

Passage = tuple[tuple[str, ...], str, tuple[str, ...]]


class MaskedModel:
    """XLM-R and its word-predicting head, for any language."""

    def __init__(self) -> None:
        self._encoder = Encoder(XLM_R)
        with safe_open(XLM_R.file("model.safetensors"), "np") as stored:
            names = ("dense.weight", "dense.bias", "layer_norm.weight", "layer_norm.bias", "bias")
            *self._head, self._bias = (stored.get_tensor(f"lm_head.{name}") for name in names)
        self._spell = sentencepiece().id_to_piece
        self._read: dict[Passage, np.ndarray] = {}
        self.centre = XLM_R.subword_vectors(range(1000, len(self._bias), 100)).mean(0)

    def _letters(self, subword: int) -> int:
        return (
            0
            if subword in (UNKNOWN, *split([MASK])[0])
            else len(self._spell(subword - 1).strip("▁"))
        )

    def expectations(self, passages: Sequence[Passage]) -> np.ndarray:
        """Return a vector a passage, whose product with a subword's vector is that one's logit.

        ``a <mask> b`` says what suits the context, and ``a word ( <mask> ) b`` what also
        explains the word: the paper's P(r | w, c).
        """
        if len(self._read) > _REMEMBERED:
            self._read = {}
        known = self._read
        if new := [passage for passage in dict.fromkeys(passages) if passage not in known]:
            known.update(zip(new, self._expect(new), strict=True))
        return np.array([known[passage] for passage in passages])

    def _expect(self, passages: Sequence[Passage]) -> np.ndarray:
        texts = []
        for a, word, b in passages:
            texts.append(Text([*a, MASK, *b], [[len(a)]]))
            texts.append(Text([*a, word, "(", MASK, ")", *b], [[len(a) + 2], [len(a)]]))
        states = self._encoder.read(texts, first=True).reshape(len(passages), len(_VIEWS), -1)
        dense, bias, gain, shift = self._head
        x = states @ dense.T + bias
        x = x * 0.5 * (1 + erf(x / np.float32(2**0.5)))
        x = (x - x.mean(2, keepdims=True)) / np.sqrt(x.var(2, keepdims=True) + XLM_R.epsilon)
        return _VIEWS / _VIEWS.sum() @ (x * gain + shift)

    def outputs(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return each word's vector and bias: those of its subwords, weighed by length."""
        pieces = split(words)
        used, columns = np.unique(list(chain.from_iterable(pieces)), return_inverse=True)
        rows = np.repeat(np.arange(len(words)), [len(each) for each in pieces])
        weights = np.array([self._letters(piece) + 0.1 for piece in used.tolist()])[columns] ** 2
        weights /= np.bincount(rows, weights)[rows]
        mixing = csr_array((weights.astype(np.float32), (rows, columns)))
        return mixing @ XLM_R.subword_vectors(used.tolist()), mixing @ self._bias[used]


class Masked:
    """Scores are logits: log probabilities but for a constant that a slot's words share."""

    def __init__(self, model: MaskedModel, graph: Graph, lang: str) -> None:
        self.model, self.graph, self.lang = model, graph, lang

    @cached_property
    def _usual(self) -> np.ndarray:
        """Return what the model expects in this language, whatever is said.

        Its wordnet is the one text that every language has, so jumbles of its lemmas serve.
        """
        count = _BACKGROUND_PASSAGES * _BACKGROUND_WORDS
        rows = self.graph.run("substitution_common_words", lang=self.lang, limit=4 * count)
        lemmas = np.random.default_rng(0).choice([row["lemma"] for row in rows], count)
        middle = _BACKGROUND_WORDS // 2
        jumbles = lemmas.reshape(-1, _BACKGROUND_WORDS).tolist()
        passages = [(w[:middle], w[middle], w[middle + 1 :]) for w in map(tuple, jumbles)]
        return self.model.expectations(passages).mean(0)

    def scores(self, slots: Sequence[Slot], corrected: bool = False) -> list[np.ndarray]:
        starts = range(0, len(slots), _SLOTS_AT_ONCE)
        return [s for at in starts for s in self._some(slots[at : at + _SLOTS_AT_ONCE], corrected)]

    def _some(self, slots: Sequence[Slot], corrected: bool) -> list[np.ndarray]:
        passages, tried = [], []
        rows: dict[str, int] = {}
        for slot in slots:
            left, right = (tuple(token.form for token in side) for side in slot.sides(_REACH))
            passages.append((left, slot.form(), right))
            tried.append([rows.setdefault(w, len(rows)) for w in (slot.form(), *slot.substitutes)])
        expected = self.model.expectations(passages)
        vectors, biases = self.model.outputs(list(rows))
        if corrected:
            # Frequency also shows in the bias, and in the length of a word's vector.
            vectors -= self.model.centre
            vectors *= _VIEWS.sum() / np.linalg.norm(vectors, axis=1, keepdims=True)
            expected, biases = expected - self._usual, np.zeros_like(biases)
        return [
            vectors[ids] @ each + biases[ids] for ids, each in zip(tried, expected, strict=True)
        ]
