"""Makes a user's Cypher mean on the embedded engine what it means on Neo4j."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from wsdkg.errors import QueryError

# kglite stops an open-ended * at 10 hops. No wordnet's paths come near this.
MAX_HOPS = 1000
# kglite invents values for these properties, which no node or edge of ours has.
_INVENTED = ("name", "title", "type", "label", "node_type")
_UNSET = "__unset"

_LITERAL = re.compile(
    r"""'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?|`[^`]*`?|//[^\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL
)
_OPEN_RANGE = re.compile(r"-\s*\[[^\[\]{}*]*\*\s*+(?P<low>\d*+\s*+\.\.)?(?=\s*(?:[\]{$]|WHERE\b))")
_PROPERTY = re.compile(rf"\.\s*({'|'.join(_INVENTED)})\b(?!\s*[(.])")
_KEYS = re.compile(r"\bkeys\(\s*\w+\s*\)", re.IGNORECASE)
_LOAD_CSV = re.compile(r"\bLOAD\s+CSV\b", re.IGNORECASE)


def code_of(text: str) -> str:
    """Return *text* with its strings, quoted names and comments blanked, at equal length."""
    return _LITERAL.sub(lambda m: ("_" if m[0][0] == "`" else " ") * len(m[0]), text)


def _rewrite(text: str, pattern: re.Pattern[str], new: Callable[[re.Match[str], str], str]) -> str:
    pieces, done = [], 0
    for match in pattern.finditer(code_of(text)):
        pieces += [text[done : match.start()], new(match, text[match.start() : match.end()])]
        done = match.end()
    return "".join([*pieces, text[done:]])


def _map_keys(value: Any) -> set[str]:
    if isinstance(value, dict):
        return set(value).union(*map(_map_keys, value.values()))
    return set().union(*map(_map_keys, value)) if isinstance(value, list) else set()


def translate(text: str, parameters: dict[str, Any]) -> str:
    """Return *text* as kglite must see it."""
    text = _LITERAL.sub(
        lambda m: " " if m[0].startswith("/*") else m[0], text
    )  # kglite has only //
    code = code_of(text)
    if _LOAD_CSV.search(code):
        raise QueryError("LOAD CSV is not allowed: queries cannot read files")
    # A key of the query's own maps must keep its name.
    own = {*re.findall(r"[{,]\s*(\w+)\s*:", code), *_map_keys(list(parameters.values()))}
    text = _rewrite(text, _PROPERTY, lambda m, old: old if m[1] in own else old + _UNSET)
    if not own & {"title", "type"}:
        text = _rewrite(
            text, _KEYS, lambda _, old: f"[_k IN {old} WHERE NOT _k IN ['title', 'type']]"
        )
    return _rewrite(text, _OPEN_RANGE, lambda m, old: f"{old}{'' if m['low'] else '1..'}{MAX_HOPS}")


def restore(name: str) -> str:
    """Return a column name, map key or message as the user spelled it."""
    return re.sub(r"\[_k IN (keys\(\w+\)) WHERE .*?\]\]", r"\1", name.replace(_UNSET, ""))
