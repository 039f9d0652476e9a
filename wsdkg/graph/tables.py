"""A whole graph as tables, ready for either engine to load."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pyarrow as pa

LABELS = ("Word", "Sense", "Synset", "ILI", "Concept", "Domain", "Lexicon")
SAVED_LABELS = ("Document", "Sentence", "Mention")
SAVED_TYPES = ("HAS_SENTENCE", "HAS_MENTION", "REFERS_TO")
# Both engines index ``id`` on every label, and these.
INDEXES = (
    ("Word", "key"),
    ("Word", "first"),
    ("Word", "lemma"),
    ("Sense", "key"),
    ("ILI", "pwn30"),
)


class Edges(NamedTuple):
    """Relationships of one type: ids in ``source`` and ``target``, then properties."""

    type: str
    source_label: str
    target_label: str
    table: pa.Table


@dataclass
class Tables:
    """Nodes by label, each with a unique ``id``, and edges whose ends all exist."""

    nodes: dict[str, pa.Table] = field(default_factory=dict)
    edges: list[Edges] = field(default_factory=list)
