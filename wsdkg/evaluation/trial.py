"""One labelled set, prepared once and answered by any number of methods."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from wsdkg.document import Document, Inventory, Target
from wsdkg.errors import InputError
from wsdkg.evaluation.gold import Answer, GoldSet
from wsdkg.evaluation.metrics import Score
from wsdkg.methods import Method, Verdict
from wsdkg.methods.decision import Rules, decide
from wsdkg.text.analyser import Analyser
from wsdkg.text.language import detect

SUBSETS = ("all", "n", "v", "a", "r", "ambiguous", "non-first")


class Trial:
    """Scores methods on *gold*.

    >>> trial = Trial(read_gold("semeval2007.data.xml"), Analyser(graph))
    >>> trial.score([create("first-sense", graph)])["all"].f
    55.16
    """

    def __init__(self, gold: GoldSet, analyser: Analyser) -> None:
        assert analyser.graph is not None
        self.gold, self.graph = gold, analyser.graph
        if gold.lexicon and not any(
            row["id"].startswith(gold.lexicon) for row in self.graph.lexicons()
        ):
            raise InputError(
                f"{gold.name} is labelled with plWordNet's senses: import plWordNet first"
            )
        for sides in zip(*((each, *each.translations) for each in gold.documents), strict=False):
            if not sides[0].lang:  # single lines are too short to tell one by one
                told = analyser.lang if sides[0] is gold.documents[0] else None
                sample = " ".join(side.text for side in sides[:50])
                lang = told or detect(sample, analyser.languages, gold.name)
                for side in sides:
                    side.lang = lang
        self.batches = list(analyser.batches(gold.documents))
        self.documents = [document for batch in self.batches for document in batch]
        self.lang = self.documents[0].lang
        self._targets = [(s, s.targets) for each in self.documents for s in each.sentences]
        self._verdicts: dict[Method, list[Verdict]] = {}

    def verdicts(self, method: Method) -> list[Verdict]:
        """Return what *method* says of the set, which is worked out once."""
        if method not in self._verdicts:
            self._restore()
            self._verdicts[method] = [v for batch in self.batches for v in method.score(batch)]
        return self._verdicts[method]

    def _restore(self) -> None:
        for sentence, targets in self._targets:  # answering can split multiwords
            sentence.targets = targets

    def score(
        self,
        methods: Sequence[Method],
        rules: Rules | None = None,
        verdicts: Sequence[Sequence[Verdict]] | None = None,
    ) -> dict[str, Score]:
        """Return the scores of one method, or of the vote of several, on each of ``SUBSETS``."""
        rules = rules or Rules(methods[0].inventory)
        verdicts = verdicts or [self.verdicts(method) for method in methods]
        self._restore()
        decide(self.documents, methods, verdicts, rules)
        found = dict(pair for document in self.documents for pair in _keyed(document))
        scores = {subset: Score() for subset in SUBSETS}
        for key, answer in self.gold.answers.items():
            target = found.get(key)
            right = self._right_labels(target, answer, rules.inventory)
            if not right and rules.inventory != "synset":
                continue  # the right sense has no label in this inventory
            subsets = ["all", answer.pos]
            if target and len(target.candidates) > 1:
                subsets.append("ambiguous")
            if target and not any(map(target.candidates[0].is_called, answer.senses)):
                subsets.append("non-first")
            labels = target.labels if target else ()
            for subset in filter(scores.__contains__, subsets):
                scores[subset].add(len(labels), not right.isdisjoint(labels))
        return scores

    def _right_labels(
        self, target: Target | None, answer: Answer, inventory: Inventory
    ) -> set[str]:
        senses = [
            s for s in (target.candidates if target else ()) if any(map(s.is_called, answer.senses))
        ]
        if senses or inventory == "synset":
            return {label for sense in senses for label in sense.labels(inventory)}
        return {label for name in answer.senses for label in self._outside[inventory, name]}

    @cached_property
    def _outside(self) -> dict[tuple[str, str], list[str]]:
        """Return the SUMO concepts and domains of right senses, candidates or not."""
        names = sorted({name for answer in self.gold.answers.values() for name in answer.senses})
        labels = defaultdict(list)
        for row in self.graph.run("sense_labels", names=names):
            labels["sumo" if row["relation"] == "MAPS_TO" else "domain", row["sense"]].append(
                row["id"]
            )
        return labels


def _keyed(document: Document) -> Iterator[tuple[str | tuple[str, int, int], Target]]:
    for word in document.words:
        for target in (word, *word.parts):
            yield target.id or (document.name, target.start, target.end), target
