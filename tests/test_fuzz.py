"""A damaged file is read or refused in one line. WSDKG_FUZZ_ROUNDS makes the search longer."""

import io
import os
import random
import re

import lexicon_files as lexicons
import pytest
from test_formats import CONLLU, TEXT, XML
from test_import_formats import TURTLE
from test_import_gold import PAPER
from test_parallel_alignment import TMX

import wsdkg
from wsdkg import formats
from wsdkg.errors import WsdkgError
from wsdkg.evaluation import read_gold
from wsdkg.graph_import.sources import read_sources
from wsdkg.parallel.dictionary import read_counts
from wsdkg.parallel.links import parse_links
from wsdkg.parallel.reading import read_pairs

ROUNDS = int(os.environ.get("WSDKG_FUZZ_ROUNDS", "40"))
ODD = [*'\t\n\r"<>&;,|(){}_-=%:.#ż\u00ad²', "", "-1", "0", "9" * 30, "1e9", "null", "[]", "\n\n"]
SPAN = "1\thot\thot\tADJ\t_\t_\t_\t_\t_\tEntry=hot_dog.n|Span=1,2|Synset=en-07676602-n\n"
SAMPLES = {
    "lexicon": {
        "plwordnet.xml": lexicons.PLWORDNET,
        "mapping.csv": lexicons.MAPPING,
        "rown.xml": lexicons.ROWORDNET,
        "lmf.xml": lexicons.LMF,
        "extension.xml": lexicons.EXTENSION,
        "ontolex.ttl": TURTLE,
        "lmf.json": '{"@graph": [{"@id": "t", "language": "it", "synset": [{"@id": "d"}], "entry": '
        '[{"@id": "w", "lemma": {"writtenForm": "cane"}, "partOfSpeech": "noun", '
        '"sense": [{"@id": "s", "synsetRef": "d"}]}]}]}',
        "own.csv": "lemma,lang,pos,gloss,ili,hypernym\nżuk,pl,n,owad,,i2\npsiak,pl,n,,i4,\n",
        "omw.tab": "# T\tita\turl\tCC0\n02084071-n\tita:lemma\tcane\n02084071-n\tita:def\t0\tx\n",
        "ili-map-pwn20.tab": "i7\t00000001-s\t0.2\ni9\t00000002-n\t1\n",
        "Merge.kif": '(subclass Dog Canine) ; so\n(documentation Dog E "a (b") (instance R Dog)',
        "WordNetMappings30-noun.txt": ";; x\n02084071 05 n 01 dog 0 000 | a &%Dog=\n",
        "wn-domains-3.2": "02001223-n\tanimals veterinary\n",
        "hierarchy.txt": "Science\n\tBiology\n\t\tAnatomy\n\tAnimals\nPlay\n",
        "syntagnet.txt": "# SyntagNet 1.0\n02084071n\t02121620n\tdog\tn\tcat\tn\n",
    },
    "text": {
        "a.txt": TEXT,
        "a.conllu": f"{CONLLU}{SPAN}2\tdog\tdog\tNOUN\t_\t_\t_\t_\t_\t_\n",
        "a.xml": XML,
    },
    "gold": {
        "paper.csv": PAPER,
        "gold.conllu": CONLLU,
        "spans.tsv": "line\tstart\tend\tgold\n1\t0\t3\ti4\n",
    },
    "pairs": {"a.tmx": TMX.replace("UTF-16", "UTF-8"), "pairs.txt": "Un râu. ||| A river.\n" * 2},
    "dictionary": {"ro-en.tsv": "wsdkg-dictionary-1\tro\ten\ncaine\tdog\t3\nmare\tlarge\t1.5\n"},
    "links": {"a.links": "0-0 1-2 3p4 5?6"},
}


def damaged(text, draw):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(draw.randint(1, 3)):
        start = draw.randrange(len(pieces) + 1)
        end = start + draw.choice([0, 1, 1, 1, 2, 8, len(pieces)])
        other = draw.randrange(len(pieces) + 1)
        copied = pieces[other : other + draw.choice([1, 1, 20])]
        pieces[start:end] = draw.choice([[], [draw.choice(ODD)], copied])
    return "".join(pieces)


@pytest.fixture(scope="module")
def readers(mini):
    wsd = wsdkg.load("en", method="first-sense", graph=mini)

    def text(path):
        documents = list(wsd.files(path))
        for style in ("conllu", "jsonl", "table"):
            formats.write(documents, io.StringIO(), style)

    return {
        "lexicon": lambda path: lexicons.Assembled(*read_sources([path])),
        "text": text,
        "gold": lambda path: read_gold(path, text=lexicons.write(path.parent, "t", TEXT)),
        "pairs": lambda path: read_pairs(
            path, None, lang="ro", target_lang="en", analyser=wsd.analyser
        ),
        "dictionary": lambda path: read_counts(path, "ro", "en"),
        "links": lambda path: parse_links(path.read_text("utf-8")),
    }


@pytest.mark.parametrize(("kind", "name"), [(k, name) for k in SAMPLES for name in SAMPLES[k]])
def test_damage_is_read_or_refused(readers, tmp_path, kind, name):
    readers[kind](lexicons.write(tmp_path, name, SAMPLES[kind][name]))
    draw, crashes = random.Random(name), {}
    for _ in range(ROUNDS):
        content = damaged(SAMPLES[kind][name], draw)
        try:
            readers[kind](lexicons.write(tmp_path, name, content))
        except WsdkgError as error:
            assert str(error)
        except Exception as error:
            frame = pytest.ExceptionInfo.from_current().traceback[-1]
            crashes.setdefault(f"{frame.path.name}:{frame.lineno + 1}", (error, content))
    assert not crashes, "\n".join(f"{where}: {found!r}" for where, found in crashes.items())
