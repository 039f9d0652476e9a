"""SynWSD counts as the thesis says, finds the best reading exactly, and learns from text."""

import json
import math
import pickle
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import wsdkg
from wsdkg import formats
from wsdkg.document import Document
from wsdkg.errors import InputError, ResourceError
from wsdkg.evaluation import read_gold
from wsdkg.evaluation.synwsd_figure import report
from wsdkg.lexpar import Linker, links
from wsdkg.methods.synwsd import affinity
from wsdkg.methods.synwsd.counts import Counts
from wsdkg.methods.synwsd.decoding import best_readings, pairs
from wsdkg.methods.synwsd.lattice import lattice_of
from wsdkg.methods.synwsd.model import load_counts
from wsdkg.methods.synwsd.training import encoded, train
from wsdkg.methods.synwsd.words import link, meaning
from wsdkg.text.analyser import Analyser

RODENT, DEVICE = "en-02330245-n", "en-03793489-n"
# "mouse" never occurs: the rodent is known only by its kin, and the device by its synonym.
CORPUS = "The cat fears the beast. An animal fears a cat. We give the computer mouse. " * 40
FUNCTIONS = ["dice", "prob", "mi", "ll"]


def count(documents, analyser, linker):
    counts = Counts(linker.lang)
    for words in encoded(analyser.batches(documents), analyser, counts, "auto"):
        counts.add(words, link(words, linker))
    return counts


def conllu(*rows):
    """Return a sentence from rows of form, tag, head and the last column."""
    lines = (
        f"{n}\t{form}\t{form}\t{tag}\t_\t_\t{head}\t_\t_\t{misc}\n"
        for n, (form, tag, head, misc) in enumerate(map(str.split, rows), 1)
    )
    return "".join(lines) + "\n"


@pytest.fixture(scope="module")
def analyser(mini):
    return Analyser(mini, "en")


@pytest.fixture(scope="module")
def model(analyser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("synwsd")
    train([Document(CORPUS)], analyser, folder)
    return folder


def load(mini, model, settings="", **options):
    return wsdkg.load("en", method=f"synwsd:model={model}{settings}", graph=mini, **options)


def answer(document, text):
    return next(word for word in document.words if word.text == text)


@given(st.integers(1, 6), st.integers(0, 2**32 - 1))
def test_the_decoder_equals_brute_force(size, seed):
    rng = np.random.default_rng(seed)
    order, parents = rng.permutation(size), np.full(size, -1)
    for n in range(1, size):  # a forest in any word order
        parents[order[n]] = order[rng.integers(n)] if rng.random() < 0.9 else -1
    bounds = np.cumsum([0, *rng.integers(1, 4, size)])
    own = rng.integers(-2, 3, bounds[-1]).astype(float)  # small whole numbers, to have ties
    between = rng.integers(-2, 3, (bounds[-1], bounds[-1])).astype(float)

    expected = np.full(bounds[-1], -np.inf)
    for reading in product(*map(range, bounds, bounds[1:])):
        linked = sum(between[reading[p], reading[w]] for w, p in enumerate(parents) if p >= 0)
        chosen = list(reading)
        expected[chosen] = np.maximum(expected[chosen], own[chosen].sum() + linked)
    found = best_readings(parents, bounds, own, between[pairs(parents, bounds)])
    assert found.tolist() == (expected - expected.max()).tolist()


def test_the_four_functions():
    cells = np.array([30.0]), np.array([50.0]), np.array([100.0]), 1000
    g = chi2_contingency([[30, 20], [70, 880]], correction=False, lambda_="log-likelihood")
    values = [affinity.AFFINITIES[name](*cells)[0] for name in FUNCTIONS]
    assert values == pytest.approx([0.4, 0.03, math.log2(6), g.statistic])
    assert affinity.log_likelihood(np.array([1.0]), *cells[1:])[0] < 0


@pytest.mark.parametrize("inventory", ["synset", "sumo", "domain"])
def test_word_pairs_give_the_counts_of_meaning_pairs(mini, analyser, inventory):
    documents = [Document("The dog fears the mouse. Mice give dogs money. The cat fears the dog.")]
    counts = count(documents, analyser, Linker("en"))
    sentences, expected = documents[0].sentences, Counter()
    Linker("en").link(sentences)

    def meanings(sentence, at):
        token = sentence.tokens[at]
        senses = [
            s for target in sentence.targets if at in target.tokens for s in target.candidates
        ]
        return {meaning(s, inventory) for s in senses} - {""} or {token.lemma}

    for sentence in sentences:
        for a, b in links(sentence):
            if sentence.tokens[b].upos != "PUNCT":
                for one, other in product(meanings(sentence, a), meanings(sentence, b)):
                    expected.update([(one, other), (other, one)])
    lattice = lattice_of(sentences[1:2], Linker("en"), inventory, "lexpar")
    model = affinity.MeaningPairs(counts, counts.senses(mini), inventory)
    found = model.affinities("prob", lattice) * expected.total()
    names = [meaning(s, inventory) or s.lemma for word in lattice.targets for s in word.candidates]
    assert len(names) == len(lattice.meanings) - 1  # all but the full stop
    ends = zip(*pairs(lattice.parents, lattice.bounds), strict=True)
    assert found.tolist() == pytest.approx([expected[names[a], names[b]] for a, b in ends])
    assert found.any()


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_meaning_is_learnt_from_its_synonym_and_ties_are_all_returned(mini, model, function):
    wsd = load(mini, model, f",affinity={function}")
    assert answer(wsd("We give the mouse."), "mouse").labels == (DEVICE,)
    assert answer(wsd("Cold mice."), "mice").labels == (RODENT, DEVICE)


@pytest.mark.parametrize("settings", [",affinity=mi", ",labels=false"])
def test_sumo_concepts_are_learnt_from_other_words(mini, analyser, tmp_path, settings):
    text = "We fear the beast. They give the artifact. We quit the river. " * 200
    train([Document(text)], analyser, tmp_path)
    wsd = load(mini, tmp_path, settings, inventory="sumo")
    assert answer(wsd("We fear the mouse."), "mouse").labels == ("Animal",)
    assert answer(wsd("They give the mouse."), "mouse").labels == ("Artifact",)


def test_the_default_follows_the_prior_until_labels_say_otherwise(mini, analyser, tmp_path):
    slope, lender = "en-09213565-n", "en-08420278-n"
    give = conllu("give VERB _ _", f"bank NOUN _ Synset={lender}")
    fear = conllu("fear VERB _ _", f"bank NOUN _ Synset={slope}")
    (tmp_path / "own.conllu").write_text((give + 9 * fear) * 50)
    train(formats.read(tmp_path / "own.conllu"), analyser, tmp_path)
    wsd = load(mini, tmp_path)
    assert answer(wsd("The cold bank."), "bank").labels == (slope,)
    assert answer(wsd("We give the bank."), "bank").labels == (lender,)


def test_settings_without_labels_never_see_them(mini, analyser, tmp_path):
    rankings = []
    for misc in ("_", f"Synset={DEVICE}"):
        text = conllu("give VERB _ _", f"mouse NOUN _ {misc}") + conllu(
            "fear VERB _ _", "cat NOUN _ _"
        )
        (tmp_path / "own.conllu").write_text(text * 50)
        train(formats.read(tmp_path / "own.conllu"), analyser, tmp_path)
        methods = [load(mini, tmp_path, each) for each in (",labels=false", ",affinity=dice")]
        rankings.append([answer(wsd("We give the mouse."), "mouse").ranking for wsd in methods])
    assert rankings[0] == rankings[1]


def test_a_parsers_dependencies_replace_lexpars(mini, model, tmp_path):
    def labels(settings, *heads):
        words = ("give VERB", "cold ADJ", "mouse NOUN")
        rows = (f"{word} {head} _" for word, head in zip(words, heads, strict=True))
        (tmp_path / "in.conllu").write_text(conllu(*rows))
        wsd = load(mini, model, f",affinity=prob{settings}")
        return answer(next(wsd.files(tmp_path / "in.conllu")), "mouse").labels

    assert labels("", 0, 1, 2) == (RODENT, DEVICE)  # the parser parts "mouse" from "give"
    assert labels(",links=lexpar", 0, 1, 2) == labels("", *"___") == (DEVICE,)
    with pytest.raises(InputError, match="no dependencies"):
        labels(",links=parser", *"___")
    with pytest.raises(InputError, match="tree|cycle"):  # noqa: RUF043
        labels("", 0, 3, 2)


def test_multiwords_their_parts_and_odd_texts_are_answered(mini, model):
    wsd = load(mini, model)
    word = answer(wsd("The cat fears a hot dog."), "hot dog")
    assert [part.lemma for part in word.parts if part.choice] == ["hot", "dog"]
    assert [len(each.words) for each in wsd.pipe(["", "!", "of the", "dog " * 500])] == [
        0,
        0,
        0,
        500,
    ]


def test_shards_merge_into_the_counts_of_the_whole(mini, analyser, tmp_path):
    texts = [CORPUS, "A large dog barks at the bank. The cat fears the beast."]
    whole = count(map(Document, texts), analyser, Linker("en")).arrays()
    shards = [
        pickle.loads(pickle.dumps(count([Document(t)], analyser, Linker("en")))) for t in texts
    ]
    for n, text in enumerate(texts):
        train([Document(text)], analyser, tmp_path / str(n))
    train(None, analyser, tmp_path, merge=[tmp_path / "0", tmp_path / "1"])
    for merged in (shards[0].merge(shards[1]), load_counts("en", tmp_path)[0]):
        np.testing.assert_equal(merged.arrays(), whole)


def test_bad_corpora_and_missing_models_get_one_line(mini, model, tmp_path):
    with pytest.raises(InputError, match="no words"):
        train([Document("1 2 3")], Analyser(mini), tmp_path)
    mixed = [Document("A dog.", lang="en"), Document("Duży pies.", "b.txt", "pl")]
    with pytest.raises(InputError, match="one language at a time"):
        train(mixed, Analyser(mini), tmp_path)
    with pytest.raises(ResourceError, match="wsdkg train synwsd CORPUS --lang en"):
        load(mini, tmp_path)("A dog.")
    (tmp_path / "en.lexpar").write_bytes((model / "en.lexpar").read_bytes())
    (tmp_path / "en.synwsd").write_bytes((model / "en.synwsd").read_bytes()[:-9])
    with pytest.raises(ResourceError, match="damaged"):
        load(mini, tmp_path)("A dog.")


@pytest.mark.parametrize("query", ["synwsd_synsets", "synwsd_hypernyms", "synwsd_examples"])
def test_the_engines_agree(mini, mini_neo4j, query):
    found = [sorted(g.run(query, lang="en"), key=json.dumps) for g in (mini, mini_neo4j)]
    assert found[0] == found[1] != []


def test_training_by_command_then_the_figure(mini, cli, tmp_path, monkeypatch):
    env = {"WSDKG_HOME": str(tmp_path)}
    done = cli("train", "synwsd", "-", graph=mini.folder, stdin=CORPUS.encode(), env=env)
    assert "en.synwsd: 720 tokens" in done.stdout
    monkeypatch.setenv("WSDKG_HOME", str(tmp_path))
    text = conllu("give VERB _ _", f"mouse NOUN _ Synset={DEVICE}")
    (tmp_path / "gold.conllu").write_text(text + conllu(f"mouse NOUN _ Synset={RODENT}"))
    gold = read_gold(tmp_path / "gold.conllu")
    gold.documents[0].lang = "en"
    (table,) = report(mini, [gold])
    assert [row[2] for row in table.rows] == [*FUNCTIONS, "int", "majv", "union", "smoothed"] * 3
    assert table.rows[0][1:] == ["ILI", "dice", 2, 100, 100, 100, 1.5]
