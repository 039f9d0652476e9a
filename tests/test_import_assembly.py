"""How sources join: merging, borrowing, labels, and a user's own senses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicon_files import LMF, MAPPING, PLWORDNET, ROWORDNET, Assembled, read

from wsdkg.errors import InputError
from wsdkg.graph_import.assembly.matching import Description, match
from wsdkg.graph_import.records import NEW_CONCEPT, About, Link, Sense, Source, Synset

HEADER = "lemma,lang,pos,gloss,ili,hypernym\n"


@pytest.fixture(scope="module")
def graph(mini_sources):
    return Assembled(*mini_sources)


def test_a_wordnet_without_relations_borrows_the_nearest_hypernym_it_has(graph):
    assert graph.targets("HYPERNYM", "pl-02084071-n") == {"pl-00015388-n": {"borrowed": True}}
    assert graph.targets("HOLO_PART", "pl-03613294-n") == {"pl-03682487-n": {"borrowed": True}}
    assert graph.targets("HYPERNYM", "ro-02084071-n") == {"ro-02083346-n": {}}
    assert graph.targets("HYPERNYM", "ro-08420278-n") == {}


def test_labels_cross_the_ili_and_come_from_the_nearest_ancestor(graph):
    assert graph.targets("MAPS_TO", "en-00015388-n") == {"Animal": {"kind": "subsumed"}}
    assert graph.targets("MAPS_TO", "pl-00015388-n")["Animal"]["borrowed"]
    assert graph.targets("MAPS_TO", "en-02084071-n") == {
        "Canine": {"kind": "subsumed", "inferred": True}
    }
    assert set(graph.targets("IN_DOMAIN", "pl-02084071-n")) == {"animals", "biology"}
    assert graph.targets("MAPS_TO", "en-01047596-v") == {}


def test_order_and_storage_change_nothing(tmp_path, mini_sources):
    files = {"a.xml": PLWORDNET, "b.csv": MAPPING, "c.xml": ROWORDNET, "d.xml": LMF}
    files["e.csv"] = f"{HEADER}gród,pl,n,osada,,zamek-1\n"
    sources = mini_sources + [s for name, text in files.items() for s in read(tmp_path, name, text)]
    first = Assembled(*sources)
    second = Assembled(*(Source.from_bytes(source.to_bytes()) for source in reversed(sources)))
    assert (first.nodes, first.edges) == (second.nodes, second.edges)


def _wordnet(name, senses, priority=0):
    """*senses* are (lemma, synset number, ref or None)."""
    source = Source(About(name, name, "xx", priority=priority))
    for number, ref in {number: ref for _, number, ref in senses}.items():
        source.synsets.append(Synset(f"{name}-{number}", "n"))
        source.links += [Link(f"{name}-{number}", ref)] if ref else []
    source.senses = [Sense(f"{name}-{n}-{lemma}", f"{name}-{n}", lemma) for lemma, n, _ in senses]
    return source


_SENSES = st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 4)), unique=True, min_size=1)


@given(_SENSES, _SENSES, st.booleans(), st.booleans())
def test_two_wordnets_never_give_a_word_one_meaning_twice(first, second, linked, also_linked):
    graph = Assembled(
        _wordnet("p", [(lemma, n, linked and f"ili:i{n}") for lemma, n in first], 1),
        _wordnet("q", [(lemma, n, also_linked and f"ili:i{n}") for lemma, n in second]),
    )
    for lemma in {lemma for lemma, _ in first + second}:
        synsets = graph.candidates(f"xx:n:{lemma}")
        assert {f"p-{n}" for word, n in first if word == lemma} <= set(synsets) != set()
        if linked and also_linked:
            meanings = {n for word, n in first + second if word == lemma}
            assert sorted(int(name[2:]) for name in synsets) == sorted(meanings)
        else:
            assert len(synsets) <= max(sum(w == lemma for w, _ in side) for side in (first, second))


def test_a_concept_declared_new_is_added_to_a_known_word():
    base = _wordnet("p", [("a", 1, "ili:i1"), ("a", 2, "ili:i2")], 1)
    assert len(Assembled(base, _wordnet("q", [("a", 3, None)])).candidates("xx:n:a")) == 2
    assert len(Assembled(base, _wordnet("q", [("a", 3, NEW_CONCEPT)])).candidates("xx:n:a")) == 3


def test_matching_leaves_ties_and_strangers_alone():
    def one(gloss, **ranks):
        return Description("n", ranks, gloss, "noun.act")

    known = {"x": one("", bank=None), "y": one("", bank=None), "z": one("a small rodent", mouse=1)}
    new = {"a": one("", bank=None), "b": one("a cursor device", mouse=2)}
    assert match(new, known, versions=True) == {}
    assert match({"c": one("any small rodent", mouse=2)}, known, versions=True) == {"c": "z"}


def test_own_senses(tmp_path, mini_sources):
    rows = """psiak,pl,n,,02084071-n,
    zamek,Polish,noun,"zapięcie, suwak",,03682487-n
    mouse,en,NOUN,a timid person,,animal
    wimp,en,n,a timid person,,animal
    """
    graph = Assembled(*mini_sources, *read(tmp_path, "My terms.csv", HEADER + rows))
    assert graph.candidates("pl:n:psiak") == ["pl-02084071-n"]
    zipper, *known = graph.candidates("pl:n:zamek")
    assert len(known) == 2 and graph.nodes["Synset"][zipper]["gloss"] == "zapięcie, suwak"
    assert list(graph.targets("HYPERNYM", zipper)) == ["pl-03682487-n"]
    assert list(graph.targets("MAPS_TO", zipper)) == ["Artifact"]
    (timid,) = graph.candidates("en:n:wimp")
    assert timid in graph.candidates("en:n:mouse")
    assert graph.offset(timid, "EQ_HYPERNYM") == "00015388-n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffLemma;Language;POS;Gloss\r\nżuk;pl;n;owad, czarny\r\n;;;\r\n",
        "My words\n\ngloss\tpos\tnotes\tlang\tword\nowad, czarny\tNoun\tx\tpol\t żuk ",
        'sep=,\n"lemma", "lang", "pos", "gloss",\nz\u0307uk, PL, N, "owad,\nczarny",\n',
    ],
)
def test_own_senses_as_spreadsheets_save_them(tmp_path, text):
    clean = read(tmp_path, "own.csv", 'lemma,lang,pos,gloss\nżuk,pl,n,"owad, czarny"\n')
    assert read(tmp_path, "own.csv", text) == clean


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("x,pl,q,a,,", "not a part of speech"),
        ("x,klingonese,n,a,,", "not a language code"),
        ("x,pl,n,,,", "needs a gloss"),
        (",pl,n,a,,", "lemma is missing"),
        ("x,pl,n,a,46360,", "not an ILI id"),
        ("x,pl,n,a,i99999,", "not a concept"),
        ("x,pl,v,a,02084071-n,", "another part of speech"),
        ("x,pl,n,a,,zamek", "has 2 senses"),
        ("x,pl,n,a,,nic", "no word"),
        ("x,pl,n,a,b,c,d", "more cells"),
        ('x,pl,n,"a', "end of data"),
    ],
)
def test_a_mistyped_row_is_refused_with_its_line(tmp_path, mini_sources, row, cause):
    with pytest.raises(InputError, match=f"own.csv, line 3: .*{cause}"):
        Assembled(*mini_sources, *read(tmp_path, "own.csv", f"{HEADER}y,pl,n,b,,\n{row}\n"))
