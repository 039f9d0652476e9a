"""The disambiguation methods, by name."""

from __future__ import annotations

import inspect
import re
import types
import typing
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from wsdkg.document import Inventory
from wsdkg.errors import InputError
from wsdkg.methods.base import Method, Verdict

if TYPE_CHECKING:
    from wsdkg.graph import Graph

__all__ = ["NAMES", "Method", "Verdict", "create", "name_of"]

NAMES = (
    *("encoder", "first-sense", "random", "pagerank", "pagerank-w2w"),
    *("substitution", "synwsd", "wsdtool"),
)
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _convert(text: str, kind: Any) -> Any:
    origin, options = typing.get_origin(kind), typing.get_args(kind)
    if origin is Literal:
        for option in options:
            if str(option) == text:
                return option
        raise ValueError(f"one of {', '.join(map(str, options))}")
    if origin in (typing.Union, types.UnionType):
        kinds = [option for option in options if option is not type(None)]
        for option in kinds[:-1]:
            try:
                return _convert(text, option)
            except ValueError:
                continue
        return _convert(text, kinds[-1])
    try:
        return _BOOLEANS[text.lower()] if kind is bool else kind(text)
    except (KeyError, ValueError):
        expected = {bool: "true or false", int: "a whole number"}
        raise ValueError(expected.get(kind, "a number")) from None


def name_of(spec: str) -> str:
    """Return the name of the method in *spec*, without its settings."""
    name = spec.partition(":")[0]
    if name not in NAMES:
        raise InputError(f"unknown method {name!r}: use {', '.join(NAMES)}")
    return name


def create(spec: str, graph: Graph, inventory: Inventory = "synset") -> Method:
    """Return the method that *spec* names, such as ``substitution:scorer=lstm,pool=max``."""
    name, written = name_of(spec), spec.partition(":")[2]
    module = import_module(f"wsdkg.methods.{name.replace('-', '_')}")
    parameters = inspect.signature(module.METHOD).parameters
    known = {key: p for key, p in parameters.items() if p.kind is p.KEYWORD_ONLY}
    settings = {}
    # A path may hold a comma, so only one before a setting's name parts two settings.
    parting = rf",(?=\s*(?:[\w-]+=|(?:{'|'.join(known)})\s*(?:,|$)))"
    for item in filter(None, re.split(parting, written)):
        key, equals, text = (part.strip() for part in item.partition("="))
        parameter = known.get(key.replace("-", "_"))
        if parameter is None:
            raise InputError(f"{name} has no setting {key!r}: it has {', '.join(known) or 'none'}")
        # Only this annotation is resolved: others may name what is imported just for typing.
        holder = types.SimpleNamespace(__annotations__={"kind": parameter.annotation})
        kind = typing.get_type_hints(holder, module.METHOD.__init__.__globals__)["kind"]
        try:
            settings[parameter.name] = _convert(text if equals else "true", kind)
        except ValueError as error:
            raise InputError(f"{name}: {key} must be {error}, not {text!r}") from error
    method: Method = module.METHOD(graph, inventory, **settings)
    return method
