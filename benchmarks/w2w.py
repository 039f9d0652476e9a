"""Accuracy and speed of pagerank-w2w.

python benchmarks/w2w.py ALL.data.xml [--graph FOLDER] [--method pagerank-w2w:plain=true ...]
"""

from __future__ import annotations

import argparse
import time

from wsdkg.evaluation import Trial, read_gold
from wsdkg.methods import create
from wsdkg.pipeline import ready_graph
from wsdkg.text.analyser import Analyser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold")
    parser.add_argument("--graph")
    parser.add_argument("--method", action="append")
    arguments = parser.parse_args()
    graph = ready_graph(arguments.graph)
    start = time.process_time()
    trial = Trial(read_gold(arguments.gold), Analyser(graph))
    print(f"reading and finding candidates: {time.process_time() - start:.1f} CPU s")
    for spec in arguments.method or ["pagerank-w2w"]:
        start = time.process_time()
        create(spec, graph).score(trial.documents[:1])  # fills the caches on the disk
        warm = time.process_time()
        score = trial.score([create(spec, graph)])["all"]
        speed = score.total / (time.process_time() - warm)
        low, high = score.interval()
        print(
            f"{spec}: F1 {score.f:.1f} ({low:.1f}-{high:.1f}), {speed:,.0f} instances per CPU "
            f"second, loading included; first use {warm - start:.1f} CPU s",
            flush=True,
        )


if __name__ == "__main__":
    main()
