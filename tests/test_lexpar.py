"""LexPar finds the best planar tree, obeys its rules and learns from text."""

import pickle
import random
from functools import cache
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from wsdkg.document import Sentence, Token
from wsdkg.errors import InputError, ResourceError
from wsdkg.lexpar import Linker, draw, learn, links, load_linker, store
from wsdkg.lexpar.linking import MAX_WORDS
from wsdkg.lexpar.planar import best_tree
from wsdkg.lexpar.rules import Rules, read_rules, rules_of
from wsdkg.lexpar.tally import Table, Tally, look_up, pair

TAGS = "ADJ ADP ADV AUX CCONJ DET NOUN NUM PART PRON PROPN PUNCT PUNCT SCONJ VERB X".split()  # noqa: SIM905
FEATS = ["", "Case=Gen|Gender=Fem", "Case=Acc,Nom|Number=Plur", "VerbForm=Fin", "VerbForm=Part"]
seeds = st.integers(0, 2**32 - 1)


def tagged(text):
    """Return the sentence written as form/TAG or form/TAG/Features."""
    words = [[*word.split("/"), ""] for word in text.split()]
    return Sentence([Token(w[0], 0, 0, w[0], w[1], feats=w[2]) for w in words])


def linked(text, lang="en", linker=None):
    sentence = tagged(text)
    (linker or Linker(lang)).link([sentence])
    return {f"{sentence.tokens[a].form}-{sentence.tokens[b].form}" for a, b in links(sentence)}


def is_planar_tree(edges, size):
    graph = nx.empty_graph(size, nx.MultiGraph)
    graph.add_edges_from(edges)
    crossing = any(a < c < b < d for (a, b), (c, d) in combinations(sorted(edges), 2))
    return nx.is_tree(graph) and not crossing


@cache
def planar_trees(size):
    every = combinations(combinations(range(size), 2), size - 1)
    return [edges for edges in every if is_planar_tree(edges, size)]


def random_sentence(rng, size):
    lemmas = ["be", "of", "to", "which", ",", "-", "się", "al", "x"]
    draws = ((rng.choice(lemmas), rng.choice(TAGS), rng.choice(FEATS)) for _ in range(size))
    return Sentence([Token(word, 0, 0, word, tag, feats=feats) for word, tag, feats in draws])


@given(st.integers(1, 6), seeds)
def test_the_linkage_equals_brute_force_over_undirected_planar_trees(size, seed):
    scores = np.random.default_rng(seed).integers(-5, 6, (size, size)).astype(float)
    scores += scores.T
    edges = [tuple(sorted(e)) for e in enumerate(best_tree(scores, np.zeros(size))) if e[1] >= 0]
    assert is_planar_tree(edges, size)
    best = max(sum(scores[edge] for edge in tree) for tree in planar_trees(size))
    assert sum(scores[edge] for edge in edges) == best


@given(st.integers(1, 5), seeds)
def test_with_directed_rules_it_equals_brute_force_too(size, seed):
    rng = np.random.default_rng(seed)
    scores, roots = rng.normal(size=(size, size)), rng.normal(size=size)
    readings = []
    for edges, root in product(planar_trees(size), range(size)):
        if not any(a < root < b for a, b in edges):
            heads = dict(nx.bfs_predecessors(nx.Graph(edges), root)) if edges else {}
            total = roots[root] + sum(scores[link] for link in heads.items())
            readings.append((total, [heads.get(word, -1) for word in range(size)]))
    assert best_tree(scores, roots).tolist() == max(readings)[1]


@given(st.sampled_from(["en", "pl", "ro", "xx"]), seeds)
def test_every_linkage_is_a_planar_tree_whatever_its_batch(lang, seed):
    rng = random.Random(seed)
    sentences = [random_sentence(rng, rng.choice([0, 1, 2, 5, 25])) for _ in range(4)]
    Linker(lang).link(sentences)
    for sentence in filter(lambda each: each.tokens, sentences):
        together = links(sentence)
        assert is_planar_tree(together, len(sentence.tokens))
        Linker(lang).link([sentence])
        assert links(sentence) == together


@pytest.mark.parametrize("size", [500, 2 * MAX_WORDS + 300])
def test_a_very_long_sentence_is_still_one_planar_tree(size):
    sentence = random_sentence(random.Random(size), size)
    Linker("en").link([sentence])
    assert is_planar_tree(links(sentence), size)


def test_english():
    text = "the/DET old/ADJ dog/NOUN has/AUX slept/VERB in/ADP our/PRON/Poss=Yes house/NOUN ./PUNCT"
    assert linked(text) == {
        *("the-dog", "old-dog", "dog-slept", "has-slept"),
        *("in-house", "our-house", "slept-house", "slept-."),
    }


@pytest.mark.parametrize(("gender", "link"), [("Fem", "casa-X"), ("Masc", "munte-X")])
def test_a_romanian_adjective_goes_to_the_noun_it_agrees_with(gender, link):
    text = f"casa/NOUN/Gender=Fem din/ADP munte/NOUN/Gender=Masc X/ADJ/Gender={gender}"
    assert link in linked(text, "ro")


@pytest.mark.parametrize(("case", "link"), [("Nom", "dom-X"), ("Gen", "X-ojca")])
def test_a_polish_adjective_goes_to_the_noun_in_its_case(case, link):
    assert link in linked(f"dom/NOUN/Case=Nom X/ADJ/Case={case} ojca/NOUN/Case=Gen", "pl")


def test_attraction_learnt_from_clear_cases_settles_an_unclear_one(tmp_path):
    unclear = "we/PRON read/VERB books/NOUN about/ADP birds/NOUN"
    corpus = [tagged("books/NOUN about/ADP birds/NOUN")] * 30
    corpus += [tagged(f"n{n}/NOUN v{n}/VERB") for n in range(600)]
    store.save_linker(learn("en", [rules_of("en").encode(corpus)]), tmp_path)
    linker = pickle.loads(pickle.dumps(load_linker("en", tmp_path)))  # as a worker gets it
    assert "read-birds" in linked(unclear)
    assert "books-birds" in linked(unclear, linker=linker)


def test_bad_models_are_named(tmp_path, monkeypatch):
    with pytest.raises(ResourceError, match=r"en\.lexpar"):
        load_linker("en", tmp_path)
    with pytest.raises(InputError, match="no language code"):
        load_linker("../en", tmp_path)
    store.save_linker(Linker("en"), tmp_path)
    monkeypatch.setattr(store, "VERSION", 2)
    with pytest.raises(ResourceError, match="train synwsd"):
        load_linker("en", tmp_path)


def test_a_misspelt_class_is_named():
    rules = read_rules("en")
    rules["links"].append({"word": "nomnal", "head": "VERB", "weight": 1})
    with pytest.raises(ResourceError, match="nomnal"):
        Rules(rules)


def test_a_tally_stays_within_its_limit_and_keeps_the_common_keys():
    tally = Tally(limit=50)
    for start in range(100, 10_000, 20):
        tally.add(np.array([7, 8, *range(start, start + 20)], np.uint64))
    keys, counts = tally.items()
    assert len(keys) == 50
    assert (keys[:2].tolist(), counts[:2].tolist()) == ([7, 8], [495, 495])


@given(st.dictionaries(st.tuples(st.integers(1, 2**32 - 1), seeds), st.integers(1, 99)))
def test_a_table_is_a_dictionary(known):
    ends = np.array(list(known), np.int64).reshape(-1, 2)
    table = Table.of(pair(*ends.T), np.array(list(known.values())))
    assert {key: look_up(table, *key) for key in known} == known
    assert look_up(table, 0, 5) == 0


def test_the_picture_has_an_arc_for_each_link_and_text_stays_text():
    sentence = tagged("<script>&\x01/NOUN barks/VERB loudly/ADV")
    Linker("en").link([sentence])
    svg = etree.fromstring(draw([sentence, Sentence([])]))
    assert len(svg.findall(".//{*}path")) == 2
    assert svg.findtext(".//{*}text") == "<script>&\ufffd"
    with pytest.raises(InputError, match="2,000 sentences"):
        draw([sentence] * 2001)


def test_the_command_links_raw_text(cli):
    done = cli("link", "-", "--lang", "en", "--rules-only", stdin=b"The dog chased a cat.")
    rows = [line.split("\t") for line in done.stdout.splitlines() if line[:1].isdigit()]
    assert [row[6] for row in rows] == ["2", "3", "0", "5", "3", "3"]


@pytest.mark.parametrize(
    "path",
    ["en/en_ewt-ud-dev.conllu.gz", "ro/ro_rrt-ud-dev.conllu.gz", "pl/pl_pdb-ud-dev.conllu.xz"],
)
def test_most_links_are_a_treebanks(shared, path):
    from wsdkg.formats import read

    documents = read(shared / "data" / "treebanks" / path)
    sentences = [sentence for document in documents for sentence in document.sentences]
    gold = [set(links(sentence)) for sentence in sentences]
    Linker(path[:2]).link(sentences)
    right = sum(len(true & set(links(s))) for true, s in zip(gold, sentences, strict=True))
    assert right / sum(map(len, gold)) > 0.75
