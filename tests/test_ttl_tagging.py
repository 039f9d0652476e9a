import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from wsdkg.document import Document, Sentence, Token
from wsdkg.text import ttl
from wsdkg.text.normalise import fold
from wsdkg.text.ttl import dictionaries, lexicon
from wsdkg.text.ttl.model import SHIPPED
from wsdkg.text.ttl.train import read_treebanks

load = cache(ttl.load)


def analyse(pipeline, text):
    sentences = pipeline.split(Document(text))
    pipeline.tag(sentences)
    return [token for sentence in sentences for token in sentence.tokens]


def word(pipeline, text, form):
    return next(token for token in analyse(pipeline, text) if token.form == form)


def groups(tokens, field):
    found = []
    for token in tokens:
        mark = getattr(token, field)
        if mark.startswith("B-"):
            found.append(f"{mark[2:]}:{token.form}")
        elif mark:
            found[-1] += f" {token.form}"
    return found


@pytest.mark.parametrize("tagger", [None, "hmm"])
@pytest.mark.parametrize(
    ("lang", "text", "form", "expected"),
    [
        ("en", "She saw two mice.", "saw", "see VERB VBD"),
        ("en", "She saw two mice.", "mice", "mouse NOUN NNS"),
        ("en", "They have left.", "have", "have AUX VBP"),
        ("en", "He was blorking the door.", "blorking", "blork VERB VBG"),
        ("en", "THE STORMS DESTROYED THE HOUSES", "STORMS", "storm NOUN NNS"),
        ("ro", "Fetele citesc cărțile.", "cărțile", "carte NOUN Ncfpry"),
        ("ro", "Oraşele sunt mari.", "Oraşele", "oraș NOUN Ncfpry"),
        ("ro", "Ei au plecat cu trenul din tara noastra.", "tara", "țară NOUN Ncfsry"),
        ("pl", "Mieszkam w starym domu.", "domu", "dom NOUN subst:sg:loc:m3"),
        ("pl", "Oni mają kota.", "mają", "mieć VERB fin:pl:ter:imperf"),
        ("pl", "Jadę do Krakowa.", "Krakowa", "Kraków PROPN subst:sg:gen:m3"),
        ("pl", "Nie mogłem spać.", "em", "być AUX aglt:sg:pri:imperf:wok"),
    ],
)
def test_lemma_and_tags(lang, text, form, expected, tagger):
    token = word(load(lang, tagger), text, form)
    assert f"{token.lemma} {token.upos} {token.xpos}" == expected


def test_features_show_agreement():
    adjective, noun = analyse(load("pl"), "Widzę małą dziewczynkę")[1:]
    for token in (adjective, noun):
        assert {"Case=Acc", "Gender=Fem", "Number=Sing"} <= set(token.feats.split("|"))


@pytest.mark.parametrize(
    ("lang", "text", "form", "lemma", "lookup"),
    [
        ("pl", "Po zjedzeniu obiadu wyszedł.", "zjedzeniu", "zjeść", ("zjedzenie", "n")),
        ("pl", "Okna zostały umyte.", "umyte", "umyć", ("umyty", "a")),
        ("ro", "Casa a fost vândută ieri.", "vândută", "vinde", ("vândut", "a")),
    ],
)
def test_the_lemma_to_look_up_is_kept_apart(lang, text, form, lemma, lookup):
    token = word(load(lang), text, form)
    assert token.lemma == lemma
    assert lookup in token.lookup


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "en",
            "On May 5, 2020 at 10:30 pm Mary Jones and Mr. Brown ran 3.5 km with 2 kg and $40.",
            "DATE:May 5 , 2020|TIME:10:30 pm|PERSON_F:Mary Jones|PERSON_M:Mr. Brown|"
            "LENGTH:3.5 km|WEIGHT:2 kg|QUANTITY:$ 40",
        ),
        ("en", "Add two litres to 1,200 or 0.75.", "VOLUME:two litres|INTEGER:1,200|REAL:0.75"),
        (
            "ro",
            "Pe 3 martie 2021, la ora 14, Ioana Pop a cumpărat 20 de litri cu 5 milioane de lei.",
            "DATE:3 martie 2021|TIME:ora 14|PERSON_F:Ioana Pop|VOLUME:20 de litri|"
            "QUANTITY:5 milioane de lei",
        ),
        (
            "pl",
            "Dnia 11 listopada 1918 roku Jan Kowalski dał Annie Nowak 10 000 zł i 2,5 tony węgla.",
            "DATE:11 listopada 1918 roku|PERSON_M:Jan Kowalski|PERSON_F:Annie Nowak|"
            "QUANTITY:10 000 zł|WEIGHT:2,5 tony",
        ),
    ],
)
def test_entities(lang, text, expected):
    assert groups(analyse(load(lang), text), "entity") == expected.split("|")


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "en",
            "The old dog has not slept in the house, and it is very tired now.",
            "NP:The old dog|VP:has not slept|PP:in the house|NP:it|VP:is|ADJP:very tired|ADVP:now",
        ),
        ("ro", "Câinele bătrân a dormit în casă.", "NP:Câinele bătrân|VP:a dormit|PP:în casă"),
        ("pl", "Stary pies nie spał w domu.", "NP:Stary pies|VP:nie spał|PP:w domu"),
    ],
)
def test_chunks(lang, text, expected):
    assert groups(analyse(load(lang), text), "chunk") == expected.split("|")


def test_neither_neighbours_nor_threads_change_a_sentence():
    texts = [f"Zamek numer {n} stoi.\n\nMamy klucze do zamku" for n in range(20)]
    alone = analyse(load("pl"), "Mamy klucze do zamku")
    fresh = ttl.load("pl")
    with ThreadPoolExecutor(4) as pool:
        for tokens in pool.map(lambda text: analyse(fresh, text), texts):
            assert [(t.lemma, t.xpos) for t in tokens[-4:]] == [(t.lemma, t.xpos) for t in alone]


def test_polish_works_where_morfeusz_has_no_build(monkeypatch):
    monkeypatch.setattr(lexicon, "open_dictionary", lambda *_: dictionaries.Dictionary())
    tokens = analyse(ttl.load("pl"), "Widziałem wczoraj dwa psy")
    assert [token.lemma for token in tokens] == ["widzieć", "być", "wczoraj", "dwa", "pies"]


def test_the_shipped_models_are_small():
    assert 0 < sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15_000_000


def test_single_word_cases(shared):
    lines = (shared / "cases" / "words.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if " " not in case["lemma"]]
    assert cases
    for case in cases:
        tokens = analyse(load(case["lang"]), case["text"])
        lemmas = [t.lemma for t in tokens if (t.start, t.end) == (case["start"], case["end"])]
        # Dropping the accent of café is the wordnet's business.
        same = fold if case["lang"] == "en" else str.lower
        assert list(map(same, lemmas)) == [same(case["lemma"])], case["text"]


@pytest.mark.parametrize(
    ("lang", "name", "least"),
    [
        ("en", "en_ewt-ud-test.conllu.gz", 0.92),
        ("ro", "ro_rrt-ud-test.conllu.gz", 0.93),
        ("pl", "pl_pdb-ud-test.conllu.xz", 0.95),
    ],
)
def test_content_words_of_a_treebank(shared, lang, name, least):
    gold = read_treebanks([shared / "data" / "treebanks" / lang / name])[::3]
    ours = [Sentence([Token(t.form, 0, 0) for t in sentence.tokens]) for sentence in gold]
    load(lang).tag(ours)
    right = [
        (a.upos, a.lemma.lower()) == (b.upos, b.lemma.lower())
        for expected, found in zip(gold, ours, strict=True)
        for a, b in zip(expected.tokens, found.tokens, strict=True)
        if a.upos in lexicon.WORDNET_POS
    ]
    assert sum(right) / len(right) >= least
