"""Ties, back-off, inventories and voting."""

import pytest

from wsdkg.document import Candidate, Document, Sentence, Target, Token
from wsdkg.errors import InputError
from wsdkg.methods import Method, Verdict, create
from wsdkg.methods.decision import Rules, decide

SENSES = tuple(
    Candidate(name, None, name, "bank", "n", rank, 0, 0, None, None, None, sumo, domains)
    for rank, (name, sumo, domains) in enumerate(
        [("a", "Land", ("geo",)), ("b", "Firm", ("money", "law")), ("c", "Firm", ("money",))], 1
    )
)


def voter(**traits):
    return type("Voter", (Method,), {"score": None, **traits})(None, "synset")


def answer(*scores, method=None, given=None, form="bank", **rules):
    target = Target((0,), 0, 4, form, "en", SENSES, given=given)
    document = Document(form, sentences=[Sentence([Token(form, 0, 4)], targets=[target])])
    methods = [method or voter()] * len(scores)
    decide([document], methods, [[Verdict(each)] for each in scores], Rules(**rules))
    return target


def test_the_best_comes_first():
    word = answer([0.1, 0.6, 0.3])
    assert (word.labels, word.score) == (("b",), 0.6)
    assert [sense.synset for sense, _ in word.ranking] == ["b", "c", "a"]


def test_ties():
    tied = [0.2, 0.4, 0.4]
    assert answer(tied).labels == ("b",)
    assert answer(tied, method=voter(ties="all")).labels == ("b", "c")
    assert answer(tied, method=voter(ties="all"), inventory="sumo").labels == ("Firm",)
    drawn = [answer(tied, method=voter(ties="random", seed=n)).labels for n in range(20)]
    assert set(drawn) == {("b",), ("c",)}
    assert drawn == [answer(tied, method=voter(ties="random", seed=n)).labels for n in range(20)]


def test_back_off_and_abstention():
    assert answer([]).labels == ("a",)
    assert answer([], method=voter(backoff=False)).choice is None
    unsure = answer([0.1, 0.3, 0.2], min_score=0.5)
    assert (unsure.choice, unsure.labels, unsure.score) == (None, (), 0.3)


def test_a_given_sense_is_kept():
    assert answer([0.9, 0.1, 0.0], given=2, min_score=0.99).labels == ("c",)


def test_calibrated_scores_add_up_within_a_label():
    scores = [0.4, 0.25, 0.35]
    assert answer(scores, inventory="sumo").labels == ("Land",)
    word = answer(scores, inventory="sumo", method=voter(calibrated=True))
    assert (word.labels, word.choice.synset) == (("Firm",), "c")


@pytest.mark.parametrize(
    ("combine", "inventory", "labels"),
    [
        ("mean", "synset", ("c",)),
        ("majority", "synset", ("b",)),
        ("union", "synset", ("c", "b")),
        ("intersection", "synset", ()),
        ("intersection", "sumo", ("Firm",)),
        ("intersection", "domain", ("money",)),
    ],
)
def test_voting(combine, inventory, labels):
    votes = [0.1, 0.5, 0.4], [0.1, 0.5, 0.4], [0.0, 0.0, 1.0]
    assert answer(*votes, combine=combine, inventory=inventory).labels == labels


def test_a_literal_multiword_gives_way_to_its_parts():
    parts = [Target((n,), n, n + 1, "x", "en", SENSES) for n in range(2)]
    whole = Target((0, 1), 0, 2, "xx", "en", SENSES, parts=parts)
    document = Document("xx", sentences=[Sentence([], targets=[whole])])
    verdicts = [Verdict([1, 0, 0], literal=True), Verdict([0, 1, 0]), Verdict([0, 0, 1])]
    decide([document], [voter()], [verdicts], Rules())
    assert [word.labels for word in document.words] == [("b",), ("c",)]


def test_settings_ride_on_the_name(mini):
    method = create("pagerank:sumo,hops=3, damping=0.5", mini)
    assert (method.sumo, method.hops, method.damping) == (True, 3, 0.5)
    for spec, message in [
        ("lesk", "unknown method"),
        ("random:sed=1", "it has seed"),
        ("random:seed=x", "whole number"),
        ("pagerank:damping=2", "damping"),
    ]:
        with pytest.raises(InputError, match=message):
            create(spec, mini)
