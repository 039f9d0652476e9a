"""Sense substitution (Rutkowski, Rychlik and Mykowiecka).

A sense is as likely as its neighbours in the wordnet are, when they take the word's place.
"""

from __future__ import annotations

import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from wsdkg.document import Document, Inventory, Sentence, Target, all_targets
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.substitution.neighbours import Neighbourhoods, subset
from wsdkg.methods.substitution.pooling import Evidence, Pool, Pooling
from wsdkg.methods.substitution.slots import Scorer, Slot

if TYPE_CHECKING:
    from wsdkg.methods.substitution.masked import MaskedModel

PAPER_NEIGHBOURS = "1+2+3+glosses"
DEFAULT_NEIGHBOURS = "1+2+3+glosses+related+english"
DEFAULT_PRIOR = 0.7
_TARGETS_AT_ONCE = 512

ScorerName = Literal["mlm", "lstm", "contextual", "skipgram", "skipgram-sentence"]
Place = tuple[Sentence, Target]


class Substitution(Method):
    """With ``mlm``, unset settings are our best; with the paper's scorers, the paper's best.

    *neighbours* names relation subsets. *correct* takes off what a substitute scores by being
    common. *prior* is the exponent of the sense's frequency. *model* is a folder written by
    ``wsdkg train lm --output``.
    """

    ties = "random"

    def __init__(
        self,
        graph: Graph,
        inventory: Inventory,
        *,
        scorer: ScorerName = "mlm",
        neighbours: str | None = None,
        pool: Pool | None = None,
        correct: bool | None = None,
        prior: float | None = None,
        model: Path | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(graph, inventory)
        ours = scorer == "mlm"
        if prior is None:
            prior = DEFAULT_PRIOR if ours else 0.0
        if not 0 <= prior <= 100:
            raise InputError("substitution: prior must lie between 0 and 100")
        if ours and model:
            raise InputError("substitution: model goes with a trained scorer, as in scorer=lstm")
        if neighbours is None:
            neighbours = DEFAULT_NEIGHBOURS if ours else PAPER_NEIGHBOURS
        sources = subset(graph, neighbours)
        self.pooling = Pooling(sources, pool or ("geometric" if ours else "max"), prior)
        self.correct = ours if correct is None else correct
        self.neighbourhoods = Neighbourhoods(graph, sources)
        self.seed, self._name, self._folder = seed, scorer, model
        self._scorers: dict[str, Scorer] = {}
        self._lock = threading.Lock()

    @cached_property
    def _masked_model(self) -> MaskedModel:
        from wsdkg.methods.substitution.masked import MaskedModel

        return MaskedModel()

    def _load(self, lang: str) -> Scorer:
        if self._name == "mlm":
            from wsdkg.methods.substitution.masked import Masked

            return Masked(self._masked_model, self.graph, lang)
        if self._name.startswith("skipgram"):
            from wsdkg.methods.substitution.skipgram import SkipGram

            return SkipGram(lang, self._folder, sentence=self._name == "skipgram-sentence")
        from wsdkg.methods.substitution.lstm import ContextualLstm, WordLstm

        return (WordLstm if self._name == "lstm" else ContextualLstm)(lang, self._folder)

    def scorer(self, lang: str) -> Scorer:
        """Return the language model of *lang*."""
        with self._lock:
            if lang not in self._scorers:
                self._scorers[lang] = self._load(lang)
            return self._scorers[lang]

    def evidence(self, places: Sequence[Place], lang: str, corrected: bool) -> Iterator[Evidence]:
        """Yield the fit of every neighbour of every sense, for each of *places* in turn."""
        scorer = self.scorer(lang)
        for start in range(0, len(places), _TARGETS_AT_ONCE):
            some = places[start : start + _TARGETS_AT_ONCE]
            found = self.neighbourhoods.of((c for _, t in some for c in t.candidates), lang)
            sets = [[found[sense.sense_id] for sense in target.candidates] for _, target in some]
            slots = [
                Slot(*place, sorted({w for one in each for words in one.values() for w in words}))
                for place, each in zip(some, sets, strict=True)
            ]
            for slot, each, row in zip(slots, sets, scorer.scores(slots, corrected), strict=True):
                original, *scores = row.tolist()
                pairs = zip(slot.substitutes, scores, strict=True)
                yield Evidence(original, {w: fit for w, fit in pairs if not math.isnan(fit)}, each)

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        ambiguous = defaultdict(list)
        for sentence, target in all_targets(documents):
            if len(target.candidates) > 1 and target.given is None:
                ambiguous[target.lang].append((sentence, target))
        scores = {
            id(target): self.pooling.probabilities(target.candidates, evidence)
            for lang, places in ambiguous.items()
            for (_, target), evidence in zip(
                places, self.evidence(places, lang, self.correct), strict=True
            )
        }
        return [
            Verdict(scores.get(id(target)) or [1 / len(target.candidates)] * len(target.candidates))
            for _, target in all_targets(documents)
        ]


METHOD = Substitution
