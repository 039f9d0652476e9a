"""The steps of TTL, put together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from wsdkg.collector import no_collection
from wsdkg.document import Document, Sentence, Token
from wsdkg.memo import trim
from wsdkg.text.ttl.groups import Groups
from wsdkg.text.ttl.headlines import Headlines
from wsdkg.text.ttl.hmm import HMM
from wsdkg.text.ttl.language import read_language
from wsdkg.text.ttl.lemmas import Lemmatiser
from wsdkg.text.ttl.lexicon import LONGEST_WORD, Lexicon, Word, is_bare
from wsdkg.text.ttl.model import Model
from wsdkg.text.ttl.network import Network
from wsdkg.text.ttl.sentences import SentenceSplitter
from wsdkg.text.ttl.tokens import Tokeniser

_BATCH_WORDS = 1500
_REMEMBERED_WORDS = 24_000


class TTL:
    """Splits, tags, lemmatises and chunks one language, and finds its named entities."""

    def __init__(self, model: Model, *, hmm: bool = False) -> None:
        language = read_language(model.lang)
        self._labels = model.labels
        self._lexicon = lexicon = Lexicon(model, language)
        self._tokeniser = Tokeniser(language, model, lexicon)
        self._splitter = SentenceSplitter(language, self._tokeniser.abbreviations, lexicon)
        self._tagger = (HMM if hmm else Network)(model, lexicon)
        self._lemmatiser = Lemmatiser(model, language, lexicon)
        self._groups = Groups(language)
        self._headlines = Headlines(language, lexicon)
        # Threads share these: at worst, two of them work out the same word.
        self._words: tuple[dict[str, Word], dict[str, Word]] = ({}, {})

    @no_collection()
    def split(self, document: Document) -> list[Sentence]:
        """Return the sentences of ``document.text``, with offsets that count from the input."""
        tokens = self._tokeniser.split(document.text, document.offset)
        sentences = self._splitter.split(document, tokens)
        self._tokeniser.mark_idioms(sentences)
        return sentences

    @no_collection()
    def tag(self, sentences: Sequence[Sentence]) -> None:
        """Set each token's lemma, tags, entity and chunk, keeping the tokens as they are."""
        batch: list[list[Token]] = []
        size = 0
        for sentence in sentences:
            if sentence.tokens:
                batch.append(sentence.tokens)
                size += len(sentence.tokens)
            if size >= _BATCH_WORDS:
                self._tag(batch)
                batch, size = [], 0
        if batch:
            self._tag(batch)

    def _tag(self, batch: list[list[Token]]) -> None:
        sentences = [self._look_up([token.form for token in tokens]) for tokens in batch]
        labels = self._tagger.tag(sentences)
        codes = []
        words = chain.from_iterable(sentences)
        for token, word, label in zip(chain.from_iterable(batch), words, labels, strict=True):
            token.lemma, token.upos, token.xpos, token.feats, token.lookup, code = (
                word.analyses.get(label) or self._analyse(token.form, word, label)
            )
            token.entity = token.chunk = ""
            codes.append(code)
        self._groups.mark(batch, "".join(codes))

    def _look_up(self, forms: list[str]) -> list[Word]:
        forms = self._headlines.recased(forms)
        bare = self._lexicon.has_diacritics and is_bare(forms)
        known = self._words[bare]
        trim(known, _REMEMBERED_WORDS)
        new = self._lexicon.word
        return [known.get(form) or known.setdefault(form, new(form, bare)) for form in forms]

    def _analyse(self, form: str, word: Word, label: int) -> tuple:
        upos, xpos, _ = self._labels[label]
        lemma, feats = self._lemmatiser.analyse(word, label)
        if len(form) > LONGEST_WORD:
            lemma = form
        lookup = self._lemmatiser.lookup(word, label, lemma)
        code = self._groups.code(word, lemma, upos, feats)
        word.analyses[label] = analysis = (lemma, upos, xpos, feats, lookup, code)
        return analysis
