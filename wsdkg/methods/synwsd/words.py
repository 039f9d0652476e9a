"""The words of some sentences, their names, and the links between them."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from wsdkg.document import Candidate, Document, Inventory, Sentence, Target, Token
from wsdkg.errors import InputError, ResourceError
from wsdkg.lexpar.linker import UNPARSED, Linker
from wsdkg.lexpar.rules import Text, rules_of
from wsdkg.methods.synwsd.decoding import from_the_roots
from wsdkg.text.analyser import Analyser
from wsdkg.text.targets import find_targets

LinkSource = Literal["auto", "lexpar", "parser"]

_CLOSED = frozenset(("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"))


def number(name: str) -> int:
    """Return 32 bits for *name*, the same in every process, so that shards need no vocabulary."""
    return zlib.crc32(name.encode(errors="replace")) or 1


def entry(sense: Candidate) -> str:
    """Return the name of the word that has *sense*."""
    return f"{sense.lemma.lower()}.{sense.pos}"


def meaning(sense: Candidate, inventory: Inventory = "synset") -> str:
    """Return the name of *sense* in *inventory*, alike in all languages; empty if it has none."""
    if inventory == "synset":
        return sense.ili or sense.synset
    return "+".join(sense.labels(inventory))


@lru_cache(maxsize=1 << 16)
def _senseless(lang: str, lemma: str, upos: str) -> int:
    """Return the one meaning of a word without senses: a function word itself, else its tag."""
    return number(f"{lang} {lemma.lower()} {upos}" if upos in _CLOSED else upos)


class Words(NamedTuple):
    """Sentences as numbers, a token after another. A multiword stands at its first token."""

    text: Text
    parsed: np.ndarray  # a parser's heads, or UNPARSED
    firsts: np.ndarray  # the first token of the word that each token belongs to
    names: np.ndarray  # the word's entry, or the meaning of a word without senses
    labels: np.ndarray  # the meaning that the input gives it, or 0


class Links(NamedTuple):
    """A tree over the words of each sentence."""

    parents: np.ndarray  # -1 for roots, punctuation and the later tokens of multiwords
    roles: np.ndarray  # AFTER, BEFORE or GOVERNED
    markers: np.ndarray  # the preposition of a GOVERNED word


AFTER, BEFORE, GOVERNED = ROLES = range(3)  # a word's place beside its parent


def with_context(document: Document, analyser: Analyser) -> list[Sentence]:
    """Return the sentences of *document*, in which every word that has senses is a target.

    Test sets and SemCor mark only some words, with tags too coarse to link by: those are copied
    and analysed afresh. Their own targets stay.
    """
    if not document.marked:
        return document.sentences
    copies = [
        Sentence([Token(t.form, t.start, t.end, t.lemma, t.upos, head=t.head) for t in s.tokens])
        for s in document.sentences
    ]
    with suppress(InputError, ResourceError):  # a language without a tagger keeps its tags
        analyser.preprocessor(document.lang).tag(copies)
    copy = Document(document.text, document.name, document.lang, document.offset, copies)
    find_targets([copy], analyser.lookup(document.lang))
    for own, sentence in zip(document.sentences, copies, strict=True):
        taken = {at for target in own.targets for at in target.tokens}
        others = (word for target in sentence.targets for word in target.parts or [target])
        sentence.targets = [*own.targets, *(t for t in others if taken.isdisjoint(t.tokens))]
    return copies


def encode(
    lang: str, sentences: Sequence[Sentence], source: LinkSource
) -> tuple[Words, dict[int, Target]]:
    """Return the words of *sentences*, and the targets by the position of their first token."""
    text = rules_of(lang).encode(sentences)
    names = [_senseless(lang, t.lemma, t.upos) for s in sentences for t in s.tokens]
    parsed, firsts = np.full(len(names), UNPARSED), np.arange(len(names))
    labels = np.zeros(len(names), np.uint32)
    targets = {}
    for start, sentence in zip(text.bounds.tolist(), sentences, strict=False):
        if source != "lexpar" and (heads := _parse(sentence, required=source == "parser")):
            parsed[start : start + len(heads)] = [start + h if h >= 0 else -1 for h in heads]
        for target in sentence.targets:
            at = start + target.tokens[0]
            targets[at], names[at] = target, number(entry(target.candidates[0]))
            for token in target.tokens[1:]:
                firsts[start + token] = at
            if target.given is not None:
                labels[at] = number(meaning(target.candidates[target.given]))
    return Words(text, parsed, firsts, np.array(names, np.uint32), labels), targets


def _parse(sentence: Sentence, *, required: bool) -> list[int]:
    """Return the heads that the input gives, counted from 0, if it gives them all."""
    tokens = sentence.tokens
    if not tokens or (tokens[0].head is None and not required):
        return []
    heads = [token.head - 1 for token in tokens if token.head is not None]
    which = f"the sentence {' '.join(token.form for token in tokens[:5])!r}"
    if len(heads) < len(tokens) or (len(heads) > 1 and max(heads) < 0):
        if required:
            raise InputError(f"{which} has no dependencies: give parsed CoNLL-U, or use LexPar's")
        return []
    if max(heads) >= len(heads) or len(from_the_roots(np.array(heads))) < len(heads):
        raise InputError(f"the dependencies of {which} are no tree")
    return heads


def link(words: Words, linker: Linker) -> Links:
    """Return the linkages of *words*, with the tokens of each multiword drawn into one."""
    heads, markers, marks = linker.linkages(words.text, words.parsed)
    # A multiword takes the link of its token nearest to the root, which leaves a tree.
    order = from_the_roots(heads)
    firsts, nearest = np.unique(words.firsts[order], return_index=True)
    tops = np.arange(len(heads))
    tops[firsts] = order[nearest]
    place = np.arange(len(heads))
    linked = (heads[tops] >= 0) & (words.firsts == place) & ~marks[tops]
    parents = np.where(linked, words.firsts[heads[tops]], -1)
    roles = np.where(markers[tops] > 0, GOVERNED, np.where(place < parents, BEFORE, AFTER))
    return Links(parents, roles, markers[tops])
