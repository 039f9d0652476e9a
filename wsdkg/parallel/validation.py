"""Finds gaps and errors in a wordnet: words that lack their usual translation's sense."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wsdkg.document import Candidate, Document, Sentence, Target, all_targets
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.methods import Method
from wsdkg.methods.first_sense import first_sense
from wsdkg.parallel.equivalents import Aligners, every_target
from wsdkg.parallel.links import Link
from wsdkg.parallel.reading import Lines, split_line, stretches
from wsdkg.progress import task
from wsdkg.text.analyser import Analyser
from wsdkg.text.language import language

MISSING, WRONG = "missing literal", "wrong link"
MAX_PAIRS = 300_000  # tallied at once; past it, the rarer half is forgotten
_EXAMPLES = 5
_SURE = 0.5  # the score of a link that counts
_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}  # names are no literals

Lemma = tuple[str, str]  # with its part of speech


class Finding(NamedTuple):
    """A row of the report. The columns up to ``example`` import as a user's own sense."""

    lemma: str
    lang: str
    pos: str
    ili: str
    example: str
    kind: str
    score: float
    occurrences: int
    translations: str
    meaning: str
    example_translation: str
    doubted_synset: str  # of a wrong link: the word's synset, and what it is linked to now
    doubted_ili: str


@dataclass(slots=True)
class _Pair:
    """A word and a translation of it."""

    senses: tuple[Candidate, ...]  # the word's
    lacking: float  # how much of the translation's use is in senses that the word lacks
    count: int = 0
    examples: list[tuple[int, int]] = field(default_factory=list)  # line, translation's position


@dataclass
class _Suggestion:
    """A concept that a word seems to lack."""

    sense: Candidate  # the translation's
    senses: tuple[Candidate, ...]  # the word's
    line: int
    score: float = 0.0
    count: int = 0
    translations: list[str] = field(default_factory=list)


class Tally:
    """Counts the translation pairs of a corpus."""

    def __init__(self, lang: str) -> None:
        self._spelling = language(lang).spelling
        self.pairs: dict[tuple[Lemma, Lemma], _Pair] = {}
        self.ours: Counter[Lemma] = Counter()
        self.theirs: Counter[Lemma] = Counter()
        self.confirmed: set[str] = set()  # synsets that some translation shares

    def add(self, ours: Sentence, theirs: Sentence, links: Iterable[Link]) -> None:
        """Count the sure links between two single words."""
        open_ = [link for link in links if theirs.tokens[link.target].upos in _POS]
        open_ = [link for link in open_ if ours.tokens[link.source].upos in _POS]
        fans = Counter(link.source for link in open_), Counter(link.target for link in open_)
        words = [_single_words(sentence) for sentence in (ours, theirs)]
        for i, j, score, _ in open_:
            token, target, other = ours.tokens[i], words[0].get(i), words[1].get(j)
            if score < _SURE or fans[0][i] + fans[1][j] > 2 or not other or len(other.tokens) > 1:
                continue
            if (target and len(target.tokens) > 1) or not token.lemma.replace("-", "").isalpha():
                continue
            senses, pos = target.candidates if target else (), _POS[token.upos]
            word, translation = (self._spelling(token.lemma), pos), (other.lemma, other.pos)
            self.ours[word] += 1
            self.theirs[translation] += 1
            self.confirmed.update(_shared(senses, other.candidates))
            if pos == other.pos == _POS[theirs.tokens[j].upos]:
                if (pair := self.pairs.get((word, translation))) is None:
                    pair = self.pairs[word, translation] = _Pair(senses, _lacking(senses, other))
                pair.count += 1
                if pair.count.bit_count() == 1:  # examples from all over the corpus
                    pair.examples = [*pair.examples[1 - _EXAMPLES :], (ours.number, j)]
        if max(len(self.pairs), len(self.ours)) > MAX_PAIRS:
            self._forget()

    def _forget(self) -> None:
        self.ours = Counter(dict(self.ours.most_common(MAX_PAIRS // 2)))
        known = (item for item in self.pairs.items() if item[0][0] in self.ours)
        self.pairs = dict(sorted(known, key=lambda item: -item[1].count)[: MAX_PAIRS // 2])

    def strength(self, key: tuple[Lemma, Lemma]) -> float:
        """Return a pair's count, weighed by its share of each word's links."""
        count = self.pairs[key].count
        return count * count / self.ours[key[0]] * (count / self.theirs[key[1]]) ** 0.5


def _concept(sense: Candidate) -> str:
    return sense.ili or sense.pwn30 or sense.synset


def _shared(ours: Iterable[Candidate], theirs: Iterable[Candidate]) -> list[str]:
    concepts = {*map(_concept, theirs)}
    return [sense.synset for sense in ours if _concept(sense) in concepts]


def _lacking(ours: Iterable[Candidate], other: Target) -> float:
    known = {*map(_concept, ours)}
    shares = zip(other.candidates, first_sense(other.candidates), strict=True)
    return sum(share for sense, share in shares if _concept(sense) not in known)


def _single_words(sentence: Sentence) -> dict[int, Target]:
    return {at: target for target in sentence.targets for at in target.tokens}


class Validator:
    """Checks the wordnet of one side of a corpus against that of the other.

    *method* tells which sense a translation has, in a few of the pair's sentences.
    """

    def __init__(self, aligners: Aligners, method: Method) -> None:
        self.aligners, self.method, self.graph = aligners, method, aligners.graph
        self.analyser = Analyser(self.graph)

    def __call__(
        self, checked: Lines, reference: Lines, *, top: int = 500, min_count: int = 2
    ) -> list[Finding]:
        """Return the *top* findings, the likeliest first."""
        tally = Tally(checked.lang)
        with task("Aligning", checked.count) as advance:
            for document in stretches([checked, reference], self.analyser):
                self.analyser.prepare([document])
                other = document.translations[0]
                links = self.aligners.links([(document, other)])[0]
                for row in zip(document.sentences, other.sentences, links, strict=True):
                    tally.add(*row)
                advance(len(links))
        suspects = {
            key: tally.strength(key) * pair.lacking
            for key, pair in tally.pairs.items()
            if pair.count >= min_count and pair.lacking > _SURE
        }
        keys = sorted(suspects, key=suspects.__getitem__, reverse=True)[: top + top // 3 + 20]
        wanted = {line for key in keys for line, _ in tally.pairs[key].examples}
        rows = enumerate(zip(checked, reference, strict=True), 1)
        lines = {number: (a.strip(), b.strip()) for number, (a, b) in rows if number in wanted}
        suggestions = self._suggest(tally, keys, lines, reference.lang)
        findings = self._findings(suggestions, tally, lines, checked.lang)
        return sorted(findings, key=lambda finding: -finding.score)[:top]

    def _read(
        self, texts: Sequence[tuple[str, int]], lang: str
    ) -> Iterator[tuple[Target, np.ndarray]]:
        """Yield the word at a position of each text, with its senses' probabilities."""
        documents = (
            Document(text, lang=lang, sentences=[split_line(text, lang, self.analyser)])
            for text, _ in texts
        )
        positions = (at for _, at in texts)
        for batch in self.analyser.batches(documents):
            for document in batch:
                sentence, at = document.sentences[0], next(positions)
                sentence.targets = [t for t in every_target(sentence) if t.tokens == (at,)][:1]
            verdicts = self.method.score(batch)
            for (_, target), verdict in zip(all_targets(batch), verdicts, strict=True):
                known = any(verdict.scores)
                yield target, np.array(verdict.scores if known else first_sense(target.candidates))

    def _suggest(
        self,
        tally: Tally,
        keys: list[tuple[Lemma, Lemma]],
        lines: dict[int, tuple[str, str]],
        lang: str,
    ) -> dict[tuple[Lemma, str], _Suggestion]:
        asked = [(lines[line][1], at) for key in keys for line, at in tally.pairs[key].examples]
        read = self._read(asked, lang)
        found: dict[tuple[Lemma, str], _Suggestion] = {}
        with task("Reading examples", len(keys)) as advance:
            for key in keys:
                pair, chances = tally.pairs[key], defaultdict(list)
                for line, _ in pair.examples:
                    target, scores = next(read)
                    for sense, chance in zip(target.candidates, scores / scores.sum(), strict=True):
                        if sense.ili or sense.pwn30:
                            chances[sense].append((float(chance), line))
                advance(1)
                if not chances:
                    continue
                means = {
                    s: sum(c for c, _ in own) / len(pair.examples) for s, own in chances.items()
                }
                best = max(means, key=means.__getitem__)
                if _shared(pair.senses, [best]):
                    continue
                new = _Suggestion(best, pair.senses, max(chances[best])[1])
                suggestion = found.setdefault((key[0], _concept(best)), new)
                suggestion.score += tally.strength(key) * means[best]
                suggestion.count += pair.count
                suggestion.translations.append(key[1][0])
        return found

    def _findings(
        self,
        suggestions: dict[tuple[Lemma, str], _Suggestion],
        tally: Tally,
        lines: dict[int, tuple[str, str]],
        lang: str,
    ) -> Iterator[Finding]:
        # A synset's link is doubted when no translation bears it out, and either two of its words
        # point at one other concept, or it is its word's only sense and that concept has no word.
        backers = Counter(
            (sense.synset, concept) for (_, concept), s in suggestions.items() for sense in s.senses
        )
        concepts = [concept for _, concept in suggestions]
        rows = self.graph.run("parallel_lexicalised", ilis=concepts, lang=lang)
        lexicalised = {row["ili"] for row in rows}
        for ((lemma, pos), concept), each in suggestions.items():
            doubted = next(
                (
                    sense
                    for sense in each.senses
                    if sense.ili
                    and sense.pos == pos
                    and sense.synset not in tally.confirmed
                    and (
                        backers[sense.synset, concept] > 1
                        or (len(each.senses) == 1 and concept not in lexicalised)
                    )
                ),
                None,
            )
            example, translated = lines[each.line]
            yield Finding(
                *(lemma, lang, pos, concept, example, WRONG if doubted else MISSING),
                *(round(each.score, 2), each.count, ", ".join(each.translations)),
                *(each.sense.gloss or "", translated),
                *((doubted.synset, doubted.ili or "") if doubted else ("", "")),
            )


def checked_first(sides: Sequence[Lines], graph: Graph, wordnet: str | None) -> Sequence[Lines]:
    """Return *sides* with the one in *wordnet*, by default the smaller wordnet, first."""
    if wordnet and wordnet not in (side.lang for side in sides):
        raise InputError(f"the corpus is in {sides[0].lang} and {sides[1].lang}, not in {wordnet}")
    sizes: Counter[str] = Counter()
    for row in graph.lexicons():
        sizes[row["lang"]] += row["senses"] or 0
    return sorted(sides, key=lambda side: (side.lang != wordnet, sizes[side.lang]))
