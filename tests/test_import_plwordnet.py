"""plWordNet's formats, and how it takes the extract's place."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicon_files import MAPPING, PLWORDNET, Assembled, read, write

from wsdkg.errors import InputError
from wsdkg.graph_import.readers.plwordnet import glosses
from wsdkg.graph_import.sources import read_sources


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    return read(tmp_path_factory.mktemp("plwordnet"), "plwordnet_4_2.xml", PLWORDNET)


@pytest.fixture(scope="module")
def graph(native, mini_sources):
    return Assembled(*mini_sources, *native)


def test_every_record_is_kept_or_counted(native):
    polish, english = native
    assert polish.about.version == "4.2"
    assert polish.about.counts == {
        "lexical units": 14,
        "synsets": 14,
        "relation types": 16,
        "synset relations": 17,
        "unit relations": 1,
    }
    assert polish.about.skipped == {
        "relation marked as not valid": 1,
        "relation with a missing end": 1,
        "relation of a type that the file doesn't define": 1,
        "link to English that is repeated or stated both ways": 1,
        "lexical unit in no synset": 1,
        "synset without units": 1,
        "unit-id that is repeated or names no unit": 1,
    }
    assert len(polish.senses) + len(english.senses) == 14 - 1
    assert len(polish.synsets) + len(english.synsets) == 14 - 1
    assert len(polish.synset_relations + english.synset_relations + polish.links) == 17 - 4


def test_units_keep_their_variant_and_the_parts_of_their_gloss(graph):
    sense = graph.nodes["Sense"]["plwordnet-u1"]
    assert (sense["key"], sense["rank"], sense["register"]) == ("zamek-1", 1, "og.")
    assert (sense["gloss"], sense["examples"]) == ("budowla obronna.", ["Zamek stał na skale."])
    assert graph.nodes["Synset"]["plwordnet-101"]["gloss"] == "budowla obronna."
    assert graph.nodes["Sense"]["plwordnet-u2"]["gloss"] is None


@pytest.mark.parametrize(
    ("source", "kind", "target"),
    [
        ("101", "HYPERNYM", "104"),
        ("104", "HYPONYM", "101"),
        ("101", "MERO_PART", "105"),
        ("105", "HOLO_PART", "101"),
        ("109", "INSTANCE_HYPERNYM", "101"),
        ("109", "POCHODZENIE", "105"),
        ("u1", "DIMINUTIVE", "u6"),
    ],
)
def test_relations_point_the_right_way(graph, source, kind, target):
    edge = graph.edges[kind][f"plwordnet-{source}", f"plwordnet-{target}"]
    assert edge.keys() == {"source_name", "source_id"}


@pytest.mark.parametrize("backwards", [False, True])
def test_english_hypernyms_are_oriented_by_a_known_pair(tmp_path, backwards):
    ends = r'parent="(\d+)" child="(\d+)"(?= relation="171")'
    text = re.sub(ends, r'parent="\2" child="\1"', PLWORDNET) if backwards else PLWORDNET
    _, english = read(tmp_path, "dump.xml", text)
    assert {(edge.source[-3:], edge.target[-3:]) for edge in english.synset_relations} == {
        ("204", "205"),
        ("203", "202"),
    }


def test_links_reach_wordnet_30_with_no_further_file(graph):
    assert graph.offset("plwordnet-101") == "02980441-n"  # though its gloss has changed
    assert graph.offset("plwordnet-102") == "03682487-n"  # stated from the English side
    assert graph.offset("plwordnet-106", "EQ_HYPERNYM") == "02980441-n"


def test_a_link_to_an_unmatched_synset_reaches_its_hypernym(graph):
    assert not graph.targets("HAS_ILI", "plwordnet-103")
    assert list(graph.targets("EQ_SYNONYM", "plwordnet-103")) == ["plwordnet-en-203"]
    assert graph.offset("plwordnet-103", "EQ_HYPERNYM") == "03682487-n"


def test_it_takes_the_extracts_place_and_leaves_english_alone(graph, mini_sources):
    assert graph.candidates("pl:n:zamek") == ["plwordnet-101", "plwordnet-102", "plwordnet-103"]
    assert graph.candidates("pl:n:pies") == ["pl-02084071-n"]
    assert graph.candidates("pl:n:rzecz sztuczna") == []
    before = Assembled(*mini_sources)
    for word in graph.nodes["Word"]:
        if word.startswith("en:"):
            assert graph.candidates(word) == before.candidates(word)


def test_an_extracts_sense_without_a_twin_does_not_double_the_word(tmp_path, mini_sources):
    unlinked = re.sub(r'<synsetrelations [^>]*relation="20[89]"/>', "", PLWORDNET)
    graph = Assembled(*mini_sources, *read(tmp_path, "dump.xml", unlinked))
    assert len(graph.candidates("pl:n:zamek")) == 3
    assert graph.skipped("pl")["sense of a word that a fuller wordnet has"] == 2


def test_the_mapping(tmp_path, mini_sources):
    graph = Assembled(*mini_sources, *read(tmp_path, "mapping.csv", MAPPING))
    assert graph.offset("plwordnet-mapping-101") == "02980441-n"
    assert graph.offset("plwordnet-mapping-110", "EQ_HYPERNYM") == "02084071-n"
    assert graph.targets("HYPERNYM", "plwordnet-mapping-110") == {
        "pl-02084071-n": {"borrowed": True}
    }
    assert graph.targets("MAPS_TO", "plwordnet-mapping-101") == {"Building": {"kind": "subsumed"}}
    for word in ("pl:n:pies podwórzowy", "pl:a:pluszowy", "pl:n:selenian(IV)", "pl:v:bać się"):
        assert len(graph.candidates(word)) == 1


def test_the_mapping_labels_the_xmls_synsets(tmp_path, native):
    graph = Assembled(*native, *read(tmp_path, "mapping.csv", MAPPING))
    assert len(graph.candidates("pl:n:zamek")) == 3
    assert list(graph.targets("MAPS_TO", "plwordnet-101")) == ["Building"]


def test_the_visdic_export(tmp_path, mini_sources):
    text = """<SYNSET><ID>PLWN-00000101-n</ID><POS>n</POS>
    <SYNONYM><LITERAL>zamek<SENSE>1</SENSE></LITERAL></SYNONYM><DEF>brak danych</DEF>
    <ILR>PLWN-00000104-n<TYPE>hypernym</TYPE></ILR><ILR>PLWN-00000104-n<TYPE>holonimia:część</TYPE></ILR>
    <ILR>PLWN-00000201-n_pwn<TYPE>Syn_PWN-plWN</TYPE></ILR></SYNSET>
    <SYNSET><ID>PLWN-00000104-n</ID><POS>n</POS><SYNONYM><LITERAL>budowla<SENSE>1</SENSE></LITERAL>
    </SYNONYM><ILR>PLWN-00000201-n_pwn<TYPE>Hipo_PWN-plWN</TYPE></ILR></SYNSET>
    <SYNSET><ID>PLWN-00000201-n_pwn</ID><POS>n</POS><DEF>a fortified building</DEF>
    <SYNONYM><LITERAL>castle<SENSE>1</SENSE></LITERAL></SYNONYM></SYNSET>"""
    graph = Assembled(*mini_sources, *read(tmp_path, "export.xml", text))
    castle, building = "plwordnet-visdic-101", "plwordnet-visdic-104"
    assert graph.offset(castle) == graph.offset(building, "EQ_HYPONYM") == "02980441-n"
    assert building in graph.targets("HYPERNYM", castle).keys() & graph.targets("HOLO_PART", castle)
    assert graph.targets("HYPONYM", building) == {castle: {"inferred": True}}


def test_the_princeton_export(tmp_path):
    data = """  1 plWordNet 2.0.2 Copyright 2013
00000001 37 v 01 tworzyć_się 0 003 causnn 00000002 v 0000 @ 00000003 v 0000 sn 00000009 n 0101 |
00000002 37 v 01 tworzyć 0 000 | brak danych
00000003 37 v 01 stawać_się 0 001 ~ 00000001 v 0000 | zmieniać się
"""
    (source,) = read_sources([write(tmp_path, "data.verb", data)])
    assert (source.about.lang, source.about.version) == ("pl", "2.0.2")
    assert [(s.lemma, s.key) for s in source.senses[:1]] == [("tworzyć się", None)]
    edges = [(edge.source[-3], edge.type, edge.target[-3]) for edge in source.synset_relations]
    assert edges == [("2", "CAUSES", "1"), ("1", "HYPERNYM", "3"), ("3", "HYPONYM", "1")]
    assert source.about.skipped == {"pointer into a data file that is absent": 1}


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("zwykła glosa", ("zwykła glosa", [], None)),
        ("##K: pot.##D: auto [##:P: Jedzie.][##W': Stoi.]", ("auto", ["Jedzie.", "Stoi."], "pot.")),
        ("##K: ##D: [##P: ] {##L: } <##DD>", (None, [], None)),
        ("##D: x. [##NKJP: Był [tam] wtedy.] NP", ("x.", ["Był [tam] wtedy."], None)),
        ("##D: x ##A1: {radość} + s [Cieszył się.] ##A2: 0", ("x", [], None)),
        ("<##s> ##D: język C#: nowy [##P: bez końca", ("język C#: nowy", ["bez końca"], None)),
        ("##D: x {##L: http://example.org/a#B} [##Wikipedia: y]", ("x", ["y"], None)),
    ],
)
def test_glosses(text, parts):
    definition, examples, register = glosses.split(text)
    assert (definition, list(examples), register) == parts


@given(st.lists(st.sampled_from(["##D:", "[##P:", "{##L:", "##K:", "##A1:", "<##s>", "]", " ż "])))
def test_no_tag_is_left_in_a_gloss(pieces):
    definition, examples, register = glosses.split("".join(pieces))
    assert "##" not in f"{definition} {examples} {register}"


def test_a_dump_with_nothing_usable_is_refused(tmp_path):
    with pytest.raises(InputError, match="nothing to import"):
        read(tmp_path, "dump.xml", '<array-list><lexical-unit id="1" pos="x"/></array-list>')


def test_the_real_mapping_has_its_own_counts(shared):
    polish, _ = read_sources(shared.glob("data/lexicons/plwordnet/mapping-*"))
    assert len(polish.synsets) == 124_308
    assert len({link.synset for link in polish.links}) == 124_308 - 23_486
