import pytest

from wsdkg.errors import InputError
from wsdkg.evaluation import Score, Trial, read_gold
from wsdkg.methods import create
from wsdkg.text.analyser import Analyser

XML = """<corpus lang="en"><text><sentence>
<instance id="a" lemma="bank" pos="NOUN">bank</instance>
<instance id="b" lemma="dog" pos="NOUN">dog</instance>
<instance id="c" lemma="bark" pos="VERB">barks</instance>
<instance id="d" lemma="unicorn" pos="NOUN">unicorn</instance>
</sentence></text></corpus>"""
KEYS = "a bank%1:01:01::\nb 07676602-n dog%1:01:00::\nc bark%2:02:00::\nd 00015388-n\n"


def scores(graph, path, spec="first-sense", inventory="synset", **options):
    trial = Trial(read_gold(path, **options), Analyser(graph))
    return trial.score([create(spec, graph, inventory)])


def test_counts_by_subset_and_inventory(engine, tmp_path):
    (tmp_path / "x.data.xml").write_text(XML)
    (tmp_path / "x.gold.key.txt").write_text(KEYS)
    found = scores(engine, tmp_path / "x.data.xml")
    assert found["all"] == Score(total=4, answered=3, right=2, labels=3)
    assert (found["v"].f, found["ambiguous"].f, found["non-first"]) == (100, 50, Score(1, 1, 0, 1))
    # The verb has no domain, so it is left out; the dog has two.
    assert scores(engine, tmp_path / "x.data.xml", inventory="domain")["all"] == Score(3, 2, 1, 3)


def test_span_labels_score_a_word_inside_a_multiword(mini, tmp_path):
    (tmp_path / "news.txt").write_bytes(
        b"Nothing here.\r\nWe all wanted the ice cream and a bench.\r\n"
    )
    rows = ["line\tstart\tend\tgold", "2\t18\t21\t14915184-n", "2\t34\t39\t-"]
    (tmp_path / "news.tsv").write_text("\n".join(rows))
    assert scores(mini, tmp_path / "news.tsv")["all"] == Score(1, 1, 1, 1)


def test_span_labels_as_a_spreadsheet_saves_them(mini, tmp_path):
    (tmp_path / "news.txt").write_text("We wanted a bench.\n")
    table = 'My labels;;;\r\n"Gold";Line;Start;End\r\n;;;\r\n02828884-n;1;12;17\r\n'
    (tmp_path / "news.csv").write_text(table, "utf-8-sig")
    assert scores(mini, tmp_path / "news.csv")["all"] == Score(1, 1, 1, 1)
    (tmp_path / "news.csv").write_text(table.replace(";1;", ";0;"))
    with pytest.raises(InputError, match="expected a line of"):
        read_gold(tmp_path / "news.csv")


def test_figures_and_interval():
    score = Score(total=1000, answered=800, right=600, labels=1200)
    assert (score.precision, score.recall, score.labels_per_word) == (75, 60, 1.5)
    assert score.f == pytest.approx(2 * 75 * 60 / 135)
    low, high = score.interval()
    assert low < score.f < high
    assert high - low == pytest.approx(5.6, abs=0.6)


def test_baselines_on_the_standard_english_set(shared, real):
    trial = Trial(read_gold(shared / "data/gold/en/ALL.data.xml"), Analyser(real))
    assert round(trial.score([create("first-sense", real)])["all"].f, 1) == 65.2
    assert trial.score([create("pagerank", real)])["all"].f >= 64.5


def test_semcor_has_its_usual_number_of_labels(real):
    assert len(read_gold("semcor").answers) == 226_036
