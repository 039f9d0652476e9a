"""Several methods side by side."""

from __future__ import annotations

from collections.abc import Sequence

from wsdkg.document import Inventory
from wsdkg.evaluation.gold import GoldSet
from wsdkg.evaluation.metrics import Table
from wsdkg.evaluation.trial import SUBSETS, Trial
from wsdkg.methods import create
from wsdkg.methods.decision import Combine, Rules
from wsdkg.text.analyser import Analyser

_COLUMNS = [
    "set",
    "inventory",
    "subset",
    "method",
    "words",
    "P",
    "R",
    "F",
    "F low",
    "F high",
    "S/C",
]


def compare(
    sets: Sequence[GoldSet],
    analyser: Analyser,
    specs: Sequence[str],
    *,
    inventories: Sequence[Inventory] = ("synset",),
    votes: Sequence[Combine] = (),
    min_score: float = 0.0,
) -> Table:
    """Return the scores of each method, and of each of their *votes*, on each subset."""
    rows = []
    for trial in (Trial(gold, analyser) for gold in sets):
        for inventory in inventories:
            methods = [create(spec, trial.graph, inventory) for spec in specs]
            rules = Rules(inventory, min_score=min_score)
            scores = {s: trial.score([m], rules) for s, m in zip(specs, methods, strict=True)}
            scores |= {vote: trial.score(methods, rules._replace(combine=vote)) for vote in votes}
            for subset in SUBSETS:
                for name, by_subset in scores.items():
                    if (score := by_subset[subset]).total:
                        figures = score.precision, score.recall, score.f, *score.interval()
                        rows.append(
                            [
                                *(trial.gold.name, inventory, subset, name, score.total),
                                *(round(figure, 1) for figure in figures),
                                round(score.labels_per_word, 2),
                            ]
                        )
    return Table("", _COLUMNS, rows)
