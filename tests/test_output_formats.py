import io
import json

import pyarrow.parquet as pq
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import wsdkg
from wsdkg import formats
from wsdkg.document import Document
from wsdkg.errors import InputError
from wsdkg.formats import jsonl, parquet
from wsdkg.output import write_file

NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITS = rdflib.Namespace("http://www.w3.org/2005/11/its/rdf#")
TEXT = 'The dog ate the "ice cream" \\ 😀 by the river bank.\r\nThe mouse gave it up.\n'


@pytest.fixture(scope="module")
def wsd(mini):
    return wsdkg.load("en", method="first-sense", graph=mini)


def present(value):
    if isinstance(value, dict):
        return {key: present(item) for key, item in value.items() if item not in (None, [])}
    return [present(item) for item in value] if isinstance(value, list) else value


def turtle(documents):
    out = io.StringIO()
    formats.write(documents, out, "nif")
    return rdflib.Graph().parse(data=out.getvalue(), format="turtle")


def anchors(graph):
    """Return each string's anchor, having checked it against its context's text."""
    found = []
    for node, context in graph.subject_objects(NIF.referenceContext):
        start, end = (int(graph.value(node, index)) for index in (NIF.beginIndex, NIF.endIndex))
        found.append(str(graph.value(node, NIF.anchorOf)))
        assert graph.value(context, NIF.isString)[start:end] == found[-1]
    return found


def test_parquet_holds_the_json_records_across_row_groups(wsd, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_GROUP", 3)
    documents = list(wsd.pipe([TEXT, "Of the.", "A cat."]))
    write_file(documents, tmp_path / "out.parquet", detail=formats.Detail(explain=True))
    expected = [record for each in documents for record in jsonl.records(each, explain=True)]
    assert any(record["parts"] for record in expected)
    assert present(pq.read_table(tmp_path / "out.parquet").to_pylist()) == present(expected)
    assert pq.ParquetFile(tmp_path / "out.parquet").num_row_groups == 2


def test_parquet_without_words_has_the_same_columns(wsd, tmp_path):
    write_file([wsd("Of the.")], tmp_path / "none.parquet")
    table = pq.read_table(tmp_path / "none.parquet")
    assert table.num_rows == 0 and table.schema.equals(parquet.SCHEMA)


def test_parquet_on_a_pipe_keeps_the_good_files(wsd, tmp_path):
    (tmp_path / "bad.txt").write_bytes(b"\xff\xfe")
    (tmp_path / "good.txt").write_text("A dog.")
    out = io.TextIOWrapper(io.BytesIO())
    with pytest.raises(InputError, match=r"bad\.txt"):
        formats.write(wsd.files(tmp_path), out, "parquet")
    assert pq.read_table(io.BytesIO(out.buffer.getvalue()))["lemma"].to_pylist() == ["dog"]


def test_nif_links_words_to_their_concepts(wsd):
    document = wsd(TEXT)
    graph = turtle([document])
    assert {"dog", "ice cream", "cream", "gave it up"} <= set(anchors(graph))
    for word in document.words:
        node = rdflib.URIRef(f"urn:wsdkg:doc:#char={word.start},{word.end}")
        concept = f"http://globalwordnet.org/ili/{word.choice.ili}"
        assert str(graph.value(node, ITS.taIdentRef)) == concept
        assert graph.value(node, ITS.taConfidence).value == round(word.score, 4)


def test_nif_has_one_context_for_each_input_however_long(wsd, tmp_path):
    text = f"The dog barked.{' ' * 3000}\n\n" * 30
    path = tmp_path / "a b%#.txt"
    path.write_bytes(text.encode())
    documents = list(wsd.files(path, path))
    assert len(documents) > 2
    graph = turtle(documents)
    assert [str(each) for each in graph.objects(None, NIF.isString)] == [text, text]
    assert anchors(graph).count("dog") == 60


def test_nif_keeps_the_sides_of_a_translation_apart(mini):
    sides = [("The dog.\n", "Pies i kot.\n"), ("A cat.\n", "Kot.\n")]
    documents, offsets = [], (0, 0)
    for english, polish in sides:
        other = Document(polish, "pl.txt", "pl", offsets[1])
        documents.append(Document(english, "en.txt", "en", offsets[0], translations=[other]))
        offsets = len(english), len(polish)
    graph = turtle(wsdkg.load(method="first-sense", graph=mini).process(documents))
    texts = {str(text) for text in graph.objects(None, NIF.isString)}
    assert texts == {"The dog.\nA cat.\n", "Pies i kot.\nKot.\n"}
    assert {"cat", "Kot"} <= set(anchors(graph))


@given(st.text(), st.text())
def test_any_text_and_name_stay_text_in_turtle(text, name):
    graph = turtle([Document(text, name)])
    assert len(graph) == 5
    assert [str(each) for each in graph.objects(None, NIF.isString)] == [text]


def test_the_suffix_chooses_the_format(wsd, tmp_path):
    for name in ("a.tsv", "a.ttl", "a.whatever"):
        write_file([wsd("A dog.")], tmp_path / name)
    assert (tmp_path / "a.tsv").read_text().startswith("doc\tsentence")
    assert (tmp_path / "a.ttl").read_text().startswith("@prefix")
    assert json.loads((tmp_path / "a.whatever").read_text())["lemma"] == "dog"
