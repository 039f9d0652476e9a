"""Each format other than plWordNet's gives the records that it states."""

import gzip
import json
import pickle
import shutil

import miniature
import pytest
from lexicon_files import EXTENSION, LMF, ROWORDNET, Assembled, read, write

from wsdkg.errors import InputError
from wsdkg.graph_import.downloads import nltk_corpus
from wsdkg.graph_import.readers import gwn, princeton
from wsdkg.graph_import.sources import read_sources

TURTLE = """@prefix o: <http://www.w3.org/ns/lemon/ontolex#> .
@prefix wn: <https://globalwordnet.github.io/schemas/wn#> .
@prefix v: <http://www.w3.org/ns/lemon/vartrans#> .
<#w1> o:canonicalForm [ o:writtenRep "cane"@it ] ; wn:partOfSpeech wn:noun ; o:sense <#s1> .
<#s1> o:reference <#dog> .
<#dog> a o:LexicalConcept ; wn:ili <http://globalwordnet.org/ili/i8> ; wn:definition "animale" .
<#canine> a o:LexicalConcept ; wn:hyponym <#dog> .
[] v:source <#dog> ; v:category wn:hypernym ; v:target <#canine> .
"""


def test_rowordnet_xml(tmp_path, mini_sources):
    graph = Assembled(mini_sources[0], *read(tmp_path, "rown.xml", ROWORDNET))
    dog, canine = "rowordnet-xml-ENG30-02084071-n", "rowordnet-xml-ENG30-02083346-n"
    assert graph.candidates("ro:n:dulău") == [dog]
    assert graph.offset(dog) == "02084071-n"
    assert graph.targets("HYPERNYM", dog) == {canine: {"source_name": "hypernym"}}
    assert graph.targets("HYPONYM", canine) == {dog: {"inferred": True}}
    assert graph.targets("MAPS_TO", dog) == {"Canine": {"kind": "subsumed"}}
    assert graph.nodes["Sense"]["rowordnet-xml-BILI-00000001-găti"]["literal"] == "[se] găti"
    assert graph.nodes["Lexicon"]["rowordnet-xml"]["relations"] == 2
    assert graph.skipped("rowordnet-xml") == {"relation with a missing end": 1}


def test_debvisdic_needs_its_language(tmp_path):
    text = """<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE WN SYSTEM "absent.dtd"><WN>
    <SYNSET><ILR type="near_antonym">eng-30-00000002-b</ILR><ID>eng-30-00085811-b</ID><POS>b </POS>
    <SYNONYM><LITERAL sense="2">tôt</LITERAL><LITERAL>_EMPTY_</LITERAL></SYNONYM></SYNSET></WN>"""
    with pytest.raises(InputError, match="--lang"):
        read(tmp_path, "wolf.xml", text.encode("latin-1"))
    (source,) = read(tmp_path, "wolf.xml", text.encode("latin-1"), lang="fr")
    assert [sense.key for sense in source.senses] == ["tôt-2"]
    assert (source.links[0].ref, source.synsets[0].pos) == ("pwn30:00085811-r", "r")
    assert source.synset_relations[0].type == "ANTONYM"


def test_lmf(tmp_path):
    graph = Assembled(*read(tmp_path, "tiny.xml", LMF))
    assert graph.candidates("it:n:cane") == ["tiny-dog", "tiny-hammer"]
    assert graph.candidates("it:n:canide") == ["tiny-canine"]  # the POS is the entry's
    assert graph.nodes["Synset"]["tiny-dog"]["gloss"] == "animale & amico"
    senses = graph.nodes["Sense"]
    assert [(senses[s]["rank"], senses[s]["count"]) for s in ("tiny-s1", "tiny-s2")] == [
        (1, 3),
        (2, 0),
    ]
    assert list(graph.edges["HYPERNYM"]) == [("tiny-dog", "tiny-canine")]
    assert list(graph.edges["DERIVATION"]) == [("tiny-s1", "tiny-s3")]
    assert list(graph.edges["HAS_ILI"]) == [("tiny-dog", "i8")]


def test_an_extension_waits_for_its_base(tmp_path):
    extension = read(tmp_path, "more.xml", EXTENSION)
    assert sum(Assembled(*extension).skipped("more").values()) == 4
    graph = Assembled(*extension, *read(tmp_path, "tiny.xml", LMF))
    assert graph.candidates("it:n:cane") == ["more-actor", "tiny-dog", "tiny-hammer"]
    assert graph.nodes["Synset"]["tiny-dog"]["examples"] == ["Il cane abbaia.", "Un cane nero."]
    assert graph.nodes["Sense"]["tiny-s2"]["count"] == 2
    assert list(graph.edges["ALSO"]) == [("more-actor", "tiny-dog")]
    assert graph.skipped("more") == {}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("oewn-light__1.16.00..", "light%1:16:00::"),
        ("oewn-rock_-ap-n-ap-_roll__1.10.00..", "rock_'n'_roll%1:10:00::"),
        ("oewn-a.d.__5.00.00.right.01", "a.d.%5:00:00:right:01"),
        ("omw-it-cane-02084071-n", None),
    ],
)
def test_sense_keys_in_ids(name, key):
    assert gwn.sense_key(name) == key


@pytest.mark.parametrize("name", ["wn-noun.motive.xml", "wn-verb.weather.xml"])
def test_lmf_equals_what_wn_reads(shared, tmp_path, name):
    lmf = pytest.importorskip("wn.lmf")
    text = (shared / "data/lexicons/wn-lmf" / name).read_text("utf-8").replace("-relaxed", "")
    (theirs,) = lmf.load(write(tmp_path, name, text), progress_handler=None)["lexicons"]
    (ours,) = read_sources([tmp_path / name])
    senses = [(entry, sense) for entry in theirs["entries"] for sense in entry["senses"]]
    assert [(s.lemma, s.id, s.synset) for s in ours.senses] == [
        (entry["lemma"]["writtenForm"], sense["id"], sense["synset"]) for entry, sense in senses
    ]
    owners = [sense for _, sense in senses] + theirs["synsets"]
    assert [
        (r.source, r.source_name, r.target) for r in ours.sense_relations + ours.synset_relations
    ] == [
        (owner["id"], r["relType"], r["target"])
        for owner in owners
        for r in owner.get("relations", ())
    ]


def test_the_specifications_three_forms_agree(shared):
    found = []
    for suffix in ("xml", "json", "ttl"):
        graph = Assembled(*read_sources([shared / f"data/lexicons/wn-lmf/example.{suffix}"]))
        found.append((set(graph.nodes["Word"]), list(graph.edges["DERIVATION"])))
    assert found[0] == found[1] == found[2]
    assert "sv:n:farfar" in found[0][0]


def test_ontolex(tmp_path):
    graph = Assembled(*read(tmp_path, "tiny.ttl", TURTLE))
    assert graph.candidates("it:n:cane") == ["tiny-dog"]
    assert list(graph.edges["HYPERNYM"]) == [("tiny-dog", "tiny-canine")]
    assert list(graph.edges["HYPONYM"]) == [("tiny-canine", "tiny-dog")]
    assert list(graph.edges["HAS_ILI"]) == [("tiny-dog", "i8")]


def test_lmf_json(tmp_path):
    entry = {"@id": "w", "lemma": {"writtenForm": "cane"}, "partOfSpeech": "noun"}
    entry["sense"] = [{"@id": "s", "synsetRef": "dog"}]
    lexicon = {"@id": "tiny", "language": "it", "entry": [entry], "synset": [{"@id": "dog"}]}
    text = json.dumps({"@context": "context.json", "@graph": [lexicon]})
    assert Assembled(*read(tmp_path, "tiny.json", text)).candidates("it:n:cane") == ["tiny-dog"]


def test_cili_as_a_table_and_as_rdf(tmp_path):
    (table,) = read(tmp_path, "ili-map-pwn20.tab", "i7\t00000001-s\t0.2\ni9\t00000001-s\t0.8\n")
    assert table.aliases == [("pwn20:00000001-a", "i9"), ("pwn20:00000001-a", "i7")]
    text = "<i7> <http://purl.org/dc/elements/1.1/source> <http://example.org/wn30/00000001-s> ."
    assert read(tmp_path, "ili.ttl", text)[0].aliases == [("pwn30:00000001-a", "i7")]
    with pytest.raises(InputError, match="version"):
        read(tmp_path, "map.tab", "i7\t00000001-s\n")


def test_omw_tab(tmp_path):
    rows = ["# Tiny\tita\thttp://example.org/\tCC0", "02084071-n\tita:lemma\tcane_lupo"]
    rows += ["02084071-n\tita:def\t0\tanimale", "02121620-n\tita:lemma\tGAP!"]
    (source,) = read(tmp_path, "x.tab.gz", gzip.compress("\r\n".join(rows).encode("utf-8-sig")))
    assert (source.about.id, source.about.lang, source.about.license) == ("tiny-it", "it", "CC0")
    assert [(s.lemma, t.gloss) for s in source.senses for t in source.synsets] == [
        ("cane lupo", "animale")
    ]


def test_kif_keeps_only_the_stated_hierarchy(tmp_path):
    text = b"""; caf\xe9 (subclass In Comment)
    (documentation Dog English "a \\" ; (subclass In
       String)") (subclass
       Dog Canine) ; so
    (=> (instance ?X Dog) (subclass In Rule))
    (instance Rex Dog) (subclass Puppy (YoungFn Dog))"""
    (source,) = read(tmp_path, "Merge.kif", text)
    edges = [edge[:3] for edge in source.concept_relations]
    assert edges == [("Dog", "Canine", "SUBCLASS_OF"), ("Rex", "Dog", "INSTANCE_OF")]
    assert source.about.counts["formulas"] == len(edges) + sum(source.about.skipped.values()) == 5


def test_owl(tmp_path):
    text = """<!DOCTYPE rdf:RDF [<!ENTITY sumo "http://example.org/SUMO.owl#">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
     xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
    <rdfs:Class rdf:ID="Dog"><rdfs:subClassOf rdf:resource="&sumo;Canine"/></rdfs:Class>
    </rdf:RDF>"""
    (source,) = read(tmp_path, "SUMO.owl", text)
    assert [edge[:3] for edge in source.concept_relations] == [("Dog", "Canine", "SUBCLASS_OF")]


def test_sumo_mappings_and_domains_replace_inferred_labels(tmp_path, mini_sources):
    dog = "pl-02084071-n"
    before = Assembled(*mini_sources)
    assert before.targets("MAPS_TO", dog)["Canine"]["inferred"]
    ili = next(iter(before.targets("HAS_ILI", dog)))
    graph = Assembled(
        *mini_sources,
        *read(
            tmp_path, "WordNetMappings30-noun.txt", ";; x\n02084071 05 n 01 dog 0 000 | a &%Dog=\n"
        ),
        *read(tmp_path, "wn-domains-3.2", "02001223-n\tanimals veterinary\n"),
        *read(tmp_path, "ili-map-pwn20.tab", f"{ili}\t02001223-n\t1\n"),
        *read(tmp_path, "hierarchy.txt", "Science\n\tBiology\n\t\tAnatomy\n\tAnimals\nPlay\n"),
    )
    assert graph.targets("MAPS_TO", "en-02084071-n") == {"Dog": {"kind": "equivalent"}}
    assert graph.targets("MAPS_TO", dog) == {"Dog": {"kind": "equivalent", "borrowed": True}}
    assert graph.targets("IN_DOMAIN", "en-02084071-n") == {"animals": {}, "veterinary": {}}
    parents = {"biology": "science", "anatomy": "biology", "animals": "science"}
    assert dict(graph.edges["SUBDOMAIN_OF"].keys()) == parents


def test_collocations_and_gloss_links_stay_in_english(tmp_path, mini_sources):
    pairs = (
        "# SyntagNet 1.0\n02084071n\t02121620n\tdog\tn\tcat\tn\n02084071n\t00000001n\ta\tn\tb\tn\n"
    )
    tags = """<wordnet ver="3.0"><synset ofs="01047596" pos="v"><wf><id sk="dog%1:01:00::"/></wf>
    <id sk="bark%2:02:00::"/><id sk="purposefully_ignored%0:00:00::"/></synset></wordnet>"""
    added = read(tmp_path, "pairs.txt", pairs) + read(tmp_path, "verb.xml", tags)
    graph = Assembled(*mini_sources, *added)
    assert list(graph.edges["COLLOCATION"]) == [("en-02084071-n", "en-02121620-n")]
    assert list(graph.edges["GLOSS_LINK"]) == [("en-01047596-v", "en-02084071-n")]
    assert graph.skipped("syntagnet") == {"edge with a missing end": 1}
    assert sum(graph.skipped("glosstag-verb").values()) == 2


def test_a_princeton_folder_with_other_offsets_is_joined_by_sense_keys(tmp_path, mini_sources):
    miniature.write_princeton(tmp_path / "dict")
    for file in (tmp_path / "dict").iterdir():
        text = file.read_text().replace("02084071", "02084999").replace("domestic_dog", "pooch")
        file.write_text(text) if file.name.startswith("data.") else file.unlink()
    graph = Assembled(*mini_sources, *read_sources([tmp_path / "dict"]))
    assert graph.candidates("en:n:dog") == ["en-02084071-n", "en-07676602-n"]
    assert graph.candidates("en:n:pooch") == ["en-02084071-n"]


def test_wordnet_30_numbers_the_ili_as_cili_does_and_derives_its_own_keys(shared, tmp_path):
    (source,) = read_sources([nltk_corpus("wordnet")])
    (table,) = read_sources([shared / "data/lexicons/cili/ili-map-pwn30.tab.gz"])
    assert source.about == princeton.about_wordnet30()
    assert source.aliases == table.aliases
    shutil.copy(nltk_corpus("wordnet") / "data.adj", tmp_path)
    derived = {sense.key for sense in read_sources([tmp_path])[0].senses}
    assert derived == {sense.key for sense in source.senses if sense.synset.endswith("-a")}


def test_a_pickle_runs_no_code(tmp_path):
    class Toucher:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    with pytest.raises(InputError, match="it asks for"):
        read(tmp_path, "rowordnet.pickle", pickle.dumps(Toucher()))
    assert not (tmp_path / "ran").exists()
