"""Polish corpora labelled with plWordNet's senses are scored against an imported plWordNet."""

import json

import pytest
from lexicon_files import PLWORDNET, read, write

from wsdkg.errors import InputError
from wsdkg.evaluation import Trial, read_gold
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.methods import create
from wsdkg.text.analyser import Analyser

PAPER = """Stoi,stać,fin:sg:ter:imperf,
zamek,zamek,subst:sg:nom:m3,1
,,,,interp,
tak,tak,qub,brak
&,,,
zamka,zamek,subst:sg:gen:m3,2
"""


def _ccl(*labels):
    tokens = "".join(
        f"""<tok><orth>Zamku</orth><lex><base>x</base><ctag>ign</ctag></lex><lex disamb="1">
        <base>zamek</base><ctag>subst:sg:loc:m3</ctag></lex>
        <prop key="sense:wsd_{key}">{value}</prop>
        </tok><ns/>"""
        for key, value in labels
    )
    return f"<chunkList><chunk><sentence>{tokens}</sentence></chunk></chunkList>"


def _json_lines():
    tokens = [{"index": n, "orth": "zamek", "lemma": "zamek", "ctag": "subst:sg"} for n in range(3)]
    labels = [{"index": 0, "plWN_syn_id": "101"}, {"index": 2, "plWN_lex_id": 2}]
    return json.dumps({"text": "zamek zamek zamek", "tokens": tokens, "wsd": labels})


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gold")
    change(graph := open_graph(folder / "graph"), read(folder, "dump.xml", PLWORDNET))
    return graph


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("test.csv", PAPER),
        ("test.csv", f"Zbiór testowy\nform,lemma,tag,sense\n{PAPER}"),
        ("test.csv", PAPER.replace(",,,,interp", '";";";";interp').replace(",", ";")),
        ("kpwr/a.xml", _ccl(("zamek", "zamek-1"), ("zamek", "zamek-2"))),
        ("unified/a.xml", _ccl(("zamek_noun", 101), ("być_verb", "AUX"), ("zamek_subst", 103))),
        ("set.jsonl", _json_lines()),
    ],
)
def test_the_first_sense_is_right_once_in_two(graph, tmp_path, name, text):
    write(tmp_path, name, text)
    gold = read_gold(tmp_path / name.partition("/")[0])
    assert len(gold.answers) == 2
    scores = Trial(gold, Analyser(graph)).score([create("first-sense", graph)])
    assert scores["ambiguous"].f == scores["n"].f == 50


def test_the_papers_sentences_and_commas(tmp_path):
    (document,) = read_gold(write(tmp_path, "test.csv", PAPER)).documents
    assert document.text == "Stoi zamek , tak\nzamka\n"


def test_a_short_row_is_named(tmp_path):
    with pytest.raises(InputError, match=r"test\.csv, line 7: expected form"):
        read_gold(write(tmp_path, "test.csv", f"{PAPER}zamek,zamek\n"))


def test_a_real_kpwr_file(shared):
    gold = read_gold(shared / "data/lexicons/plwordnet/00099883.wsd.ccl.xml")
    assert [(*answer.senses, answer.pos) for answer in gold.answers.values()] == [
        ("czarny-1", "a"),
        ("tworzyć-3", "v"),
        ("znajdować-32", "v"),
        ("sztuka-1", "n"),
    ]
