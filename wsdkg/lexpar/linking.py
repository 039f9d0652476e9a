"""Scores every possible link of a sentence, and keeps the best planar tree."""

from __future__ import annotations

import numpy as np
from numba import njit

from wsdkg.lexpar.planar import best_tree, hang_marks
from wsdkg.lexpar.rules import ANY, MARK, Grammar, Text
from wsdkg.lexpar.tally import Table, look_up

# A link that no rule allows is made only where the sentence would otherwise fall apart.
FORBIDDEN = -20.0
# Time is cubic, so a longer sentence is linked in stretches, whose roots are then joined.
MAX_WORDS = 600


@njit(cache=True, nogil=True)
def _agree(shared: np.uint64, wanted: np.uint64, features: np.ndarray) -> bool:
    for feature in features:  # noqa: SIM110 (numba has no all() over a generator)
        if feature & wanted and not feature & shared:
            return False
    return True


@njit(cache=True, nogil=True)
def allowed_links(
    grammar: Grammar, classes: np.ndarray, inflections: np.ndarray, words: np.ndarray
) -> np.ndarray:
    """Return the weight of the best rule that hangs each of *words* (row) on each (column)."""
    n = len(words)
    weights = np.full((n, n), FORBIDDEN)
    for rule in grammar.links:
        for d in range(n):
            if not classes[rule.word, words[d]]:
                continue
            for step in (-1, 1):
                if rule.side == -step:
                    continue
                at, h, crossed = words[d] + step, d + step, rule.across == ANY
                while 0 <= h < n and abs(h - d) <= rule.reach:
                    if at == words[h]:
                        if crossed and classes[rule.head, at] and rule.weight > weights[d, h]:
                            shared = inflections[at] & inflections[words[d]]
                            if not rule.agree or _agree(shared, rule.agree, grammar.features):
                                weights[d, h] = rule.weight
                        h += step
                    if classes[rule.not_across, at]:
                        break
                    crossed |= classes[rule.across, at]
                    at += step
    return weights


@njit(cache=True, nogil=True)
def link_text(
    text: Text, classes: np.ndarray, markers: np.ndarray, grammar: Grammar, attraction: Table
) -> np.ndarray:
    """Return the position in *text* of each token's head, -1 for the root of a sentence."""
    size = len(text.lemmas)
    heads = np.full(size, -1, np.int64)
    roots, tolls = np.zeros(size), np.zeros(size + 1)
    for row in range(len(classes)):
        if grammar.roots[row] or grammar.crossing[row]:
            roots += grammar.roots[row] * classes[row]
            tolls[1:] += grammar.crossing[row] * classes[row]
    tolls = np.cumsum(tolls)
    lengths = np.log(np.arange(1, MAX_WORDS + 1))

    for s in range(len(text.bounds) - 1):
        start, end = text.bounds[s], text.bounds[s + 1]
        if start == end:
            continue
        inside = np.flatnonzero(~classes[MARK, start:end])
        if not len(inside):
            inside = np.zeros(1, np.int64)
        tree, top = np.full(end - start, -1, np.int64), -1
        for first in range(0, len(inside), MAX_WORDS):
            stretch = inside[first : first + MAX_WORDS]
            words = stretch + start
            links = allowed_links(grammar, classes, text.inflections, words)
            for d, word in enumerate(words):
                for h, head in enumerate(words):
                    if h == d:
                        continue
                    if links[d, h] > FORBIDDEN:
                        links[d, h] += look_up(attraction, text.lemmas[head], text.lemmas[word])
                        if markers[word]:
                            links[d, h] += look_up(attraction, text.lemmas[head], markers[word])
                    toll = tolls[max(word, head)] - tolls[min(word, head) + 1]
                    links[d, h] -= lengths[abs(h - d) - 1] + toll
            for d, h in enumerate(best_tree(links, roots[words])):
                tree[stretch[d]] = stretch[h] if h >= 0 else top
                if h < 0:
                    top = stretch[d]
        hang_marks(tree, inside)
        heads[start:end] = np.where(tree < 0, -1, tree + start)
    return heads
