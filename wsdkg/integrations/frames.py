"""Results as a pandas DataFrame."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pandas as pd

from wsdkg.document import Document
from wsdkg.formats.jsonl import records
from wsdkg.formats.parquet import SCHEMA

_NUMBERS = {"sentence": "int64", "start": "int64", "end": "int64", "score": "float64"}


def to_dataframe(documents: Iterable[Document]) -> pd.DataFrame:
    """Return a row for each word. ``doc`` is its document's name or, failing one, position."""
    rows: list[dict[str, Any]] = []
    for position, document in enumerate(documents):
        rows += (row | {"doc": row["doc"] or str(position)} for row in records(document))
    return pd.DataFrame(rows, columns=SCHEMA.names).astype(_NUMBERS)
