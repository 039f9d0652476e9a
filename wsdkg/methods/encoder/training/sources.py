"""Fetches what the shipped models learn from: the graph's wordnets, and SemCor."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch

from wsdkg.document import Document, Sentence
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.methods.encoder.descriptions import BROADER, IGNORED, NUMEROUS
from wsdkg.methods.encoder.table import concept_key
from wsdkg.methods.encoder.training.material import DEFINITIONS, SOURCE
from wsdkg.methods.encoder.training.network import Network
from wsdkg.methods.encoder.training.records import Concept, Lexicon, Line, Tagged
from wsdkg.neural.bases import LAYERS, Base
from wsdkg.progress import task

# Only training reads glosses with it, so it may be English.
GLOSS_ENCODER = Base(
    "sentence-transformers/all-MiniLM-L12-v2", "a50ef00143b4d5391434df20ae11632588ac25be", 384
)
_GLOSS_SUBWORDS = 48
_NAME_CLASSES = ("person", "group", "location")  # SemCor's labels on proper names


class Wordnets(NamedTuple):
    """A lexicon, with each concept's keys in the table and the concept of each sense key."""

    lexicon: Lexicon
    concept_keys: np.ndarray
    keys: dict[str, int]


def read_wordnets(graph: Graph) -> Wordnets:
    """Return the English synsets that have an ILI id, with their words in the other languages."""
    english = {concept_key(r["ili"]): r for r in graph.run("encoder_concepts", lang=SOURCE)}
    english.pop(0, None)
    if not english:
        raise InputError("training from scratch needs WordNet 3.0 in the graph: run wsdkg import")
    rows = [english[ili] for ili in sorted(english)]
    by_ili = {row["ili"]: number for number, row in enumerate(rows)}
    by_id = {row["id"]: number for number, row in enumerate(rows)}
    concepts = [
        Concept(r["pos"], r["lexfile"], {}, {SOURCE: r["gloss"] or ""}, r["examples"] or [], [], [])
        for r in rows
    ]
    senses: dict[tuple[str, str, str], dict[int, int]] = defaultdict(dict)
    keys = {}
    for lang in DEFINITIONS:
        for row in graph.run("encoder_concepts", lang=lang) if lang != SOURCE else ():
            if row["gloss"] and row["ili"] in by_ili:
                concepts[by_ili[row["ili"]]].glosses[lang] = row["gloss"]
        found = graph.run("encoder_lexicon", lang=lang)
        for row in sorted(found, key=lambda row: (row["rank"] or 0, row["id"])):
            if (number := by_ili.get(row["ili"])) is not None:
                concepts[number].lemmas.setdefault(lang, []).append(row["lemma"])
                senses[lang, row["lemma"].lower(), concepts[number].pos][number] = row["count"] or 0
                if lang == SOURCE:
                    keys[row["key"]] = number
    edges = {
        (by_id[row["source"]], row["relation"] in NUMEROUS, by_id[row["target"]], row["relation"])
        for row in graph.run("encoder_relations", lang=SOURCE)
        if row["source"] in by_id and row["target"] in by_id and row["relation"] not in IGNORED
    }
    for source, group in groupby(sorted(edges), lambda edge: edge[0]):
        concept, own = concepts[source], [edge[2:] for edge in group if edge[2] != source]
        concept.hypernyms.extend(other for other, relation in own if relation in BROADER)
        similar = [other for other, relation in own if relation == "SIMILAR"]
        if concept.pos == "a" and len(similar) == 1:  # a satellite's head is its hypernym
            concept.hypernyms.extend(similar)
        concept.related.extend(dict.fromkeys(o for o, _ in own if o not in concept.hypernyms))
    lexicon = Lexicon(concepts, {word: list(pairs.items()) for word, pairs in senses.items()})
    both = np.array([(concept_key(row["ili"]), concept_key(row["pwn30"])) for row in rows])
    return Wordnets(lexicon, both, keys)


def read_corpus(documents: Iterable[Document], wordnets: Wordnets) -> list[list[Line]]:
    """Return the texts of a corpus whose tokens give sense keys."""
    return [
        [_line(s, wordnets.keys, wordnets.lexicon) for part in parts for s in part.sentences]
        for _, parts in groupby(documents, lambda document: document.name)
    ]


def _line(sentence: Sentence, keys: Mapping[str, int], lexicon: Lexicon) -> Line:
    line = Line([], [])
    for token in sentence.tokens:
        start = len(line.words)
        line.words.extend(token.form.split())
        if token.given and token.given in keys and start < len(line.words):
            lemma, concept = token.given.partition("%")[0].replace("_", " "), keys[token.given]
            if lemma not in _NAME_CLASSES or token.form.lower().startswith(lemma):
                words = tuple(range(start, len(line.words)))
                line.tagged.append(Tagged(words, lemma, lexicon.concepts[concept].pos, concept))
    return line


@torch.no_grad()
def embed_glosses(lexicon: Lexicon) -> np.ndarray:
    """Return the sentence vector of each concept's "lemmas: gloss"."""
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(GLOSS_ENCODER.file("tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_GLOSS_SUBWORDS)
    texts = (f"{', '.join(c.lemmas[SOURCE][:5])}: {c.glosses[SOURCE]}" for c in lexicon.concepts)
    ids = [tokenizer.encode(text).ids for text in texts]
    lengths = np.array([len(row) for row in ids])
    network = Network(GLOSS_ENCODER, [LAYERS])
    vectors = np.empty((len(ids), GLOSS_ENCODER.width), np.float32)
    with task("Reading glosses", lengths.sum()) as advance:
        for length in np.unique(lengths):
            same = np.flatnonzero(lengths == length)
            for block in np.array_split(same, 1 + len(same) * length // 1024):
                batch = torch.tensor([ids[number] for number in block])
                states = network.states(batch, torch.arange(length).expand_as(batch))[-1]
                vectors[block] = states.view(*batch.shape, -1).float().mean(1).numpy()
                advance(batch.numel())
    return vectors
