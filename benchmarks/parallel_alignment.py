"""YAWA beside eflomal: F on gold links, and pairs per CPU second.

python benchmarks/parallel_alignment.py roen.src-tgt roen.gold [--corpus RO EN ...] [--base]

The gold links count from 1, and the first 48 pairs, on which YAWA was tuned, are not scored.
eflomal (pip install eflomal) learns from the gold sentences and from each --corpus, which is also
what both are timed on.
"""

import argparse
import os
import re
import tempfile
import time
from itertools import product
from pathlib import Path

from wsdkg.parallel.links import Agreement, Cell, Marked, agreement, parse_links
from wsdkg.parallel.reading import read_lines
from wsdkg.parallel.yawa import Aligner
from wsdkg.pipeline import ready_graph
from wsdkg.text.normalise import fold

TUNING = 48


def grow_diag(forward: set[Cell], backward: set[Cell]) -> set[Cell]:
    """Return the links of both directions, grown by adjacent ones of either (Koehn et al. 2003)."""
    links, size = forward & backward, -1
    while len(links) > size:
        size = len(links)
        for i, j in sorted((forward | backward) - links):
            free = all(a != i for a, _ in links) or all(b != j for _, b in links)
            if free and not links.isdisjoint(product(range(i - 1, i + 2), range(j - 1, j + 2))):
                links.add((i, j))
    return links


def eflomal_links(pairs: list[list[str]], scored: int) -> tuple[list[Marked], float]:
    """Return eflomal's links for the first *scored* pairs, and its CPU seconds for all."""
    import eflomal

    start = sum(os.times()[:4])
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("forward", "backward")]
        # Five-letter stems without diacritics suit a small corpus.
        sides = (
            [" ".join(fold(word)[:5] or "_" for word in line.split()) for line in side]
            for side in zip(*pairs, strict=True)
        )
        eflomal.Aligner().align(
            *sides, links_filename_fwd=str(paths[0]), links_filename_rev=str(paths[1])
        )
        seconds = sum(os.times()[:4]) - start
        both = ([parse_links(x).sure for x in p.read_text().splitlines()[:scored]] for p in paths)
        return [Marked(links, links, "") for links in map(grow_diag, *both)], seconds


def show(name: str, score: Agreement, speed: str = "") -> None:
    print(f"{name:44}", *(f"{figure:5.1f}" for figure in score.figures), speed, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--corpus", nargs=2, action="append", default=[], type=Path)
    parser.add_argument("--base", action="store_true", help="also try the larger encoder")
    parser.add_argument("--no-eflomal", action="store_true")
    options = parser.parse_args()
    pairs = [line.split("|||") for line in read_lines(options.pairs)][TUNING:]
    gold = [parse_links(line, first=1) for line in read_lines(options.gold)][TUNING:]
    corpus = [
        [" ".join(re.findall(r"\w+|\S", line)) for line in pair]
        for files in options.corpus
        for pair in zip(*map(read_lines, files), strict=True)
    ]
    graph = ready_graph()
    print(f"{'':44}     P     R     F  pairs/s")

    def measure(name: str, timed: list[list[str]] | None = None, **settings: object) -> Aligner:
        aligner = Aligner(graph, "ro", "en", **settings)
        score, speed = agreement(aligner.align(pairs, tokenized=True), gold), ""
        if timed:
            start = time.process_time()
            count = sum(1 for _ in aligner.align(timed, tokenized=True))
            speed = f"{count / (time.process_time() - start):8.0f}"
        show(name, score, speed)
        return aligner

    for phases in (1, 2, 3):
        measure(f"YAWA, to phase {phases}", phases=phases)
    default = measure("YAWA", corpus[:: len(corpus) // 400 + 1])
    if options.base:
        measure("YAWA --encoder base", corpus[:: len(corpus) // 100 + 1], encoder="base")
    fast = measure("YAWA --encoder none", pairs + corpus, encoder=None)
    measure("YAWA --encoder none --no-builtin", encoder=None, builtin=False)
    if options.no_eflomal:
        return
    theirs, seconds = eflomal_links(pairs + corpus, len(pairs))
    score = Agreement()
    for links, right in zip(theirs, gold, strict=True):
        score.add(links.sure, right)
    show("eflomal", score, f"{len(pairs + corpus) / seconds:8.0f}")
    for name, aligner in (("YAWA", default), ("YAWA --encoder none", fast)):
        combined = aligner.align(pairs, tokenized=True, others=theirs)
        show(f"{name} --combine eflomal", agreement(combined, gold))


if __name__ == "__main__":
    main()
