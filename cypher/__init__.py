"""Every query that wsdkg runs, one ``.cypher`` file each."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from wsdkg.errors import QueryError

_FOLDER = Path(__file__).parent


def names(folder: str = "") -> list[str]:
    """Return the names of the queries in *folder*, such as ``cookbook/hypernym_path``."""
    paths = (_FOLDER / folder).glob("*.cypher")
    return sorted(path.relative_to(_FOLDER).with_suffix("").as_posix() for path in paths)


@cache
def text(name: str) -> str:
    """Return the shipped query called *name*."""
    try:
        return (_FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    except OSError:
        raise QueryError(f"no shipped query is called {name!r}") from None


def purpose(name: str) -> str:
    """Return the line that opens the query called *name*."""
    return text(name).partition("\n")[0].removeprefix("// ")


def examples(name: str) -> dict[str, Any]:
    """Return the example values that the query's comment gives, as in ``// $lang = "en"``."""
    found = re.findall(r"^// \$(\w+) = (.*)", text(name), re.MULTILINE)
    return {parameter: json.JSONDecoder().raw_decode(value)[0] for parameter, value in found}
