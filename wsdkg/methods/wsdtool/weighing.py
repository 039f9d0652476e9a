"""Ours: the translations' evidence, weighed together with the encoder's on every side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wsdkg.document import Document, Sentence, Target, all_targets
from wsdkg.graph import Graph
from wsdkg.methods import create
from wsdkg.methods.base import Verdict
from wsdkg.methods.wsdtool.occurrences import Occurrence, Rendering


@dataclass(frozen=True)
class Weights:
    """Powers of the probabilities that are multiplied together."""

    there: float = 0.5  # the encoder's, for the word's senses in its translation's place
    shared: float = 0.8  # the encoder's, for the translation's sense that matches
    floor: float = 0.1  # added to that: wordnets have gaps, and translators take liberties
    near: float = 0.3  # as a factor for each link between two senses


class Clue(NamedTuple):
    """What one translation says of each candidate."""

    there: np.ndarray | None
    shared: np.ndarray
    step: str


class Weigher:
    """Runs the encoder on the text and on its translations, and joins what it says."""

    def __init__(self, graph: Graph, model: str) -> None:
        self.encoder = create(f"encoder:model={model}", graph)
        self.weights = Weights()

    def __call__(
        self, documents: Sequence[Document], occurrences: Sequence[Sequence[Occurrence]]
    ) -> list[Verdict]:
        return [self.weigh(own, clues) for own, clues in self.clues(documents, occurrences)]

    def clues(
        self, documents: Sequence[Document], occurrences: Sequence[Sequence[Occurrence]]
    ) -> list[tuple[Verdict, list[Clue]]]:
        """Return the encoder's own verdict on each target, and each translation's clue."""
        guests: dict[tuple[int, int], Target] = {}
        hosts = [
            _host(translation, side, own, guests)
            for document, own in zip(documents, occurrences, strict=True)
            for side, translation in enumerate(document.translations)
            if translation.sentences
        ]
        read = [*documents, *hosts]
        pairs = zip(all_targets(read), self.encoder.score(read), strict=True)
        verdicts = {id(target): verdict for (_, target), verdict in pairs}
        return [
            (
                verdicts[id(each.target)],
                [
                    self._clue(
                        each.target, rendering, guests.get((id(each.target), side)), verdicts
                    )
                    for side, rendering in enumerate(each.renderings)
                    if len(each.target.candidates) > 1
                ],
            )
            for own in occurrences
            for each in own
        ]

    def _clue(
        self, ours: Target, rendering: Rendering, guest: Target | None, verdicts: dict[int, Verdict]
    ) -> Clue:
        shared, step = np.zeros(len(ours.candidates)), "translation"
        for other, match in rendering.closest:
            chance = verdicts[id(other)].scores[match.theirs] * self.weights.near**match.links
            shared[match.ours] = max(shared[match.ours], chance)
            step = "closest" if match.links else "intersection"
        return Clue(np.array(verdicts[id(guest)].scores) if guest else None, shared, step)

    def weigh(self, own: Verdict, clues: Sequence[Clue]) -> Verdict:
        """Return *own* in the light of *clues*. The chance that no candidate fits is kept."""
        if len(own.scores) < 2:
            return own._replace(step="monosemous")
        weights, logits = self.weights, np.log(np.maximum(own.scores, 1e-9))
        if there := [np.log(clue.there.clip(1e-9)) for clue in clues if clue.there is not None]:
            share = weights.there * len(there) / (1 + weights.there * (len(there) - 1))
            logits = (1 - share) * logits + share * np.mean(there, 0)
        for clue in clues:
            logits += weights.shared * np.log(weights.floor + clue.shared) / len(clues) ** 0.5
        odds, best = np.exp(logits - logits.max()), int(logits.argmax())
        step = "encoder"
        if own.scores[best] < max(own.scores):
            strongest = max(clues, key=lambda clue: clue.shared[best])
            step = strongest.step if strongest.shared[best] else "translation"
        return Verdict((odds * (sum(own.scores) / odds.sum())).tolist(), own.literal, step)


def _host(
    translation: Document,
    side: int,
    occurrences: Sequence[Occurrence],
    guests: dict[tuple[int, int], Target],
) -> Document:
    """Return *translation* with more targets: each word's senses, on the words it is linked to."""
    sentences = [
        Sentence(each.tokens, each.number, [*each.targets]) for each in translation.sentences
    ]
    for target, number, renderings in occurrences:
        if len(target.candidates) > 1 and (tokens := renderings[side].tokens):
            guests[id(target), side] = guest = replace(target, tokens=tokens, parts=[])
            sentences[number].targets.append(guest)
    return replace(translation, sentences=sentences, translations=[])
