"""The pretrained encoders that wsdkg builds on, and the one layout it reads them in."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from wsdkg.errors import ResourceError
from wsdkg.progress import log
from wsdkg.storage import atomic, home, sha256

Weights = dict[str, np.ndarray]

LAYERS = 12
HEADS = 12
LINEARS = ("qkv", "out", "up", "down")
_WORDS = "embeddings.word_embeddings.weight"
_HUB_NAMES = {
    "out": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "norm2": "output.LayerNorm",
}


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


@dataclass(frozen=True)
class Base:
    """A twelve-layer BERT or XLM-R on Hugging Face, at a fixed revision."""

    repository: str
    revision: str
    width: int
    epsilon: float = 1e-12
    first_position: int = 0
    prefix: str = ""  # of every tensor's name

    def file(self, name: str) -> Path:
        """Return one of the model's files, downloading it if it is absent or damaged."""
        # Importing the hub's client takes longer than tagging a sentence, so remember its answer.
        note = home() / "cache" / "encoder" / f"{self.revision}-{name}.path"
        with suppress(OSError, ValueError):
            stamp, _, place = note.read_text("utf-8").partition("\n")
            if stamp == _stamp(Path(place)):
                return Path(place)
        path = self._download(name, again=False)
        # The hub names a large file by its SHA-256, but never checks what it has cached.
        if len(blob := path.resolve().name) == 64 and sha256(path) != blob:
            path = self._download(name, again=True)
        with atomic(note) as temporary:
            temporary.write_text(f"{_stamp(path)}\n{path}", "utf-8")
        return path

    def _download(self, name: str, *, again: bool) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        found = try_to_load_from_cache(self.repository, name, revision=self.revision)
        if again or not isinstance(found, str):
            log.info("Downloading %s of %s", name, self.repository)
            try:
                found = hf_hub_download(
                    self.repository, name, revision=self.revision, force_download=again
                )
            except Exception as error:  # the hub's errors and its HTTP client's share no base class
                advice = "check the connection and the disk, or set HF_ENDPOINT to a mirror"
                raise ResourceError(
                    f"cannot download {self.repository} from Hugging Face "
                    f"({getattr(error, 'strerror', None) or type(error).__name__}): {advice}"
                ) from error
        return Path(found).absolute()

    def subword_vectors(self, ids: Sequence[int] | None = None) -> np.ndarray:
        """Return the subword table, or just the rows *ids*.

        Rows are read, not mapped: a mapped table ends up resident as a whole.
        """
        path, start, rows = self._table
        if ids is None:
            return np.fromfile(path, "<f4", rows * self.width, offset=start).reshape(rows, -1)
        vectors = np.empty((len(ids), self.width), "<f4")
        with path.open("rb", buffering=0) as stored:
            for vector, row in zip(vectors, ids, strict=True):
                stored.seek(start + row * vector.nbytes)
                stored.readinto(vector.data)
        return vectors

    @cached_property
    def _table(self) -> tuple[Path, int, int]:
        path = self.file("model.safetensors")
        with path.open("rb") as stored:
            size = int.from_bytes(stored.read(8), "little")
            entry = json.loads(stored.read(size))[self.prefix + _WORDS]
        return path, 8 + size + entry["data_offsets"][0], entry["shape"][0]

    def weights(self) -> Weights:
        """Return everything but the subword table, with query, key and value as one matrix."""
        from safetensors import safe_open

        with safe_open(self.file("model.safetensors"), "np") as stored:

            def get(name: str) -> np.ndarray:
                return stored.get_tensor(self.prefix + name)

            positions = get("embeddings.position_embeddings.weight")[self.first_position :]
            weights = {"positions": positions + get("embeddings.token_type_embeddings.weight")[0]}
            for kind in ("weight", "bias"):
                weights[f"norm.{kind}"] = get(f"embeddings.LayerNorm.{kind}")
                for layer in range(LAYERS):
                    stem = f"encoder.layer.{layer}"
                    weights[f"{layer}.qkv.{kind}"] = np.concatenate(
                        [
                            get(f"{stem}.attention.self.{x}.{kind}")
                            for x in ("query", "key", "value")
                        ]
                    )
                    for ours, theirs in _HUB_NAMES.items():
                        weights[f"{layer}.{ours}.{kind}"] = get(f"{stem}.{theirs}.{kind}")
        return weights


# These two share XLM-R's subwords.
BASES = {
    "small": Base(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        384,
    ),
    "base": Base(
        "sentence-transformers/paraphrase-multilingual-mpnet-base-v2",
        "4328cf26390c98c5e3c738b4460a05b95f4911f5",
        768,
        epsilon=1e-5,
        first_position=2,
    ),
}
