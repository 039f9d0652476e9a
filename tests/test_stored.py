"""What earlier releases stored still opens. Never rewrite a folder of tests/stored."""

import shutil
from pathlib import Path

import pytest

import wsdkg
from wsdkg.document import Document
from wsdkg.parallel.dictionary import read_counts
from wsdkg.text import ttl

pytestmark = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name
)


def test_the_graph_and_its_saved_results(stored, tmp_path):
    graph = wsdkg.open_graph(shutil.copytree(stored / "graph", tmp_path / "graph"))
    counts = graph.query("MATCH (s:Synset) RETURN s.lang, count(*) ORDER BY s.lang").rows
    assert counts == [("en", 39), ("pl", 17), ("ro", 13)]
    mentions = "MATCH (m:Mention)-[:REFERS_TO]->(s) RETURN m.text, s.id ORDER BY m.start"
    assert graph.query(mentions).rows == [("Pies", "pl-02084071-n"), ("klucz", "pl-03613294-n")]


def test_the_tagger(stored):
    tagger = ttl.load("es", str(stored / "es.tagger"))
    tagger.tag(sentences := tagger.split(Document("Yo canto al gato.")))
    assert [(token.lemma, token.upos) for token in sentences[0].tokens][1] == ("cantar", "VERB")


def test_the_dictionary(stored):
    assert ("caine", "dog") in read_counts(stored / "ro-en.tsv", "ro", "en")


def test_the_dictionary_saved_again_as_utf16(stored, tmp_path):
    (tmp_path / "d.tsv").write_text((stored / "ro-en.tsv").read_text("utf-8"), "utf-16")
    assert read_counts(tmp_path / "d.tsv", "ro", "en") == read_counts(
        stored / "ro-en.tsv", "ro", "en"
    )


@pytest.mark.parametrize(
    ("method", "text", "score"),
    [
        ("encoder:model={}/encoder", "Plug the mouse into the computer.", 0.42),
        ("synwsd:model={}", "We give the mouse.", 0.08),
        ("synwsd:affinity=mi,model={}", "We give the mouse.", 0.95),
        ("substitution:scorer=lstm,model={}", "We plug the new mouse into the socket.", 0.54),
        ("substitution:scorer=skipgram,model={}", "We plug the new mouse into the socket.", 1),
        ("substitution:scorer=contextual,model={}", "We plug the new mouse into the socket.", 0.52),
    ],
)
def test_the_models_score_as_they_did(stored, mini, method, text, score):
    words = wsdkg.load("en", method=method.format(stored), graph=mini)(text).words
    (mouse,) = (word for word in words if word.lemma == "mouse")
    scores = {sense.pwn30: share for sense, share in mouse.ranking}
    assert scores["03793489-n"] / sum(scores.values()) == pytest.approx(score, abs=0.03)
