"""SynWSD's training with the tagging, linking and counting done by the workers.

The client reads the corpus, keeps it on its disk as numbers between passes, and adds counts up.
"""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from wsdkg.cluster import DIFFERENT, connect, graph_address, per_worker, worker_graph
from wsdkg.document import Document
from wsdkg.errors import InputError, ResourceError
from wsdkg.lexpar.linker import TURNS, Linker
from wsdkg.lexpar.tally import MAX_PAIRS, Tally
from wsdkg.methods.synwsd.counts import Counts
from wsdkg.methods.synwsd.model import save
from wsdkg.methods.synwsd.training import Spool, encoded
from wsdkg.methods.synwsd.words import LinkSource, Words, link
from wsdkg.output.job import Job
from wsdkg.pipeline import ready_graph
from wsdkg.progress import log, task
from wsdkg.text.analyser import Analyser

T = TypeVar("T")

_CHARACTERS = 200_000  # tagged in one task
_TOKENS = 200_000  # linked in one task


def _shards(items: Iterable[T], size: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    shard, total = [], 0
    for item in items:
        shard.append(item)
        total += size(item)
        if total >= limit:
            yield shard
            shard, total = [], 0
    if shard:
        yield shard


def _identified(documents: Iterable[Document], analyser: Analyser) -> Iterator[Document]:
    """Yield the stretches that have a language, which a worker could not tell from one alone."""
    lang = ""
    for document in documents:
        document.lang = document.lang or (lang if document.offset else "")
        lang = document.lang = analyser.identify(document)
        if lang:
            yield document


def _tag(
    run: str,
    job: Job,
    address: str | None,
    fingerprint: str,
    links: LinkSource,
    lang: str,
    documents: list[Document],
) -> tuple[list[Words], set[str]]:
    def load() -> Analyser:
        graph = worker_graph(address)
        if job.fingerprint(graph) != fingerprint:
            raise ResourceError(DIFFERENT)
        return Analyser(graph, job.lang, job.preprocessor)

    analyser, counts = per_worker(run, load), Counts(lang)
    return list(encoded(analyser.batches(documents), analyser, counts, links)), counts.entries


def _count_links(limit: int, linker: Linker, shard: list[Words]) -> Tally:
    return Tally.of(*linker.count((words.text for words in shard), limit).items())


def _count_words(limit: int, linker: Linker, shard: list[Words]) -> Counts:
    counts = Counts(linker.lang, limit)
    for words in shard:
        counts.add(words, link(words, linker))
    return counts


def train_on_cluster(
    cluster: str,
    documents: Iterable[Document],
    lang: str | None = None,
    folder: str | Path | None = None,
    *,
    graph: str | Path | None = None,
    preprocessor: str = "ttl",
    links: LinkSource = "auto",
    limit: int = MAX_PAIRS,
) -> Counts:
    """Store and return what ``training.train`` would, unless a table is pruned to *limit*."""
    job = Job(lang, methods=(), preprocessor=preprocessor).anchored()
    with (
        ready_graph(graph) as opened,
        connect(cluster) as workers,
        tempfile.TemporaryFile() as file,
    ):
        stretches = _identified(documents, Analyser(opened, lang, preprocessor))
        if (first := next(stretches, None)) is None:
            raise InputError("the corpus has no words")
        counts, spool = Counts(first.lang, limit), Spool(file)
        known = workers.run, job, graph_address(graph), job.fingerprint(opened), links, counts.lang
        texts = _shards(chain([first], stretches), lambda each: len(each.text), _CHARACTERS)
        with task("Reading, tokens") as advance:
            for shard, entries in workers.map(partial(_tag, *known), texts):
                counts.entries |= entries
                for words in shard:
                    spool.write(words)
                    advance(len(words.names))

        def tagged() -> Iterator[list[Words]]:
            return _shards(spool.words(), lambda words: len(words.names), _TOKENS)

        log.info("Learning to link")
        linker = Linker(counts.lang)
        for _ in range(TURNS):
            tally = Tally(limit)
            for part in workers.map(partial(_count_links, limit), tagged(), linker):
                tally.add(*part.items())
            linker = Linker(counts.lang, tally)
        for counted in workers.map(partial(_count_words, limit), tagged(), linker):
            counts.merge(counted)
        save(counts, linker, opened, folder)
    return counts
