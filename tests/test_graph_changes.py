"""Whatever happens to an import, the earlier graph stays whole."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import nullcontext

import neo4j
import neo4j_server
import pytest

from wsdkg.errors import GraphError
from wsdkg.graph import open_graph, server_load
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.records import About, Sense, Source, Synset

COUNT = "MATCH (s:Synset) RETURN count(s)"
# Imports one more source, and dies without any cleaning up at the nth call of a function.
DYING = """
import os, sys
from importlib import import_module
from wsdkg.graph import open_graph, server_load
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.records import About, Source, Synset

address, module, name, calls = sys.argv[1:]
module, left = import_module(module), iter(range(int(calls) - 1))
real = getattr(module, name)
setattr(module, name, lambda *a, **k: os._exit(9) if next(left, None) is None else real(*a, **k))
change(open_graph(address), [Source(About("it", "Italian", "it"), [Synset("it-1", "n")])])
"""


def italian(size=1):
    synsets = [Synset(f"it-{n}", "n") for n in range(size)]
    return Source(About("it", "Italian", "it"), synsets, [Sense("it-s", "it-0", "cane")])


@pytest.fixture
def embedded(tmp_path, mini):
    return open_graph(shutil.copytree(mini.folder, tmp_path / "graph ż"))


@pytest.fixture(params=["embedded", "mini_neo4j"])
def graph(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def user(neo4j_address):
    """Runs Cypher as the database's other user."""
    with neo4j.GraphDatabase.driver(neo4j_address, auth=("neo4j", neo4j_server.PASSWORD)) as driver:
        yield lambda text: [tuple(row) for row in driver.execute_query(text).records]
        driver.execute_query("MATCH (n) WHERE n.wsdkg IS NULL OR n:Mine DETACH DELETE n")
        driver.execute_query("MATCH ()-[r:LIKES]->() DELETE r")


def test_a_second_import_changes_nothing(graph, mini_sources):
    text = "MATCH (a)-[r]->(b) RETURN count(r)"
    before = graph.version, graph.query(text), graph.lexicons()
    change(graph, reversed(mini_sources))
    assert (graph.version, graph.query(text), graph.lexicons()) == before


@pytest.mark.parametrize(
    ("engine_name", "module", "function", "calls"),
    [
        ("embedded", "wsdkg.storage", "sync", 2),
        ("embedded", "wsdkg.graph.embedded_build", "_drop_earlier_generations", 1),
        ("embedded", "wsdkg.graph.embedded", "sync", 5),
        ("mini_neo4j", "wsdkg.graph.server_load", "_batches", 9),
        ("mini_neo4j", "wsdkg.graph.server_load", "_carry_over", 1),
    ],
)
def test_a_killed_import_leaves_the_earlier_graph(request, engine_name, module, function, calls):
    graph = request.getfixturevalue(engine_name)
    ((before,),), version = graph.query(COUNT).rows, graph.version
    command = [sys.executable, "-c", DYING, str(graph), module, function, str(calls)]
    assert subprocess.run(command, check=False).returncode == 9
    with open_graph(str(graph)) as after:
        assert (after.query(COUNT).rows, after.version) == ([(before,)], version)
        change(after, [italian()])
        assert after.query(COUNT).rows == [(before + 1,)]
        assert after.query("MATCH (n) WHERE n.id = 'en-02084071-n' RETURN count(n)").rows == [(1,)]
    if engine_name == "embedded":
        assert len(list(graph.folder.glob("build-*"))) == 1
        assert not list(graph.folder.glob(".part-*"))


@pytest.mark.skipif(sys.platform != "linux", reason="limits file sizes with setrlimit")
def test_a_full_disk_gets_one_line_and_leaves_the_earlier_graph(embedded, tmp_path):
    import resource

    before = embedded.query(COUNT)
    rows = [f"{n:08}-n\tita:lemma\tparola{n}" for n in range(3000)]
    (tmp_path / "wn-data-ita.tab").write_text("\n".join(["# Test\tita\t-\tCC0", *rows]))
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "wsdkg",
            "import",
            tmp_path / "wn-data-ita.tab",
            "--graph",
            str(embedded),
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert "unchanged" in done.stderr.splitlines()[-1]
    assert open_graph(embedded.folder).query(COUNT) == before


def test_readers_see_one_generation_during_imports(graph):
    ((before,),), seen = graph.query(COUNT).rows, set()
    writers = [
        threading.Thread(target=change, args=(open_graph(str(graph)), [source]))
        for source in (italian(500), Source(About("es", "Spanish", "es"), [Synset("es-1", "n")]))
    ]
    for writer in writers:
        writer.start()
    while any(writer.is_alive() for writer in writers):
        with open_graph(str(graph)) as fresh:
            seen |= {fresh.query(COUNT).rows[0][0], graph.query(COUNT).rows[0][0]}
        writers[0].join(0.05)
    assert seen <= {before, before + 1, before + 500, before + 501}
    with open_graph(str(graph)) as fresh:  # neither import undid the other
        assert fresh.query(COUNT).rows == [(before + 501,)]


@pytest.mark.parametrize("damage", ["cut", "deleted", "other engine"])
def test_a_damaged_build_is_rebuilt_from_the_records(embedded, mini, damage):
    (build,) = embedded.folder.glob("build-*")
    if damage == "cut":
        max(build.rglob("*.bin"), key=lambda path: path.stat().st_size).write_bytes(b"x")
    elif damage == "deleted":
        shutil.rmtree(build)
    else:
        manifest = json.loads((embedded.folder / "manifest.json").read_text())
        (embedded.folder / "manifest.json").write_text(json.dumps(manifest | {"engine": "old"}))
    assert embedded.query(COUNT) == mini.query(COUNT)
    assert embedded.version == mini.version


def test_a_newer_format_is_refused(embedded):
    (embedded.folder / "manifest.json").write_text('{"format": 99}')
    with pytest.raises(GraphError, match="upgrade"):
        embedded.query(COUNT)


@pytest.mark.parametrize("enough", [True, False])
def test_a_server_short_of_memory_switches_without_indexes(mini_neo4j, user, monkeypatch, enough):
    def indexes():
        return len(user("SHOW INDEXES WHERE name STARTS WITH 'wsdkg_Word'"))

    def greedy(transaction, elements):
        if indexes() or not enough:
            transaction.run(
                "UNWIND range(1, 9999) AS n RETURN collect(toString(n) + $s)", s="x" * 10**6
            ).consume()

    before = indexes()
    monkeypatch.setattr(server_load, "_carry_over", greedy)
    with nullcontext() if enough else pytest.raises(GraphError, match="max_size"):
        change(mini_neo4j, remove=["ro"])
    assert ("ro" in mini_neo4j.stored(), indexes()) == (not enough, before)


def test_foreign_nodes_with_our_labels_are_refused(mini_neo4j, user):
    user("CREATE (:Word {text: 'mine'})")
    with pytest.raises(GraphError, match=":Word nodes that wsdkg did not create"):
        change(mini_neo4j, [italian()])
    assert user("MATCH (w:Word {text: 'mine'}) RETURN count(w)") == [(1,)]


def test_the_users_own_data_survives_an_import(mini_neo4j, user):
    user(
        "MATCH (dog:Synset {id: 'en-02084071-n'}), (cat:Synset {id: 'en-02121620-n'}), "
        "(ro:Synset {id: 'ro-02084071-n'}) "
        "CREATE (d:Document {id: 'mine'})-[:ABOUT {n: 1}]->(dog), "
        "(d)-[:ABOUT {n: 2}]->(ro), (dog)-[:LIKES]->(cat), "
        "(copy:Mine), ({id: 'bare'}) SET copy = properties(cat), cat:Starred"
    )
    change(mini_neo4j, [italian()], remove=["ro"])
    assert user("MATCH (:Document)-[r:ABOUT]->(s) RETURN r.n, s.id, labels(s) ORDER BY r.n") == [
        (1, "en-02084071-n", ["Synset"]),
        (2, "ro-02084071-n", ["WsdkgKept"]),
    ]
    assert user("MATCH (:Synset)-[:LIKES]->(s:Synset) RETURN s.id") == [("en-02121620-n",)]
    left = "MATCH (n) WHERE n.id IN ['en-02121620-n', 'bare'] RETURN labels(n) AS l ORDER BY l"
    assert user(left) == [([],), (["Mine"],), (["Synset"],)]
