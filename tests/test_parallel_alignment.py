"""YAWA, its dictionaries, and the files that it reads and writes."""

import gzip
import io
import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from wsdkg.document import Sentence, Token
from wsdkg.errors import InputError
from wsdkg.parallel import hmm, reading, writing
from wsdkg.parallel.dictionary import read_counts, write_counts
from wsdkg.parallel.links import Agreement, agreement, parse_links
from wsdkg.parallel.phases import Half, Limits, Pair
from wsdkg.parallel.rules import read_rules
from wsdkg.parallel.training import train
from wsdkg.parallel.words import Vocabulary, recut
from wsdkg.parallel.yawa import Aligner
from wsdkg.text.analyser import Analyser

PAIRS = [("Câinele mare latră.", "The large dog barked."), ("", ""), ("Un râu.", "A river.")]
TMX = """<?xml version="1.0" encoding="UTF-16"?>
<tmx version="1.4"><header srclang="ro-RO"/><body>
<tu><tuv xml:lang="EN-GB"><seg>The <bpt i="1">&lt;b></bpt>large<ept i="1">&lt;/b></ept>
  <hi>dog</hi> barked.</seg></tuv><tuv xml:lang="ro-RO"><seg>Câinele mare latră.</seg></tuv></tu>
<tu><tuv xml:lang="pl"><seg>Pies.</seg></tuv></tu>
<tu><tuv lang="ro"><seg>Un râu.</seg></tuv><tuv lang="en"><seg>A river.</seg></tuv></tu>
</body></tmx>"""


@pytest.fixture(scope="module")
def analyser(mini):
    return Analyser(mini)


@pytest.fixture(scope="module")
def aligner(mini, analyser):
    return Aligner(mini, "ro", "en", encoder=None, analyser=analyser)


def words(alignment):
    return {f"{alignment.source[i].form} {alignment.target[j].form}" for i, j in alignment.cells}


def test_the_graph_alone_links_content_words_and_rules_add_the_article(mini, analyser):
    def run(phases):
        bare = Aligner(mini, "ro", "en", encoder=None, builtin=False, phases=phases)
        bare.analyser = analyser
        return words(next(bare.align(PAIRS)))

    assert run(1) == {"Câinele dog", "mare large", "latră barked"}
    assert run(2) - run(1) == {"Câinele The", ". ."}


@pytest.mark.parametrize(
    ("langs", "pair", "expected"),
    [
        ("pl en", ("Mysz boi się kota.", "A mouse fears a cat."), {"się fears", "kota cat"}),
        ("pl ro", ("Duży pies i kot.", "Un câine mare și o pisică."), {"Duży mare", "i și"}),
        ("en ro", ("He has eaten the cheese.", "A mâncat brânza."), {"has A", "the brânza"}),
    ],
)
def test_every_pair_of_languages(mini, analyser, langs, pair, expected):
    aligner = Aligner(mini, *langs.split(), encoder=None, analyser=analyser)
    assert words(next(aligner.align([pair]))) >= expected


def test_given_tokens_are_kept_and_counted(aligner):
    (found,) = aligner.align([("pisica n - a mancat", "the cat didn't eat")], tokenized=True)
    assert [token.form for token in found.target] == ["the", "cat", "didn't", "eat"]
    assert found.cells >= {(0, 1), (1, 2), (4, 3)}
    assert recut(["dintr", "-", "un", "facut", "-", "o"], "ro")[1] == [0, 2, 3, 5]


LINE = st.lists(
    st.sampled_from(
        [
            *[
                "câinele",
                "the",
                "dog",
                "a",
                "s",
                "-",
                "n't",
                "de",
                "la",
                ",",
                "12",
                "\u200b",
                "犬",
                "_",
            ]
        ]
    )
)


@given(st.lists(st.tuples(LINE, LINE), max_size=3), st.booleans())
def test_links_stay_in_range_and_ignore_the_batch(aligner, lists, tokenized):
    pairs = [(" ".join(a), " ".join(b)) for a, b in lists]
    *found, last = aligner.align([*pairs, PAIRS[0]], tokenized=tokenized)
    assert last.cells == next(aligner.align(PAIRS, tokenized=tokenized)).cells
    assert len(found) == len(pairs)
    for each in found:
        assert each.cells <= set(product(range(len(each.source)), range(len(each.target))))
        assert all(0 <= link.score <= 1.001 for link in each.links)


@given(st.integers(1, 3), st.integers(1, 3), st.integers(0, 99))
def test_the_padded_hmm_equals_a_sum_over_all_paths(height, width, seed):
    draw = np.random.default_rng(seed)
    scores, alone = draw.random((1, 4, 4), np.float32) + 0.01, draw.random((1, 4), np.float32)
    places, expected, total = np.arange(width), np.zeros((4, width)), 0

    def move(start):
        return hmm._jumps(places - start) / hmm._jumps(places - start).sum()

    for path in product([None, *places], repeat=height):
        state, weight = None, 1.0
        for i, j in enumerate(path):
            if j is None:
                weight *= alone[0, i]
                state = move(-1) if state is None else state
            else:
                arriving = move(-1) if state is None else state @ np.array([*map(move, places)])
                weight, state = weight * arriving[j] * scores[0, i, j], np.eye(width)[j]
        weight *= state @ hmm._jumps(width - places)
        total += weight
        for i, j in enumerate(path):
            if j is not None:
                expected[i, j] += weight
    found = hmm.choices(scores, alone, np.array([height]), np.array([width]))[0]
    assert np.allclose(found[:, :width], expected / total, atol=1e-4)
    assert not found[:, width:].any()


def test_phase_3_fills_blocks_and_phase_4_cuts_lone_jumps(mini):
    sentence = Sentence([Token(f"w{n}", 0, 0, upos="NOUN") for n in range(20)])
    (known,) = Vocabulary(mini, "xx", {}).words([sentence])
    guesses = [(0, 0, 1, 1), (2, 3, 1, 1), (12, 19, 0.6, 0.6), (19, 10, 0.9, 0.9)]

    def run(phases):
        pair = Pair(*(Half(sentence, known, read_rules("xx")) for _ in "ab"), guesses, Limits())
        pair.run(phases)
        return set(pair.made)

    assert run(3) - run(2) == {(1, 1), (1, 2)}
    assert run(3) - run(4) == {(12, 19)}


def test_another_aligner_votes_joins_or_filters(aligner):
    def run(pair, links, combination):
        others = [parse_links(links, "theirs")]
        return next(aligner.align([pair], tokenized=True, others=others, combination=combination))

    pair = "Câinele mare latră .", "The large dog barked ."
    plain = next(aligner.align([pair], tokenized=True)).cells
    assert run(pair, "0-2 2-0", "union").cells == plain | {(2, 0)} != plain
    assert run(pair, "0-2 2-0", "intersection").cells == {(0, 2)}
    assert (2, 0) not in run(pair, "0-2 2-0", "vote").cells
    unknown = ("un zgrunț și un flemb", "a quax and a vorp")
    assert run(unknown, "1-1", "vote").links[1].score > run(unknown, "", "vote").links[1].score
    with pytest.raises(InputError, match="theirs: a link lies outside"):
        run(PAIRS[0], "9-0", "union")


def test_training_learns_words_that_nothing_else_links(mini, analyser, tmp_path):
    nouns = {"zgrunț": "quax", "flemb": "vorp", "brusc": "jyk", "tolg": "wheem"}
    corpus = [(f"un {a} și un {b}", f"a {nouns[a]} and a {nouns[b]}") for a in nouns for b in nouns]
    settings = {"encoder": None, "builtin": False, "analyser": analyser}
    file = tmp_path / "words.tsv.gz"
    write_counts(file, train(Aligner(mini, "ro", "en", **settings), corpus * 3), "ro", "en")
    crossed = [("a vorp and a quax", "un zgrunț și un flemb")]
    before = Aligner(mini, "en", "ro", **settings)
    after = Aligner(mini, "en", "ro", dictionaries=[file], **settings)
    assert "vorp flemb" not in words(next(before.align(crossed)))
    assert {"vorp flemb", "quax zgrunț"} <= words(next(after.align(crossed)))
    with pytest.raises(InputError, match="is for ro-en, not for pl-en"):
        read_counts(file, "pl", "en")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "".join(f"{a} ||| {b}\n" for a, b in PAIRS).encode()),
        ("a.tsv", "\r\n".join(map("\t".join, PAIRS)).encode("utf-8-sig")),
        ("a.tsv.gz", gzip.compress("\r".join(map("\t".join, PAIRS)).encode(), mtime=0)),
        ("a.tmx", TMX.encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_file_of_pairs_reads_alike(analyser, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    told = {} if name.endswith("tmx") else {"lang": "ro", "target_lang": "EN"}
    sides = reading.read_pairs(tmp_path / name, analyser=analyser, **told)
    assert list(zip(*sides, strict=True)) == PAIRS
    assert [side.lang for side in sides] == ["ro", "en"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "a ||| b\nc\n", "line 2: expected two sentences"),
        ("a.tsv", "1\ta\tb\n", "found 3"),
        ("a.txt", "\n", "is empty"),
        ("a.txt", "a" * 60_000, "over 50,000 characters"),
        ("a.tmx", "<tmx><body><tu>", "not well-formed"),
        ("a.tmx", "<tmx><tu><tuv lang='ro'><seg>a</seg></tuv></tu></tmx>", "it has ro"),
    ],
    ids=range(6),
)
def test_bad_files_are_refused(analyser, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        reading.read_pairs(tmp_path / name, analyser=analyser)


def test_translated_offsets_are_exact_over_many_stretches(analyser, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_STRETCH", 30)
    texts = "Un câine. Un râu.\r\n\r\nO\u2028bancă.\r\n" * 4, "A dog. A river.\n\nA bank.\n" * 4
    files = tmp_path / "a.ro", tmp_path / "a.en"
    for file, text in zip(files, texts, strict=True):
        file.write_bytes(text.encode("utf-8-sig") + b"\n" * (file.suffix == ".en"))
    documents = list(reading.read_translated(files[0], files[1:], lang="ro", analyser=analyser))
    assert len(documents) > 1
    for text, side in zip(texts, (documents, [d.translations[0] for d in documents]), strict=True):
        sentences = [sentence for document in side for sentence in document.sentences]
        assert [sentence.number for sentence in sentences] == [1, 3, 4, 6, 7, 9, 10, 12]
        assert all(text[t.start : t.end] == t.form for each in sentences for t in each.tokens)


def test_the_picture_and_the_table_keep_text_as_text(aligner):
    found = list(aligner.align([("=1 <script>x</script>", "=1 <b>&amp;")], tokenized=True))
    outputs = {style: io.StringIO() for style in ("html", "tsv", "jsonl")}
    for style, out in outputs.items():
        writing.write(found, out, style, aligner.langs)
    page = html.fromstring(outputs["html"].getvalue())
    assert page.xpath("//text/text()") == ["=1", "<script>x</script>", "=1", "<b>&amp;"]
    assert len(page.xpath("//line")) == len(found[0].links) > 0
    assert outputs["tsv"].getvalue().startswith("'=1")
    assert json.loads(outputs["jsonl"].getvalue())["target"] == ["=1", "<b>&amp;"]


def test_possible_links_count_for_precision_only():
    score = Agreement()
    score.add({(0, 0), (1, 1), (2, 2), (3, 3)}, parse_links("1-1 2p2 5-5", first=1))
    assert score.figures == (50, 50, 50)
    with pytest.raises(InputError, match="no link"):
        parse_links("0-1", first=1)


def test_the_commands(cli, mini, tmp_path):
    source, target, learnt = tmp_path / "a.ro", tmp_path / "a.en", tmp_path / "d.tsv"
    source.write_text("\n".join(a for a, _ in PAIRS), "utf-8")
    target.write_text("\n".join(b for _, b in PAIRS), "utf-8")
    common = (source, target, "--lang", "ro", "--target-lang", "en", "--encoder", "none")
    cli("train", "dictionary", *common, "--output", learnt, graph=mini)
    done = cli("align", *common, "--dictionary", learnt, graph=mini)
    assert done.stdout.splitlines() == ["0-0 0-2 1-1 2-3 3-4", "", "0-0 1-1 2-2"]
    assert "no dictionary" in cli("train", "dictionary", *common, "-o", source, code=1).stderr
    target.write_text("One.\n", "utf-8")
    done = cli("align", *common, graph=mini, code=1)
    assert not done.stdout
    assert "has 3 lines" in done.stderr and "has 1:" in done.stderr


@pytest.mark.parametrize(("encoder", "least"), [(None, 75), ("small", 80)])
def test_gold_alignments(shared, real, encoder, least):
    folder = shared / "data" / "gold" / "alignment-ro-en"
    pairs = [line.split("|||") for line in reading.read_lines(folder / "roen.src-tgt")][48:]
    gold = [parse_links(line, first=1) for line in reading.read_lines(folder / "roen.gold")][48:]
    found = Aligner(real, "ro", "en", encoder=encoder).align(pairs, tokenized=True)
    assert agreement(found, gold).figures[2] >= least
