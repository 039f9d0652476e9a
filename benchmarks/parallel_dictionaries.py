"""Trains the built-in translation dictionaries, on openly licensed corpora alone.

python benchmarks/parallel_dictionaries.py CORPORA [--out wsdkg/data/parallel]

CORPORA holds RO-STS.{train,dev,test}.{en,ro}, mlqe-pe.{train,dev,test}.{en,ro} and
flores200.devtest.{eng,pol,ron}.
"""

import argparse
import time
from pathlib import Path

from wsdkg.parallel.dictionary import write_counts
from wsdkg.parallel.reading import read_lines
from wsdkg.parallel.rules import SHIPPED
from wsdkg.parallel.training import train
from wsdkg.parallel.yawa import Aligner
from wsdkg.pipeline import ready_graph

FLORES = {"en": "eng", "pl": "pol", "ro": "ron"}
PAIRS = ("en-pl", "pl-ro", "en-ro")


def files(lang: str, pair: str) -> list[str]:
    names = [f"flores200.devtest.{FLORES[lang]}"]
    if pair == "en-ro":
        parts = ("train", "dev", "test")
        names += [f"{corpus}.{part}.{lang}" for corpus in ("RO-STS", "mlqe-pe") for part in parts]
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    parser.add_argument("--pair", action="append", choices=PAIRS)
    options = parser.parse_args()
    graph = ready_graph()
    for pair in options.pair or PAIRS:
        start, (lang, target_lang) = time.process_time(), pair.split("-")
        sides = (
            [line for name in files(code, pair) for line in read_lines(options.corpora / name)]
            for code in (lang, target_lang)
        )
        distinct = dict.fromkeys(zip(*sides, strict=True))
        encoder = "small" if len(distinct) < 5000 else None  # it makes up for a small corpus
        aligner = Aligner(graph, lang, target_lang, encoder=encoder, builtin=False)
        counts = train(aligner, distinct, rounds=4 if encoder is None else 3)
        write_counts(options.out / f"{pair}.tsv.gz", counts, lang, target_lang)
        seconds = time.process_time() - start
        print(f"{pair}: {len(counts):,} entries from {len(distinct):,} pairs in {seconds:.0f} s")


if __name__ == "__main__":
    main()
