"""Prints the accuracy and calibration figures of docs/accuracy.md.

    python benchmarks/encoder_accuracy.py DATA --xl-graph G1 --hidden-graph G2 [--model NAME]...

DATA holds gold/en, gold/xl-wsd, gold/news-model-labelled and parallel/ntrex.*. The two graph
folders are filled on first use, from the default graph.
"""

from __future__ import annotations

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wsdkg import load
from wsdkg.document import Target, all_targets
from wsdkg.evaluation.gold import read_gold
from wsdkg.evaluation.metrics import Score
from wsdkg.evaluation.trial import Trial
from wsdkg.graph import Graph, open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.readers import omw
from wsdkg.graph_import.records import About, Source
from wsdkg.methods import create
from wsdkg.text.analyser import Analyser

XL = {"it": "ita", "es": "spa", "sl": "slv"}
NEWS = {"pl": "ntrex.pol", "ro": "ntrex.ron"}


def xl_graph(folder: str, gold: Path) -> Graph:
    """Return a graph of WordNet 3.0 and the XL-WSD inventories."""
    graph = open_graph(folder)
    if not graph.version:
        sources = [
            omw.read(gold / f"xl-wsd/wn-data-{code}.tab.gz", About(f"xl-{lang}", lang, lang))
            for lang, code in XL.items()
        ]
        change(graph, [Source.from_bytes(open_graph().stored()["pwn30"]), *sources])
    return graph


def hidden_graph(folder: str) -> Graph:
    """Return a graph of RoWordNet alone, with no link to the ILI."""
    graph = open_graph(folder)
    if not graph.version:
        source = Source.from_bytes(open_graph().stored()["rowordnet"])
        source.links, source.aliases = [], []
        change(graph, [source])
    return graph


def show(name: str, hits: Sequence[bool], scores: Sequence[float] = ()) -> None:
    score = Score(len(hits), len(hits), sum(hits), len(hits))
    low, high = score.interval()
    line = f"{name:34} {score.f:5.2f} ({low:.1f}-{high:.1f}) of {len(hits):,}"
    if len(scores):
        bins = np.minimum(np.array(scores) * 10, 9).astype(int)
        gaps = np.bincount(bins, np.array(scores) - hits)
        line += f"; mean score {np.mean(scores):.1%}, ECE {np.abs(gaps).sum() / len(hits):.1%}"
    print(line, flush=True)


def is_right(target: Target | None, senses: Sequence[str]) -> bool:
    choice = target and target.choice
    # Without its link, a RoWordNet synset still has the offset in its id.
    return bool(choice and any(choice.is_called(s) or choice.synset.endswith(s) for s in senses))


def instances(path: Path, graph: Graph, model: str, subsets: Sequence[Path] = ()) -> None:
    trial = Trial(read_gold(path), Analyser(graph))
    trial.score([create(f"encoder:model={model}", graph)])
    found = {target.id: target for _, target in all_targets(trial.documents)}
    hits = {key: is_right(found.get(str(key)), a.senses) for key, a in trial.gold.answers.items()}
    scores = [found[key].score if key in found else 0 for key in map(str, hits)]
    show(trial.gold.name, list(hits.values()), scores)
    if subsets:
        for pos in "nvar":
            show(f"  {pos}", [hits[key] for key, a in trial.gold.answers.items() if a.pos == pos])
        first = {k: t.candidates[0] for k, t in found.items()}
        others = [
            k
            for k, a in trial.gold.answers.items()
            if k not in first or not any(map(first[str(k)].is_called, a.senses))
        ]
        show("  no right sense is the first", [hits[key] for key in others])
    for subset in subsets:
        lines = [line.split() for line in subset.read_text().splitlines()]
        show(f"  {subset.name}", [is_right(found.get(key), senses) for key, *senses in lines])


def news(data: Path, lang: str, graph: Graph, model: str, name: str) -> None:
    """Score the labelled lines of raw news text, each read on its own."""
    with (data / f"gold/news-model-labelled/{lang}.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    lines = (data / "parallel" / NEWS[lang]).read_text("utf-8").split("\n")
    numbers = sorted({int(row["line"]) for row in rows})
    wsd = load(lang, model=model, graph=graph)
    documents = dict(zip(numbers, wsd.pipe(lines[n - 1] for n in numbers), strict=True))
    words = {(n, t.start, t.end): t for n, d in documents.items() for _, t in all_targets([d])}
    targets = [words.get((int(r["line"]), int(r["start"]), int(r["end"]))) for r in rows]
    golds = [row["gold"].replace(",", " ").replace("|", " ").split() for row in rows]
    lacking = np.array([gold == ["-"] for gold in golds])
    hits = np.array([g != ["-"] and is_right(t, g) for t, g in zip(targets, golds, strict=True)])
    scores = np.array([target.score if target else 0 for target in targets])
    answered = scores > 0
    show(name, hits[~lacking].tolist())
    show("  answered, with lacking senses", hits[answered].tolist(), scores[answered].tolist())
    for label, part in (("right", hits), ("lacking", lacking & answered)):
        low = 100 * np.mean(scores[part] < 0.5)
        print(f"  {label}: {part.sum()}, mean {scores[part].mean():.0%}, {low:.0f}% under 0.5")
    sure = scores >= 0.5
    print(
        f"  --min-score 0.5 keeps {sure.sum() / answered.sum():.0%}, {hits[sure].mean():.1%} right"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--xl-graph", required=True)
    parser.add_argument("--hidden-graph", required=True)
    parser.add_argument("--model", action="append")
    given = parser.parse_args()
    gold, graph = given.data / "gold", open_graph()
    xl, hidden = xl_graph(given.xl_graph, gold), hidden_graph(given.hidden_graph)
    for model in given.model or ("default", "accurate"):
        print(model)
        instances(gold / "en/ALL.data.xml", graph, model, sorted(gold.glob("en/ALL-*.key.txt")))
        instances(gold / "en/semeval2007.data.xml", graph, model)
        for lang in NEWS:
            news(given.data, lang, graph, model, f"{lang} news")
        for lang in XL:
            instances(gold / f"xl-wsd/dev-{lang}.data.xml", xl, model)
        news(given.data, "ro", hidden, model, "ro news, ILI hidden")


if __name__ == "__main__":
    main()
