"""Tells which concept or synset a ref names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from wsdkg.graph_import.records import Source


class References:
    """Resolves refs against *node* and *ili*, which grow while the sources are merged."""

    def __init__(
        self, sources: Sequence[Source], node: Mapping[str, str], ili: Mapping[str, str]
    ) -> None:
        self._sources, self._node, self._ili = sources, node, ili
        self._aliases: dict[str, str] = {}
        # An old synset that was split has several concepts. It is the first, and labels them all.
        self._further: dict[str, list[str]] = defaultdict(list)
        for source in sources:
            for ref, concept in source.aliases:
                if self._aliases.setdefault(ref, concept) != concept:
                    self._further[ref].append(concept)

    @cached_property
    def _keys(self) -> dict[str | None, str]:
        sources = reversed(self._sources)
        return {sense.key: sense.synset for source in sources for sense in source.senses}

    @cached_property
    def offsets(self) -> dict[str, str]:
        """Return the WordNet 3.0 offset of each ILI id."""
        return {ili: ref[6:] for ref, ili in self._aliases.items() if ref.startswith("pwn30:")}

    def synset(self, ref: str) -> str | None:
        """Return the node that a ``synset:`` or ``key:`` ref names."""
        scheme, _, name = ref.partition(":")
        if scheme == "key":
            return self._node.get(self._keys.get(name, ""))
        return self._node.get(name) if scheme == "synset" else None

    def concept(self, ref: str) -> str | None:
        """Return the id of the ILI node that *ref* names."""
        if ref in self._aliases:
            return self._aliases[ref]
        if ref.startswith("ili:"):
            return ref[4:]
        if ref.startswith("pwn30:"):
            return ref  # unknown as it is, an offset still joins the wordnets that use it
        return self._ili.get(self.synset(ref) or "")

    def concepts(self, ref: str) -> list[str]:
        """Return every concept that *ref* has become."""
        return [first, *self._further.get(ref, ())] if (first := self.concept(ref)) else []
