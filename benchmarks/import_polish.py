"""Compares Polish inventories on news: coverage, and the accuracy of the default method.

    python benchmarks/import_polish.py LABELS.tsv TEXT GRAPH...

The labels are WordNet 3.0 synsets, to which most of plWordNet is linked only inexactly. So beside
the strict score, "linked" accepts a synset that is a hyponym or near-synonym of a right one, and
"reachable" scores only the words with a right synset among their candidates.
"""

import sys
from pathlib import Path

from wsdkg.document import all_targets
from wsdkg.evaluation import Trial, read_gold
from wsdkg.graph import open_graph
from wsdkg.methods import create
from wsdkg.text.analyser import Analyser

CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}
LINKS = """UNWIND $ids AS id MATCH (s:Synset {id: id}) WITH id, s
MATCH (s)-[:HAS_ILI|EQ_HYPERNYM|EQ_NEAR_SYNONYM]->(i:ILI) RETURN id, i.pwn30"""


def report(address, labels, text):
    graph = open_graph(address)
    trial = Trial(gold := read_gold(labels, text=text), Analyser(graph, "pl"))
    sentences = [sentence for document in trial.documents for sentence in document.sentences]
    covered = [
        any(at in target.tokens for target in sentence.targets)
        for sentence in sentences
        for at, token in enumerate(sentence.tokens)
        if token.upos in CONTENT
    ]
    ids = sorted({c.synset for _, t in all_targets(trial.documents) for c in t.candidates})
    links = set(graph.query(LINKS, {"ids": ids}).rows)
    print(f"{address}: {sum(covered) / len(covered):.1%} of {len(covered):,} content words")
    for method in ("first-sense", "encoder"):
        strict = trial.score([create(method, graph)])["all"]
        right = linked = reachable = 0
        for document in trial.documents:
            for _, target in all_targets([document]):
                answer = gold.answers.get((document.name, target.start, target.end))
                if answer and target.choice:
                    right += target.choice.pwn30 in answer.senses
                    linked += any((target.choice.synset, one) in links for one in answer.senses)
                    reachable += any(c.pwn30 in answer.senses for c in target.candidates)
        print(
            f"  {method}: F1 {strict.f:.1f}, right {right / len(gold.answers):.1%}, linked "
            f"{linked / len(gold.answers):.1%}, {right / reachable:.1%} of {reachable} reachable"
        )


if __name__ == "__main__":
    for graph_address in sys.argv[3:]:
        report(graph_address, Path(sys.argv[1]), Path(sys.argv[2]))
