"""Ad-hoc Cypher means the same on both engines, and only reads."""

import neo4j_server
import py2neo
import pytest

from wsdkg.errors import QueryError
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.records import About, Relation, Source, Synset


@pytest.mark.parametrize(
    "text",
    [
        "MATCH (w:Word {lemma: 'dog'}) RETURN w",
        "MATCH p = (:Word {lemma: 'pies'})-->()-->()-[:HYPERNYM]->() RETURN p",
        "MATCH (w:Word {lemma: 'dog'}) RETURN w.name, w.type, w.label, w.title, properties(w)",
        "MATCH (w:Word {lemma: 'dog'}) RETURN w {.lemma, .name} AS w",
        "MATCH (w:Word) WHERE w.name IS NOT NULL RETURN count(w)",
        "MATCH (:Synset {id: 'en-02084071-n'})-[r:HYPERNYM]->() RETURN r, r.type, type(r)",
        "WITH {name: 'x'} AS m RETURN m.name, 'a.name [*]' AS s",
        "MATCH (s:Synset {id: 'en-02084071-n'})-[:HYPERNYM*2..]->(h) RETURN h.id ORDER BY h.id",
        "MATCH (n) WHERE n:Synset OR n:Sense RETURN labels(n) AS l, count(*) AS n ORDER BY n",
        "MATCH (n:Nothing) RETURN n",
        "MATCH (n:Word) WHERE n.nothing = 1 RETURN n",
        "MATCH (n:Sense {register: 'rare'}) RETURN n",
        "RETURN 2 * 3, [x IN [1, 2] | x * 2]",
    ],
)
def test_engines_agree(mini, mini_neo4j, text):
    assert mini.query(text) == mini_neo4j.query(text)


@pytest.mark.parametrize("hops", ["*", "*..", "*1..", " * ", "*/* all */"])
def test_an_open_range_returns_the_whole_closure(tmp_path, hops):
    chain = Source(About("c", "Chain", "en"), [Synset(f"c-{n}", "n") for n in range(30)])
    chain.synset_relations = [Relation(f"c-{n}", f"c-{n + 1}", "HYPERNYM") for n in range(29)]
    change(graph := open_graph(tmp_path), [chain])
    text = f"MATCH (:Synset {{id: 'c-0'}})-[:HYPERNYM{hops}]->(h) RETURN count(h)"
    assert graph.query(text).rows == [(29,)]


@pytest.mark.parametrize(
    "text",
    [
        "CREATE (:Note)",
        "MATCH (w:Word) SET w.lemma = 'x'",
        "MATCH (w:Word) DETACH DELETE w",
        "CREATE INDEX FOR (w:Word) ON (w.pos)",
        "MATCH (w RETURN w",
        "RETURN $absent",
        "",
    ],
)
def test_writes_and_bad_cypher_get_one_line(engine, text):
    with pytest.raises(QueryError) as caught:
        engine.query(text)
    assert "\n" not in str(caught.value)
    assert engine.query("MATCH (w:Word {lemma: 'dog'}) RETURN count(w)").rows == [(1,)]


@pytest.mark.parametrize("load", ["LOAD CSV", "load /* */ csv", "LOAD\nCSV"])
def test_files_cannot_be_read(engine, tmp_path, load):
    (tmp_path / "own.csv").write_text("secret\n")
    with pytest.raises(QueryError, match="cannot read files"):
        engine.query(f"{load} FROM '{(tmp_path / 'own.csv').as_uri()}' AS row RETURN row")


def test_only_harmless_procedures_run_on_neo4j(mini_neo4j):
    assert ("Synset",) in mini_neo4j.query("CALL db.labels()").rows
    with pytest.raises(QueryError):
        mini_neo4j.query("CALL dbms.listConfig() YIELD name RETURN name")


def test_a_slow_query_stops_at_its_timeout(engine):
    text = (
        "MATCH (a:Word), (b:Word), (c:Word), (d:Word), (e:Word) "
        "WHERE size(a.id + b.id + c.id + d.id + e.id) = 1 RETURN count(*)"
    )
    with pytest.raises(QueryError, match="timeout"):
        engine.query(text, timeout=0.2)


def test_too_many_rows_are_refused_not_cut(engine):
    with pytest.raises(QueryError, match="LIMIT"):
        engine.query("MATCH (w:Word) RETURN w.id", max_rows=5)


def test_parameters_stay_text(engine):
    lemma = "x'}) DETACH DELETE w //"
    assert engine.query("MATCH (w:Word {lemma: $it}) RETURN w", {"it": lemma}).rows == []


def test_paths_convert_to_networkx(engine):
    text = "MATCH p = (:Synset {id: 'en-02084071-n'})-[:HYPERNYM*]->() RETURN p"
    network = engine.query(text).to_networkx()
    assert sorted(network.edges()) == [
        ("en-00015388-n", "en-00001740-n"),
        ("en-02083346-n", "en-00015388-n"),
        ("en-02084071-n", "en-02083346-n"),
    ]
    assert network.nodes["en-02084071-n"]["examples"] == ["the dog barked"]


def test_py2neo_can_read_the_graph(mini_neo4j):
    graph = py2neo.Graph(str(mini_neo4j), auth=("neo4j", neo4j_server.PASSWORD))
    senses = graph.run("MATCH (:Word {lemma: $it})-->(s:Sense) RETURN s.key", it="cat").data()
    assert senses == [{"s.key": "cat%1:01:00::"}]


@pytest.mark.parametrize("opening", ["(", "[", "NOT ", "-"])
def test_deep_nesting_is_an_error_not_a_crash(cli, mini, opening):
    done = cli("query", f"RETURN {opening * 20_000}", graph=mini, code=1)
    assert len(done.stderr.splitlines()) == 1
