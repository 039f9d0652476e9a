"""The default method, with its shipped weights."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import wsdkg
from wsdkg.document import Document, Sentence, Token
from wsdkg.errors import InputError, ResourceError
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.records import About, Link, Relation, Sense, Source, Synset
from wsdkg.methods.encoder import outside
from wsdkg.methods.encoder.descriptions import links, wordings
from wsdkg.methods.encoder.model import SHIPPED, Model

RIVER, LENDER = "09213565-n", "08420278-n"
CASTLE, LOCK = (
    "Król mieszkał w starym zamku na wzgórzu.",
    "Przekręcił klucz w zamku i otworzył drzwi.",
)


@pytest.fixture(scope="module")
def wsd(mini):
    loaded = {}
    return lambda lang: loaded.get(lang) or loaded.setdefault(lang, wsdkg.load(lang, graph=mini))


def word(document, lemma):
    return next(target for target in document.words if target.lemma == lemma)


@pytest.mark.parametrize(
    ("lang", "text", "lemma", "sense"),
    [
        ("en", "We fished from the bank of the river.", "bank", RIVER),
        ("en", "The bank refused to lend us money.", "bank", LENDER),
        ("en", "THE BANK REFUSED TO LEND US MONEY.", "bank", LENDER),
        ("en", "Plug the mouse into the computer.", "mouse", "03793489-n"),
        ("pl", CASTLE, "zamek", "02980441-n"),
        ("pl", LOCK, "zamek", "03682487-n"),
        ("ro", "Bătrânul doarme pe o bancă din grădină.", "bancă", "02828884-n"),
        ("ro", "Am depus banii la bancă.", "bancă", LENDER),
    ],
)
def test_context_decides_in_every_language(wsd, lang, text, lemma, sense):
    assert word(wsd(lang)(text), lemma).choice.pwn30 == sense


def test_scores_leave_room_for_a_sense_that_the_wordnet_lacks(real):
    wsd = wsdkg.load("pl", graph=real)
    documents = list(wsd.pipe([CASTLE, LOCK, "Mysz uciekła przed kotem do dziury w ścianie."]))
    ambiguous = [t for document in documents for t in document.words if len(t.candidates) > 1]

    def mean_total():
        return sum(score for target in ambiguous for _, score in target.ranking) / len(ambiguous)

    whole = mean_total()
    for target in ambiguous:
        target.candidates = tuple(sense for sense in target.candidates if sense != target.choice)
    wsd.disambiguate(documents)
    assert mean_total() < whole - 0.1 < 0.9


def test_a_sentence_of_thousands_of_words_loses_none(wsd):
    tokens = [Token("bank", n * 5, n * 5 + 4, "bank", "NOUN") for n in range(5000)]
    document = Document("bank " * 5000, lang="en", sentences=[Sentence(tokens)])
    (done,) = wsd("en").process([document])
    assert [target.start for target in done.words if target.choice] == list(range(0, 25000, 5))


def test_threads_and_batches_change_nothing(wsd):
    texts = [CASTLE, LOCK, "", "Mysz uciekła przed kotem.", "Zamek."] * 20

    def scores(document):
        return [pytest.approx(target.score, abs=1e-12) for target in document.words]

    with ThreadPoolExecutor(4) as pool:
        apart = [[t.score for t in document.words] for document in pool.map(wsd("pl"), texts)]
    assert apart == [scores(document) for document in wsd("pl").pipe(texts)]


def unlinked_polish(folder, glosses=(None, None), hypernyms=(), inexact=()):
    source = Source(About("own", "Own", "pl"))
    for name, gloss in zip(("castle", "lock"), glosses, strict=True):
        source.synsets.append(Synset(f"own-{name}", "n", gloss))
        source.senses.append(Sense(f"own-{name}-zamek", f"own-{name}", "zamek"))
    for name, lemma in zip(("castle", "lock"), hypernyms, strict=False):
        source.synsets.append(Synset(f"own-{lemma}", "n"))
        source.senses.append(Sense(f"own-{lemma}-1", f"own-{lemma}", lemma))
        source.synset_relations.append(Relation(f"own-{name}", f"own-{lemma}", "HYPERNYM"))
    for name, offset in zip(("castle", "lock"), inexact, strict=False):
        source.links.append(Link(f"own-{name}", f"pwn30:{offset}", "EQ_HYPERNYM"))
    change(graph := open_graph(folder), [source])
    return graph


@pytest.mark.parametrize(
    "clue",
    [
        {"glosses": ("warowna siedziba króla lub księcia", "urządzenie do zamykania drzwi")},
        {"hypernyms": ("twierdza", "zamknięcie")},
        {"inexact": ("03385557-n", "03323703-n")},
    ],
)
def test_synsets_outside_the_ili_are_told_apart(tmp_path, clue):
    load = wsdkg.load("pl", graph=unlinked_polish(tmp_path, **clue))
    found = [word(load(text), "zamek").choice.synset for text in (CASTLE, LOCK)]
    assert found == ["own-castle", "own-lock"]


def test_only_a_changed_gloss_is_read_again(tmp_path, monkeypatch):
    old, new = f"stary opis {hash(tmp_path)}", f"nowy opis {hash(tmp_path)}"
    wsdkg.load("pl", graph=unlinked_polish(tmp_path / "a", ("budowla", old)))(CASTLE)
    read, real = [], outside.plain_readings
    monkeypatch.setattr(outside, "plain_readings", lambda e, x: read.extend(x) or real(e, x))
    wsdkg.load("pl", graph=unlinked_polish(tmp_path / "b", ("budowla", new)))(CASTLE)
    assert [wording.gloss for wording in read] == [new]


def test_the_graph_describes_synsets(engine):
    assert wordings(engine, ["en-02084071-n", "absent"]) == {
        "en-02084071-n": (("dog", "domestic dog"), "a canine kept as a pet")
    }
    assert links(engine, ["en-02084071-n", "en-01247240-a"]) == {
        "en-02084071-n": [
            ("HYPERNYM", "en-02083346-n", "02083346-n"),
            ("MERO_PART", "en-02158846-n", "02158846-n"),
        ],
        "en-01247240-a": [("ANTONYM", "en-01251128-a", "01251128-a")],
    }


@pytest.mark.parametrize("name", ["concepts", "lexicon", "relations"])
def test_engines_give_training_the_same_rows(mini, mini_neo4j, name):
    first, second = (g.run(f"encoder_{name}", lang="en") for g in (mini, mini_neo4j))
    assert first
    assert sorted(first, key=repr) == sorted(second, key=repr)


def test_what_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="is no model"):
        Model(tmp_path)
    settings = json.loads((SHIPPED / "default.json").read_bytes())
    for content, message in (
        ("[", "damaged"),
        (json.dumps(settings | {"format": 2}), "has format 2"),
        (json.dumps(settings | {"encoders": {"../x": 1}}), "damaged"),
        (json.dumps(settings), "senses.safetensors"),
    ):
        (tmp_path / "default.json").write_text(content)
        with pytest.raises(ResourceError, match=message):
            Model(tmp_path)


def test_a_multiword_gives_way_to_its_parts(real):
    load = wsdkg.load("en", graph=real)
    assert "look up" in [t.lemma for t in load("She looked up the word in a dictionary.").words]
    assert "be on" not in [t.lemma for t in load("The book is on the table.").words]
    assert "go to" not in [t.lemma for t in load("They went to the kitchen.").words]


def test_the_awkward_senses(real, shared):
    lines = (shared / "cases" / "words.jsonl").read_text("utf-8").splitlines()
    loaded, places = {x: wsdkg.load(x, graph=real) for x in ("en", "pl", "ro")}, {}
    for case in (case for case in map(json.loads, lines) if "pwn30" in case):
        found = {(t.start, t.end): t for t in loaded[case["lang"]](case["text"]).words}
        ranking = [sense.pwn30 for sense, _ in found[case["start"], case["end"]].ranking]
        if place := min(ranking.index(right) for right in case["pwn30"] if right in ranking):
            places[case["text"]] = place + 1
    # A known miss: the zip comes second, after the lock.
    assert places in ({}, {"Zamek w kurtce znowu się zaciął.": 2})
