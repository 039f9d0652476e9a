"""What both graph engines offer."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Self

from wsdkg import cypher
from wsdkg.errors import GraphError, QueryError
from wsdkg.graph.result import Result

if TYPE_CHECKING:
    from wsdkg.graph.tables import Tables

# Raise it when the same records assemble into a different graph.
SCHEMA_VERSION = 1
DEFAULT_TIMEOUT = 60.0
MAX_QUERY_CHARACTERS = 100_000
MAX_ROWS = 2_000_000

Row = dict[str, Any]


def version_of(stored: Mapping[str, bytes]) -> str:
    """Return the name of the graph that these stored sources assemble into."""
    digest = hashlib.sha256(str(SCHEMA_VERSION).encode())
    for name in sorted(stored):
        digest.update(hashlib.sha256(stored[name]).digest())
    return digest.hexdigest()[:16]


def check_format(found: int, known: int) -> None:
    """Refuse what a later release stored."""
    if found > known:
        raise GraphError("this graph was written by a newer wsdkg: upgrade wsdkg")


class Graph(ABC):
    """A graph of wordnets. Any number of threads may read it at once."""

    @property
    @abstractmethod
    def version(self) -> str:
        """Return a name that changes when the lexicons do, to key caches by; empty if none."""

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Return the rows of the shipped query *name*, which returns only plain values."""
        return self._rows(cypher.text(name), parameters)

    def query(
        self,
        text: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        max_rows: int = MAX_ROWS,
    ) -> Result:
        """Return the result of any Cypher, which can neither write nor reach files or URLs.

        >>> graph.query("MATCH (w:Word {lemma: $it}) RETURN w.pos", {"it": "bank"}).rows
        [('n',), ('v',)]
        """
        if len(text) > MAX_QUERY_CHARACTERS:
            raise QueryError(f"the query is longer than {MAX_QUERY_CHARACTERS:,} characters")
        if not timeout > 0:
            raise QueryError("the timeout must be above zero")
        result = self._query(text, dict(parameters or {}), timeout, max_rows + 1)
        if len(result.rows) > max_rows:
            raise QueryError(f"the result has more than {max_rows:,} rows: add a LIMIT")
        return result

    def lexicons(self) -> list[Row]:
        """Return each imported source with its version, licence and counts."""
        return self.run("lexicons") if self.version else []

    def languages(self) -> list[str]:
        """Return the languages that have a wordnet."""
        return sorted({row["lang"] for row in self.lexicons() if row["lang"] and row["senses"]})

    @abstractmethod
    def _rows(self, text: str, parameters: Row) -> list[Row]: ...

    @abstractmethod
    def _query(self, text: str, parameters: Row, timeout: float, limit: int) -> Result: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[Any]:
        """Return the lock to hold from ``stored`` to ``replace``. It never blocks readers."""

    @abstractmethod
    def stored(self) -> dict[str, bytes]:
        """Return the stored records of each source, by its id."""

    @abstractmethod
    def replace(self, stored: Mapping[str, bytes], tables: Tables) -> None:
        """Make *stored* the sources and *tables* the graph, wholly or not at all."""

    @abstractmethod
    def saved(self) -> dict[str, bytes]:
        """Return the stored records of each collection of results, which ``replace`` keeps."""

    @abstractmethod
    def save(self, name: str, data: bytes | None, tables: Tables) -> None:
        """Replace or, without *data*, delete one collection, wholly or not at all."""

    @abstractmethod
    def close(self) -> None:
        """Release connections and files."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
