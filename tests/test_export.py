"""Exports load in other tools, and import back into the same wordnets."""

import pytest
import rdflib
from lexicon_files import PLWORDNET, Assembled, read
from lxml import etree

from wsdkg.errors import InputError
from wsdkg.export import export
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.sources import read_sources

AWKWARD = 'lemma,lang,pos,gloss\n"a<b>&""c"" / 水.",pl,n,"]]> \\ \x01 ""x"""\n'


@pytest.fixture(scope="module")
def sources(tmp_path_factory, mini_sources):
    folder = tmp_path_factory.mktemp("sources")
    return [*mini_sources, *read(folder, "dump.xml", PLWORDNET), *read(folder, "own.csv", AWKWARD)]


@pytest.fixture(scope="module")
def graph(tmp_path_factory, sources):
    change(graph := open_graph(tmp_path_factory.mktemp("graph")), sources)
    return graph


def _content(graph):
    """Return what a graph states, with each synset named by its words and concept."""
    names = {}
    for (word, sense), _ in graph.edges["HAS_SENSE"].items():
        (synset,) = graph.targets("IN_SYNSET", sense)
        names[sense] = word, graph.nodes["Sense"][sense]["key"]
        names[synset] = names.get(synset, frozenset(graph.targets("HAS_ILI", synset))) | {
            names[sense]
        }
    edges = {
        (names[start], kind, names.get(end, end))
        for kind, found in graph.edges.items()
        for (start, end), said in found.items()
        if start in names and not said.keys() & {"borrowed", "inferred"}
        if kind not in ("MAPS_TO", "IN_DOMAIN", "EQ_SYNONYM")
    }
    texts = {
        (
            names[name],
            " ".join((row["gloss"] or "").replace("\x01", "").split()),
            str(row["examples"]),
        )
        for name, row in graph.nodes["Synset"].items()
        if name in names
    }
    return edges, texts


@pytest.mark.parametrize("name", ["all.xml", "all.ttl.gz"])
def test_a_round_trip_keeps_words_relations_links_and_glosses(graph, sources, tmp_path, name):
    export(graph, tmp_path / name)
    assert _content(Assembled(*read_sources([tmp_path / name]))) == _content(Assembled(*sources))


def test_wn_loads_it(graph, tmp_path, monkeypatch):
    wn = pytest.importorskip("wn")
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    export(graph, tmp_path / "all.xml")
    wn.add(tmp_path / "all.xml", progress_handler=None)
    castle, lock, _ = wn.Wordnet("wsdkg-pl", expand="").synsets("zamek")
    assert [synset.lemmas() for synset in castle.hypernyms()] == [["budowla"]]
    assert castle.definition() == "budowla obronna."
    assert [synset.lemmas() for synset in lock.translate(lang="en")] == [["lock"]]


def test_it_is_valid_against_the_dtd(graph, shared, tmp_path):
    export(graph, tmp_path / "all.xml", derived=True)
    etree.DTD(shared / "data/lexicons/wn-lmf/WN-LMF-1.4.dtd").assertValid(
        etree.parse(tmp_path / "all.xml")
    )


def test_turtle_answers_sparql(cli, graph):
    text = cli("export", "--format", "turtle", "--lang", "pl", "--derived", graph=graph).stdout
    query = """SELECT ?lemma WHERE {
      ?dog ontolex:canonicalForm/ontolex:writtenRep "pies"@pl .
      ?dog ontolex:sense/ontolex:isLexicalizedSenseOf/wn:hypernym/^ontolex:isLexicalizedSenseOf
        /^ontolex:sense/ontolex:canonicalForm/ontolex:writtenRep ?lemma }"""
    assert [str(row[0]) for row in rdflib.Graph().parse(data=text).query(query)] == ["zwierzę"]


def test_both_engines_export_the_same(mini, mini_neo4j, tmp_path):
    for name, engine in (("a.ttl", mini), ("b.ttl", mini_neo4j)):
        export(engine, tmp_path / name, derived=True)
    assert (tmp_path / "a.ttl").read_bytes() == (tmp_path / "b.ttl").read_bytes()


def test_an_unknown_language_writes_nothing(graph, tmp_path):
    with pytest.raises(InputError, match="the graph has en, pl, ro"):
        export(graph, tmp_path / "x.xml", languages=["xx"])
    assert not list(tmp_path.iterdir())
