"""Word sense disambiguation over wordnets in a Cypher graph."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wsdkg.errors import WsdkgError

if TYPE_CHECKING:
    from wsdkg.document import Document
    from wsdkg.graph import open_graph
    from wsdkg.pipeline import Disambiguator, load

__all__ = ["Disambiguator", "Document", "WsdkgError", "load", "open_graph"]

# Imported on first use, so that ``wsdkg --help`` waits for nothing.
_HOMES = {
    "Disambiguator": "pipeline",
    "load": "pipeline",
    "Document": "document",
    "open_graph": "graph",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wsdkg' has no attribute {name!r}")
    return getattr(import_module(f"wsdkg.{_HOMES[name]}"), name)
