"""WSDTool, sense transfer and wordnet validation."""

import csv
import io
import json

import pytest

import wsdkg
from wsdkg import formats
from wsdkg.document import Document
from wsdkg.errors import InputError
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.sources import read_sources
from wsdkg.lexicon import Lexicon
from wsdkg.methods import create
from wsdkg.methods.wsdtool import thesis
from wsdkg.parallel.equivalents import Aligners
from wsdkg.parallel.reading import Lines, stretches
from wsdkg.parallel.senses import Matcher
from wsdkg.parallel.transfer import Transfer
from wsdkg.parallel.validation import Validator, checked_first


def sides(**texts):
    found = [Lines(lang, lang) for lang in texts]
    for side, lines in zip(found, texts.values(), strict=True):
        for line in lines:
            side.add(line)
    return found


def label(wsd, **texts):
    documents = wsd.process(stretches(sides(**texts), wsd.analyser))
    return [word for document in documents for word in document.words]


def answers(words, lemma):
    return [(word.choice.pwn30, word.step) for word in words if word.lemma == lemma]


@pytest.fixture(scope="module")
def pure(mini):
    return wsdkg.load(method="wsdtool:pure", graph=mini)


def test_senses_are_matched_on_both_engines(engine):
    def senses(lang, key):
        return Lexicon(engine, lang).senses([key])[key]

    pairs = [
        (senses("en", "bank"), senses("ro", "banca")),
        (senses("en", "dog"), senses("ro", "canid")),
        (senses("en", "mouse"), senses("pl", "kot")),
        (senses("en", "dog"), senses("pl", "kot")),  # three links apart
        (senses("en", "huge"), senses("ro", "mare")),
    ]
    found = [
        [(ours[i].pwn30, theirs[j].pwn30, links) for i, j, links in matches]
        for (ours, theirs), matches in zip(pairs, Matcher(engine)(pairs), strict=True)
    ]
    assert found == [
        [("08420278-n", "08420278-n", 0)],
        [("02084071-n", "02083346-n", 1)],
        [("02330245-n", "02121620-n", 2)],
        [],
        [("01387319-a", "01382086-a", 1)],
    ]
    ilis = [senses("en", key)[0].ili for key in ("dog", "castle")]
    assert engine.run("parallel_lexicalised", ilis=ilis, lang="ro") == [{"ili": ilis[0]}]
    assert engine.run("parallel_concepts", keys=["caine", "dog"], lang="ro") == [
        {"key": "caine", "ili": ilis[0]}
    ]


def test_the_intersection_labels_every_side(pure):
    words = label(
        pure, en=["The bank is large.", "It is a bench."], ro=["Banca e mare.", "E o bancă."]
    )
    assert answers(words, "bank") == [("08420278-n", "intersection")]
    assert answers(words, "bancă") == [
        ("08420278-n", "intersection"),
        ("02828884-n", "intersection"),
    ]
    assert answers(words, "bench") == [("02828884-n", "monosemous")]


def test_a_second_translation_decides_what_the_first_leaves(pure):
    texts = {"en": ["This is a mouse."], "ro": ["Acesta este un șoarece."]}
    assert answers(label(pure, **texts), "mouse") == [("02330245-n", "intersection+rank")]
    words = label(pure, **texts, pl=["To jest komputer."])
    assert answers(words, "mouse") == [("03793489-n", "intersection")]


def test_the_closest_pair_and_then_the_clusters_decide(pure):
    words = label(pure, pl=["To jest zamek."], en=["This is an artifact."])
    assert answers(words, "zamek")[0][1] == "closest+rank"
    words = label(pure, ro=["Este o bancă."], en=["It is an artifact."])
    assert answers(words, "bancă") == [("02828884-n", "closest")]
    words = label(pure, pl=["To jest zamek."] * 3, en=["This is a castle."] * 2 + [""])
    assert answers(words, "zamek")[2] == ("02980441-n", "cluster")
    assert answers(label(pure, pl=["To jest zamek."], en=["..."]), "zamek") == [
        ("03682487-n", "rank")
    ]


@pytest.mark.parametrize(
    ("inventory", "expected"), [("sumo", "FinancialOrganization"), ("domain", "economy")]
)
def test_coarse_inventories(mini, inventory, expected):
    wsd = wsdkg.load(method="wsdtool:pure", inventory=inventory, graph=mini)
    words = label(wsd, en=["It is a bank."], pl=["To jest bank."])
    assert [word.labels for word in words if word.lemma == "bank"] == [(expected,)] * 2


def test_clustering_groups_like_profiles_and_stays_bounded(monkeypatch):
    sizes, linkage = [], thesis.linkage
    monkeypatch.setattr(thesis, "linkage", lambda d, how: sizes.append(len(d)) or linkage(d, how))
    profiles = [frozenset({("shared", n % 2), ("also", n % 2), n}) for n in range(2000)]
    labels = thesis.cluster([*profiles, frozenset({"alone"})])
    assert len(set(labels[:-1:2])) == len(set(labels[1::2])) == 1
    assert len(set(labels)) == 3
    assert sizes == [thesis.MAX_CLUSTERED * (thesis.MAX_CLUSTERED - 1) // 2]


def test_a_translation_is_needed(pure):
    with pytest.raises(InputError, match="--translation"):
        pure("The dog barks at the cat.")
    letterless = Document("A dog.", lang="en", translations=[Document("12")])
    assert next(pure.process([letterless])).words[0].choice


def test_a_translation_sways_the_encoder(real):
    wsd = wsdkg.load(method="wsdtool", graph=real)
    words = label(wsd, pl=["To jest stary zamek."], en=["This is an old lock."])
    words += label(wsd, pl=["To jest stary zamek."], en=["This is an old castle."])
    lock, castle = (word for word in words if word.lemma == "zamek")
    assert lock.choice.pwn30 == "03682487-n"
    assert castle.choice.pwn30 in ("02980441-n", "03878066-n")
    assert "intersection" in (lock.step, castle.step)
    assert all(sum(p for _, p in word.ranking) <= 1.001 for word in words)


def conllu(*sentences):
    blocks = []
    for sentence in sentences:
        for n, word in enumerate(sentence.split(), 1):
            form, upos, *synset = word.split("/")
            misc = f"Synset=en-{synset[0]}" if synset else "_"
            blocks.append(f"{n}\t{form}\t{form}\t{upos}\t_\t_\t_\t_\t_\t{misc}\n")
        blocks.append("\n")
    return "".join(blocks)


@pytest.fixture
def labelled(tmp_path):
    source, target = tmp_path / "gold.conllu", tmp_path / "text.ro"
    source.write_text(
        conllu(
            "a/DET bench/NOUN/02828884-n and/CCONJ a/DET dog/NOUN/07676602-n",
            "a/DET cat/NOUN/02121620-n",
            "a/DET river/NOUN and/CCONJ a/DET castle/NOUN/02980441-n",
        )
    )
    target.write_text("o bancă și un câine\n\nun râu și un castel\n", "utf-8")
    return str(source), str(target)


def test_transfer_says_why_a_word_got_no_sense(mini, labelled, tmp_path):
    def run(target):
        transfer = Transfer(labelled[0], target, Aligners(mini, None), lang="en", target_lang="ro")
        formats.write(transfer, out := io.StringIO(), "conllu")
        return transfer.report, out.getvalue()

    report, text = run(labelled[1])
    assert report.outcomes == {
        "transferred": 1,
        "the wordnet lacks that sense": 1,
        "its original has no sense": 1,
        "not in the wordnet": 1,
    }
    assert (report.carried, report.given) == (1, 4)
    assert text.count("Synset=") == 1 and "Synset=ro-02828884-n" in text
    assert "NotTransferred=not_in_the_wordnet" in text
    (tmp_path / "short.conllu").write_text(text, "utf-8")
    with pytest.raises(InputError, match=r"has 3 sentences but .* has 2 sentences"):
        run(str(tmp_path / "short.conllu"))


def test_the_transfer_and_disambiguate_commands(cli, mini, labelled, tmp_path):
    langs = ("--lang", "en", "--target-lang", "ro", "--encoder", "none")
    done = cli("transfer", *labelled, *langs, graph=mini)
    assert "Synset=ro-02828884-n" in done.stdout and "25.0%" in done.stderr
    (english := tmp_path / "text.en").write_text("a bench and a dog\n\na river and a castle\n")
    options = ("--translation", english, "-l", "ro", "-m", "wsdtool:pure", "-f", "jsonl")
    done = cli("disambiguate", labelled[1], *options, graph=mini)
    found = {row["text"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert (found["bancă"]["pwn30"], found["bancă"]["step"]) == ("02828884-n", "intersection")
    assert (found["castle"]["sentence"], found["castle"]["lang"]) == (3, "en")


def test_a_link_that_no_translation_bears_out_is_doubted(mini):
    corpus = sides(
        en=["It is a castle.", "It is a dog."] * 3, ro=["Este un mal.", "E un câine."] * 3
    )
    validator = Validator(Aligners(mini, None), create("first-sense", mini))
    (finding,) = validator(*checked_first(corpus, mini, None))
    assert (finding.kind, finding.lemma, finding.translations) == ("wrong link", "mal", "castle")
    assert (finding.doubted_synset, finding.occurrences) == ("ro-09213565-n", 3)


def test_accepted_findings_import_as_senses(cli, mini, mini_sources, tmp_path):
    corpus, findings = tmp_path / "pairs.tsv", tmp_path / "findings.csv"
    lines = ["Este un castel.\tIt is a castle.", "Este un câine.\tIt is a dog."] * 3
    corpus.write_text("\n".join(lines), "utf-8")
    options = ("--lang", "ro", "--target-lang", "en", "-m", "first-sense")
    text = cli("validate", corpus, *options, graph=mini).stdout
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["kind"], row["lemma"], row["example"]) == (
        "missing literal",
        "castel",
        lines[0][:15],
    )
    findings.write_text(text, "utf-8")
    change(graph := open_graph(tmp_path / "graph"), [*mini_sources, *read_sources([findings])])
    assert [s.pwn30 for s in Lexicon(graph, "ro").senses(["castel"])["castel"]] == ["02980441-n"]
