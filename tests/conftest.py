import os
import subprocess
import sys
from pathlib import Path

import miniature
import neo4j_server
import pytest
from hypothesis import settings
from platformdirs import user_cache_path

from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

# Downloads and caches outlive a run, apart from the user's own data.
os.environ["WSDKG_HOME"] = os.environ.get("WSDKG_TEST_HOME") or str(
    user_cache_path("wsdkg-tests") / "home"
)
os.environ.pop("WSDKG_GRAPH", None)
os.environ.pop("NEO4J_DATABASE", None)
os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=neo4j_server.PASSWORD)


@pytest.fixture(scope="session")
def shared():
    """The folder of real data sets and awkward cases, which is no part of the project."""
    folder = Path(os.environ.get("WSDKG_SHARED") or Path(__file__).parents[2] / "shared")
    if not (folder / "data").is_dir():
        pytest.skip("the outside data sets are absent (WSDKG_SHARED names their folder)")
    return folder


@pytest.fixture(scope="session")
def mini_sources(tmp_path_factory):
    return miniature.sources(tmp_path_factory.mktemp("wordnets"))


@pytest.fixture(scope="session")
def mini(tmp_path_factory, mini_sources):
    """The miniature wordnets on the embedded engine. Don't change it."""
    graph = open_graph(tmp_path_factory.mktemp("graph"))
    change(graph, mini_sources)
    return graph


@pytest.fixture(scope="session")
def neo4j_address(tmp_path_factory):
    if address := os.environ.get("WSDKG_TEST_NEO4J"):  # a scratch server that is already up
        yield address
        return
    if missing := neo4j_server.missing_tools():
        reason = f"Neo4j tests need {' and '.join(missing)} on the PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with neo4j_server.running(tmp_path_factory.mktemp("neo4j")) as address:
        yield address


@pytest.fixture
def mini_neo4j(neo4j_address, mini, mini_sources):
    """The miniature wordnets on Neo4j. A test may change it: the next one gets it afresh."""
    with open_graph(neo4j_address) as graph:
        if graph.version != mini.version:
            change(graph, mini_sources, remove=list(graph.stored()))
        yield graph


@pytest.fixture(params=["embedded", "neo4j"])
def engine(request):
    """The miniature wordnets on each engine in turn. Don't change it."""
    return request.getfixturevalue("mini" if request.param == "embedded" else "mini_neo4j")


@pytest.fixture(scope="session")
def real():
    """The default lexicons on the embedded engine, imported once. Don't change it."""
    from wsdkg.graph_import.defaults import default_sources

    graph = open_graph()
    if not graph.version:
        change(graph, default_sources())
    return graph


@pytest.fixture(scope="session")
def cli():
    """Runs ``wsdkg`` in a process of its own, and returns it with its output decoded."""

    def run(*arguments, graph=None, stdin=b"", env=None, code=0):
        env = {**os.environ, "COLUMNS": "140", **(env or {})}
        if graph is not None:
            env["WSDKG_GRAPH"] = str(graph)
        command = [sys.executable, "-m", "wsdkg", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, env=env, check=False)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
