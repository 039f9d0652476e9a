"""Training: LexPar learns to link a corpus, and SynWSD counts the words that it links."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np

from wsdkg import corpora
from wsdkg.document import Document, Sentence
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.lexpar.linker import Linker, learn
from wsdkg.lexpar.rules import Text
from wsdkg.lexpar.tally import MAX_PAIRS
from wsdkg.methods.synwsd.counts import Counts
from wsdkg.methods.synwsd.model import load_counts, save
from wsdkg.methods.synwsd.words import LinkSource, Words, encode, link, with_context
from wsdkg.progress import log, task
from wsdkg.text.analyser import Analyser

_LABELLED = {"en": corpora.semcor}
_EXAMPLES = 500  # in one document


class Spool:
    """Keeps a corpus on disk as numbers, so that it is tagged once and linked several times."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._batches = file, 0

    def write(self, words: Words) -> None:
        for array in (*words.text, *words[1:]):
            np.save(self._file, array)
        self._batches += 1

    def words(self) -> Iterator[Words]:
        self._file.seek(0)
        for _ in range(self._batches):
            text = Text(*(np.load(self._file) for _ in Text._fields))
            yield Words(text, *(np.load(self._file) for _ in Words._fields[1:]))

    def __iter__(self) -> Iterator[Text]:
        return (words.text for words in self.words())


def encoded(
    batches: Iterable[list[Document]], analyser: Analyser, counts: Counts, links: LinkSource
) -> Iterator[Words]:
    with task("Reading, tokens") as advance:
        for batch in batches:
            for document in batch:
                if document.lang not in (counts.lang, ""):
                    raise InputError(
                        f"{document.name} is in {document.lang}, but the corpus is in "
                        f"{counts.lang}: train one language at a time, or name it with --lang"
                    )
            sentences = [s for each in batch if each.lang for s in with_context(each, analyser)]
            words, targets = encode(counts.lang, sentences, links)
            counts.know(targets.values())
            advance(len(words.names))
            yield words


def train(
    documents: Iterable[Document] | None,
    analyser: Analyser,
    folder: str | Path | None = None,
    *,
    merge: Sequence[str | Path] = (),
    links: LinkSource = "auto",
    limit: int = MAX_PAIRS,
) -> Counts:
    """Train LexPar and SynWSD, store them in *folder* or as the user's own, and return the counts.

    *documents* are read once. With none, it trains on the default data of ``analyser.lang``, unless
    there are folders of trained models whose counts it is to *merge*.
    """
    graph, lang = analyser.graph, analyser.lang
    assert graph is not None
    if documents is None and not lang:
        raise InputError("name a corpus to train on, or a language with --lang")
    labelled: Iterable[list[Document]] = ()
    if documents is None and lang and not merge:
        documents, labelled = corpora.default_corpus(lang), _labelled(analyser, graph, lang)
    batches = analyser.batches(documents or ())
    first = next((batch for batch in batches if any(each.lang for each in batch)), [])
    if not first and not (lang and merge):
        raise InputError("the corpus has no words")
    counts = Counts(lang or next(each.lang for each in first if each.lang), limit)
    shards = [load_counts(counts.lang, other) for other in merge]  # now, in case one is missing

    with tempfile.TemporaryFile() as file:
        spool = Spool(file)
        for words in encoded(chain([first], batches), analyser, counts, links):
            spool.write(words)
        log.info("Learning to link")
        linker = learn(counts.lang, spool, limit=limit)
        for words in spool.words():
            counts.add(words, link(words, linker))
    for words in encoded(labelled, analyser, counts, "lexpar"):
        counts.add(words, link(words, linker), labelled_only=True)
    for shard, its_linker in shards:
        counts.merge(shard)
        linker.counts.add(*its_linker.counts.items())
    save(counts, Linker(counts.lang, linker.counts), graph, folder)
    return counts


def _labelled(analyser: Analyser, graph: Graph, lang: str) -> Iterator[list[Document]]:
    """Yield the default data's text with known senses: SemCor, and the wordnet's examples."""
    if lang in _LABELLED:
        yield from analyser.batches(_LABELLED[lang]())
    rows = graph.run("synwsd_examples", lang=lang)
    examples = ((row["synset"], text) for row in rows for text in row["examples"])
    while some := list(islice(examples, _EXAMPLES)):
        document = Document("", "the wordnet's examples", lang)
        for _, text in some:
            parts = analyser.preprocessor(lang).split(Document(text, offset=len(document.text)))
            document.sentences.append(Sentence([token for part in parts for token in part.tokens]))
            document.text += f"{text}\n"
        analyser.prepare([document])
        for (synset, _), sentence in zip(some, document.sentences, strict=True):
            for target in sentence.targets:
                synsets = [sense.synset for sense in target.candidates]
                target.given = synsets.index(synset) if synset in synsets else None
        yield [document]
