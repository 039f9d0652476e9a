"""An installed spaCy model as the preprocessor."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any

from wsdkg import extras
from wsdkg.document import Document, Sentence, Token
from wsdkg.errors import InputError, ResourceError
from wsdkg.text.normalise import clean

_SIZES = ("_md", "_lg", "_sm", "_trf")  # the order of choice among installed models


def load(lang: str, model: str | None = None) -> Spacy:
    """Return spaCy with *model*, a package name or folder, else with any installed for *lang*."""
    extras.require("spacy", "spacy")
    import spacy

    if model is None:
        installed = [n for n in spacy.util.get_installed_models() if n.startswith(f"{lang}_")]
        if not installed:
            raise ResourceError(
                f"no spaCy model for {lang} is installed: add one with python -m spacy download"
            )
        model = next((n for size in _SIZES for n in installed if n.endswith(size)), installed[0])
    try:
        nlp = spacy.load(model, exclude=["ner"])
    except (OSError, ValueError) as error:
        raise ResourceError(
            f"{model} is not an installed spaCy model or a model's folder"
        ) from error
    if nlp.lang not in (lang, "xx"):
        raise InputError(f"{model} is a model for {nlp.lang}, not for {lang}")
    return Spacy(nlp)


def tokens_of(span: Any, offset: int = 0) -> list[Token]:
    """Return the words of a spaCy span, whose text starts at *offset*, without white space."""
    return [
        Token(form, offset + word.idx, offset + word.idx + len(word))
        for word in span
        if (form := clean(word.text).strip())
    ]


def copy_tags(word: Any, token: Token) -> None:
    """Give *token* the lemma and tags of spaCy's *word*."""
    token.lemma, token.upos = word.lemma_ or token.form, word.pos_ or "X"
    token.xpos, token.feats = word.tag_, str(word.morph)


class Spacy:
    """Splits with the model's sentence recogniser, which is far quicker than its parser."""

    def __init__(self, nlp: Any) -> None:
        self._nlp = nlp
        self._lock = threading.Lock()
        if "senter" not in nlp.component_names:
            nlp.add_pipe("sentencizer", name="senter")
        self._senter = nlp.get_pipe("senter")
        self._taggers = [step for name, step in nlp.pipeline if name not in ("senter", "parser")]

    def split(self, document: Document) -> list[Sentence]:
        """Return the sentences of ``document.text``, with offsets that count from the input."""
        with self._lock:
            self._nlp.max_length = max(self._nlp.max_length, len(document.text) + 1)
            spans = list(self._senter(self._nlp.make_doc(document.text)).sents)
        return [Sentence(tokens) for span in spans if (tokens := tokens_of(span, document.offset))]

    def tag(self, sentences: Sequence[Sentence]) -> None:
        """Set each token's lemma and tags, keeping the tokens as they are."""
        from spacy.tokens import Doc

        lists = [sentence.tokens for sentence in sentences if sentence.tokens]
        with self._lock:
            docs: Any = (Doc(self._nlp.vocab, [t.form or "_" for t in tokens]) for tokens in lists)
            for step in self._taggers:
                docs = step.pipe(docs) if hasattr(step, "pipe") else map(step, docs)
            for tokens, doc in zip(lists, docs, strict=True):
                for token, word in zip(tokens, doc, strict=True):
                    copy_tags(word, token)
