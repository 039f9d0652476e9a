import pytest

from wsdkg.document import Document
from wsdkg.errors import InputError, ResourceError
from wsdkg.text.spacy import load

spacy = pytest.importorskip("spacy")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A real pipeline of rules, so that no trained model need be installed."""
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add(
        [[{"LOWER": "offices"}]], {"POS": "NOUN", "LEMMA": "office"}
    )
    nlp.to_disk(path := tmp_path_factory.mktemp("spacy"))
    return str(path)


def test_a_model_in_a_folder(folder):
    pipeline = load("en", folder)
    document = Document("😀 Two ofﬁces.\r\n\r\nThey shut.", offset=50)
    sentences = pipeline.split(document)
    pipeline.tag(sentences)
    assert [len(sentence.tokens) for sentence in sentences] == [4, 3]
    token = sentences[0].tokens[2]
    assert (token.form, token.lemma, token.upos) == ("offices", "office", "NOUN")
    assert document.slice(token.start, token.end) == "ofﬁces"


def test_the_installed_model_is_found():
    if not any(name.startswith("en_") for name in spacy.util.get_installed_models()):
        pytest.skip("no English spaCy model is installed")
    pipeline = load("en")
    sentences = pipeline.split(Document("The birds flew south. They came back."))
    pipeline.tag(sentences)
    assert len(sentences) == 2
    assert [token.lemma for token in sentences[0].tokens[1:3]] == ["bird", "fly"]


def test_wrong_models_are_named(folder):
    with pytest.raises(InputError, match="for en, not for pl"):
        load("pl", folder)
    with pytest.raises(ResourceError, match="no spaCy model for qq"):
        load("qq")
    with pytest.raises(ResourceError, match="not an installed"):
        load("en", "en_absent")
