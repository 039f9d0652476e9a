"""TTL: tokenising, tagging and lemmatising, after Ion (2007)."""

from __future__ import annotations

from pathlib import Path

from wsdkg.errors import InputError
from wsdkg.text.ttl.model import Model, find_model
from wsdkg.text.ttl.pipeline import TTL

__all__ = ["TTL", "load"]


def load(lang: str, model: str | None = None) -> TTL:
    """Return the pipeline for *lang*.

    *model* is ``hmm`` for the thesis's tagger in place of the network, the path of a file that
    ``wsdkg train tagger`` wrote, or both, as in ``hmm,FILE``.
    """
    hmm = model is not None and model.partition(",")[0] == "hmm"
    name = model.partition(",")[2] if model and hmm else model
    unused = ("embeddings", "features", "rows") if hmm else ("trigrams", "suffixes")
    stored = Model.read(Path(name).expanduser() if name else find_model(lang), skip=unused)
    if stored.lang != lang:
        raise InputError(f"{name or 'the model'} is a tagger for {stored.lang}, not for {lang}")
    return TTL(stored, hmm=hmm)
