import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

import wsdkg
from wsdkg.document import Document, Sentence, Token
from wsdkg.errors import InputError
from wsdkg.methods import create
from wsdkg.methods.first_sense import prior
from wsdkg.methods.pagerank_w2w import adjacency
from wsdkg.methods.pagerank_w2w.counted import collocations
from wsdkg.methods.pagerank_w2w.walk import LANES, Walker

METHOD = "pagerank-w2w:semcor=false"


@pytest.mark.parametrize("seed", range(4))
def test_walks_converge_to_networkx(seed):
    random = np.random.default_rng(seed)
    network = nx.connected_watts_strogatz_graph(40, 4, 0.4, seed=seed)
    nx.set_edge_attributes(network, {e: random.uniform(0.2, 3) for e in network.edges}, "weight")
    seeds = random.random((LANES - seed, 40)) * (random.random((LANES - seed, 40)) < 0.1)
    seeds[:, seed] += 0.1
    seeds /= seeds.sum(1, keepdims=True)
    walker = Walker(nx.to_scipy_sparse_array(network, range(40)), 0.85, 80)
    ranks = walker.shares(csr_array(seeds)) * walker.degrees[:, None]
    for lane, row in enumerate(seeds):
        exact = nx.pagerank(network, personalization=dict(enumerate(row)), tol=1e-12, max_iter=500)
        assert ranks[:, lane] == pytest.approx([exact[node] for node in range(40)], abs=1e-5)


def test_plain_scores_are_pagerank_from_the_other_words_times_the_prior(mini):
    wsd = wsdkg.load("en", method=f"{METHOD},plain,iterations=100", graph=mini)
    *others, bank = wsd("The dog has money in the bank.").words
    nodes, edges = adjacency.build(mini, "en", semcor=False, glosses=True)
    seeds = {
        nodes[sense.synset]: share
        for word in others
        for sense, share in zip(word.candidates, prior(word.candidates), strict=True)
    }
    network = nx.from_scipy_sparse_array(edges)
    ranks = nx.pagerank(network, personalization=seeds, tol=1e-12, max_iter=500)
    expected = np.array([ranks[nodes[c.synset]] for c in bank.candidates]) * prior(bank.candidates)
    found = [dict(bank.ranking)[sense] for sense in bank.candidates]
    assert found == pytest.approx(expected / expected.sum(), abs=1e-4)


@pytest.mark.parametrize(
    ("lang", "text", "lemma", "offset"),
    [
        ("en", "The money is in the bank.", "bank", "08420278-n"),
        ("en", "The river has a bank.", "bank", "09213565-n"),
        ("pl", "Komputer ma mysz.", "mysz", "03793489-n"),  # by English edges
        ("pl", "To zwierzę to mysz.", "mysz", "02330245-n"),
    ],
)
def test_the_context_decides(engine, lang, text, lemma, offset):
    words = wsdkg.load(lang, method=f"{METHOD},plain", graph=engine)(text).words
    assert {word.lemma: word.choice.pwn30 for word in words}[lemma] == offset


def test_documents_of_a_batch_share_no_context(mini):
    wsd = wsdkg.load("en", method=METHOD, graph=mini)
    texts = ["Money, money, money.", "A bank.", "The river bank."]
    together = [[word.score for word in each.words] for each in wsd.pipe(texts)]
    assert together == [pytest.approx([word.score for word in wsd(text).words]) for text in texts]


def test_collocations_are_counted_near_each_other_and_without_names():
    keys = ["a%1", None, "person%1:03:00::", "b%1", "c%1", "d%1", "e%1"]
    sentence = Sentence([Token("x", 0, 0, given=key) for key in keys])
    pairs = collocations([Document("", sentences=[sentence, sentence])])
    assert (pairs["a%1", "b%1"], pairs["a%1", "d%1"], pairs["a%1", "e%1"]) == (2, 2, 0)
    assert not any("person" in key for pair in pairs for key in pair)


def test_a_damaged_cache_is_built_again(mini, tmp_path, monkeypatch):
    monkeypatch.setenv("WSDKG_HOME", str(tmp_path))
    nodes, edges = adjacency.load(mini, "ro", False, False)
    (path,) = tmp_path.rglob("*.safetensors")
    path.write_bytes(path.read_bytes()[:-40])
    again = adjacency.load(mini, "ro", False, False)
    assert again.nodes == nodes
    assert (again.edges != edges).nnz == 0 < edges.nnz


def test_bad_settings_are_refused(mini):
    with pytest.raises(InputError, match="damping"):
        create("pagerank-w2w:damping=1", mini)
