"""Runs on a whole Romanian-English corpus: how aligning scales, and what validation recovers.

python benchmarks/parallel_corpus.py scale|literals|words FOLDER

FOLDER holds pairs of files, X.ro and X.en or X.ron and X.eng. "literals" hides the 200 commonest
Romanian literals (a word in one synset) from the graph's answers; "words" hides every sense of
those words. One counts as recovered if a row has its lemma and a hidden sense's ILI.
"""

import argparse
import random
import resource
import time
from collections import Counter
from pathlib import Path
from typing import Any

import wsdkg
from wsdkg.graph import Graph
from wsdkg.methods import create
from wsdkg.methods.wsdtool.thesis import cluster
from wsdkg.parallel.equivalents import Aligners
from wsdkg.parallel.reading import Lines, read_lines, stretches
from wsdkg.parallel.validation import Validator
from wsdkg.parallel.yawa import Aligner
from wsdkg.pipeline import ready_graph
from wsdkg.text.normalise import fold

HIDDEN, TOP, SAMPLE = 200, 500, 3000


class Without:
    """A graph whose Romanian words lack some senses, given as (key, ILI)."""

    def __init__(self, graph: Graph, hidden: set[tuple[str, str]]) -> None:
        self._graph, self._hidden = graph, hidden

    def run(self, name: str, **parameters: Any) -> list[dict[str, Any]]:
        rows = self._graph.run(name, **parameters)
        if parameters.get("lang") != "ro":
            return rows
        return [row for row in rows if (row.get("key"), row.get("ili")) not in self._hidden]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._graph, name)


def spooled(pairs: list[tuple[str, str]]) -> list[Lines]:
    sides = [Lines("ro", "ro"), Lines("en", "en")]
    for pair in pairs:
        for side, line in zip(sides, pair, strict=True):
            side.add(line)
    return sides


def peak() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB"


def scale(graph: Graph, pairs: list[tuple[str, str]]) -> None:
    aligner, start = Aligner(graph, "ro", "en", encoder=None), time.process_time()
    for done, _ in enumerate(aligner.align(pairs), 1):
        if done % (len(pairs) // 4) == 0:
            print(f"{done:,} pairs: {time.process_time() - start:.1f} s, {peak()}", flush=True)
    draw = random.Random(0).paretovariate
    for size in (10_000, 100_000):
        profiles = [frozenset((n, int(draw(0.6))) for n in range(3)) for _ in range(size)]
        start = time.process_time()
        cluster(profiles)
        print(f"clustering {size:,} occurrences: {time.process_time() - start:.2f} s, {peak()}")


def recover(graph: Graph, pairs: list[tuple[str, str]], whole: bool) -> None:
    wsd, counts = wsdkg.load(method="wsdtool:pure", graph=graph), Counter()
    for document in wsd.process(stretches(spooled(pairs[:SAMPLE]), wsd.analyser)):
        for word in document.words if document.lang == "ro" else ():
            if word.choice.ili and len(word.tokens) == 1 and word.lemma.islower():
                counts[word.choice, word.candidates] += 1
    chosen: dict[str, set[str]] = {}
    for (sense, senses), _ in counts.most_common():
        if len(chosen) < HIDDEN:
            chosen.setdefault(fold(sense.lemma), {s.ili for s in (senses if whole else [sense])})
    hidden = {(key, ili) for key, ilis in chosen.items() for ili in ilis}

    start = time.process_time()
    validator = Validator(Aligners(Without(graph, hidden), None), create("encoder", graph))
    findings = validator(*spooled(pairs), top=TOP)
    named = {fold(row.lemma) for row in findings} & chosen.keys()
    right = {fold(row.lemma) for row in findings if (fold(row.lemma), row.ili) in hidden}
    print(f"{len(right)} of {len(chosen)} recovered; {len(named)} are named, with any ILI")
    print(f"{len(pairs):,} pairs: {time.process_time() - start:.0f} s, {peak()}")
    for row in findings[::25] + [row for row in findings if row.doubted_synset][:10]:
        print(row.kind, row.score, row.lemma, row.translations, row.meaning[:60], sep=" | ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("scale", "literals", "words"))
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    pairs = [
        pair
        for ours, theirs in ((".ro", ".en"), (".ron", ".eng"))
        for path in sorted(options.folder.glob(f"*{ours}"))
        for pair in zip(read_lines(path), read_lines(path.with_suffix(theirs)), strict=True)
    ]
    random.Random(0).shuffle(pairs)
    if options.job == "scale":
        scale(ready_graph(), pairs)
    else:
        recover(ready_graph(), pairs, options.job == "words")


if __name__ == "__main__":
    main()
