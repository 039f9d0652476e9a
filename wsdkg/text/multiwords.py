"""Finds the wordnet's multiwords in a tagged sentence, however they are inflected or parted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsdkg.document import Token
from wsdkg.lexicon import Phrases
from wsdkg.text.language import Language, language
from wsdkg.text.normalise import fold

_NOMINAL = {"NOUN", "PROPN"}
_OBJECT = {*_NOMINAL, "PRON", "DET", "ADJ", "NUM"}
_CLAUSE_EDGE = {"VERB", "PUNCT", "CCONJ", "SCONJ"}
_MAX_GAP = 4  # tokens between a verb and its particle or reflexive
_MAX_GLUED = 5  # tokens written as one word, as in mother-in-law

# For each token, the words that start there: how the wordnet may spell one, and where it ends.
Words = list[list[tuple[Sequence[str], int]]]


class Match(NamedTuple):
    tokens: tuple[int, ...]
    key: str
    pos: str  # every part of speech that it may have here


@lru_cache(maxsize=100_000)
def _spellings(
    lang: str, form: str, lemma: str, upos: str, lookup: tuple[tuple[str, str], ...]
) -> tuple[str, ...]:
    rules, keys = language(lang), [fold(form), fold(lemma or form)]
    # UD lemmatises participles and verbal nouns to their verb, and wordnets don't.
    keys += [fold(word) for word, pos in lookup if (upos, pos) in (("ADJ", "a"), ("NOUN", "n"))]
    endings = {"ADJ": rules.adjective_endings, "NOUN": rules.noun_endings}.get(upos, ())
    endings = [fold(ending) for ending in endings]
    for key in keys[:]:
        stems = [key.removesuffix(ending) for ending in endings if key.endswith(ending)]
        keys += [stem + ending for stem in stems if len(stem) > 2 for ending in endings]
    return tuple(dict.fromkeys(keys))


def words_of(tokens: Sequence[Token], lang: str) -> Words:
    """Return the words of a sentence: each token, and each run of tokens with no space inside."""
    words: Words = [
        [(_spellings(lang, token.form, token.lemma, token.upos, token.lookup), at + 1)]
        for at, token in enumerate(tokens)
    ]
    for start in range(len(tokens) - 1):
        if tokens[start].end != tokens[start + 1].start or not tokens[start].form[-1:].isalnum():
            continue
        written = ""
        for last in range(start + 1, min(len(tokens), start + _MAX_GLUED)):
            if tokens[last - 1].end != tokens[last].start:
                break
            written += fold(tokens[last - 1].form)
            if tokens[last].form[-1:].isalnum():
                joined = [written + key for key in words[last][0][0]]
                parted = [key.replace("-", " ") for key in joined if "-" in key]
                words[start].append(((*joined, *parted), last + 1))
    return words


def first_words(sentences: Iterable[Words]) -> Iterator[str]:
    """Yield every word that a multiword of the sentences may begin with."""
    spellings = {keys: None for words in sentences for starts in words for keys, _ in starts}
    return (key.partition(" ")[0] for keys in spellings for key in keys)


def _may_go_on(words: Words, at: int, phrases: Mapping[str, Phrases]) -> bool:
    """Return whether a multiword may start here: a quick test that most tokens fail."""
    after = words[at + 1] if at + 1 < len(words) else []
    for key in words[at][0][0]:
        if " " in key:
            return True
        if found := phrases.get(key):
            for keys, _ in after:
                if not found.seconds.isdisjoint(keys) or " " in "".join(keys):
                    return True
    return len(words[at]) > 1


def _fitting(tokens: Sequence[Token], key: str, listed: str) -> str:
    """Return those of the *listed* parts of speech that the tokens' tags and forms allow."""
    tags = [token.upos for token in tokens]
    written = " ".join(fold(token.form) for token in tokens)
    clause = tags[-1] == "VERB" or "AUX" in tags
    fits = {
        "n": not _NOMINAL.isdisjoint(tags) and ("-" in written or not clause),
        "v": tags[0] == "VERB",
        "a": "ADJ" in tags or (key == written and tags[0] != "AUX"),
        "r": key == written and "VERB" not in tags[-1:],
    }
    order = "ranv" if tags[0] == "ADP" else "vnar"  # "at home" is seldom the noun
    return "".join(pos for pos in order if pos in listed and fits[pos])


def _adjacent(
    tokens: Sequence[Token], words: Words, start: int, phrases: Mapping[str, Phrases]
) -> Iterator[Match]:
    pending = []
    for keys, end in words[start]:
        for key in keys:
            if end > start + 1 and " " not in key:
                yield Match(tuple(range(start, end)), key, "anrv")
            if found := phrases.get(key.partition(" ")[0]):
                pending.append((key, end, found))
    for key, end, found in pending:
        if key in found.pos and (pos := _fitting(tokens[start:end], key, found.pos[key])):
            yield Match(tuple(range(start, end)), key, pos)
        if key in found.prefixes and end < len(tokens):
            pending += [(f"{key} {more}", to, found) for keys, to in words[end] for more in keys]


def _particle(tokens: Sequence[Token], verb: int, rules: Language) -> int | None:
    """Return the particle that follows the verb's object, as in "gave it up"."""
    for at in range(verb + 1, min(len(tokens), verb + _MAX_GAP + 2)):
        if tokens[at].upos not in _OBJECT:
            # With an object of its own it is a preposition, unless the tagger says otherwise.
            after = tokens[at + 1] if at + 1 < len(tokens) else None
            alone = after is None or after.upos not in _OBJECT
            tagged = after and tokens[at].xpos == "RP" and "PronType=Art" not in after.feats
            listed = tokens[at].form.lower() in rules.particles.split()
            return at if at > verb + 1 and listed and (alone or tagged) else None
    return None


def _reflexive(tokens: Sequence[Token], verb: int, pronoun: str) -> int | None:
    """Return the verb's reflexive pronoun, unless that directly follows another verb."""
    for step in (1, -1):
        for at in range(verb + step, verb + step * (_MAX_GAP + 2), step):
            if not 0 <= at < len(tokens) or tokens[at].upos in _CLAUSE_EDGE:
                break
            if fold(tokens[at].form) == pronoun:
                taken = step < 0 and at > 0 and tokens[at - 1].upos == "VERB"
                if not taken or at == verb - 1:
                    return at
    return None


def find(
    tokens: Sequence[Token], words: Words, lang: str, phrases: Mapping[str, Phrases]
) -> list[Match]:
    """Return every possible multiword, leftmost first and then longest first."""
    rules = language(lang)
    matches: list[Match] = []
    for at, token in enumerate(tokens):
        if _may_go_on(words, at, phrases):
            matches += _adjacent(tokens, words, at, phrases)
        if token.upos == "VERB" and (found := phrases.get(lemma := fold(token.lemma))):
            other = _particle(tokens, at, rules) if rules.particles else None
            if other is None and rules.reflexive:
                other = _reflexive(tokens, at, fold(rules.reflexive))
            if other is not None:
                key = f"{lemma} {fold(tokens[other].form)}"
                if "v" in found.pos.get(key, ""):
                    matches.append(Match(tuple(sorted((at, other))), key, "v"))
    return sorted(matches, key=lambda match: (match.tokens[0], -len(match.tokens)))
