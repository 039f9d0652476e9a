"""What training counts: how often two words were linked.

Every pair of two words' meanings is counted whenever the words are, so a table of word pairs
holds the thesis's counts for all three inventories, in a twentieth of the room.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from wsdkg.document import Candidate, Target
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.lexicon import Lexicon
from wsdkg.lexpar.tally import MAX_PAIRS, Tally, pair, unpair
from wsdkg.methods.synwsd.words import GOVERNED, ROLES, Links, Words, entry, number
from wsdkg.text.normalise import fold

MARKER = len(ROLES)  # the tally of a word with the preposition of a word that hangs on it
_TALLIES = range(MARKER + 1)


class Counts:
    """The linked pairs of a corpus or a shard. It can be pickled, to pass between processes.

    ``plain`` ignores sense labels. ``labelled`` has the links that touch a labelled word, with its
    meaning in its place. Each has a tally for each role, of at most *limit* pairs.
    """

    def __init__(self, lang: str, limit: int = MAX_PAIRS) -> None:
        self.lang = lang
        self.tokens = 0
        self.entries: set[str] = set()  # the words that have senses
        self.plain = [Tally(limit) for _ in _TALLIES]
        self.labelled = [Tally(limit) for _ in _TALLIES]

    def know(self, targets: Iterable[Target]) -> None:
        """Remember the words of *targets*, to look their senses up later."""
        self.entries.update(entry(target.candidates[0]) for target in targets)

    def add(self, words: Words, links: Links, *, labelled_only: bool = False) -> None:
        """Count the *links* between *words*."""
        self.tokens += len(words.names)
        if not labelled_only:
            _count(self.plain, words.names, links, np.ones(len(words.names), bool))
        if (given := words.labels > 0).any():
            _count(self.labelled, np.where(given, words.labels, words.names), links, given)

    def merge(self, other: Counts) -> Counts:
        """Add the counts of *other* to these, and return these."""
        if other.lang != self.lang:
            raise InputError(f"counts of {other.lang} cannot be merged into those of {self.lang}")
        self.tokens += other.tokens
        self.entries |= other.entries
        for mine, theirs in zip(self._tallies(), other._tallies(), strict=True):
            mine.add(*theirs.items())
        return self

    def senses(self, graph: Graph) -> dict[int, list[Candidate]]:
        """Return the senses that the counted words have in *graph*."""
        keys = {fold(name.rpartition(".")[0]) for name in self.entries}
        found: dict[int, list[Candidate]] = {}
        for _, senses in sorted(Lexicon(graph, self.lang).senses(keys).items()):
            for sense in senses:
                if (name := entry(sense)) in self.entries:
                    found.setdefault(number(name), []).append(sense)
        return found

    def _tallies(self) -> list[Tally]:
        return self.plain + self.labelled

    def arrays(self) -> dict[str, np.ndarray]:
        """Return the counts in the form that is stored."""
        entries = np.frombuffer("\n".join(sorted(self.entries)).encode(), np.uint8)
        content = {"entries": entries, "tokens": np.array([self.tokens])}
        for n, tally in enumerate(self._tallies()):
            keys, seen = tally.items()
            content |= {f"keys{n}": keys, f"seen{n}": seen.astype(np.float32)}
        return content

    @classmethod
    def from_arrays(cls, lang: str, content: Mapping[str, np.ndarray]) -> Counts:
        """Return the counts whose ``arrays`` were *content*."""
        counts = cls(lang)
        counts.tokens = int(content["tokens"][0])
        counts.entries = set(content["entries"].tobytes().decode().split("\n")) - {""}
        stored = [Tally.of(content[f"keys{n}"], content[f"seen{n}"]) for n in range(2 * MARKER + 2)]
        counts.plain, counts.labelled = stored[: MARKER + 1], stored[MARKER + 1 :]
        return counts


def _count(tallies: list[Tally], names: np.ndarray, links: Links, wanted: np.ndarray) -> None:
    parents, linked = links.parents, links.parents >= 0
    for role in ROLES:
        chosen = linked & (links.roles == role) & (wanted | wanted[parents])
        tallies[role].add(pair(names[parents[chosen]], names[chosen]))
    chosen = linked & (links.roles == GOVERNED) & wanted[parents]
    tallies[MARKER].add(pair(names[parents[chosen]], links.markers[chosen]))


def words_of(tallies: Iterable[Tally]) -> np.ndarray:
    """Return the words that *tallies* name, in rising order."""
    return np.unique(np.concatenate([side for each in tallies for side in unpair(each.items()[0])]))


def matrix(tally: Tally, words: np.ndarray) -> sparse.csr_array:
    """Return *tally* with a row for each of *words* as a parent, and a column as its child."""
    keys, seen = tally.items()
    places = tuple(np.searchsorted(words, side) for side in unpair(keys))
    return sparse.csr_array((seen, places), shape=(len(words), len(words)))


def incidence(
    words: np.ndarray, shares: Mapping[int, Mapping[int, float]]
) -> tuple[np.ndarray, sparse.csr_array]:
    """Return the meanings of *words*, and each word's share (row) in each meaning (column).

    A word that *shares* lacks is its own one meaning.
    """
    rows = [shares.get(word) or {word: 1.0} for word in words.tolist()]
    named = np.array([name for row in rows for name in row], np.uint32)
    meanings, columns = np.unique(named, return_inverse=True)
    values = np.array([share for row in rows for share in row.values()], float)
    starts = np.cumsum([0, *map(len, rows)])
    return meanings, sparse.csr_array((values, columns, starts), shape=(len(rows), len(meanings)))


def find(known: np.ndarray, names: np.ndarray) -> np.ndarray:
    """Return the position of each of *names* in the sorted array *known*, else ``len(known)``."""
    at = np.searchsorted(known, names)
    inside = at < len(known)
    inside[inside] = known[at[inside]] == names[inside]
    return np.where(inside, at, len(known))
