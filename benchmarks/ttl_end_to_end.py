"""Sense accuracy from raw text with each preprocessor.

    python benchmarks/ttl_end_to_end.py GOLD [--text NEWS.txt] [--lang LANG]

GOLD is a .tsv of span labels on --text, or a Raganato .data.xml. The latter is turned back into
plain text, without its tokens, sentence ends, lemmas and tags. A labelled span counts as wrong
when no word or multiword is found at exactly that place.
"""

from __future__ import annotations

import argparse
import re
import time
from pathlib import Path

from wsdkg.document import Document
from wsdkg.evaluation import GoldSet, Trial, read_gold
from wsdkg.graph import open_graph
from wsdkg.methods import create
from wsdkg.text.analyser import Analyser

BRACKETS = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}
NO_SPACE_BEFORE = re.compile(r"[.,;:?!%)]+|''|-RRB-|n't|'(?:s|m|d|ll|re|ve)?")
NO_SPACE_AFTER = ("``", "(", "-LRB-", "$")


def as_raw_text(gold: GoldSet) -> GoldSet:
    """Return *gold* as running text with labelled spans."""
    raw = GoldSet(gold.name, [])
    for number, document in enumerate(gold.documents):
        name, text, previous = str(number), "", "("
        for token in (token for sentence in document.sentences for token in sentence.tokens):
            if previous not in NO_SPACE_AFTER and not NO_SPACE_BEFORE.fullmatch(token.form):
                text += " "
            start, previous = len(text), token.form
            text += BRACKETS.get(token.form, token.form.replace("_", " "))
            if token.id in gold.answers:
                raw.answers[name, start, len(text)] = gold.answers[token.id]
        raw.documents.append(Document(text, name))
    return raw


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--text", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--method", default="encoder")
    parser.add_argument("--preprocessors", nargs="+", default=["ttl", "spacy"])
    options = parser.parse_args()
    with open_graph() as graph:
        method = create(options.method, graph)
        for name in options.preprocessors:
            gold = read_gold(options.gold, text=options.text)
            start = time.process_time()
            trial = Trial(
                gold if options.text else as_raw_text(gold), Analyser(graph, options.lang, name)
            )
            seconds = time.process_time() - start
            score = trial.score([method])["all"]
            print(f"{name:8} {score}, F {score.f:.1f}, prepared in {seconds:.1f} CPU s")


if __name__ == "__main__":
    main()
