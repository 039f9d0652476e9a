"""LexPar's accuracy, and the speed of linking, disambiguation and training.

python benchmarks/synwsd.py attachment en en_ewt-ud-test.conllu
python benchmarks/synwsd.py speed en en_ewt-ud-dev.conllu
python benchmarks/synwsd.py training en [CORPUS...]
"""

from __future__ import annotations

import argparse
import tempfile
import time
from collections.abc import Callable

import numpy as np

import wsdkg
from wsdkg import corpora, formats
from wsdkg.document import Document, Sentence, Token
from wsdkg.formats.layout import lay_out
from wsdkg.graph import open_graph
from wsdkg.lexpar import Linker, links, load_linker
from wsdkg.methods.synwsd.training import train
from wsdkg.text.analyser import Analyser


def _sentences(files: list[str]) -> list[Sentence]:
    return [sentence for document in formats.read_all(files) for sentence in document.sentences]


def _seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def attachment(lang: str, files: list[str]) -> None:
    """Print the share of a treebank's links that are found, whichever end is the head."""
    sentences = _sentences(files)
    gold = [
        (n, tuple(sorted((at, token.head - 1))), token.upos != "PUNCT")
        for n, sentence in enumerate(sentences)
        for at, token in enumerate(sentence.tokens)
        if token.head
    ]
    is_word = np.array([word for _, _, word in gold])

    def show(name: str, right: list[bool]) -> None:
        found = 100 * np.array(right)
        print(f"{name:26}{found[is_word].mean():6.1f}{found.mean():6.1f} with punctuation")

    show("neighbours", [b - a == 1 for _, (a, b), _ in gold])
    for tags in ("treebank's tags", "TTL's tags"):
        for name, linker in (("rules", Linker(lang)), ("LexPar", load_linker(lang))):
            linker.link(sentences)
            made = [set(links(sentence)) for sentence in sentences]
            show(f"{name}, {tags}", [link in made[n] for n, link, _ in gold])
        if tags != "TTL's tags":
            Analyser(None, lang).preprocessor(lang).tag(sentences)


def speed(lang: str, files: list[str]) -> None:
    """Print tokens per CPU second on tagged text, after a run that loads the models."""
    documents = list(formats.read_all(files))
    sentences = [sentence for document in documents for sentence in document.sentences]
    tokens = [token for sentence in sentences for token in sentence.tokens]
    long = Sentence([Token(t.form, 0, 0, t.lemma, t.upos, feats=t.feats) for t in tokens[:500]])
    longs = list(lay_out([long], "long", lang))

    def show(name: str, job: Callable[[list[Document]], object]) -> None:
        job(documents)
        rate = len(tokens) / _seconds(lambda: job(documents))
        print(f"{name:22}{rate:9,.0f} a second; 500 words, {_seconds(lambda: job(longs)):.2f} s")

    linker = load_linker(lang)
    show("linking", lambda some: linker.link([s for each in some for s in each.sentences]))
    for method in ("synwsd", "synwsd:affinity=mi"):
        wsd = wsdkg.load(lang, method=f"{method}{',' if ':' in method else ':'}links=lexpar")
        show(method, lambda some, wsd=wsd: list(wsd.process(some)))  # type: ignore[misc]


def training(lang: str, files: list[str]) -> None:
    """Print the CPU time of training from raw text: the files, else the default text."""
    documents = formats.read_all(files) if files else corpora.default_corpus(lang)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        counts = train(documents, Analyser(open_graph(), lang), folder)
    print(f"{counts.tokens:,} tokens in {time.process_time() - start:.0f} CPU seconds")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (attachment, speed, training)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("lang")
    parser.add_argument("files", nargs="*")
    arguments = parser.parse_args()
    jobs[arguments.job](arguments.lang, arguments.files)
