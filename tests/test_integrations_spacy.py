import pickle
import subprocess
import sys

import pytest

import wsdkg
from wsdkg.errors import InputError

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc, DocBin  # noqa: E402

TEXTS = ["The dog  ate\nice cream. She gave it up.", "", "...", "😀 A mouse by the river bank."]


def pipeline(graph, lang="en", /, **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("wsdkg", config={"graph": str(graph), "method": "first-sense", **config})
    return nlp


@pytest.fixture(scope="module")
def nlp(mini):
    return pipeline(mini)


def senses(doc):
    spans = [(s.start, s.end, s.label_, s.kb_id_, s._.sense) for s in doc.spans["senses"]]
    return [token._.sense for token in doc], spans


def test_tokens_and_spans_get_the_library_s_senses(nlp, mini):
    doc, words = nlp(TEXTS[0]), wsdkg.load("en", method="first-sense", graph=mini)(TEXTS[0]).words
    assert [(s.text, s.label_, s.kb_id_, s._.sense.gloss) for s in doc.spans["senses"]] == [
        (w.text, w.choice.synset, w.choice.ili, w.choice.gloss) for w in words
    ]
    assert [(token.text, token._.sense.lemma) for token in doc if token._.sense] == [
        *(("dog", "dog"), ("ice", "ice cream"), ("cream", "ice cream")),
        *(("gave", "give up"), ("up", "give up")),
    ]
    assert nlp.make_doc("A dog.")[1]._.sense is None


def test_the_document_s_own_tokens_tags_and_sentences_are_used(nlp, mini):
    def tagged():
        words, pos = ["the", "bank", "ice", "cream"], ["DET", "VERB", "NOUN", "NOUN"]
        starts = [True, False, False, True]
        return Doc(nlp.vocab, words, lemmas=words, pos=pos, sent_starts=starts)

    doc = nlp(tagged())
    found = [(span.text, span._.sense.pos) for span in doc.spans["senses"]]
    assert found == [("bank", "v"), ("ice", "n"), ("cream", "n")]
    assert pipeline(mini, retag=True)(tagged())[1]._.sense.pos == "n"
    assert nlp(Doc(nlp.vocab, ["my", "credit card"]))[1]._.sense.lemma == "credit card"


def test_pipe_gives_the_same_in_any_number_of_processes(nlp):
    alone = [senses(nlp(text)) for text in TEXTS]
    assert [senses(doc) for doc in nlp.pipe(TEXTS, batch_size=3)] == alone
    assert [senses(doc) for doc in nlp.pipe(TEXTS, batch_size=2, n_process=2)] == alone


def test_senses_survive_a_default_docbin_in_another_process(nlp, tmp_path):
    DocBin(docs=nlp.pipe(TEXTS)).to_disk(tmp_path / "docs.spacy")
    script = (
        "import spacy, sys; vocab = spacy.blank('en').vocab;"
        "docs = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(vocab);"
        "print([[t._.sense for t in doc] for doc in docs])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "docs.spacy"])
    assert printed.decode().strip() == repr([senses(nlp(text))[0] for text in TEXTS])


def test_a_pipeline_is_saved_and_pickled_without_its_model(nlp, tmp_path):
    expected = senses(nlp(TEXTS[0]))
    nlp.to_disk(tmp_path)
    assert senses(spacy.load(tmp_path)(TEXTS[0])) == expected
    component = pickle.loads(pickle.dumps(nlp.get_pipe("wsdkg")))
    assert senses(component(nlp.make_doc(TEXTS[0]))) == expected


def test_settings(mini):
    assert pipeline(mini, "pl", inventory="sumo")("To jest pies.")[2]._.sense.labels == ["Canine"]
    detected = pipeline(mini, "xx")("Na wzgórzu nad rzeką stoi duży zamek.")
    assert detected[6]._.sense.synset.startswith("pl")
    assert senses(pipeline(mini, min_score=1.0)("The bank.")) == ([None] * 3, [])
    with pytest.raises(InputError, match="NEO4J_PASSWORD"):
        pipeline("bolt://neo4j:secret@127.0.0.1")
