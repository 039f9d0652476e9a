"""Which words get which candidates."""

import json

import pytest

import wsdkg
from wsdkg.errors import InputError
from wsdkg.text.language import detect


@pytest.fixture(scope="module")
def words(mini):
    loaded = {
        lang: wsdkg.load(lang, method="first-sense", graph=mini) for lang in ("en", "pl", "ro")
    }

    def run(lang, text):
        found = loaded[lang](text).words
        assert all(text[word.start : word.end] == word.text for word in found)
        return found

    return run


@pytest.mark.parametrize(
    ("lang", "text", "span", "lemma"),
    [
        ("en", "He finally gave up.", "gave up", "give up"),
        ("en", "He gave it up.", "gave it up", "give up"),
        ("en", "They sell hot\r\ndogs here.", "hot\r\ndogs", "hot dog"),
        ("en", "I like the ice-cream.", "ice-cream", "ice cream"),
        ("en", "I like ice\u00a0cream.", "ice\u00a0cream", "ice cream"),
        ("en", "She lives in New York.", "New York", "New York"),
        ("en", "😀 The com\u00adputers are slow.", "com\u00adputers", "computer"),
        ("en", "It is an artiﬁcial artifact.", "artifact", "artifact"),
        ("en", "We sat in the cafe\u0301.", "cafe\u0301", "cafe"),
        ("en", "THE DOGS BARKED", "DOGS", "dog"),
        ("en", "He broke the china.", "china", "china"),
        ("en", "He flew to China.", "China", "China"),
        ("en", "Do not castle now.", "castle", "castle"),  # only a noun in this wordnet
        ("pl", "Nie mam karty kredytowej.", "karty kredytowej", "karta kredytowa"),
        ("pl", "Ona się bardzo boi psów.", "się bardzo boi", "bać się"),
        ("pl", "To jest największy pies.", "największy", "duży"),
        ("pl", "Bał się kota.", "Bał się", "bać się"),
        ("pl", "To jest dzikie zwierze\u0328.", "zwierze\u0328", "zwierzę"),
        ("ro", "Am văzut un şoarece.", "şoarece", "șoarece"),
        ("ro", "Am vazut un caine mare.", "caine", "câine"),
    ],
)
def test_awkward_words_are_found(words, lang, text, span, lemma):
    assert (span, lemma) in [(word.text, word.lemma) for word in words(lang, text)]


def test_auxiliaries_and_unknown_names_get_no_sense(mini):
    document = wsdkg.load("en", method="first-sense", graph=mini)(
        "The dog was given to Mr. Castle."
    )
    assert [word.lemma for word in document.words] == ["dog", "give"]
    skipped = {token.form: token.skipped for token in document.sentences[0].tokens}
    assert (skipped["was"], skipped["Castle"]) == ("auxiliary", "unknown name")


def test_a_multiword_has_its_parts(words):
    (word,) = words("en", "We ate two hot dogs.")
    assert [(part.text, part.choice.pwn30) for part in word.parts] == [
        ("hot", "01247240-a"),
        ("dogs", "02084071-n"),
    ]


def test_a_participle_in_a_multiword_is_spelt_as_an_adjective(real):
    words = wsdkg.load("pl", method="first-sense", graph=real)(
        "Mieszka w Stanach Zjednoczonych."
    ).words
    assert words[-1].lemma == "Stany Zjednoczone"


@pytest.mark.parametrize(
    ("text", "reflexive"),
    [("El s-a dus acasă.", True), ("Ea duce apa.", False), ("Eu mă duc acasă.", None)],
)
def test_a_romanian_verb_knows_its_reflexive_pronoun(real, text, reflexive):
    words = wsdkg.load("ro", method="first-sense", graph=real)(text).words
    (verb,) = (part for word in words for part in word.parts or [word] if part.lemma == "duce")
    assert verb.reflexive is reflexive
    assert {sense.pronoun for sense in verb.candidates} == {"", "required", "optional"}


def test_an_inflected_entry_adds_its_senses(real):
    words = wsdkg.load("en", method="first-sense", graph=real)("It has lasted for years.").words
    assert {sense.lemma for sense in words[-1].candidates} == {"year", "years"}
    (charged,) = wsdkg.load("en", method="first-sense", graph=real)("It was charged by him.").words
    assert {(c.lemma, c.pos) for c in charged.candidates} == {("charge", "v"), ("charged", "a")}


def test_a_preposition_is_no_particle(words):
    assert "give up" not in [word.lemma for word in words("en", "They gave talks up the river.")]


def test_without_a_sense_order_the_commonest_concept_comes_first(words):
    (word,) = words("pl", "To stary zamek.")
    assert [sense.pwn30 for sense in word.candidates] == ["03682487-n", "02980441-n"]


@pytest.mark.parametrize(
    "text", ["Bank", "Der Hund läuft schnell nach Hause.", "Il cane mangia la carne."]
)
def test_an_unclear_language_names_the_option(text):
    with pytest.raises(InputError, match="--lang"):
        detect(text, ["en", "pl", "ro"])


def test_each_text_gets_its_own_language(mini):
    texts = [
        "The dog barked at the cat.",
        "",
        "Widzę dużego psa.",
        "12 345",
        "Câinele latră la pisică.",
    ]
    documents = list(wsdkg.load(method="first-sense", graph=mini).pipe(texts))
    assert [document.text for document in documents] == texts
    assert [document.lang for document in documents] == ["en", "", "pl", "", "ro"]


def test_a_long_text_is_one_document_with_every_word(words):
    assert len(words("en", "The dog barked at the cat. " * 4000)) == 12_000


@pytest.mark.parametrize("method", ["first-sense", "encoder"])
def test_the_shared_cases(shared, real, method):
    loaded = {lang: wsdkg.load(lang, method=method, graph=real) for lang in ("en", "pl", "ro")}
    wrong = []
    for line in (shared / "cases" / "words.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if method != "encoder" and case["kind"] == "not a multiword here":
            continue
        found = {(w.start, w.end): w for w in loaded[case["lang"]](case["text"]).words}
        word = found.get((case["start"], case["end"]))
        if not word or word.lemma.lower() != case["lemma"].lower():
            wrong.append(case["text"])
    assert not wrong
