"""The sense side of training: each concept's vector, from its gloss and its neighbours."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from wsdkg.methods.encoder.table import DIMENSIONS, unit
from wsdkg.methods.encoder.training.network import fastest_type
from wsdkg.methods.encoder.training.records import Lexicon

_NEIGHBOURS, _ANCESTORS = 8, 4
_OWN_DROPOUT = 0.3


class Senses(nn.Module):
    """Unit vectors: a dense part plus a weighted sum of sparse offsets, learnt by Adagrad.

    Column *n* of *features* is the own offset of sense *n*.
    """

    offsets: Tensor
    squares: Tensor

    def __init__(self, features: sparse.csr_array) -> None:
        super().__init__()
        self.features = features
        self.register_buffer("offsets", torch.zeros(features.shape[1], DIMENSIONS))
        self.register_buffer("squares", torch.zeros(features.shape[1]))

    def dense(self, concepts: Tensor) -> Tensor:
        """Return the part of each vector that does not come from offsets."""
        raise NotImplementedError

    def forward(self, concepts: Tensor) -> Tensor:
        rows = self.features[concepts.numpy()]
        if self.training:
            own = np.flatnonzero(rows.indices < self.features.shape[0])
            rows.data[own[torch.rand(len(own)).numpy() < _OWN_DROPOUT]] = 0
        self._rows = rows
        self._sum = torch.from_numpy(rows @ self.offsets.numpy()).requires_grad_(self.training)
        return functional.normalize(self.dense(concepts) + self._sum)

    @torch.no_grad()
    def update(self, rate: float) -> None:
        """Move the offsets that the last forward pass used."""
        assert self._sum.grad is not None
        used, columns = np.unique(self._rows.indices, return_inverse=True)
        compact = sparse.csr_array((self._rows.data, columns, self._rows.indptr))
        gradient = torch.from_numpy(compact.T.tocsr() @ self._sum.grad.numpy())
        index = torch.from_numpy(used).long()
        squares = self.squares[index] + gradient.norm(dim=1) ** 2
        self.squares[index] = squares
        # The floor keeps a faint first gradient from making a full-sized step.
        self.offsets.index_add_(0, index, gradient.mul_(-rate / (squares + 1e-4).sqrt()[:, None]))

    @torch.no_grad()
    def table(self) -> np.ndarray:
        """Return every sense's vector."""
        self.eval()
        blocks = torch.arange(self.features.shape[0]).split(8192)
        return np.concatenate([self(block).numpy() for block in blocks])


class ConceptSenses(Senses):
    """Vectors for the ILI, from embedded glosses and from offsets shared along the graph."""

    def __init__(self, lexicon: Lexicon, glosses: np.ndarray) -> None:
        super().__init__(_features(lexicon))
        own = np.vstack([unit(glosses - glosses.mean(0)), np.zeros((1, glosses.shape[1]), "f4")])
        broader = _means([concept.hypernyms for concept in lexicon.concepts]) @ own
        related = _means([concept.related[: 2 * _NEIGHBOURS] for concept in lexicon.concepts]) @ own
        inputs = torch.from_numpy(np.hstack([own, broader, related]) * own.shape[1] ** 0.5)
        self.inputs = inputs.to(fastest_type())
        width = inputs.shape[1]
        self.linear = nn.Linear(width, DIMENSIONS, bias=False)
        self.mlp = nn.Sequential(nn.Linear(width, 768), nn.GELU(), nn.Linear(768, DIMENSIONS))
        axes = torch.from_numpy(np.linalg.eigh(own.T @ own)[1][:, -DIMENSIONS:].T.copy())
        self.linear.weight.data = torch.cat([axes, 0.3 * axes, 0.3 * axes], 1)

    def dense(self, concepts: Tensor) -> Tensor:
        x = self.inputs[concepts]
        with torch.autocast("cpu", enabled=x.dtype == torch.bfloat16):
            return (self.linear(x) + self.mlp(x)).float() / DIMENSIONS**0.5


class AdaptedSenses(Senses):
    """Finished vectors, each with an offset of its own."""

    def __init__(self, vectors: np.ndarray) -> None:
        super().__init__(sparse.eye_array(len(vectors), dtype=np.float32, format="csr"))
        self.vectors = torch.from_numpy(vectors)

    def dense(self, concepts: Tensor) -> Tensor:
        return self.vectors[concepts]


def _means(groups: list[list[int]]) -> sparse.csr_array:
    """Return the matrix that averages each group's rows; the last concept, "literal", has none."""
    sizes = np.array([*map(len, groups), 0])
    values = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    columns = [member for group in groups for member in group]
    return sparse.csr_array((values, columns, np.r_[0, sizes.cumsum()]), (len(sizes), len(sizes)))


def _features(lexicon: Lexicon) -> sparse.csr_array:
    """Return how much each concept takes of each offset."""
    concepts = lexicon.concepts
    words = [sorted(set(re.findall("[a-z]{3,}", c.glosses.get("en", "")))) for c in concepts]
    frequency = Counter(word for gloss in words for word in gloss)
    names: dict[object, int] = {number: number for number in range(lexicon.literal + 1)}
    values: list[float] = []
    columns, ends = [], [0]
    for number, concept in enumerate(concepts):
        row: dict[object, float] = {number: 1.0, ("file", concept.lexfile): 0.7}
        row["family", number] = 0.5
        above = concept
        for depth in range(_ANCESTORS):
            if above.hypernyms:
                row["family", above.hypernyms[0]] = 0.5 * 0.8**depth
                above = concepts[above.hypernyms[0]]
        related = concept.related[:_NEIGHBOURS]
        row |= {("family", other): 0.5 / len(related) ** 0.5 for other in related}
        telling = [word for word in words[number] if 3 <= frequency[word] <= 5000][:10]
        row |= {("word", word): 0.5 / len(telling) ** 0.5 for word in telling}
        lemmas = concept.lemmas["en"][:4]
        row |= {("lemma", x.lower(), concept.pos): 0.5 / len(lemmas) ** 0.5 for x in lemmas}
        columns += [names.setdefault(name, len(names)) for name in row]
        values += row.values()
        ends.append(len(values))
    arrays = (
        np.array([*values, 1], np.float32),
        [*columns, lexicon.literal],
        [*ends, ends[-1] + 1],
    )
    return sparse.csr_array(arrays, (lexicon.literal + 1, len(names)))
