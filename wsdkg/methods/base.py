"""What a disambiguation method is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from wsdkg.document import Document, Inventory

if TYPE_CHECKING:
    from wsdkg.graph import Graph


class Verdict(NamedTuple):
    """A method's opinion of one target."""

    # One probability per candidate. What they leave of 1 is "none of these"; empty abstains.
    scores: Sequence[float] = ()
    literal: bool = False  # a multiword that here means only its parts
    step: str = ""  # what decided, for methods with several steps


class Method(ABC):
    """Scores candidates. Choosing, ties, back-off and voting happen outside it.

    A module in ``wsdkg.methods`` names its subclass ``METHOD``. Keyword-only arguments of
    ``__init__`` are the settings of ``--method name:key=value``, converted by their annotations.
    One instance serves many threads.
    """

    ties: Literal["first", "random", "all"] = "first"
    calibrated: bool = False  # scores may be added up over a SUMO concept or domain
    seed: int = 0  # of random ties
    backoff: bool = True  # give the first sense where the method abstains

    def __init__(self, graph: Graph, inventory: Inventory) -> None:
        self.graph = graph
        self.inventory = inventory

    @abstractmethod
    def score(self, documents: Sequence[Document]) -> list[Verdict]:
        """Return a verdict for each of ``all_targets(documents)``, in that order."""
