import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsdkg.text.normalise import clean, fold

LATIN = st.text(st.characters(min_codepoint=0x20, max_codepoint=0x148) | st.sampled_from("șțﬁ’"))


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("z\u0307uraw", "żuraw"),
        ("of\u00adﬁce", "office"),
        ("dog’s", "dog's"),
        ("\ufeffba\u200bn\u200ck", "bank"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_clean(typed, cleaned):
    assert clean(typed) == cleaned


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Żółta_Łódź", "zolta lodz"),
        ("ţară", "tara"),
        ("Țară", "tara"),
        (" ice\r\n  cream ", "ice cream"),
        ("Straße", "strasse"),
        ("Ørsted Đak", "orsted dak"),
        ("किताब", "किताब"),
    ],
)
def test_fold(text, key):
    assert fold(text) == key


@given(LATIN)
def test_keys_do_not_depend_on_how_accents_are_stored(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(clean(text)) == fold(text)
    assert fold(fold(text)) == fold(text)
