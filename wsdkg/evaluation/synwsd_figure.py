"""Figure 2 of Ion (2007): SynWSD's four functions and three combinations, in three inventories."""

from __future__ import annotations

from collections.abc import Sequence

from wsdkg.document import Inventory
from wsdkg.evaluation import GoldSet, Table, Trial
from wsdkg.graph import Graph
from wsdkg.methods.decision import Combine, Rules
from wsdkg.methods.synwsd import SynWSD
from wsdkg.methods.synwsd.affinity import AFFINITIES
from wsdkg.methods.synwsd.model import open_model
from wsdkg.text.analyser import Analyser

_INVENTORIES: dict[Inventory, str] = {"synset": "ILI", "sumo": "SUMO", "domain": "IRST"}
_VOTES: dict[str, Combine] = {"int": "intersection", "majv": "majority", "union": "union"}
_COLUMNS = ["set", "inventory", "function", "words", "P", "R", "F", "S/C"]


def report(graph: Graph, gold_sets: Sequence[GoldSet]) -> list[Table]:
    """Return a table for each set. No row uses sense labels, sense counts or the first sense."""
    analyser, tables = Analyser(graph), []
    for gold in gold_sets:
        trial, rows = Trial(gold, analyser), []
        model = open_model(graph, trial.lang)  # held, so that all the methods share it
        for inventory, title in _INVENTORIES.items():
            four = [SynWSD(graph, inventory, affinity=name) for name in AFFINITIES]
            runs: dict[str, tuple[list[SynWSD], Rules]]
            runs = {method.affinity: ([method], Rules(inventory)) for method in four}
            runs |= {name: (four, Rules(inventory, vote)) for name, vote in _VOTES.items()}
            runs["smoothed"] = [SynWSD(graph, inventory, labels=False)], Rules(inventory)
            for name, (methods, rules) in runs.items():
                score = trial.score(methods, rules)["all"]
                figures = (round(x, 1) for x in (score.precision, score.recall, score.f))
                per_word = round(score.labels_per_word, 3)
                rows.append([gold.name, title, name, score.total, *figures, per_word])
        del model
        tables.append(Table(f"SynWSD without sense labels, {trial.lang}", _COLUMNS, rows))
    return tables
