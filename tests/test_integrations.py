import runpy
import sys
from pathlib import Path

import pytest
from lxml import html

import wsdkg
from wsdkg.errors import ResourceError
from wsdkg.formats import jsonl
from wsdkg.graph_import.downloads import nltk_corpus
from wsdkg.integrations.frames import to_dataframe

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{0}" label="Tiny" language="{0}" email="a@example.org" license="CC0" version="1">
<LexicalEntry id="{0}-w"><Lemma writtenForm="{1}" partOfSpeech="n"/>
<Sense id="{0}-s" synset="{0}-1"/></LexicalEntry>
<Synset id="{0}-1" ili="{2}" partOfSpeech="n"/>
</Lexicon></LexicalResource>"""


@pytest.fixture(scope="module")
def wsd(mini):
    return wsdkg.load("en", method="first-sense", graph=mini)


def test_a_notebook_shows_markup_as_text(wsd):
    document = wsd('The <script>alert(1)</script> dog ate a "<b>" hot dog.')
    dog = document.words[0]
    dog.choice = dog.choice._replace(gloss='"><img src=x onerror=alert(1)>')
    page = html.fromstring(document._repr_html_())
    assert not page.xpath("//script | //img | //b")
    assert page.find_class("wsdkg")[0].text_content() == document.text
    assert dog.choice.gloss in page.xpath("//td/text()")


def test_a_long_document_shows_its_beginning(wsd):
    document = wsd(f"The dog barked at the cat{' ' * 300}again. " * 100)
    page = html.fromstring(document._repr_html_())
    assert page.find_class("wsdkg")[0].text_content() == document.text[:20_000]
    assert len(page.xpath("//tr")) == 31 and len(repr(document)) < 120
    assert repr(document.words[0]).startswith("<Target 'dog' 4:7 en-02084071-n ")


def test_a_dataframe_has_a_row_for_each_word(wsd):
    document = wsd("The dog sat on the bank.")
    frame, records = document.to_dataframe(), list(jsonl.records(document))
    for column in records[0].keys() - {"doc", "id"}:
        assert frame[column].tolist() == [record[column] for record in records]
    assert to_dataframe(wsd.pipe(["A dog.", "", "A cat."]))["doc"].tolist() == ["0", "2"]
    empty = wsd("").to_dataframe()
    assert list(empty) == list(frame) and empty["score"].dtype == float


def test_a_sense_converts_to_its_wn_synset(wsd, mini, tmp_path, monkeypatch):
    wn = pytest.importorskip("wn")
    dog, cat = wsd("A dog and a cat.").words
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    with pytest.raises(ResourceError, match="wn has no lexicon"):
        dog.to_wn()
    for lang, lemma in (("en", "dog"), ("pl", "pies")):
        path = tmp_path / f"{lang}.xml"
        path.write_text(LMF.format(lang, lemma, dog.choice.ili))
        wn.add(path, progress_handler=None)
    (pies,) = wsdkg.load("pl", method="first-sense", graph=mini)("To jest pies.").words
    assert (dog.to_wn().id, pies.to_wn().id) == ("en-1", "pl-1")
    assert dog.to_wn("pl:1").lemmas() == dog.to_wn(wn.Wordnet("pl")).lemmas() == ["pies"]
    assert dog.choice._replace(ili=None, synset="en-1").to_wn().id == "en-1"
    assert cat.to_wn() is None and dog.choice._replace(ili=None).to_wn() is None
    with pytest.raises(ResourceError, match="wn: "):
        dog.to_wn("absent")


def test_a_sense_converts_to_its_nltk_synset(wsd, mini, tmp_path, monkeypatch):
    nltk = pytest.importorskip("nltk")
    huge, dog = wsd("A huge dog.").words
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    with pytest.raises(ResourceError, match="NLTK can read no WordNet"):
        dog.to_nltk()
    folder = tmp_path / "corpora" / "wordnet"
    folder.mkdir(parents=True)
    for file in nltk_corpus("wordnet").iterdir():  # NLTK reads only files private to their owner
        (folder / file.name).touch(0o600)
        (folder / file.name).write_bytes(file.read_bytes())
    synset = dog.to_nltk()
    assert synset == nltk.corpus.wordnet.synset("dog.n.01")
    assert huge.to_nltk().name() == "huge.s.01"
    (pies,) = wsdkg.load("pl", method="first-sense", graph=mini)("To jest pies.").words
    assert pies.to_nltk() == synset
    assert dog.choice._replace(pwn30=None, sense="dog%1:05:00::").to_nltk() == synset
    assert dog.choice._replace(pwn30=None, sense="dog%1:99:00::").to_nltk() is None
    dog.choice = None
    assert dog.to_nltk() is None


@pytest.mark.parametrize(
    ("script", "expected"),
    [("senses.py", "zamek"), ("count_concepts.py", "Canine"), ("spacy_pipeline.py", "bank")],
)
def test_the_examples_run(script, expected, mini, monkeypatch, capsys):
    if "spacy" in script:
        pytest.importorskip("spacy")
    monkeypatch.setenv("WSDKG_GRAPH", str(mini))
    monkeypatch.setattr(sys, "argv", [script])
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / script), run_name="__main__")
    assert expected in capsys.readouterr().out
