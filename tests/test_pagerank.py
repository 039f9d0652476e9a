import random

import networkx as nx
import pytest

import wsdkg
from wsdkg.document import Document, Sentence, Target
from wsdkg.errors import InputError
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.records import About, Relation, Source, Synset
from wsdkg.methods import create
from wsdkg.methods.pagerank import contexts

SEEDS = {"en-09213565-n": 0.3, "en-08420278-n": 0.2, "en-13384557-n": 0.4, "en-02084071-n": 0.1}


def shares(masses, among):
    total = sum(masses[node] for node in among)
    return {node: masses[node] / total for node in among}


def exact(network, seeds):
    return shares(nx.pagerank(network, personalization=seeds, tol=1e-12, max_iter=500), seeds)


def english_network(graph, sumo):
    text = (
        "MATCH (a:Synset {lang: 'en'})-[r]->(b) "
        "WHERE b:Synset OR ($sumo AND b:Concept AND r.inferred IS NULL) RETURN a.id, b.id"
    )
    return nx.Graph(graph.query(text, {"sumo": sumo}).rows)


@pytest.mark.parametrize("sumo", [False, True])
def test_the_walk_converges_to_networkx(engine, sumo):
    method = create(f"pagerank:threshold=0,hops=70,sumo={sumo}", engine)
    (masses,) = method.walk([SEEDS], "en")
    expected = exact(english_network(engine, sumo), SEEDS)
    assert shares(masses, SEEDS) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("sumo", [False, True])
def test_gds_converges_to_networkx(mini_neo4j, sumo):
    other = {"en-02121620-n": 0.9, "en-02330245-n": 0.1}
    walks = create(f"pagerank:gds,hops=70,sumo={sumo}", mini_neo4j).walk([SEEDS, other], "en")
    for seeds, masses in zip([SEEDS, other], walks, strict=True):
        expected = exact(english_network(mini_neo4j, sumo), seeds)
        assert shares(masses, seeds) == pytest.approx(expected, abs=1e-4)


def test_gds_needs_a_server(mini):
    with pytest.raises(InputError, match="Graph Data Science"):
        create("pagerank:gds", mini)


@pytest.mark.parametrize("seed", range(3))
def test_random_graphs_match_networkx(tmp_path, seed):
    rng = random.Random(seed)
    network = nx.relabel_nodes(nx.gnm_random_graph(40, 70, seed), lambda n: f"x-{n}")
    source = Source(About("x", "Random", "en"), [Synset(node, "n") for node in network])
    source.synset_relations = [Relation(*ends, "ALSO") for ends in network.edges]
    change(graph := open_graph(tmp_path), [source])
    linked = [node for node in network if network.degree[node]]
    seeds = [{node: rng.random() / 6 for node in rng.sample(linked, 6)} for _ in range(4)]
    walks = create("pagerank:threshold=0,hops=70", graph).walk(seeds, "en")
    for start, masses in zip(seeds, walks, strict=True):
        assert shares(masses, start) == pytest.approx(exact(network, start), abs=1e-4)


def test_context_decides_and_engines_agree_exactly(mini, mini_neo4j):
    texts = ["The bank has money and a credit card.", "The mouse of the computer is large."]
    first, second = (
        [d.words for d in wsdkg.load("en", method="pagerank:priors=false", graph=g).pipe(texts)]
        for g in (mini, mini_neo4j)
    )
    assert first == second
    assert [words[0].choice.pwn30 for words in first] == ["08420278-n", "03793489-n"]


def test_contexts_hold_every_word_once_and_stay_bounded():
    sizes = [3, 30, 1, 500, 0, 2]
    words = [[Target((n,), 0, 0, "", "en", ()) for n in range(size)] for size in sizes]
    document = Document("", sentences=[Sentence([], targets=each) for each in words])
    runs = list(contexts(document, 20))
    assert [id(word) for run in runs for word in run] == [id(word) for word in document.words]
    assert all(20 <= len(run) <= 100 for run in runs)
