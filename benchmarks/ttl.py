"""Accuracy and speed of TTL and spaCy on a UD treebank, in one run.

    python benchmarks/ttl.py LANG TREEBANK.conllu [--systems ttl ttl:hmm spacy]

Tags and lemmas are scored on the gold tokens. Splitting and speed are measured on the raw text:
the sentences joined by spaces, with an empty line where the treebank marks a paragraph. Times are
CPU seconds, the best of two; TTL is loaded afresh for each, so it has no word cached.
"""

from __future__ import annotations

import argparse
import gc
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable
from pathlib import Path

from wsdkg.document import Document, Sentence, Token
from wsdkg.text import spacy, ttl
from wsdkg.text.base import Preprocessor
from wsdkg.text.normalise import fold
from wsdkg.text.ttl.train import read_treebanks

CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
ROUNDS = 2
DOCUMENT = 50_000
LOAD = """import time; start = time.process_time()
from wsdkg.text import {0}; {0}.load({1!r}, {2!r}); print(time.process_time() - start)"""
Span = tuple[int, int]


def tagged(system: Preprocessor, gold: list[Sentence], spell: Callable[[str], str]) -> list:
    """Return (gold, predicted) pairs of tokens."""
    ours = [Sentence([Token(spell(t.form), 0, 0) for t in s.tokens]) for s in gold]
    system.tag(ours)
    return [
        p for a, b in zip(gold, ours, strict=True) for p in zip(a.tokens, b.tokens, strict=True)
    ]


def content_words(pairs: list, same: Callable[[str], str] = str.lower) -> float:
    """Return the share of content words with both the lemma and the UPOS right."""
    right = [
        a.upos == b.upos and same(a.lemma) == same(b.lemma) for a, b in pairs if a.upos in CONTENT
    ]
    return 100 * sum(right) / len(right)


def without_diacritics(form: str) -> str:
    """Return *form* as typed on an English keyboard."""
    return "".join(fold(c).upper() if c.isupper() else fold(c) or c for c in form)


def raw_text(gold: list[Sentence]) -> tuple[list[str], set[Span], set[Span]]:
    """Return the paragraphs, and the spans of sentences and words, not counting white space."""
    paragraphs, sentences, words, at = [""], set(), set(), 0
    for sentence in gold:
        comments = [comment.lstrip("# ") for comment in sentence.comments]
        text = next(c for c in comments if c.startswith("text =")).partition("= ")[2]
        if (
            any(c.startswith(("newpar", "newdoc")) for c in comments)
            or len(paragraphs[-1]) > DOCUMENT
        ):
            paragraphs.append("")
        paragraphs[-1] += text + " "
        packed, inner = "".join(text.split()), 0
        for token in sentence.tokens:
            form = "".join(token.form.split())
            if (found := packed.find(form, inner, inner + len(form) + 8)) >= 0:
                inner = found + len(form)
                words.add((at + found, at + inner))
        sentences.add((at, at + len(packed)))
        at += len(packed)
    return [p.strip() for p in paragraphs if p], sentences, words


def documents(paragraphs: list[str]) -> list[str]:
    """Return the paragraphs in stretches of the size that wsdkg reads."""
    texts = [""]
    for paragraph in paragraphs:
        if len(texts[-1]) + len(paragraph) > DOCUMENT:
            texts.append("")
        texts[-1] += paragraph + "\n\n"
    return texts


def f_scores(texts: list[str], found: list[list[list[Span]]], *gold: set[Span]) -> list[float]:
    """Return sentence and token F, given the token offsets of each text's sentences."""
    sentences, words, at = set(), set(), 0
    for text, split in zip(texts, found, strict=True):
        packed = [at]
        for character in text:
            packed.append(packed[-1] + (not character.isspace()))
        words |= {(packed[start], packed[end]) for spans in split for start, end in spans}
        sentences |= {(packed[spans[0][0]], packed[spans[-1][1]]) for spans in split if spans}
        at = packed[-1]
    return [
        200 * len(a & b) / (len(a) + len(b)) for a, b in zip((sentences, words), gold, strict=True)
    ]


def offsets(system: Preprocessor, text: str) -> list[list[Span]]:
    """Return the token offsets of each sentence."""
    sentences = system.split(Document(text))
    return [[(t.start, t.end) for t in sentence.tokens] for sentence in sentences]


def load(lang: str, name: str) -> Preprocessor:
    """Return the system called ttl, ttl:MODEL, spacy or spacy:MODEL."""
    module, _, model = name.partition(":")
    return {"ttl": ttl.load, "spacy": spacy.load}[module](lang, model or None)


def speeds(lang: str, systems: dict[str, Preprocessor], gold: list[Sentence]) -> list[dict]:
    """Return tokens a second from raw text. Systems take turns, so that noise hits all alike."""
    texts = documents(raw_text(gold)[0])
    words = sum(len(sentence.tokens) for sentence in gold)
    gc.freeze()  # the treebank and the other systems are no part of anyone's work

    def speed(system: Preprocessor) -> float:
        start = time.process_time()
        for text in texts:
            system.tag(system.split(Document(text)))
        return words / (time.process_time() - start)

    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in systems}
    for _ in range(ROUNDS):
        for name, system in systems.items():
            if name.startswith("ttl"):
                fresh = load(lang, name)
                runs[name].append((speed(fresh), speed(fresh)))
            else:
                runs[name].append((speed(system),) * 2)
    rows = ("tokens a second", "with words cached")
    return [dict(zip(rows, map(max, *found), strict=True)) for found in runs.values()]


def measure(lang: str, name: str, system: Preprocessor, gold: list[Sentence]) -> dict[str, float]:
    """Return one system's accuracy and load time."""
    module, _, model = name.partition(":")
    paragraphs, *spans = raw_text(gold)
    texts = documents(paragraphs)
    found = [offsets(system, text) for text in texts]
    wrapped = documents(
        [textwrap.fill(p, 72, break_on_hyphens=False, break_long_words=False) for p in paragraphs]
    )
    pairs = tagged(system, gold, str)
    program = [sys.executable, "-P", "-c", LOAD.format(module, lang, model or None)]
    runs = range(3 if module == "ttl" else 1)
    figures = {
        "content words": content_words(pairs),
        "in capitals": content_words(tagged(system, gold, str.upper)),
        "no diacritics": content_words(tagged(system, gold, without_diacritics)),
        "UPOS": 100 * sum(a.upos == b.upos for a, b in pairs) / len(pairs),
        "XPOS": 100 * sum(_xpos(a) == _xpos(b) for a, b in pairs) / len(pairs),
        **dict(zip(("sentence F", "token F"), f_scores(texts, found, *spans), strict=True)),
        "sentence F, wrapped": f_scores(wrapped, [offsets(system, t) for t in wrapped], *spans)[0],
        "import and load, s": min(float(subprocess.check_output(program)) for _ in runs),
    }
    if isinstance(system, spacy.Spacy):  # its default splitter is the slower parser
        parsed = [
            [[(t.idx, t.idx + len(t)) for t in span if not t.is_space] for span in doc.sents]
            for doc in system._nlp.pipe(texts, batch_size=1)
        ]
        figures["sentence F, parser"] = f_scores(texts, parsed, *spans)[0]
    return figures


def _xpos(token: Token) -> list[str]:
    """Return the tag without collectivity, which PDB adds to the NKJP tagset."""
    return [part for part in token.xpos.split(":") if part not in ("col", "ncol", "pt")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--systems", nargs="+", default=["ttl", "ttl:hmm", "spacy"])
    options = parser.parse_args()
    gold = read_treebanks([options.treebank])
    systems = {name: load(options.lang, name) for name in options.systems}
    results = [measure(options.lang, name, system, gold) for name, system in systems.items()]
    for figures, speed in zip(results, speeds(options.lang, systems, gold), strict=True):
        figures |= speed
    print(f"{'':20}", *(f"{name:>10}" for name in options.systems))
    for row in dict.fromkeys(row for figures in results for row in figures):
        print(f"{row:20}", *(f"{f[row]:10.2f}" if row in f else " " * 10 for f in results))


if __name__ == "__main__":
    main()
