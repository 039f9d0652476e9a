"""YAWA's four phases (Ion 2007, 3.1), on one pair of sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wsdkg.document import Sentence
from wsdkg.parallel.rules import Attachment, Rules
from wsdkg.parallel.words import Word

# Two positions, how likely the source word picks the target word, and the reverse.
Guess = tuple[int, int, float, float]


@dataclass(frozen=True)
class Limits:
    """When the phases act."""

    sure: float = 0.52  # mean probability of a link that needs nothing else
    in_chunk: float = 0.15  # of one between paired chunks
    follower: float = 0.4  # with which a word picks the partner of its neighbour
    block: int = 9  # links in a block of words that are all linked to each other
    jump: int = 4  # words between a link and the nearest other one
    doubtful: float = 0.7  # a link that far from all others must be likelier than this


class Half:
    """One sentence of a pair, and the positions that each of its words is linked to."""

    def __init__(self, sentence: Sentence, words: Sequence[Word], rules: Rules) -> None:
        self.words, self.rules = words, rules
        self.links: list[set[int]] = [set() for _ in words]
        self.chunks = chunks = list(range(len(words)))  # each named by its first position
        for at, token in enumerate(sentence.tokens):
            if at and token.chunk[:1] == "I":
                chunks[at] = chunks[at - 1]

    def expressions(self) -> Iterator[range]:
        """Yield the positions of each set phrase."""
        forms, known, free = [word.form for word in self.words], self.rules.expressions, 0
        for at, form in enumerate(forms):
            if form in known and at >= free:
                for phrase in known[form]:
                    if forms[at : at + len(phrase)] == phrase:
                        free = at + len(phrase)
                        yield range(at, free)
                        break

    def head(self, at: int, rule: Attachment) -> int | None:
        """Return the position that the word *at* follows by *rule*."""
        step, found = (1 if rule.reach > 0 else -1), None
        for other in range(at + step, at + rule.reach + step, step):
            if not 0 <= other < len(self.words):
                break
            upos = self.words[other].upos
            if upos in rule.head and (self.links[other] or upos not in rule.over):
                found = other if found is None or self.links[other] else found
                if not rule.last:
                    break
            elif found is not None or upos not in rule.over:
                break
        return found


class Pair:
    """Two sentences while they are being aligned."""

    def __init__(self, source: Half, target: Half, guesses: list[Guess], limits: Limits) -> None:
        self.source, self.target, self.limits = source, target, limits
        self.guesses = guesses
        self.likelihood = {(i, j): (forward + back) / 2 for i, j, forward, back in guesses}
        self.phase = 0
        self.made: dict[tuple[int, int], int] = {}  # each link, with the phase that made it

    def run(self, phases: int) -> None:
        """Run the first *phases* phases."""
        for phase in (self.skeleton, self.chunks, self.blocks, self.corrections)[:phases]:
            self.phase += 1
            phase()

    def link(self, i: int, j: int, turned: bool = False) -> None:
        """Link source word *i* to target word *j*, or the other way round."""
        if turned:
            i, j = j, i
        self.source.links[i].add(j)
        self.target.links[j].add(i)
        self.made.setdefault((i, j), self.phase)

    def _both_ways(self) -> tuple[tuple[Half, Half, bool], ...]:
        return (self.source, self.target, False), (self.target, self.source, True)

    def skeleton(self) -> None:
        """Phase 1: link the content words that surely translate each other."""
        ours, theirs = self.source.words, self.target.words
        for (i, j), likelihood in self.likelihood.items():
            if likelihood >= self.limits.sure and ours[i].content and theirs[j].content:
                self.link(i, j)

    def chunks(self) -> None:
        """Phase 2: pair chunks through the skeleton, and link the words left in and around them."""
        source, target, limits = self.source, self.target, self.limits
        paired = {(source.chunks[i], target.chunks[j]) for i, j in self.made}
        for (i, j), likelihood in sorted(self.likelihood.items(), key=lambda item: -item[1]):
            if likelihood >= limits.sure or (
                likelihood >= limits.in_chunk
                and not (source.links[i] or target.links[j])
                and (source.chunks[i], target.chunks[j]) in paired
            ):
                self.link(i, j)
        for i, j, forward, back in self.guesses:
            for half, at, other, chance in ((source, i, j, forward), (target, j, i, back)):
                if (
                    chance >= limits.follower
                    and not half.links[at]
                    and half.words[at].content
                    and any(other in links for links in half.links[max(at - 1, 0) : at + 3])
                ):
                    self.link(i, j)
        self._apply_rules()

    def _apply_rules(self) -> None:
        for half, _, turned in self._both_ways():
            for phrase in half.expressions():
                for partner in set().union(*(half.links[at] for at in phrase)):
                    for at in phrase:
                        self.link(at, partner, turned)
        new = []
        for half, other, turned in self._both_ways():
            for at, word in enumerate(half.words):
                if half.links[at]:
                    continue
                for rule in word.attachments:
                    if (head := half.head(at, rule)) is not None:
                        new += [
                            (at, partner, turned)
                            for partner in half.links[head]
                            if rule.partner.search(other.words[partner].grammar)
                        ]
        for link in new:
            self.link(*link)

    def blocks(self) -> None:
        """Phase 3: link runs of words without links that lie between the same linked words."""
        ours, theirs = _gaps(self.source), _gaps(self.target)
        ends = {(-1, -1), (len(self.source.words), len(self.target.words)), *self.made}
        starts = {gap.start - 1: gap for gap in theirs}
        for gap in ours:
            for before in sorted(self.source.links[gap.start - 1]) if gap.start else [-1]:
                if (other := starts.get(before)) and (gap.stop, other.stop) in ends:
                    self._link_block(gap, other)
                    del starts[before]
                    break

    def _link_block(self, ours: range, theirs: range) -> None:
        left, right = (
            [
                at
                for at in gap
                if (w := half.words[at]).upos != "PUNCT" and w.form not in half.rules.dropped
            ]
            for half, gap in ((self.source, ours), (self.target, theirs))
        )
        if len(left) * len(right) <= self.limits.block:
            for i in left:
                for j in right:
                    self.link(i, j)

    def corrections(self) -> None:
        """Phase 4: remove doubtful links that lie far from every other."""
        reach, links = self.limits.jump, self.source.links
        wrong = [
            (i, j)
            for i, j in self.made
            if self.likelihood.get((i, j), 0) < self.limits.doubtful
            and not any(
                abs(other - j) <= reach and (at, other) != (i, j)
                for at in range(max(i - reach, 0), min(i + reach + 1, len(links)))
                for other in links[at]
            )
        ]
        if len(wrong) < len(self.made):
            for link in wrong:
                del self.made[link]


def _gaps(half: Half) -> list[range]:
    linked = [-1, *(at for at, links in enumerate(half.links) if links), len(half.links)]
    return [range(a + 1, b) for a, b in pairwise(linked) if b > a + 1]
