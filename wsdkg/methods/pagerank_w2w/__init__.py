"""Word-to-word PageRank (Agirre, López de Lacalle and Soroa), in process.

Each target has its own walk, seeded by the other words. PageRank is linear in its seeds, so one
walk from each distinct word serves all the targets near it.
"""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from wsdkg.document import Document, Inventory, Target, all_targets
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.lexicon import Lexicon
from wsdkg.methods.base import Method, Verdict
from wsdkg.methods.first_sense import prior
from wsdkg.methods.pagerank_w2w import adjacency
from wsdkg.methods.pagerank_w2w.contexts import Senses, contexts
from wsdkg.methods.pagerank_w2w.walk import LANES, Walker

# The power of the mean over context words, then the exponents of that mean, of the sense's
# degree and of its prior. All ones give PageRank times the prior, as in UKB.
_TUNED, _PLAIN = (0.25, 1.6, 0.32, 0.7), (1.0, 1.0, 1.0, 1.0)
_UNREACHED = 1e-12


def _priors(words: Sequence[Senses], nodes: dict[str, int], size: int) -> csr_array:
    """Return a row for each word, with its senses' priors in their order, at their nodes."""
    starts = np.cumsum([0, *map(len, words)])
    columns = [nodes[sense.synset] for senses in words for sense in senses]
    shares = [share for senses in words for share in prior(senses)]
    return csr_array((shares, columns, starts), (len(words), size))


class WordToWord(Method):
    """*context* is the content words read on each side. *semcor* and *glosses* add edges counted
    from SemCor and from English definitions. *plain* scores as UKB does.
    """

    def __init__(
        self,
        graph: Graph,
        inventory: Inventory,
        *,
        damping: float = 0.85,
        iterations: int = 3,
        context: int = 50,
        semcor: bool = True,
        glosses: bool = True,
        plain: bool = False,
    ) -> None:
        super().__init__(graph, inventory)
        if not (0 < damping < 1 and 0 < iterations <= 200 and 0 < context <= 1000):
            raise InputError(
                "pagerank-w2w: damping lies between 0 and 1, iterations in 1-200, context in 1-1000"
            )
        self.damping, self.iterations, self.context = damping, iterations, context
        self.semcor, self.glosses, self.plain = semcor, glosses, plain
        self._languages: dict[str, tuple[str, dict[str, int], Walker, Lexicon]] = {}
        self._lock = threading.Lock()

    def _language(self, lang: str) -> tuple[dict[str, int], Walker, Lexicon]:
        with self._lock:
            version = self.graph.version
            if lang not in self._languages or self._languages[lang][0] != version:
                nodes, edges = adjacency.load(self.graph, lang, self.semcor, self.glosses)
                walker = Walker(edges, self.damping, self.iterations)
                self._languages[lang] = version, nodes, walker, Lexicon(self.graph, lang)
            return self._languages[lang][1:]

    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        by_lang = defaultdict(list)
        for document in documents:
            if document.words:
                by_lang[document.lang].append(document)
        found = {id(t): v for lang, group in by_lang.items() for t, v in self._score(group, lang)}
        return [found.get(id(target), Verdict([1.0])) for _, target in all_targets(documents)]

    def _score(self, documents: Sequence[Document], lang: str) -> Iterator[tuple[Target, Verdict]]:
        nodes, walker, lexicon = self._language(lang)
        targets, words, weights = contexts(documents, lexicon, self.context, not self.plain)
        if not targets:
            return
        power, *exponents = _PLAIN if self.plain else _TUNED
        size = len(walker.degrees)
        seeds, senses = (_priors(x, nodes, size) for x in (words, [t.candidates for t in targets]))
        owners = np.repeat(np.arange(len(targets)), np.diff(senses.indptr))
        masses = np.zeros(len(owners))
        needed = np.flatnonzero(np.diff(weights.indptr))
        for start in range(0, len(needed), LANES):
            some = needed[start : start + LANES]
            near = weights[:, some].toarray()
            reached = np.flatnonzero(near.any(1)[owners])
            shares = walker.shares(seeds[some])[senses.indices[reached], : len(some)]
            masses[reached] += (near[owners[reached]] * shares**power).sum(1)
        factors = masses ** (1 / power) + _UNREACHED, walker.degrees[senses.indices], senses.data
        scores = np.prod([x**exponent for x, exponent in zip(factors, exponents, strict=True)], 0)
        for at, target in enumerate(targets):
            own = slice(*senses.indptr[at : at + 2])
            shares = scores[own] / scores[own].sum()
            yield target, Verdict(shares.tolist() if masses[own].any() else ())


METHOD = WordToWord
