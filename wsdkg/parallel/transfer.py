"""Carries gold senses over to a translation, as the Romanian SemCor was built (Ion 2007, 2.2.3)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from wsdkg import formats
from wsdkg.document import Document, Sentence, Target
from wsdkg.errors import InputError
from wsdkg.files import plain_name
from wsdkg.parallel import reading
from wsdkg.parallel.equivalents import Aligners, equivalents, every_target
from wsdkg.parallel.links import Link
from wsdkg.text.analyser import Analyser
from wsdkg.text.targets import WORDNET_POS

TRANSFERRED = "transferred"
UNKNOWN = "not in the wordnet"
UNALIGNED = "not aligned"
UNLABELLED = "its original has no sense"
OTHER_POS = "its original is another part of speech"
MISSING = "the wordnet lacks that sense"
CONFLICT = "its originals disagree"
OUTCOMES = (TRANSFERRED, UNKNOWN, UNALIGNED, UNLABELLED, OTHER_POS, MISSING, CONFLICT)


@dataclass
class Report:
    """What became of the translation's content words, and of the original's senses."""

    outcomes: Counter[str] = field(default_factory=Counter)
    given: int = 0
    carried: int = 0

    def rows(self) -> list[tuple[str, int, str]]:
        """Return each outcome with its count and share."""
        total = max(self.outcomes.total(), 1)
        return [
            (name, self.outcomes[name], f"{self.outcomes[name] / total:.1%}") for name in OUTCOMES
        ]


def _outcome(target: Target, originals: Sequence[Target], aligned: bool, used: set[int]) -> str:
    gold = [(each, each.candidates[each.given]) for each in originals if each.given is not None]
    found = [
        (original, sense)
        for original, given in gold
        for sense in target.candidates
        if (concept := given.ili or given.pwn30) and sense.is_called(concept)
    ]
    target.choice, target.labels, target.ranking = None, (), []
    if len({sense.synset for _, sense in found}) == 1:
        target.choice = sense = found[0][1]
        target.labels, target.ranking = (sense.synset,), [(sense, 1.0)]
        used.update(id(original) for original, _ in found)
        return TRANSFERRED
    if found:
        return CONFLICT
    if not gold:
        return UNLABELLED if aligned else UNALIGNED
    return MISSING if any(given.pos == target.pos for _, given in gold) else OTHER_POS


def carry(original: Sentence, translation: Sentence, links: Sequence[Link], report: Report) -> None:
    """Give *translation* the senses of *original*; *links* run from the translation to it."""
    aligned = {link.source for link in links}
    used: set[int] = set()
    found = equivalents(translation, original, links)
    for target, originals in zip(every_target(translation), found, strict=True):
        target.step = _outcome(target, originals, not aligned.isdisjoint(target.tokens), used)
    kept = []
    for target in translation.targets:
        literal = not target.choice and any(part.choice for part in target.parts)
        kept += target.parts if literal else [target]
    translation.targets = sorted(kept, key=lambda target: target.tokens[0])

    outcomes = {target.tokens[0]: target.step for target in kept}
    covered = {at for target in kept for at in target.tokens}
    for at, token in enumerate(translation.tokens):
        if at not in covered and token.upos in WORDNET_POS:
            outcomes[at] = UNKNOWN
        if outcomes.get(at, TRANSFERRED) != TRANSFERRED:
            reason = outcomes[at].replace(" ", "_")
            token.misc = f"{token.misc}|NotTransferred={reason}".lstrip("|")
    report.outcomes.update(outcomes.values())
    report.given += sum(bool(token.given) for token in original.tokens)
    report.carried += len(used)


def _labelled(source: str, encoding: str | None) -> Iterable[Document]:
    """Return documents whose tokens give their senses."""
    if not (Path(source).is_dir() or source.endswith((".data.xml", ".gold.key.txt"))):
        return formats.read(source, encoding)
    from wsdkg.evaluation import read_gold

    gold = read_gold(source, encoding=encoding)
    for sentence in (sentence for each in gold.documents for sentence in each.sentences):
        for token in sentence.tokens:
            if answer := gold.answers.get(token.id or ""):
                token.given = answer.senses[0]
    return gold.documents


def _size(documents: Iterable[Document]) -> tuple[int, bool]:
    count, labelled = 0, False
    for sentence in (sentence for each in documents for sentence in each.sentences):
        count += 1
        labelled = labelled or any(token.given for token in sentence.tokens)
    return count, labelled


class Transfer:
    """Yields the translation *target* with the senses of *source*, and fills ``report``.

    *source* is CoNLL-U with senses, Raganato XML beside its keys, or a labelled folder.
    *target* has a line for each of its sentences, or is CoNLL-U. A folder of the parallel
    SemCor needs none.
    """

    def __init__(
        self,
        source: str,
        target: str | None,
        aligners: Aligners,
        *,
        lang: str | None = None,
        target_lang: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.aligners, self.report = aligners, Report()
        self._analysers = Analyser(aligners.graph, lang), Analyser(aligners.graph, target_lang)
        originals = _labelled(source, encoding)
        if isinstance(originals, Iterator) and Path(source).is_file():
            (count, labelled), originals = _size(originals), _labelled(source, encoding)
        else:
            count, labelled = _size(originals := list(originals))
        if not labelled:
            raise InputError(f"{source} gives no senses: expected CoNLL-U with Sense= or Synset=")
        if target is None:
            originals = list(originals)
            if not all(document.translations for document in originals):
                raise InputError(f"name the translation of {source} too")
            self._translations: Iterable[Document] = [d.translations[0] for d in originals]
        else:
            self._translations = self._read(target, source, count, target_lang, encoding)
        self._originals = (replace(document, translations=[]) for document in originals)

    def _read(
        self, target: str, source: str, count: int, lang: str | None, encoding: str | None
    ) -> Iterable[Document]:
        if plain_name(target).lower().endswith(".conllu"):
            found, unit = _size(formats.read(target, encoding))[0], "sentences"
            if found == count:
                return formats.read(target, encoding)
        else:
            lines = reading.read_lines(target, encoding)
            found, unit = lines.count, "lines"
            if lines.filled <= count <= lines.count:
                lines.count = count
                lines.lang = reading.language_of(lines, lang, self._analysers[1], "--target-lang")
                return reading.stretches([lines], self._analysers[1], blank=True)
        raise InputError(f"{source} has {count:,} sentences but {target} has {found:,} {unit}")

    def __iter__(self) -> Iterator[Document]:
        originals = (
            (document.lang, sentence)
            for batch in self._analysers[0].batches(self._originals)
            for document in batch
            for sentence in document.sentences
        )
        for batch in self._analysers[1].batches(map(_without_senses, self._translations)):
            for document in batch:
                taken = list(islice(originals, len(document.sentences)))
                original = Document("", lang=taken[0][0], sentences=[each for _, each in taken])
                links = self.aligners.links([(document, original)])[0]
                for row in zip(original.sentences, document.sentences, links, strict=True):
                    carry(*row, self.report)
                document.sentences = [each for each in document.sentences if each.tokens]
                yield document


def _without_senses(document: Document) -> Document:
    for sentence in document.sentences:
        for token in sentence.tokens:
            token.given = None
            kept = (
                item for item in token.misc.split("|") if not item.startswith("NotTransferred=")
            )
            token.misc = "|".join(kept)
    return document
