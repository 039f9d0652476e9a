"""Corrected senses as CoNLL-U, which ``wsdkg train encoder`` and ``wsdkg evaluate`` read."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import replace

from wsdkg.document import Document, Target
from wsdkg.errors import InputError
from wsdkg.formats import conllu
from wsdkg.formats import text as plain_text
from wsdkg.web.schema import LabelledText, TrainingRequest
from wsdkg.web.service import Service

Labels = dict[tuple[int, int], str]


def _give(target: Target, labels: Labels) -> bool:
    """Give *target* the sense that *labels* has for it, and take that label out."""
    synset = labels.pop((target.start, target.end), None)
    if synset is None:
        return False
    target.given = next((n for n, c in enumerate(target.candidates) if c.synset == synset), None)
    if target.given is None:
        raise InputError(f"{synset[:100]} is not a sense of {target.text!r}")
    target.choice = target.candidates[target.given]
    target.ranking, target.labels = [(target.choice, 1.0)], (synset,)
    return True


def _labelled(service: Service, text: LabelledText, name: str) -> Iterator[Document]:
    labels = {(label.start, label.end): label.synset for label in text.labels}
    lang = text.lang or service.lang
    stretches = (replace(each, lang=lang) for each in plain_text.read([text.text], name))
    for batch in service.analyser.batches(stretches):
        for sentence in (sentence for document in batch for sentence in document.sentences):
            kept = []
            for target in sentence.targets:
                # A label on one of a multiword's words says that it is meant literally.
                literal = not _give(target, labels) and sum(_give(p, labels) for p in target.parts)
                kept += target.parts if literal else [target]
            sentence.targets = sorted(kept, key=lambda target: target.tokens[0])
        yield from batch
    for start, end in labels:
        raise InputError(f"{name}: no word with senses runs from {start} to {end}")


def training_data(service: Service, asked: TrainingRequest) -> str:
    """Return the texts with their labels and, if a method is named, its answers for the rest."""

    def documents() -> Iterator[Document]:
        for number, text in enumerate(asked.texts, 1):
            for document in _labelled(service, text, f"text-{number}"):
                if asked.method:
                    service.disambiguator(asked.method).disambiguate([document])
                yield document

    out = io.StringIO()
    conllu.write(documents(), out)
    return out.getvalue()
