"""The folder that a training run writes to."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from wsdkg.errors import InputError

_WORK = "unfinished"


@contextmanager
def workspace(output: Path, job: object) -> Iterator[Path]:
    """Yield the folder for the checkpoints of *job*, which goes when the block ends well.

    Only the same job, by its ``repr``, finds what an interrupted run left there.
    """
    work = output / _WORK
    try:
        if output.exists() and not work.is_dir() and any(output.iterdir()):
            raise InputError(f"{output} is not empty: name a new folder for the model")
        work.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{output}: {error.strerror}") from error
    own = work / hashlib.sha256(ascii(job).encode()).hexdigest()[:16]
    try:
        with FileLock(work / "lock", timeout=0):
            if any(
                path != own and path.is_dir() and any(path.iterdir()) for path in work.iterdir()
            ):
                raise InputError(
                    f"{output} holds an unfinished run with other data or options: "
                    "repeat that command, or name a new folder"
                )
            own.mkdir(exist_ok=True)
            yield own
    except Timeout:
        raise InputError(f"another run is training in {output}") from None
    shutil.rmtree(work)
