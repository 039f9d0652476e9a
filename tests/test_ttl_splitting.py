import re
import textwrap
import unicodedata
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsdkg.document import Document
from wsdkg.text import ttl
from wsdkg.text.normalise import clean
from wsdkg.text.ttl.sentences import MAX_TOKENS

load = cache(ttl.load)


def tokens(lang, text, offset=0):
    return [t for s in load(lang).split(Document(text, offset=offset)) for t in s.tokens]


def sentences(lang, text):
    found = load(lang).split(Document(text))
    return [" ".join(text[s.tokens[0].start : s.tokens[-1].end].split()) for s in found]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "I don't, can’t and cannot.", "I do n't , ca n't and can not ."),
        ("en", "Dr. Lee's well-known e-mail", "Dr. Lee 's well - known e-mail"),
        ("en", "(see www.example.org/a?b=1), $3.50", "( see www.example.org/a?b=1 ) , $ 3.50"),
        ("en", "Ask ann@example.org in the U.S. now", "Ask ann@example.org in the U.S. now"),
        ("en", "Go👩\u200d🚀🇵🇱 now", "Go 👩\u200d🚀 🇵🇱 now"),
        ("en", "We \x1b[1;32mpaid\x1b[0m it", "We paid it"),
        ("ro", "Într-o zi s-a dus să-l vadă", "Într- o zi s- a dus să -l vadă"),
        ("ro", "dându-mi-l la Cluj-Napoca", "dându -mi -l la Cluj-Napoca"),
        ("ro", "Ne-am dus, şi-a zis", "Ne- am dus , şi- a zis"),
        ("pl", "Zrobiłbym to, gdybyś chciał", "Zrobił by m to , gdyby ś chciał"),
        ("pl", "Miałem coś pod stołem, żeby", "Miał em coś pod stołem , żeby"),
        ("pl", "biało-czerwony 14-latek, np. on", "biało - czerwony 14-latek , np . on"),
    ],
)
def test_tokens(lang, text, expected):
    assert [token.form for token in tokens(lang, text)] == expected.split(" ")


@pytest.mark.parametrize(
    ("lang", "typed", "forms"),
    [
        ("en", "govern-\r\nment", ["government"]),
        ("en", "govern\u00ad\n  ment", ["government"]),
        ("en", "ofﬁ\u00adce", ["office"]),
        ("en", "well-\nknown", ["well", "-", "known"]),
        ("pl", "zrobi-\nłem", ["zrobił", "em"]),
        ("pl", unicodedata.normalize("NFD", "wzięłaś"), ["wzięła", "ś"]),
        ("ro", "într-\no", ["într-", "o"]),
    ],
)
def test_offsets_cover_the_word_as_typed(lang, typed, forms):
    found = tokens(lang, f"😀 {typed} x", offset=100)[1:-1]
    assert [token.form for token in found] == forms
    assert (found[0].start, found[-1].end) == (102, 102 + len(typed))


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        (
            "en",
            ["Mr. J. Smith paid $3.50 at No. 7.", '"Why?" she asked.', "Pens, ink, etc.", "Go!"],
        ),
        ("en", ["He left the U.S. Navy in Jan. 2001.", 'She said "Stop."', "1. Open the box."]),
        ("ro", ["Dl. Pop stă pe str. Morii nr. 5.", "Vii? întrebă el.", "L-a citit pe N. Iorga."]),
        ("en", ["Members shall: (a) keep the records;", "(b) send them on time."]),
        ("pl", ["Prof. Nowak mieszka przy ul. Długiej od 1990 r.", "Ma m.in. Fiata.", "Tak."]),
    ],
)
@pytest.mark.parametrize("width", [24, 31, 40, 1000])
def test_sentences_however_wrapped(lang, expected, width):
    lines = textwrap.wrap(" ".join(expected), width, break_on_hyphens=False)
    assert sentences(lang, "\r\n".join(lines)) == expected


def test_layout_ends_headings_and_items():
    text = (
        "Floods\nThe river rose all night and reached New\nYork by noon\n\nbring:\n- rope\n- boats"
    )
    assert sentences("en", text) == [
        "Floods",
        "The river rose all night and reached New York by noon",
        "bring:",
        "- rope",
        "- boats",
    ]


def test_idioms_are_marked_and_stay_separate_words():
    found = tokens("en", "In spite of his spite")
    assert [token.skipped for token in found] == ["idiom"] * 3 + ["", ""]
    assert found[1].misc == "Idiom=in_spite_of"


PIECES = [*"aAł1.,-'’\"?( \n\r\t\0😀\u00ad\u0301\u200b\u200dﬁİ_@/", "n't", "łem", "într-", "Dr"]


@given(st.sampled_from(["en", "ro", "pl"]), st.lists(st.sampled_from(PIECES) | st.characters()))
def test_any_text_gives_ordered_tagged_tokens_that_lose_no_letter(lang, pieces):
    text = "".join(pieces)
    found = load(lang).split(Document(text))
    load(lang).tag(found)
    flat = [token for sentence in found for token in sentence.tokens]
    assert all(0 <= t.start < t.end <= len(text) and t.form.strip() for t in flat)
    assert all(t.lemma and t.upos for t in flat)
    assert all(a.start <= b.start and a.end <= b.end for a, b in pairwise(flat))
    assert [*filter(str.isalnum, "".join(t.form for t in flat))] == [
        *filter(str.isalnum, clean(text))
    ]


@pytest.mark.parametrize("lang", ["en", "ro", "pl"])
@pytest.mark.parametrize("unit", ["a", "a-", "1.", "a'", "A. ", "a-\n", "word "])
def test_a_long_line_gives_bounded_sentences(lang, unit):
    found = load(lang).split(Document(unit * 2000))
    assert max(len(sentence.tokens) for sentence in found) <= MAX_TOKENS
    assert found[-1].tokens[-1].end == len((unit * 2000).rstrip())


def test_no_pattern_has_a_possessive_group():
    """Python before 3.11.5, which Debian 12 has, matches them wrongly."""
    root = Path(__file__).parents[1]
    files = [
        p
        for kind in ("py", "toml")
        for f in ("wsdkg", "graph_import")
        for p in (root / f).rglob(f"*.{kind}")
    ]
    assert [
        p.name for p in files if re.search(r"\)([*+?]|\{[\d,]+\})\+", p.read_text("utf-8"))
    ] == []
