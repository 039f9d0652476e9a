"""Fetches the default data by package name, and checks it against its checksum."""

from __future__ import annotations

import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path

from wsdkg import storage
from wsdkg.errors import ResourceError
from wsdkg.graph_import.archives import write_member
from wsdkg.progress import log, task

_NLTK_PACKAGE = "nltk_data ==2022.05.27"
_NLTK_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
_NLTK_CORPORA = ("wordnet", "omw-1.4", "extended_omw", "semcor", "brown", "mte_teip5")
_ROWORDNET_PACKAGE = "rowordnet==1.1.0"
_ROWORDNET_SHA256 = "8ceaa0de7ebf2f976d56aae4a90bcf5f8658a6b423ec9579c70c45807dcff4fb"


def nltk_corpus(name: str) -> Traversable:
    """Return an NLTK corpus folder, such as ``semcor``, downloading it if the machine has none."""
    ours = storage.home() / "downloads" / "corpora"
    folders = [
        *os.environ.get("NLTK_DATA", "").split(os.pathsep),
        Path.home() / "nltk_data",
        *(Path(sys.prefix, part, "nltk_data") for part in ("", "share", "lib")),
        *(Path(root, "share", "nltk_data") for root in ("/usr", "/usr/local")),
        os.environ.get("APPDATA") and Path(os.environ["APPDATA"], "nltk_data"),
    ]
    for corpora in (*(Path(folder, "corpora") for folder in folders if folder), ours):
        if (corpora / name).is_dir():
            return corpora / name
        if zipfile.is_zipfile(corpora / f"{name}.zip"):
            return zipfile.Path(corpora / f"{name}.zip", f"{name}/")
    with _workspace() as scratch:
        if not (ours / name).is_dir():
            _download(_resolve_nltk(), scratch / "package", _NLTK_SHA256)
            _extract_corpora(scratch / "package", scratch)
            ours.mkdir(exist_ok=True)
            for corpus in _NLTK_CORPORA:
                if not (ours / corpus).exists():
                    (scratch / corpus).rename(ours / corpus)
    return ours / name


def rowordnet_pickle() -> Traversable:
    """Return the data file of RoWordNet's package, which is downloaded but never installed."""
    wheel = storage.home() / "downloads" / "rowordnet.whl"
    with _workspace() as scratch:
        if not wheel.exists() or storage.sha256(wheel) != _ROWORDNET_SHA256:
            log.info("Downloading RoWordNet (12 MB)")
            # pip knows the user's mirrors, proxies and certificates.
            options = ["--no-deps", "--only-binary=:all:", "--retries=2", f"--dest={scratch}"]
            command = [sys.executable, "-m", "pip", "download", *options, _ROWORDNET_PACKAGE]
            if subprocess.run(command, capture_output=True, check=False).returncode:
                raise ResourceError(
                    f"cannot download {_ROWORDNET_PACKAGE} with pip: is the network up?"
                )
            fetched = next(scratch.glob("*.whl"))
            _verify(fetched, _ROWORDNET_SHA256)
            fetched.replace(wheel)
    return zipfile.Path(wheel, "rowordnet/rowordnet.pickle")


@contextmanager
def _workspace() -> Iterator[Path]:
    """Yield a scratch folder beside the downloads, to one process at a time."""
    import shutil

    from filelock import FileLock

    folder = storage.home() / "downloads"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        for left in folder.glob(".part-*"):  # by a download that was killed
            shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".part-") as scratch:
            yield Path(scratch)


def _verify(path: Path, sha256: str) -> None:
    if storage.sha256(path) != sha256:
        raise ResourceError("a download does not match its checksum: run the command again")


def _resolve_nltk() -> str:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Gateway

    channel = os.environ.get("WSDKG_CONDA_CHANNEL", "conda-forge")
    # The package holds only data, so one build serves every system.
    search = Gateway().query([channel], ["linux-64"], [_NLTK_PACKAGE], recursive=False)
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook already runs an event loop
            found = thread.submit(asyncio.run, search).result()
    except Exception as error:  # rattler's errors share no base class
        raise ResourceError(
            "cannot reach conda-forge for nltk_data: is the network up? "
            "(NLTK_DATA can name a folder that has it)"
        ) from error
    for record in (record for records in found for record in records):
        if record.sha256 == bytes.fromhex(_NLTK_SHA256):
            return str(record.url)
    raise ResourceError(f"the conda channel has no {_NLTK_PACKAGE} with the expected checksum")


def _download(url: str, path: Path, sha256: str) -> None:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    log.info("Downloading WordNet, OMW and SemCor (nltk_data, 496 MB)")
    request = Request(url, headers={"User-Agent": "wsdkg"})
    try:
        with urlopen(request, timeout=120) as response, path.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0))
            with task("Downloading", size) as advance:
                while block := response.read(1 << 20):
                    advance(file.write(block))
    except (OSError, HTTPException) as error:
        raise ResourceError(f"cannot download nltk_data: {error}") from error
    _verify(path, sha256)


def _extract_corpora(package: Path, folder: Path) -> None:
    # Its checksum vouches for its paths. Python before 3.11.4 has no extraction filters.
    with (
        package.open("rb") as file,
        tarfile.open(fileobj=file, mode="r|bz2", bufsize=1 << 16) as archive,
        task("Unpacking", package.stat().st_size) as advance,
    ):
        done = 0
        for member in archive:
            advance(file.tell() - done)
            done = file.tell()
            name = member.name.partition("nltk_data/corpora/")[2]
            if member.isfile() and name.partition("/")[0] in _NLTK_CORPORA:
                write_member(folder / name, archive.extractfile(member))
