"""Vectors for synsets that have no exact ILI link, with no retraining.

Two linear maps take readings of "lemmas: gloss" into the space of the senses. The neighbours and
the inexact links are added. The result, with the gloss itself, then picks out the common concepts
that the synset resembles, and these lend their trained vectors and their frequency.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from wsdkg.document import Candidate
from wsdkg.errors import ResourceError
from wsdkg.graph import Graph
from wsdkg.memo import Memo
from wsdkg.methods.encoder.cache import cached
from wsdkg.methods.encoder.descriptions import BROADER, Link, Wording, links, or_broader, wordings
from wsdkg.methods.encoder.model import OUTSIDE, Model
from wsdkg.methods.encoder.reading import Reader
from wsdkg.methods.encoder.scoring import Estimate, softmax
from wsdkg.methods.encoder.table import DIMENSIONS, unit
from wsdkg.neural import Encoder, arrays
from wsdkg.storage import home

_ARRAYS = ("rows", "glosses", "whiten", "plain", "tuned")
_NEAR = {"EQ_NEAR_SYNONYM": 2.0, "EQ_HYPERNYM": 0.9, "EQ_HYPONYM": 0.9}  # pull of an inexact link
_LINKED, _UNLINKED = 0.7, 0.6  # pull of the hypernyms, and again of the other neighbours
_READ = 6  # unlinked neighbours whose words are read
_NEAREST, _SHARPNESS, _GLOSS_SHARE = 16, 30.0, 0.6
_MAX_KEPT, _BLOCK = 100_000, 512


def affine(inputs: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Return *inputs* mapped by *matrix*, whose last row is the bias, at length one."""
    return unit(inputs @ matrix[:-1] + matrix[-1])


def plain_readings(encoder: Encoder, described: Sequence[Wording]) -> np.ndarray:
    """Return the untuned encoder's sentence vector of each wording."""
    texts = (wording.text() for wording in described)
    return encoder.read([text._replace(spans=text.spans[1:]) for text in texts])


def tuned_readings(reader: Reader, described: Sequence[Wording]) -> np.ndarray:
    """Return the tuned encoder's features of each wording's lemmas and of all its words."""
    return reader.features([wording.text() for wording in described]).reshape(len(described), -1)


class Outside:
    """Makes estimates on demand. Readings are kept on disk, by the words that were read."""

    def __init__(self, graph: Graph, model: Model) -> None:
        self.graph, self.model, self.table = graph, model, model.table
        self._known = Memo(self._estimate, _MAX_KEPT)

    def estimates(self, candidates: Iterable[Candidate]) -> dict[str, Estimate]:
        """Return an estimate for the synset of each of *candidates*."""
        found = self._known(sorted({(c.synset, c.pos) for c in candidates}))
        return {synset: estimate for (synset, _), estimate in found.items()}

    @cached_property
    def _maps(self) -> dict[str, np.ndarray]:
        path = self.model.folder / OUTSIDE
        if set(maps := arrays.read(path)) != set(_ARRAYS):
            raise ResourceError(f"{path} is damaged")
        return maps

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder("small")

    @cached_property
    def _reader(self) -> Reader:
        return self.model.readers.get("small") or Reader("small", self.model.folder)

    @cached_property
    def _key(self) -> str:
        files = (OUTSIDE, "small.safetensors")
        return "-".join(arrays.digest(self.model.folder / file) for file in files)

    def _plain(self, described: Mapping[str, Wording]) -> dict[str, np.ndarray]:
        path = home() / "cache" / "encoder" / "readings-2-plain.sqlite"
        found = cached(path, [*described.values()], lambda x: plain_readings(self._encoder, x))
        return dict(zip(described, affine(np.array(found), self._maps["whiten"]), strict=True))

    def _tuned(self, described: Mapping[str, Wording]) -> np.ndarray:
        def compute(block: Sequence[Wording]) -> np.ndarray:
            return affine(tuned_readings(self._reader, block), self._maps["tuned"])

        path = home() / "cache" / "encoder" / f"readings-2-{self._key}.sqlite"
        return np.array(cached(path, [*described.values()], compute))

    def _estimate(self, keys: list[tuple[str, str]]) -> dict[tuple[str, str], Estimate]:
        parts = dict(keys)
        linked = links(self.graph, parts)
        names = list({link.concept for own in linked.values() for link in own})
        rows = {x: row for x, row in zip(names, self.table.rows(names), strict=True) if row >= 0}
        unlinked = {
            synset: [link for link in own if link.synset and link.concept not in rows][:_READ]
            for synset, own in linked.items()
        }
        broader = {s: [x.synset for x in own if x.relation in BROADER] for s, own in linked.items()}
        near = {link.synset for own in unlinked.values() for link in own}
        words = wordings(self.graph, near.union(parts, *broader.values()))
        own = {
            s: or_broader(
                words.get(s, Wording((), "")), (words[h] for h in broader[s] if h in words)
            )
            for s in parts
        }
        glosses = self._plain({s: words[s] for s in sorted(near) if s in words} | own)
        read = affine(np.array(list(glosses.values())), self._maps["plain"])
        plain = dict(zip(glosses, read, strict=True))

        guesses = unit(self._tuned(own) + np.array([plain[synset] for synset in parts]))
        for guess, synset in zip(guesses, parts, strict=True):
            known = [
                (x, self.table.vectors(rows[x.concept]))
                for x in linked[synset]
                if x.concept in rows
            ]
            guessed = [(x, plain[x.synset]) for x in unlinked[synset] if x.synset in plain]
            guess += _pull(known, _LINKED) + _pull(guessed, _UNLINKED)
        lent, counts, likeness = self._nearest(
            unit(guesses), np.array([glosses[synset] for synset in parts]), list(parts.values())
        )
        degrees = np.log1p([len({link[1:] for link in linked[synset]}) for synset in parts])
        synonyms = np.log([max(1, len(own[synset].lemmas)) for synset in parts])
        traits = np.array([counts, degrees, synonyms, likeness], np.float32).T
        return dict(zip(parts.items(), map(Estimate, unit(guesses), lent, traits), strict=True))

    @cached_property
    def _concepts(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the common concepts' glosses beside their vectors, their POS and log counts."""
        rows = self._maps["rows"]
        both = np.hstack([unit(self._maps["glosses"]), self.table.vectors(rows)])
        return both, np.array([self.table.pos[x] for x in rows]), np.log1p(self.table.counts[rows])

    def _nearest(
        self, guesses: np.ndarray, glosses: np.ndarray, parts: list[str]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the mean vector and log count of the nearest concepts, and their likeness."""
        concepts, their_parts, log_counts = self._concepts
        queries = np.hstack([_GLOSS_SHARE * glosses, (1 - _GLOSS_SHARE) * guesses])
        lent, (counts, likeness) = np.empty_like(guesses), np.empty((2, len(guesses)))
        for start in range(0, len(queries), _BLOCK):
            block = slice(start, start + _BLOCK)
            alike = queries[block] @ concepts.T
            alike -= np.array(parts[block])[:, None] != their_parts
            nearest = min(_NEAREST, len(concepts))
            best = np.argpartition(alike, -nearest, 1)[:, -nearest:]
            alike = np.take_along_axis(alike, best, 1)
            shares = softmax(_SHARPNESS * alike)
            lent[block] = np.einsum("nk,nkd->nd", shares, concepts[best, -DIMENSIONS:])
            counts[block], likeness[block] = (shares * log_counts[best]).sum(1), 5 * alike.max(1)
        return lent, counts, likeness


def _pull(neighbours: Sequence[tuple[Link, np.ndarray]], weight: float) -> np.ndarray:
    """Return the sum of each kind of neighbour's direction, by its weight."""
    kinds: dict[str, np.ndarray] = {}
    for link, vector in neighbours:
        kind = link.relation if link.relation in _NEAR else str(link.relation in BROADER)
        kinds[kind] = kinds.get(kind, 0) + vector
    pulls = (_NEAR.get(kind, weight) * unit(total) for kind, total in kinds.items())
    return sum(pulls, np.zeros(DIMENSIONS, np.float32))
