"""Tables 1 and 2 of Rutkowski, Rychlik and Mykowiecka, and a third of what we add to them."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import get_args

from wsdkg.document import Document, all_targets
from wsdkg.evaluation.gold import GoldSet
from wsdkg.evaluation.metrics import Score, Table
from wsdkg.evaluation.trial import Trial
from wsdkg.graph import Graph
from wsdkg.methods import Verdict, create
from wsdkg.methods.substitution import (
    DEFAULT_NEIGHBOURS,
    DEFAULT_PRIOR,
    PAPER_NEIGHBOURS,
    ScorerName,
    Substitution,
)
from wsdkg.methods.substitution.neighbours import GLOSSES, subset
from wsdkg.methods.substitution.pooling import Evidence, Pool, Pooling
from wsdkg.progress import log
from wsdkg.text.analyser import Analyser

MAX_WORDS = 800  # of a set: the contextual scorer encodes about a hundred windows for each
_RUN = 3  # sentences sampled together, so that PageRank has its context
_ROWS = {
    "Relations 1": "1",
    "Relations 1+2": "1+2",
    "Relations 1+3": "1+3",
    "Relations 1+2+3": "1+2+3",
    "Glosses": "glosses",
    "Glosses + Rels": PAPER_NEIGHBOURS,
}
_SCORERS: dict[str, ScorerName] = {
    "RNN": "lstm",
    "Gensim": "skipgram",
    "Gensim sentence": "skipgram-sentence",
    "Contextual": "contextual",
}
_POOLS: tuple[Pool, ...] = ("avg", "max")
_BASELINES = ("first-sense", "random", "pagerank", "pagerank-w2w")
# Title, scorer, neighbours, pool, correction, prior.
_STEPS: list[tuple[str, str, str, Pool, bool, float]] = [
    ("RNN, the paper's best", "lstm", PAPER_NEIGHBOURS, "max", False, 0),
    ("RNN, corrected", "lstm", PAPER_NEIGHBOURS, "max", True, 0),
    ("RNN, with the prior", "lstm", PAPER_NEIGHBOURS, "max", False, DEFAULT_PRIOR),
    ("Masked model", "mlm", PAPER_NEIGHBOURS, "max", False, 0),
    ("+ frequency correction", "mlm", PAPER_NEIGHBOURS, "max", True, 0),
    ("+ related and English words", "mlm", DEFAULT_NEIGHBOURS, "max", True, 0),
    ("+ geometric mean", "mlm", DEFAULT_NEIGHBOURS, "geometric", True, 0),
    ("+ prior (the default)", "mlm", DEFAULT_NEIGHBOURS, "geometric", True, DEFAULT_PRIOR),
]

Cell = tuple[float | None, float | None]  # on ambiguous words, and where the first sense is wrong


def _sample(gold: GoldSet) -> GoldSet:
    """Return *gold*, or a seeded sample of its passages with about ``MAX_WORDS`` answers."""
    if len(gold.answers) <= MAX_WORDS:
        return gold
    passages: list[Document] = []
    for document in gold.documents:
        runs = (
            document.sentences[at : at + _RUN] for at in range(0, len(document.sentences), _RUN)
        )
        passages += [replace(document, sentences=run, translations=[]) for run in runs] or [
            document
        ]
    count = max(1, len(passages) * MAX_WORDS // len(gold.answers))
    kept = [passages[at] for at in sorted(random.Random(0).sample(range(len(passages)), count))]
    ids = {token.id for each in kept for sentence in each.sentences for token in sentence.tokens}
    names = {each.name for each in kept}
    answers = {
        key: answer
        for key, answer in gold.answers.items()
        if (key in ids if isinstance(key, str) else key[0] in names)
    }
    return GoldSet(f"a sample of {gold.name}", kept, answers)


class _Experiment:
    """One set. Each scorer reads its labelled words once, and all the cells share the scores."""

    def __init__(self, graph: Graph, gold: GoldSet, methods: dict[str, Substitution]) -> None:
        self.graph, self.methods = graph, methods
        self.trial = Trial(gold, Analyser(graph))
        self.targets = [target for _, target in all_targets(self.trial.documents)]
        self.places = [
            (sentence, target)
            for document in self.trial.documents
            for sentence, target in all_targets([document])
            if len(target.candidates) > 1
            and (target.id or (document.name, target.start, target.end)) in gold.answers
        ]
        self._evidence: dict[tuple[str, bool], list[Evidence]] = {}
        for name in _SCORERS.values():  # a missing model should fail before the long work
            methods[name].scorer(self.trial.lang)

    def evidence(self, scorer: str, corrected: bool = False) -> list[Evidence]:
        if (scorer, corrected) not in self._evidence:
            log.info("Scoring %s with %s", self.trial.gold.name, scorer)
            found = self.methods[scorer].evidence(self.places, self.trial.lang, corrected)
            self._evidence[scorer, corrected] = list(found)
        return self._evidence[scorer, corrected]

    def cell(
        self, scorer: str, neighbours: str, pool: Pool, corrected: bool = False, prior: float = 0
    ) -> Cell:
        pooling = Pooling(subset(self.graph, neighbours), pool, prior)
        verdicts = {
            id(target): Verdict(pooling.probabilities(target.candidates, found))
            for (_, target), found in zip(
                self.places, self.evidence(scorer, corrected), strict=True
            )
        }
        every = [verdicts.get(id(target), Verdict()) for target in self.targets]
        return _figures(self.trial.score([self.methods[scorer]], verdicts=[every]))

    def tables(self) -> Iterable[Table]:
        glossed = any(
            GLOSSES in each for found in self.evidence("lstm") for each in found.neighbours
        )
        columns = [
            (f"{title}/{pool}", name, pool) for pool in _POOLS for title, name in _SCORERS.items()
        ]
        rows: dict[str, list[Cell]] = {
            title: [
                self.cell(name, neighbours, pool)
                if glossed or "glosses" not in neighbours
                else (None, None)
                for _, name, pool in columns
            ]
            for title, neighbours in _ROWS.items()
        }
        for name in _BASELINES:
            scores = self.trial.score([create(name, self.graph)])
            rows[name] = [_figures(scores)] * len(columns)
        about = f"{self.trial.gold.name} ({self.trial.lang})"
        heads = ["Neighbour subset", *(title for title, _, _ in columns)]
        titles = (
            f"Table 1, {about}: accuracy on {scores['ambiguous'].total} ambiguous words",
            f"Table 2, {about}: accuracy on {scores['non-first'].total} words of a later sense",
        )
        for at, title in enumerate(titles):
            yield Table(title, heads, [[name, *(c[at] for c in row)] for name, row in rows.items()])
        steps = [[step[0], *self.cell(*step[1:])] for step in _STEPS]
        yield Table(f"Beyond the paper, {about}", ["Setting", "ambiguous", "non-first"], steps)


def _figures(scores: dict[str, Score]) -> Cell:
    ambiguous, other = scores["ambiguous"], scores["non-first"]
    return (
        round(ambiguous.recall, 1) if ambiguous.total else None,
        round(other.recall, 1) if other.total else None,
    )


def report(graph: Graph, gold_sets: Sequence[GoldSet]) -> list[Table]:
    """Return three tables for each set."""
    methods: dict[str, Substitution] = {
        name: Substitution(graph, "synset", scorer=name) for name in get_args(ScorerName)
    }
    experiments = [_Experiment(graph, _sample(gold), methods) for gold in gold_sets]
    return [table for experiment in experiments for table in experiment.tables()]
