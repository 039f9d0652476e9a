"""Decides which words and multiwords get a sense."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from wsdkg.document import Document, Target, Token
from wsdkg.errors import InputError
from wsdkg.lexicon import Senses
from wsdkg.text import multiwords
from wsdkg.text.language import Language
from wsdkg.text.lookup import Lookup, Query, distinct

WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_REASONS = {"AUX": "auxiliary", "NUM": "number", "PUNCT": "", "SYM": "symbol", "X": "not a word"}
_OWN_ENTRIES = (
    ("NOUN", "Number=Plur", "n"),  # glasses
    ("ADJ", "Degree=Cmp", "a"),  # older
    ("ADJ", "Degree=Sup", "a"),  # latest
    ("VERB", "Tense=Past|VerbForm=Part", "a"),  # charged
    ("VERB", "VBG", "a"),  # leading
)
_CLITICS = 4  # tokens before a verb in which its pronoun may stand


def _query(token: Token, marked: bool, loose: bool, cased: bool) -> Query | None:
    """Return what to look up for *token*, if it is to have a sense."""
    lookup = (token.phrase[:2],) if marked and token.phrase else token.lookup
    own = ""
    if token.id or token.given:
        case, loose = "any", True
        if token.given and "%" in token.given:  # a sense key spells its lemma and part of speech
            lemma, _, code = token.given.partition("%")
            lookup = ((lemma.replace("_", " "), KEY_POS.get(code[:1], "")), *lookup)
    elif marked or token.skipped or token.upos not in WORDNET_POS:
        return None
    elif token.form.islower():
        case, own = "lower", _own_entry(token.upos, token.xpos, token.feats)
    else:
        case = "name" if token.upos == "PROPN" and cased else "any"
    return Query(token.form, token.lemma, WORDNET_POS.get(token.upos, ""), lookup, case, loose, own)


def _queries(tokens: Sequence[Token], marked: bool, rules: Language) -> list[Query | None]:
    loose = rules.loose_accents or all(t.form.isascii() for t in tokens if t.form.isalpha())
    # In a headline, or a word on its own, a capital is no sign of a name.
    cased = any(token.form.islower() for token in tokens)
    return [_query(token, marked, loose, cased) for token in tokens]


@lru_cache(maxsize=10_000)
def _own_entry(upos: str, xpos: str, feats: str) -> str:
    """Return the part of speech in which an inflected form may be an entry of its own."""
    marks = f"{xpos}|{feats}"
    return next((pos for tag, mark, pos in _OWN_ENTRIES if tag == upos and mark in marks), "")


def _is_reflexive(tokens: Sequence[Token], verb: int) -> bool | None:
    """Return whether the verb has a reflexive pronoun, or None where its tags can't tell."""
    before = reversed(tokens[max(0, verb - _CLITICS) : verb])
    around = [*takewhile(lambda token: token.upos in ("AUX", "PRON", "ADV", "PART"), before)]
    around += [token for token in tokens[verb + 1 : verb + 3] if token.form.startswith("-")]
    feats = "|".join(token.feats for token in around if token.upos == "PRON")
    if "Reflex=Yes" in feats:
        return True
    # "Me" and "you" are also reflexive, and a participle drops the pronoun.
    unclear = "Person=1" in feats or "Person=2" in feats or not tokens[verb].feats
    bare = "VerbForm=Part" in tokens[verb].feats and not any(t.upos == "AUX" for t in around)
    return None if unclear or bare else False


def _target(
    document: Document, tokens: list[Token], span: tuple[int, ...], senses: Senses
) -> Target:
    first = tokens[span[0]]
    start, end = first.start, tokens[span[-1]].end
    target = Target(span, start, end, document.slice(start, end), document.lang, senses, first.id)
    if first.upos == "VERB" and not document.marked and any(s.pronoun for s in senses):
        target.reflexive = _is_reflexive(tokens, span[0])
    if given := first.given:
        target.given = next((n for n, s in enumerate(senses) if s.is_called(given)), None)
    return target


def _single_words(
    document: Document,
    tokens: list[Token],
    queries: list[Query | None],
    found: Mapping[Query, Senses],
) -> dict[int, Target]:
    targets = {}
    for at, (token, query) in enumerate(zip(tokens, queries, strict=True)):
        if query is None:
            if not token.skipped and not document.marked:
                token.skipped = _REASONS.get(token.upos, "function word")
        elif senses := found.get(query):
            span = token.phrase.tokens if document.marked and token.phrase else (at,)
            targets[at] = _target(document, tokens, span, senses)
        else:
            token.skipped = "unknown name" if query.case == "name" else "not in the wordnet"
    return targets


def _join_multiwords(
    document: Document,
    tokens: list[Token],
    targets: dict[int, Target],
    matches: list[multiwords.Match],
    found: Mapping[str, Senses],
) -> None:
    taken: set[int] = set()
    for span, key, allowed in matches:
        capital = not all(tokens[at].form.islower() for at in span if tokens[at].form.isalpha())
        senses = distinct(
            sense
            for pos in allowed
            for sense in found.get(key, ())
            if sense.pos == pos and (capital or not sense.lemma.istitle())
        )
        if not senses or not taken.isdisjoint(span):
            continue
        multiword = _target(document, tokens, span, senses)
        if multiword.given is None and any(tokens[at].given for at in span):
            continue  # the input reads it literally
        taken.update(span)
        multiword.parts = [targets.pop(at) for at in span if at in targets]
        targets[span[0]] = multiword
        for at in span:
            tokens[at].skipped = ""


def _check_given(document: Document, tokens: list[Token], targets: dict[int, Target]) -> None:
    for at, token in enumerate(tokens):
        if token.given and (at not in targets or targets[at].given is None):
            raise InputError(
                f"{document.name}: {token.given} is not a sense of {token.form!r} in this graph"
            )


def find_targets(documents: Sequence[Document], lookup: Lookup) -> None:
    """Set the targets of each sentence of *documents*, which are tagged and in one language."""
    lexicon, lang = lookup.lexicon, lookup.lexicon.lang
    pairs = [(document, sentence) for document in documents for sentence in document.sentences]
    queries = [_queries(s.tokens, d.marked, lookup.rules) for d, s in pairs]
    words = [[] if d.marked else multiwords.words_of(s.tokens, lang) for d, s in pairs]
    phrases = lexicon.phrases(multiwords.first_words(words))
    matches = [
        multiwords.find(sentence.tokens, each, lang, phrases) if each else []
        for (_, sentence), each in zip(pairs, words, strict=True)
    ]
    of_words = lookup.candidates(filter(None, chain.from_iterable(queries)))
    of_multiwords = lexicon.senses(match.key for each in matches for match in each)
    for (document, sentence), its_queries, its_matches in zip(pairs, queries, matches, strict=True):
        targets = _single_words(document, sentence.tokens, its_queries, of_words)
        if not document.marked:
            _join_multiwords(document, sentence.tokens, targets, its_matches, of_multiwords)
            _check_given(document, sentence.tokens, targets)
        sentence.targets = [targets[at] for at in sorted(targets)]
