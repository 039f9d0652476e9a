"""What a folder of results is made with, and the work on one of its shards."""

from __future__ import annotations

import hashlib
import re
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wsdkg import formats
from wsdkg.document import Inventory
from wsdkg.errors import GraphError, InputError, ResourceError, WsdkgError
from wsdkg.graph import Graph
from wsdkg.output import write_in_place
from wsdkg.storage import home, sha256, sync

if TYPE_CHECKING:
    from wsdkg.methods.decision import Combine
    from wsdkg.pipeline import Disambiguator

_SHIPPED = Path(__file__).parents[1] / "data"
_TRAINED = {"ttl": "taggers", "substitution": "lm", "synwsd": "models"}  # folders under home()
_VALUE = re.compile(r"(?<==).+?(?=,\s*[\w-]+=|$)|(?<=^ttl:).+|(?<=^spacy:).+")
_NAMES = ("default", "accurate", "hmm")  # which never mean a file


def _path(setting: re.Match[str]) -> Path | None:
    """Return the model that a setting's value names, if it is one."""
    value = setting[0].strip()
    path = Path(value).expanduser()
    key = re.split("[:,]", setting.string[: setting.start()])[-1].strip(" =")
    pathlike = key in ("", "model", "models", "dictionary") or path.name != value or path.suffix
    return path.absolute() if value not in _NAMES and pathlike and path.exists() else None


def _digests(path: Path) -> Iterator[tuple[str, str]]:
    if path.is_file():
        yield "", sha256(path)
    for file in sorted(path.rglob("[!.]*"), key=Path.as_posix):
        if file.is_file():
            yield file.relative_to(path).as_posix(), sha256(file)


@dataclass(frozen=True)
class Job:
    """The options that shape a result. Plain values and no secrets: workers get it as it is."""

    lang: str | None = None
    methods: tuple[str, ...] = ("encoder",)
    inventory: Inventory = "synset"
    combine: Combine = "mean"
    min_score: float = 0.0
    preprocessor: str = "ttl"
    style: str = "jsonl"
    explain: bool = False
    skipped: bool = False
    encoding: str | None = None

    @property
    def detail(self) -> formats.Detail:
        return formats.Detail(self.explain, self.skipped)

    def load(self, graph: str | Path | Graph | None) -> Disambiguator:
        """Return the disambiguator of this job."""
        from wsdkg.pipeline import load

        return load(
            self.lang,
            method=self.methods,
            inventory=self.inventory,
            combine=self.combine,
            min_score=self.min_score,
            preprocessor=self.preprocessor,
            graph=graph,
        )

    def anchored(self) -> Job:
        """Return this job with its models named by paths that hold in any working folder."""
        *methods, preprocessor = (
            _VALUE.sub(lambda value: str(_path(value) or value[0]), spec)
            for spec in (*self.methods, self.preprocessor)
        )
        return replace(self, methods=tuple(methods), preprocessor=preprocessor)

    def fingerprint(self, graph: Graph) -> str:
        """Return a name for these options with this machine's lexicons, models and release."""
        paths, packages = [_SHIPPED], ["wsdkg"]
        for spec in (*self.methods, self.preprocessor):
            name = spec.partition(":")[0]
            paths += [home() / _TRAINED[name]] if name in _TRAINED else []
            for path in filter(None, map(_path, _VALUE.finditer(spec))):
                # An encoder's settings file stands for the weights beside it.
                weights = (
                    sorted(path.parent.glob("*.safetensors")) if path.suffix == ".json" else []
                )
                paths += [path, *weights]
            if name == "spacy":
                from spacy.util import get_installed_models

                packages += ["spacy", *sorted(get_installed_models())]
        models = [list(_digests(path)) for path in paths]
        facts = asdict(self), graph.version, models, [(p, version(p)) for p in packages]
        return hashlib.sha256(ascii(facts).encode()).hexdigest()


class Shard(NamedTuple):
    """One input file."""

    name: str  # as the user gave it, and as the results call it
    source: str  # its absolute path
    result: str  # below the folder of results
    checksum: str = ""


class Outcome(NamedTuple):
    """A shard's result in the staging folder, or why it has none."""

    staged: str = ""
    error: str = ""


class Runner:
    """A job with its model loaded, in this process or in a worker's."""

    def __init__(self, job: Job, graph: str | Path | Graph | None) -> None:
        self.job, self.wsd = job, job.load(graph)
        self.fingerprint = job.fingerprint(self.wsd.graph)
        self._lexicons = self.wsd.graph.version

    def run(self, shard: Shard, staging: Path) -> Outcome:
        """Write the result of *shard* under a name that no other attempt at it shares."""
        job, source, staged = self.job, Path(shard.source), staging / uuid.uuid4().hex
        if not staging.is_dir() or not source.parent.is_dir():
            raise ResourceError(
                f"cannot see {source.parent if staging.is_dir() else staging.parents[1]}: "
                "the input and --output must have the same paths on every worker"
            )
        try:
            documents = self.wsd.process(formats.read(source, job.encoding, shard.name))
            write_in_place(documents, staged, job.style, job.detail)
            if sha256(source) != shard.checksum:
                raise InputError("it changed during the run")
        except (GraphError, OSError):
            raise  # the graph or the disk would fail every other shard too
        except Exception as error:
            staged.unlink(missing_ok=True)
            why = str(error) if isinstance(error, WsdkgError) else repr(error)
            return Outcome(error=why.replace(shard.source, shard.name))
        self._check_lexicons()
        sync(staged)
        return Outcome(staged.name)

    def _check_lexicons(self) -> None:
        # An embedded graph stays as it was opened; a server changes under its readers.
        graph = self.wsd.graph
        for state in graph.run("neo4j/state") if "://" in str(graph) else ():
            if state["version"] != self._lexicons:
                raise GraphError(f"the lexicons in {graph} changed during the run: run it again")
