"""Shipped queries give the same rows on both engines, and the rows worked out by hand."""

import re

import pytest

from wsdkg import cypher, explore
from wsdkg.errors import InputError

DOG, CANINE, ANIMAL, ENTITY = (
    f"en-{n}-n" for n in ("02084071", "02083346", "00015388", "00001740")
)

# name: (parameters besides the query's own examples, columns to check, their rows)
COOKBOOK = {
    "senses": ({}, "synset", ["en-09213565-n", "en-08420278-n", "en-02310855-v"]),
    "synonyms": ({}, "synonym", ["domestic dog", "hot dog"]),
    "antonyms": ({}, "antonym", ["cold"]),
    "translations": ({}, "translation", ["castle", "lock"]),
    "kinds_of": ({}, "lemma", ["kot", "mysz", "pies"]),
    "common_hypernym": ({}, "synset distance", [(ANIMAL, 3)]),
    "parts": ({}, "part lemma", [("en-03793489-n", "computer mouse")]),
    "most_polysemous": ({"lang": "pl"}, "senses", [2, 2, *[1] * 13]),
    "lexical_gaps": (
        {},
        "tagged",
        [900, 100, 50, 40, 40, 30, 29, 20],
    ),
    "domain_words": ({}, "lemma", ["ban", "bancă"]),
    "sumo_concepts": ({}, "concept borrowed inferred", [("Canine", True, True)]),
    "same_spelling": ({}, "lemma", ["bank"]),
    "gloss_search": ({}, "synset", ["en-02310855-v", "en-08420278-n"]),
    "relation_counts": (
        {"lang": "ro"},
        "relation edges borrowed",
        [("HYPERNYM", 4, 0), ("HYPONYM", 4, 0)],
    ),
    "mentions_of_kind": ({}, "word", []),  # test_saved has mentions
    "hypernym_paths": ({}, "path", None),
}


@pytest.mark.parametrize("name", [name.partition("/")[2] for name in cypher.names("cookbook")])
def test_cookbook(engine, name):
    parameters, columns, expected = COOKBOOK[name]
    result = engine.query(*explore.named_query(name, parameters))
    rows = [tuple(row[result.columns.index(c)] for c in columns.split()) for row in result.rows]
    if name == "hypernym_paths":
        ((path,),) = rows
        assert [node.properties["id"] for node in path.nodes] == [DOG, CANINE, ANIMAL, ENTITY]
    else:
        assert [row if len(row) > 1 else row[0] for row in rows] == expected


def unordered(rows):
    return sorted(
        repr({k: sorted(v) if isinstance(v, list) else v for k, v in r.items()}) for r in rows
    )


def all_ids(graph, label, name="id"):
    return [
        row[0] for row in graph.query(f"MATCH (n:{label}) RETURN DISTINCT n.{name}").rows if row[0]
    ]


CORE = {
    "candidates": lambda g: {"keys": all_ids(g, "Word", "key"), "lang": "pl"},
    "multiwords": lambda g: {"firsts": all_ids(g, "Word", "first"), "lang": "en"},
    "english_glosses": lambda g: {"ilis": all_ids(g, "ILI")},
    "lexicons": lambda g: {},
    "concepts": lambda g: {},
    "existing_synsets": lambda g: {"ids": [DOG, "none"]},
    "lookup": lambda g: {"key": "bank", "lang": None},
    "neighbours": lambda g: {"senses": all_ids(g, "Sense")},
    "synset_senses": lambda g: {"synset": DOG},
    "intersect": lambda g: {"words": [all_ids(g, "Sense")[::2], all_ids(g, "Sense")[1::2]]},
    "sense_labels": lambda g: {"names": all_ids(g, "ILI", "pwn30") + all_ids(g, "Sense", "key")},
    "pagerank_push": lambda g: {
        "frontier": [[n % 3, i, 1000 + n] for n, i in enumerate(all_ids(g, "Synset"))],
        "sumo": True,
        "least": 90,
    },
    "pagerank_push_concepts": lambda g: {
        "frontier": [[0, i, 1000] for i in all_ids(g, "Concept")],
        "lang": "en",
        "least": 1,
    },
}


def usual_parameters(graph, name):
    """Return a value for each parameter of a query that CORE doesn't list."""
    synsets, senses = all_ids(graph, "Synset"), all_ids(graph, "Sense")
    values = {
        "lang": "en",
        "langs": ["en", "pl"],
        "ids": synsets + senses,
        "synset": DOG,
        "synsets": synsets,
        "senses": senses,
        "ilis": all_ids(graph, "ILI"),
        "keys": all_ids(graph, "Word", "key"),
        "pairs": [{"number": n, "ours": synsets[n::2], "theirs": synsets[:30]} for n in range(2)],
        "relation": "HYPERNYM",
        "outward": ["HYPERNYM", "ANTONYM"],
        "inward": ["ANTONYM"],
        "limit": 20,
    }
    return {key: values[key] for key in re.findall(r"\$(\w+)", cypher.text(name))}


# Saved collections are compared on both engines in test_saved.
@pytest.mark.parametrize("name", sorted(set(cypher.names("")) - {"saved_collections"}))
def test_engines_agree(mini, mini_neo4j, name):
    parameters = CORE[name](mini) if name in CORE else usual_parameters(mini, name)
    rows = unordered(mini.run(name, **parameters))
    assert rows
    assert rows == unordered(mini_neo4j.run(name, **parameters))


def test_candidates_are_the_records(engine, mini_sources):
    for source in mini_sources:
        rows = engine.run("candidates", keys=all_ids(engine, "Word", "key"), lang=source.about.lang)
        assert {(r["lemma"], r["synset"], r["sense"], r["rank"]) for r in rows} == {
            (sense.lemma, sense.synset, sense.key, sense.rank) for sense in source.senses
        }


def test_every_query_opens_with_its_purpose():
    for folder in ("", "cookbook", "neo4j", "embedded"):
        assert all(cypher.text(name).startswith("// ") for name in cypher.names(folder))


def test_lookup_borrows_the_english_gloss_and_translates(engine):
    (sense,) = explore.lookup(engine, "Pies").to_dicts()
    assert sense["gloss"] == "a canine kept as a pet"
    assert sense["translations"] == ["en:dog", "en:domestic dog", "ro:câine"]
    assert (sense["sumo"], sense["domains"]) == ("Canine", ["animals", "biology"])


def test_a_wordnet_without_relations_borrows_them(engine):
    assert explore.neighbours(engine, "pies", "pl").rows == [
        ("pl-02084071-n", "HYPERNYM", "pl-00015388-n", ["zwierzę"], None, True)
    ]


def test_intersection(engine):
    result = explore.intersect(engine, [("en", "bank"), ("ro", "banca"), ("pl", "bank")])
    assert [row["pwn30"] for row in result.to_dicts()] == ["08420278-n"]
    with pytest.raises(InputError, match="no lemma"):
        explore.intersect(engine, [("en", "bank"), ("ro", "zzz")])
