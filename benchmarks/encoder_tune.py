"""Fits the weights that combine an encoder model's evidence, on development data only.

    python benchmarks/encoder_tune.py GOLD MODEL.json... --xl-graph G1 --hidden-graph G2

GOLD holds en/semeval2007.* and xl-wsd/dev-*, and ../parallel has flores200.devtest.*.
The graphs are those of encoder_accuracy.py.
The settings files are rewritten.
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from encoder_accuracy import hidden_graph, xl_graph
from scipy.optimize import minimize
from scipy.special import expit

from wsdkg.corpora import semcor
from wsdkg.document import Candidate, Document, Sentence, Target, Token, all_targets
from wsdkg.evaluation.gold import GoldSet, from_given, read_gold
from wsdkg.evaluation.trial import Trial
from wsdkg.formats.layout import lay_out
from wsdkg.graph import Graph, open_graph
from wsdkg.lexicon import Lexicon
from wsdkg.methods.encoder import EncoderMethod
from wsdkg.methods.encoder.model import write_settings
from wsdkg.methods.encoder.scoring import (
    FEATURES,
    PRONOUNS,
    SPLIT,
    Evidence,
    gate_features,
    softmax,
)
from wsdkg.methods.encoder.training.records import HELD_OUT
from wsdkg.methods.wsdtool.occurrences import Translator
from wsdkg.neural import Text
from wsdkg.parallel.reading import read_translated
from wsdkg.text.analyser import Analyser
from wsdkg.text.normalise import fold

MISSING = {"en": 0.02, "*": 0.10}  # how often the wordnet is taken to lack the sense
PENALTY = 0.01
SURE = 0.5  # the score of an English sense that is carried over
# Documents, and for each of their targets the names of its right senses.
Labelled = tuple[list[Document], list[tuple[str, ...]]]
Case = tuple[Evidence, np.ndarray]  # one occurrence, and which candidates are right


def prepared(gold: GoldSet, graph: Graph) -> Labelled:
    documents = Trial(gold, Analyser(graph)).documents
    answers = (gold.answers.get(target.id or "") for _, target in all_targets(documents))
    return documents, [answer.senses if answer else () for answer in answers]


def right(target: Target, names: Sequence[str]) -> list[Candidate]:
    return [c for c in target.candidates if any(map(c.is_called, names))]


def held_out(graph: Graph) -> Labelled:
    """Return the SemCor texts set aside, with their own labels taken out of the counts."""
    documents, names = prepared(
        from_given("held", (d for d in semcor() if d.name in HELD_OUT)), graph
    )
    targets = [target for _, target in all_targets(documents)]
    senses = [c for t, own in zip(targets, names, strict=True) for c in right(t, own)]
    tags, concepts = Counter(c.sense_id for c in senses), Counter(c.ili for c in senses)
    for number, target in enumerate(targets):
        fair = [
            c._replace(
                tag_count=max(0, c.tag_count - tags[c.sense_id]),
                concept_count=max(0, c.concept_count - concepts[c.ili]),
            )
            for c in target.candidates
        ]
        fair.sort(key=lambda c: (-c.tag_count, c.synset))
        target.candidates = tuple(c._replace(rank=n) for n, c in enumerate(fair, 1))
        if target.text.istitle() and target.lemma in ("person", "group", "location"):
            names[number] = ()
    return documents, names


def unlinked(sense: Candidate, share: float) -> Candidate:
    hidden = share and Random(sense.synset).random() < share
    return sense._replace(ili=None, pwn30=None, concept_count=0) if hidden else sense


def with_new_senses(data: Labelled) -> Labelled:
    """Return *data* with some senses that SemCor never has unlinked, like a user's own."""
    documents = deepcopy(data[0][:3])
    for _, target in all_targets(documents):
        target.candidates = tuple(unlinked(c, 0 if c.tag_count else 0.2) for c in target.candidates)
    return documents, data[1]


def translated(data: Labelled, graph: Graph, lang: str, *, hide: float = 0) -> Labelled:
    """Return the same contexts, each with the candidates of a translation of its right sense.

    The share *hide* of those lose their ILI link.
    """
    lemmas = defaultdict(set)
    for row in graph.run("encoder_lexicon", lang=lang):
        lemmas[row["ili"]].add(fold(row["lemma"]))
    random, chosen = Random(0), {}
    for (_, target), names in zip(all_targets(data[0]), data[1], strict=True):
        senses = right(target, names)
        if senses and lemmas[senses[0].ili]:
            chosen[id(target)] = random.choice(sorted(lemmas[senses[0].ili])), senses
    found = Lexicon(graph, lang).senses(key for key, _ in chosen.values())
    answers: list[tuple[str, ...]] = []

    def turn(target: Target) -> Target:
        key, senses = chosen.get(id(target), ("", []))
        counts = {c.ili: c.concept_count for c in senses}
        own = [c for c in found.get(key, ()) if c.pos == senses[0].pos]
        answers.append(tuple(c.synset for c in own if c.ili in counts))
        own = [c._replace(concept_count=counts.get(c.ili, c.concept_count)) for c in own]
        own = [unlinked(c, hide) for c in own]
        return replace(target, candidates=tuple(own) or target.candidates, lang=lang)

    documents = [
        replace(d, sentences=[replace(s, targets=[*map(turn, s.targets)]) for s in d.sentences])
        for d in data[0]
    ]
    return documents, answers


def projected(folder: Path, code: str, graph: Graph, labeller: EncoderMethod) -> Labelled:
    """Return FLORES in the language *code*, model-labelled through its English original."""
    analyser, stem = Analyser(graph), folder / "flores200.devtest"
    read = read_translated(f"{stem}.{code}", [Path(f"{stem}.eng")], analyser=analyser)
    documents = [document for batch in analyser.batches(read) for document in batch]
    english = [document.translations[0] for document in documents]
    pairs = zip(all_targets(english), labeller.score(english), strict=True)
    scores = {id(target): verdict.scores for (_, target), verdict in pairs}
    return documents, [
        tuple(
            each.target.candidates[match.ours].synset
            for other, match in each.renderings[0].closest
            if not match.links and scores[id(other)][match.theirs] > SURE
        )
        for own in Translator(graph, None, None)(documents)
        for each in own
    ]


def multiwords(graph: Graph) -> tuple[list[Document], list[bool | None]]:
    """Return the held-out texts from plain words, and whether each multiword is literal."""
    sentences, truths = [], []
    for sentence in (s for d in semcor() if d.name in HELD_OUT for s in d.sentences):
        words = [(word, n, t) for n, t in enumerate(sentence.tokens) for word in t.form.split()]
        sentences.append(Sentence([Token(word, 0, 0) for word, _, _ in words]))
        truths.append([(n, bool(token.given)) for _, n, token in words])
    documents = list(lay_out(sentences, "held", "en"))
    Analyser(graph).prepare(documents)
    truth = {id(s): each for s, each in zip(sentences, truths, strict=True)}
    literal: list[bool | None] = []
    for sentence, target in all_targets(documents):
        units = [truth[id(sentence)][at] for at in target.tokens]
        known = target.parts and any(labelled for _, labelled in units)
        literal.append(len({n for n, _ in units}) > 1 if known else None)
    return documents, literal


def occurrences(method: EncoderMethod, documents: list[Document]) -> Iterator[tuple[int, Evidence]]:
    for found in method.evidence(documents):
        for n, position in enumerate(found.positions):
            yield position, Evidence([position], *(part[n : n + 1] for part in found[1:]))


def cases(method: EncoderMethod, data: Labelled) -> list[Case]:
    targets = [target for _, target in all_targets(data[0])]
    found = []
    for position, evidence in occurrences(method, data[0]):
        senses = right(targets[position], data[1][position])
        if senses:
            found.append((evidence, np.array([c in senses for c in targets[position].candidates])))
    return found


def fit_senses(sets: dict[str, list[Case]]) -> np.ndarray:
    """Return the weights of a conditional logit in which every set counts the same."""
    arrays = {}
    for name, found in sets.items():
        width = max(len(gold) for _, gold in found)
        x = np.zeros((len(found), width, len(FEATURES["sense"])))
        padding, golds = np.full(x.shape[:2], -1e4), np.zeros(x.shape[:2])
        for n, (evidence, gold) in enumerate(found):
            x[n, : len(gold)], padding[n, : len(gold)] = evidence.sense[0], 0
            golds[n, : len(gold)] = gold
        arrays[name] = x, padding, golds

    # Few words have a pronoun feature, so the full penalty would flatten its weight.
    free = np.where(np.arange(len(FEATURES["sense"])) < PRONOUNS, 1, 0.05)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, gradient = PENALTY / 2 * weights @ (free * weights), PENALTY * free * weights
        for x, padding, golds in arrays.values():
            p = softmax(x @ weights + padding)
            hit = (p * golds).sum(1, keepdims=True) + 1e-12
            total -= np.log(hit).mean()
            gradient += np.einsum("nk,nkf->f", p - p * golds / hit, x) / len(x)
        return total, gradient

    weights = minimize(loss, np.eye(len(FEATURES["sense"]))[0], jac=True, method="L-BFGS-B").x
    for name, (x, padding, golds) in arrays.items():
        hits = golds[np.arange(len(x)), (x @ weights + padding).argmax(1)]
        print(f"  {name}: {100 * hits.mean():.1f} of {len(x)}")
    return weights


def logistic(x: np.ndarray, y: np.ndarray, shares: np.ndarray) -> np.ndarray:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        z = x @ weights
        return shares @ (np.logaddexp(0, z) - y * z), (shares * (expit(z) - y)) @ x

    return minimize(loss, np.zeros(x.shape[1]), jac=True, method="BFGS").x


def fit_none(sets: dict[str, list[Case]], missing: float) -> np.ndarray:
    """Return the weights that tell a word from the same word with its right senses hidden."""
    rows = []
    for found in sets.values():
        ambiguous = sum(not gold.all() for _, gold in found)
        for evidence, gold in found:
            rows.append((gate_features(evidence)[0][0], 0, (1 - missing) / len(found)))
            if not gold.all():
                without = evidence._replace(sense=evidence.sense[:, ~gold])
                rows.append((gate_features(without)[0][0], 1, missing / ambiguous))
    return logistic(*map(np.array, zip(*rows, strict=True)))


def fit_literal(
    method: EncoderMethod, documents: list[Document], truth: list[bool | None]
) -> np.ndarray:
    known = [(e, truth[n]) for n, e in occurrences(method, documents) if truth[n] is not None]
    x = np.array([gate_features(evidence)[1][0] for evidence, _ in known])
    y = np.array([literal for _, literal in known])
    weights = logistic(x, y, np.full(len(y), 1 / len(y)))
    hits = np.mean((x @ weights > SPLIT) == y)
    print(f"  multiword or literal: {hits:.1%} of {len(y)}; never splitting {1 - y.mean():.1%}")
    return weights


def remembered(read: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
    """Return *read* with a memory, because several sets share their contexts."""
    known: dict[str, np.ndarray] = {}

    def recall(documents: Sequence[Sequence[Text]]) -> np.ndarray:
        texts = [text for document in documents for text in document]
        for text in texts:
            if repr(text) not in known:
                known[repr(text)] = read([[text]])
        return np.concatenate([known[repr(text)] for text in texts])

    return recall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--xl-graph", required=True)
    parser.add_argument("--hidden-graph", required=True)
    given = parser.parse_args()
    graph, xl, hidden = (
        open_graph(),
        xl_graph(given.xl_graph, given.gold),
        hidden_graph(given.hidden_graph),
    )
    held = held_out(graph)
    english = {
        "semcor": held,
        "semeval2007": prepared(read_gold(given.gold / "en/semeval2007.data.xml"), graph),
    }
    other = {
        p.name[:6]: prepared(read_gold(p), xl) for p in sorted(given.gold.glob("xl-wsd/*.xml"))
    }
    other |= {f"semcor-{x}": translated(held, graph, x) for x in ("pl", "ro")}
    labeller = EncoderMethod(graph, "synset", model=str(given.models[0]))
    labeller.model.read = remembered(labeller.model.read)
    parallel = given.gold.parent / "parallel"
    other |= {f"flores-{x}": projected(parallel, x, graph, labeller) for x in ("pol", "ron")}
    half = held[0][:4], held[1][: len(list(all_targets(held[0][:4])))]
    english["semcor, new senses"] = with_new_senses(held)
    other["semcor-ro, half unlinked"] = translated(half, graph, "ro", hide=0.5)
    other["semcor-ro, hidden"] = translated(half, graph, "ro", hide=1)
    spans = multiwords(graph)
    for path in given.models:
        print(path)
        method, blind = (EncoderMethod(g, "synset", model=str(path)) for g in (graph, hidden))
        method.model.read = blind.model.read = remembered(method.model.read)
        literal, settings = fit_literal(method, *spans), method.model.settings
        for lang, data in (("en", english), ("*", other)):
            sets = {
                name: cases(blind if "hidden" in name else method, each)
                for name, each in data.items()
            }
            fitted = fit_senses(sets), fit_none(sets, MISSING[lang]), literal
            settings["weights"][lang] = {
                part: dict(zip(FEATURES[part], weights.round(3).tolist(), strict=True))
                for part, weights in zip(FEATURES, fitted, strict=True)
            }
        write_settings(path, settings)


if __name__ == "__main__":
    main()
