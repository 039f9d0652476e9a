"""Decides which words get a sense, and which senses each may have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile

from wsdkg.document import Candidate, Document, Sentence, Target, Token
from wsdkg.errors import InputError
from wsdkg.lexicon import Lexicon
from wsdkg.text import multiwords
from wsdkg.text.language import language
from wsdkg.text.normalise import fold

WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_OTHER_POS = {"n": "avr", "v": "anr", "a": "nrv", "r": "anv", "": "nvar"}
_REASONS = {"AUX": "auxiliary", "NUM": "number", "PUNCT": "", "SYM": "symbol", "X": "not a word"}
_OWN_ENTRIES = (
    ("NOUN", "Number=Plur", "n"),  # glasses
    ("ADJ", "Degree=Cmp", "a"),  # older
    ("ADJ", "Degree=Sup", "a"),  # latest
    ("VERB", "Tense=Past|VerbForm=Part", "a"),  # charged
    ("VERB", "VBG", "a"),  # leading
)
_CLITICS = 4  # tokens before a verb in which its pronoun may stand

Senses = Mapping[str, tuple[Candidate, ...]]
Try = tuple[str, str, str]  # key, spelling, part of speech


@lru_cache(maxsize=100_000)
def _tries(
    lang: str, form: str, lemma: str, pos: str, lookup: tuple[tuple[str, str], ...]
) -> tuple[Try, ...]:
    """Return what to look up for a token, in order: the tagger's reading, then others."""
    rules, lemma = language(lang), lemma or form
    pairs = [*lookup, (lemma, pos), (form, pos)]
    words = (lemma, form) if rules.forms_are_lemmas else (lemma,)
    pairs += [(word, other) for word in words for other in _OTHER_POS[pos]]
    return tuple(dict.fromkeys((fold(word), rules.spelling(word), pos) for word, pos in pairs))


def _token_tries(token: Token, lang: str, marked: bool) -> tuple[Try, ...]:
    asked = bool(token.id or token.given)
    if not asked and (marked or token.skipped or token.upos not in WORDNET_POS):
        return ()
    lookup = (token.phrase[:2],) if marked and token.phrase else token.lookup
    if token.given and "%" in token.given:  # a sense key spells its lemma and part of speech
        lemma, _, code = token.given.partition("%")
        lookup = ((lemma.replace("_", " "), KEY_POS.get(code[:1], "")), *lookup)
    return _tries(lang, token.form, token.lemma, WORDNET_POS.get(token.upos, ""), lookup)


@lru_cache(maxsize=10_000)
def _own_entry(upos: str, xpos: str, feats: str) -> str:
    """Return the part of speech in which an inflected form may be an entry of its own."""
    marks = f"{xpos}|{feats}"
    return next((pos for tag, mark, pos in _OWN_ENTRIES if tag == upos and mark in marks), "")


def _distinct(senses: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """Return one sense a synset, which may hold a word in two spellings."""
    found: dict[str, Candidate] = {}
    for sense in senses:
        found.setdefault(sense.synset, sense)
    return tuple(found.values())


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


class _Finder:
    """Finds the targets of one batch, whose words' senses are at hand."""

    def __init__(self, lang: str, senses: Senses) -> None:
        self.lang, self.rules, self.senses = lang, language(lang), senses
        self._candidates = cache(self._find)

    def _find(self, tries: tuple[Try, ...], case: str, loose: bool) -> tuple[Candidate, ...]:
        for key, spelling, pos in tries:
            found = [sense for sense in self.senses.get(key, ()) if sense.pos == pos]
            exact = [sense for sense in found if self.rules.spelling(sense.lemma) == spelling]
            # Two words with different accents are different words, not a loose spelling.
            found = exact or [
                s for s in found if loose and (spelling.isascii() or s.lemma.isascii())
            ]
            if case == "name":
                found = [sense for sense in found if not sense.lemma.islower()]
            elif case == "lower":
                found.sort(key=lambda sense: not sense.lemma.islower())
            if found:
                return _distinct(found)
        return ()

    def _word(
        self, token: Token, tries: tuple[Try, ...], loose: bool, cased: bool
    ) -> tuple[Candidate, ...]:
        if token.id or token.given:
            case, loose = "any", True
        elif token.form.islower():
            case = "lower"
        else:
            case = "name" if token.upos == "PROPN" and cased else "any"
        found = self._candidates(tries, case, loose)
        if case == "lower" and found and (pos := _own_entry(token.upos, token.xpos, token.feats)):
            own = ((fold(token.form), self.rules.spelling(token.form), pos),)
            more = [s for s in self._candidates(own, case, False) if s.lemma.islower()]
            found = _distinct([*found, *more]) if more else found
        if not found:
            token.skipped = "unknown name" if case == "name" else "not in the wordnet"
        return found

    def _target(
        self,
        document: Document,
        tokens: list[Token],
        span: tuple[int, ...],
        senses: tuple[Candidate, ...],
    ) -> Target:
        first = tokens[span[0]]
        start, end = first.start, tokens[span[-1]].end
        target = Target(span, start, end, document.slice(start, end), self.lang, senses, first.id)
        if first.upos == "VERB" and not document.marked and any(s.pronoun for s in senses):
            target.reflexive = _is_reflexive(tokens, span[0])
        if given := first.given:
            target.given = next((n for n, s in enumerate(senses) if s.is_called(given)), None)
        return target

    def sentence(
        self,
        document: Document,
        sentence: Sentence,
        tries: list[tuple[Try, ...]],
        matches: list[multiwords.Match],
    ) -> list[Target]:
        tokens = sentence.tokens
        loose = self.rules.loose_accents or all(
            t.form.isascii() for t in tokens if t.form.isalpha()
        )
        # In a headline, or a word on its own, a capital is no sign of a name.
        cased = any(token.form.islower() for token in tokens)
        targets: dict[int, Target] = {}
        for at, token in enumerate(tokens):
            if tries[at]:
                if senses := self._word(token, tries[at], loose, cased):
                    span = token.phrase.tokens if document.marked and token.phrase else (at,)
                    targets[at] = self._target(document, tokens, span, senses)
            elif not token.skipped and not document.marked:
                token.skipped = _REASONS.get(token.upos, "function word")

        taken: set[int] = set()
        for span, key, allowed in matches:
            capital = not all(tokens[at].form.islower() for at in span if tokens[at].form.isalpha())
            senses = _distinct(
                [
                    sense
                    for pos in allowed
                    for sense in self.senses.get(key, ())
                    if sense.pos == pos and (capital or not sense.lemma.istitle())
                ]
            )
            if not senses or not taken.isdisjoint(span):
                continue
            multiword = self._target(document, tokens, span, senses)
            if multiword.given is None and any(tokens[at].given for at in span):
                continue  # the input reads it literally
            taken.update(span)
            multiword.parts = [targets.pop(at) for at in span if at in targets]
            targets[span[0]] = multiword
            for at in span:
                tokens[at].skipped = ""

        for at, token in enumerate(tokens):
            if (
                token.given
                and not document.marked
                and (at not in targets or targets[at].given is None)
            ):
                raise InputError(
                    f"{document.name}: {token.given} is not a sense of {token.form!r} in this graph"
                )
        return [targets[at] for at in sorted(targets)]


def find_targets(documents: Sequence[Document], lexicon: Lexicon) -> None:
    """Set the targets of each sentence of *documents*, which are tagged and in one language."""
    lang = lexicon.lang
    pairs = [(document, sentence) for document in documents for sentence in document.sentences]
    tries = [[_token_tries(token, lang, d.marked) for token in s.tokens] for d, s in pairs]
    words = [[] if d.marked else multiwords.words_of(s.tokens, lang) for d, s in pairs]
    phrases = lexicon.phrases(first for each in words for first in multiwords.first_words(each))
    matches = [
        multiwords.find(sentence.tokens, each, lang, phrases) if each else []
        for (_, sentence), each in zip(pairs, words, strict=True)
    ]
    keys = {key for each in {t for sentence in tries for t in sentence} for key, _, _ in each}
    finder = _Finder(lang, lexicon.senses(keys | {m.key for each in matches for m in each}))
    for (document, sentence), its_tries, its_matches in zip(pairs, tries, matches, strict=True):
        sentence.targets = finder.sentence(document, sentence, its_tries, its_matches)
