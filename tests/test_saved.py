import pytest

import wsdkg
from wsdkg import saved
from wsdkg.errors import InputError
from wsdkg.explore import named_query
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.records import About, Link, Sense, Source, Synset


@pytest.fixture(params=["embedded", "neo4j"])
def graph(request, tmp_path, mini_sources):
    if request.param == "embedded":
        change(graph := open_graph(tmp_path), mini_sources)
    else:
        graph = request.getfixturevalue("mini_neo4j")
    yield graph
    for name in graph.saved():
        saved.remove(graph, name)


def keep(graph, name, lang, *texts):
    saved.save(graph, name, wsdkg.load(lang, method="first-sense", graph=graph).pipe(texts))


def animals(graph):
    return sorted(row[2:] for row in graph.query(*named_query("mentions_of_kind", {})).rows)


def test_cypher_finds_mentions_in_any_language(graph):
    version = graph.version
    keep(graph, "english", "en", "The dog barked. The river is large.", "A cat has a tail.")
    keep(graph, "polish", "pl", "Widzę dużego psa.")
    assert animals(graph) == [
        ("cat", "A cat has a tail."),
        ("dog", "The dog barked."),
        ("psa", "Widzę dużego psa."),
    ]
    assert [(r["collection"], r["documents"]) for r in graph.run("saved_collections")] == [
        ("english", 2),
        ("polish", 1),
    ]
    assert graph.version == version  # so every cache still holds


def test_saving_again_replaces_and_removing_leaves_the_rest(graph):
    keep(graph, "one", "en", "The dog barked.")
    keep(graph, "other", "en", "I fear a mouse.")
    keep(graph, "one", "en", "A cat has a tail.")
    assert [word for word, _ in animals(graph)] == ["cat", "mouse"]
    saved.remove(graph, "one")
    assert [word for word, _ in animals(graph)] == ["mouse"]
    assert graph.query("MATCH (s:Sentence) RETURN s.text").rows == [("I fear a mouse.",)]
    with pytest.raises(InputError):
        saved.remove(graph, "one")


def test_mentions_follow_their_concept_into_a_new_wordnet(graph):
    keep(graph, "polish", "pl", "Widzę psa.")
    better = Source(About("new", "New", "pl", priority=90), [Synset("new-1", "n")])
    better.senses, better.links = [Sense("s", "new-1", "pies")], [Link("new-1", "pwn30:02084071-n")]
    change(graph, [better], remove=["pl"])
    assert graph.query("MATCH (:Mention)-[:REFERS_TO]->(s) RETURN s.id").rows == [("new-1",)]
    assert animals(graph) == [("psa", "Widzę psa.")]
