import bz2
import csv
import gzip
import io
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import wsdkg
from wsdkg import formats
from wsdkg.errors import InputError
from wsdkg.formats import conllu, text

TEXT = "The café has a huge dog.\r\n\r\nWe ate hot dogs <b>there</b>."
POLISH = "Na wzgórzu stoi średniowieczny zamek, a pod nim płyną źródła. Książę śpi."
ROMANIAN = "Bătrânul stătea pe o bancă şi îşi aştepta soţia lângă râu."
CEDILLAS = str.maketrans("şţ", "șț")
CONLLU = """# sent_id = s1
# text = Dogs can't bark.
1	Dogs	dog	NOUN	NNS	Number=Plur	4	nsubj	4:nsubj	Sense=dog%1:01:01::
2-3	can't	_	_	_	_	_	_	_	_
2	ca	can	AUX	MD	_	4	aux	4:aux	_
3	n't	not	PART	RB	_	4	advmod	4:advmod	_
4	bark	bark	VERB	VB	_	0	root	0:root	Mine=1|SpaceAfter=No
4.1	bark	bark	VERB	VB	_	_	_	4:conj	_
5	.	.	PUNCT	.	_	4	punct	4:punct	_

"""
XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="cat" pos="NOUN">Cats</wf><wf lemma="&amp;" pos=".">&amp;</wf>
<instance id="d0.s0.t0" lemma="hot_dog" pos="NOUN">hot dogs</instance>
</sentence></text></corpus>"""


@pytest.fixture(scope="module")
def wsd(mini):
    return wsdkg.load("en", method="first-sense", graph=mini)


@pytest.fixture
def run(wsd, tmp_path):
    def run(content, style="jsonl", name="in.txt", encoding=None, detail=None):
        path, out = tmp_path / name, io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        formats.write(wsd.files(path, encoding=encoding), out, style, detail)
        return out.getvalue().replace(str(path), "FILE")

    return run


def test_a_record_has_the_promised_keys(run):
    records = [json.loads(line) for line in run(TEXT).splitlines()]
    assert all(TEXT[r["start"] : r["end"]] == r["text"] for r in records)
    dog = records[2]
    assert [other["pwn30"] for other in dog.pop("alternatives")] == ["07676602-n"]
    assert dog == {
        **{"doc": "FILE", "sentence": 1, "id": None, "start": 20, "end": 23, "text": "dog"},
        **{"lemma": "dog", "pos": "n", "lang": "en", "synset": "en-02084071-n"},
        **{"sense": "dog%1:01:00::", "ili": dog["ili"], "pwn30": "02084071-n", "sumo": "Canine"},
        **{"gloss": "a canine kept as a pet", "domains": ["animals", "biology"], "score": 0.9773},
        **{"labels": ["en-02084071-n"], "parts": []},
    }
    assert records[1]["pwn30"] == "01387319-a"  # a satellite
    assert (records[3]["sentence"], [p["lemma"] for p in records[3]["parts"]]) == (
        2,
        ["hot", "dog"],
    )


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("bom.txt", TEXT.encode("utf-8-sig"), "utf-8"),
        ("a.txt", TEXT.encode("utf-16"), "utf-16"),
        ("zażółć gęślą.txt", TEXT.encode(), "utf-8"),
        ("a.txt.gz", gzip.compress(TEXT.encode()), "utf-8"),
        ("a.txt.bz2", bz2.compress(TEXT.encode()), "utf-8"),
        ("a.TXT.XZ", lzma.compress(TEXT.encode()), "utf-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_way_a_file_is_saved_changes_nothing(run, name, content, encoding):
    assert run(content, name=name) == run(content, name=name, encoding=encoding) == run(TEXT)


@pytest.mark.parametrize(
    ("written", "encoding"),
    [
        *((POLISH, name) for name in ("cp1250", "iso-8859-2", "utf-16", "utf-16-be", "utf-8-sig")),
        *((ROMANIAN, name) for name in ("cp1250", "iso-8859-2", "utf-16-le")),
        (ROMANIAN.replace("ş", "ș").replace("ţ", "ț"), "iso-8859-16"),
        ("“We met in a café”, she said — twice…", "cp1252"),
    ],
)
def test_the_encoding_is_detected(tmp_path, written, encoding):
    (tmp_path / "a.txt").write_bytes(written.encode(encoding))
    (document,) = formats.read(tmp_path / "a.txt")
    assert document.text.translate(CEDILLAS) == written.translate(CEDILLAS)


def test_the_given_encoding_overrides_detection(tmp_path):
    (tmp_path / "a.txt").write_bytes(POLISH.encode("cp1250"))
    assert "¹" in next(formats.read(tmp_path / "a.txt", "latin-1")).text
    for name, message in (("utf-8", "is not utf-8 text"), ("utf-9", "unknown"), ("hex", "unknown")):
        with pytest.raises(InputError, match=message):
            next(formats.read(tmp_path / "a.txt", name))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b" \n", "is empty"),
        ("a.txt", b"\x00\x01\x02", "binary"),
        pytest.param("a.txt", b" " * 1_200_000 + b"\xf3", "--encoding", id="late-accent"),
        ("a.txt", "Zażółć gęślą jaźń ".encode() + b"\x96 x", "not utf-8 text after 'Zażółć"),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "cut or damaged"),
        ("a.conllu", "1\tDogs\tdog\n", "line 1: not CoNLL-U"),
        ("a.conllu", CONLLU.strip() + "\n" + CONLLU, "blank line"),
        ("a.conllu", CONLLU.replace("2-3", "2-9"), "runs past"),
        ("a.conllu", CONLLU.replace("dog%1:01:01::", "en-02121620-n"), "not a sense of"),
        ("a.xml", XML[:-30], "not well-formed"),
        ("a.xml", "<corpus><text><sentence>" + "<wf>a</wf>" * 100_001, "over 100,000 words"),
        ("a.xml", "<html/>", "not Raganato"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(run, name, content, message):
    with pytest.raises(InputError, match=message):
        run(content, name=name)


def test_a_bad_file_does_not_cost_the_good_ones(wsd, tmp_path):
    for name, content in {
        "a.txt": "A dog.",
        "b.txt": "",
        "c.txt": "A cat.",
        ".DS_Store": "\0",
    }.items():
        (tmp_path / name).write_text(content)
    found = []
    with pytest.raises(InputError, match=r"b\.txt is empty$"):
        found.extend(word.lemma for document in wsd.files(tmp_path) for word in document.words)
    assert found == ["dog", "cat"]


def test_nor_does_a_file_in_an_unclear_language(mini, tmp_path):
    (tmp_path / "a.txt").write_text("Bank")
    (tmp_path / "b.txt").write_text("The dog is in the house.")
    documents = wsdkg.load(method="first-sense", graph=mini).files(tmp_path)
    assert next(documents).words[0].lemma == "dog"
    with pytest.raises(InputError, match=r"language of .*a\.txt"):
        next(documents)


def test_entities_are_not_fetched(run, tmp_path):
    (tmp_path / "own.txt").write_text("secret")
    entity = f'<!DOCTYPE corpus [<!ENTITY x SYSTEM "{(tmp_path / "own.txt").as_uri()}">]>'
    content = XML.replace("\n<corpus", f"{entity}<corpus").replace("Cats", "&x;")
    assert "secret" not in run(content, "conllu", "a.xml")


@pytest.mark.parametrize("content", [CONLLU, CONLLU.replace("\n", "\r\n"), CONLLU.rstrip()])
def test_conllu_comes_back_whole(content):
    out = io.StringIO()
    conllu.write(conllu.read(text.lines([content], ""), ""), out)
    assert out.getvalue() == CONLLU


def test_conllu_keeps_given_senses_and_reads_its_own_output(run):
    assert json.loads(run(CONLLU).splitlines()[0])["pwn30"] == "07676602-n"
    written = run("He gave it up for a hot dog.", "conllu")
    assert "Entry=give_up.v|Span=2,4|Synset=en-02680814-v" in written
    again = [json.loads(line) for line in run(written).splitlines()]
    assert [(r["lemma"], r["step"]) for r in again] == [("give up", "given"), ("hot dog", "given")]


def test_raganato_xml_gives_a_key_for_its_instances_only(run):
    assert run(XML, "key") == "d0.s0.t0 hot_dog%1:01:00::\n"


def test_markup_and_formulas_stay_text(run):
    page = html.fromstring(run(TEXT, "html"))
    assert not page.findall(".//b")
    assert page.find_class("wsdkg")[0].text_content().split() == TEXT.split()
    content = XML.replace("hot dogs", "=1+1")
    (row,) = csv.DictReader(io.StringIO(run(content, "tsv")), delimiter="\t")
    assert row["text"] == "'=1+1"
    assert "\x1b" not in run("The \x1b[2Jdog.", "table")


def test_the_table_explains_on_request(run):
    plain, full = (run(TEXT, "table", detail=formats.Detail(on, on)) for on in (False, True))
    for line in ("a sausage in a roll", "skipped: function word"):
        assert full.count(line) > plain.count(line)


@given(
    st.lists(st.sampled_from(["words", "A", ". ", " ", "\n", "\r\n", "\n\n", "ż"]), max_size=99),
    st.integers(1, 50),
)
def test_stretches_spell_the_text_whatever_the_blocks(pieces, size):
    whole = "".join(pieces)
    blocks = [whole[at : at + size] for at in range(0, len(whole), size)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "STRETCH", 20)
        stretches = list(text.read(blocks))
        assert stretches == list(text.read([whole]))
    assert "".join(each.text for each in stretches) == whole
    assert all(
        whole.startswith(each.text, each.offset) and len(each.text) <= 20 for each in stretches
    )
    assert list(text.lines(blocks, "")) == whole.replace("\r\n", "\n").split("\n")


@given(st.data())
def test_damaged_conllu_is_read_or_refused(data):
    at = data.draw(st.integers(0, len(CONLLU)))
    noise = data.draw(st.text("019-.\t\n_#|=", max_size=3))
    damaged = CONLLU[:at] + noise + CONLLU[at + data.draw(st.integers(0, 3)) :]
    try:
        documents = list(conllu.read(text.lines([damaged], ""), ""))
    except InputError as error:
        assert "line" in str(error)
    else:
        for token in (t for d in documents for s in d.sentences for t in s.tokens):
            assert 0 <= token.start <= token.end <= len(documents[-1].text) + documents[-1].offset
