import math
import pickle
import random

import numpy as np
import pytest

import wsdkg
from wsdkg.document import Sentence, Target, Token
from wsdkg.errors import InputError, ResourceError
from wsdkg.evaluation import read_gold
from wsdkg.evaluation.substitution_tables import report
from wsdkg.lexicon import Lexicon
from wsdkg.methods import create
from wsdkg.methods.substitution import lstm, store, training
from wsdkg.methods.substitution.neighbours import Neighbourhoods, subset
from wsdkg.methods.substitution.pooling import Evidence, Pooling
from wsdkg.methods.substitution.skipgram import SkipGram
from wsdkg.methods.substitution.slots import Slot
from wsdkg.methods.substitution.training import vectors
from wsdkg.methods.substitution.training.corpus import Corpus

PATTERNS = [
    ("the hungry {} run across the field", "animal beast cat canine"),
    ("we plug the new {} into the socket", "computer artifact"),
    ("they cook some {} for dinner tonight", "food cream"),
]


def tokens(text):
    return [Token(word, 0, 0, word) for word in text.split()]


def corpus(size=1500):
    draw = random.Random(0)
    chosen = (draw.choice(PATTERNS) for _ in range(size))
    return [pattern.format(draw.choice(words.split())) for pattern, words in chosen]


def slot(text, at, substitutes):
    return Slot(Sentence(tokens(text)), Target((at,), 0, 0, "", "en", ()), substitutes)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    pytest.importorskip("torch")
    folder = tmp_path_factory.mktemp("lm")
    settings = training.Settings(windows=6000, epochs=8)
    trained = training.train("en", map(tokens, corpus()), settings=settings, folder=folder)
    assert [each.accuracy is None or each.accuracy > 0.7 for each in trained] == [True] * 3
    return folder


@pytest.mark.parametrize(
    ("names", "lemma", "expected"),
    [
        ("1", "dog", {"domestic dog", "canine"}),
        ("1+3", "dog", {"domestic dog", "canine", "tail"}),
        ("1", "hot", set()),
        ("1+2", "hot", {"cold"}),
        ("1+2", "cold", {"hot"}),
        ("glosses", "lock", {"key"}),
        ("hyponym", "food", {"hot dog", "dog", "ice cream", "cream"}),
    ],
)
def test_neighbours(engine, names, lemma, expected):
    sense = Lexicon(engine, "en").senses([lemma])[lemma][0]
    (found,) = Neighbourhoods(engine, subset(engine, names)).of([sense], "en").values()
    assert {word for words in found.values() for word in words} == expected


def test_english_neighbours_stand_beside_a_languages_own(mini):
    sense = Lexicon(mini, "pl").senses(["pies"])["pies"][0]
    (found,) = Neighbourhoods(mini, subset(mini, "hypernym+english")).of([sense], "pl").values()
    assert found == {"HYPERNYM": ("zwierzę",), "ENGLISH:HYPERNYM": ("canine",)}


@pytest.mark.parametrize(("pool", "first"), [("avg", 0.3), ("max", 0.5), ("geometric", 0.05**0.5)])
def test_pooling_and_the_original_context(mini, pool, first):
    senses = Lexicon(mini, "en").senses(["mouse"])["mouse"]
    fits = {"a": math.log(0.1), "b": math.log(0.5)}
    evidence = Evidence(math.log(0.2), fits, [{"SYNONYM": ("a", "b", "unknown")}, {}])
    found = Pooling(frozenset({"SYNONYM"}), pool).probabilities(senses, evidence)
    assert found == pytest.approx([first / (first + 0.2), 0.2 / (first + 0.2)])


@pytest.mark.parametrize("sentence", [False, True])
def test_likelihoods_equal_gensims(tmp_path, sentence):
    pytest.importorskip("gensim")
    text = Corpus(forms=False)
    for line in corpus(300):
        text.add(tokens(line))
    model = vectors.word2vec(text, 0, vector_size=20, sg=1, hs=1, negative=0)
    store.write(tmp_path, "en", "skipgram", {**vectors.skipgram_arrays(model), "forms": False})
    scorer, draw = SkipGram("en", tmp_path, sentence=sentence), random.Random(1)
    for _ in range(30):
        words = draw.choices([*model.wv.index_to_key, "unknown"], k=draw.randint(1, 16))
        at, tried = draw.randrange(len(words)), draw.sample(model.wv.index_to_key, 3)
        (found,) = scorer.scores([slot(" ".join(words), at, tried)])
        reach = len(words) if sentence else 4
        left, right = words[max(0, at - reach) : at], words[at + 1 : at + 1 + reach]
        expected = model.score([[*left, word, *right] for word in tried], total_sentences=3)
        assert found[1:] == pytest.approx(expected, rel=1e-3, abs=0.02)


def test_the_lstm_runs_as_in_torch():
    torch = pytest.importorskip("torch")
    from wsdkg.methods.substitution.training.discriminator import Discriminator

    network = Discriminator(5, seed=0)
    windows = np.random.default_rng(0).normal(size=(7, lstm.WIDTH, 5)).astype(np.float32)
    weights = network.arrays()
    gates = (windows @ weights["input"].T + weights["bias"]).transpose(1, 2, 0)
    expected = network(torch.from_numpy(windows)).sigmoid().log().detach().numpy()
    assert lstm._log_probabilities(weights, gates) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", ["lstm", "contextual", "skipgram", "skipgram-sentence"])
@pytest.mark.parametrize("corrected", [False, True])
def test_a_batch_scores_as_single_calls_do(mini, models, name, corrected):
    scorer = create(f"substitution:scorer={name},model={models}", mini).scorer("en")
    slots = [slot("the hungry cat run", 2, ["food", "zzz", "beast"]), slot("cook", 0, ["cat"])]
    for one, found in zip(slots, scorer.scores(slots, corrected), strict=True):
        for word, score in zip(one.substitutes, found[1:], strict=True):
            (alone,) = scorer.scores([one._replace(substitutes=[word])], corrected)
            assert alone[1] == pytest.approx(score, abs=1e-4, nan_ok=True)


def senses_of_mouse(wsd, *texts):
    words = (word for each in wsd.pipe(texts) for word in each.words)
    return [word.choice.pwn30 for word in words if word.lemma == "mouse"]


def test_a_trained_model_tells_senses_apart(mini, models):
    wsd = wsdkg.load("en", method=f"substitution:scorer=skipgram,model={models}", graph=mini)
    texts = "The hungry mouse ran across the field.", "We plug the new mouse into the socket."
    assert senses_of_mouse(wsd, *texts) == ["02330245-n", "03793489-n"]


def test_the_default_needs_no_training(real):
    wsd = wsdkg.load("en", method="substitution:prior=0", graph=real)
    texts = "The cat caught a mouse in the barn.", "Click the icon with the mouse or the keyboard."
    assert senses_of_mouse(wsd, *texts) == ["02330245-n", "03793489-n"]


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ("scorer=lstm,model=absent", ResourceError, "run wsdkg train lm --lang en --scorer lstm"),
        ("neighbours=cousin", InputError, "a relation that the graph has"),
        ("model=absent", InputError, "trained scorer"),
        ("pool=least", InputError, "avg, max"),
    ],
)
def test_failures_say_what_mends_them(mini, settings, error, message):
    with pytest.raises(error, match=message):
        wsdkg.load("en", method=f"substitution:{settings}", graph=mini)("A mouse.")


def test_vectors_are_read_as_text_or_binary_but_never_unpickled(tmp_path):
    gensim = pytest.importorskip("gensim")
    given = gensim.models.KeyedVectors(2)
    given.add_vectors(["Żółw", "hot_dog"], [[1, 2], [3, 4]])
    for name in ("a.vec", "a.vec.gz", "a.bin"):
        given.save_word2vec_format(str(tmp_path / name), binary=name == "a.bin")
        words, matrix = vectors.read(tmp_path / name)
        assert (words, matrix.tolist()) == (["żółw", "hot dog"], [[1, 2], [3, 4]])
    cut = (tmp_path / "a.bin").read_bytes().replace("ółw".encode(), "ół".encode()[:-1])
    (tmp_path / "a.bin").write_bytes(cut)
    assert vectors.read(tmp_path / "a.bin")[0][1] == "hot dog"
    (tmp_path / "a.model").write_bytes(pickle.dumps(given))
    with pytest.raises(InputError, match="is a pickle"):
        vectors.read(tmp_path / "a.model")


def test_training_from_the_command_line(cli, tmp_path):
    pytest.importorskip("gensim")
    (tmp_path / "text.txt").write_text("".join(f"{line.capitalize()}.\n" for line in corpus(200)))
    arguments = ("--lang", "en", "--scorer", "skipgram", "-o", tmp_path)
    total = sum(len(line.split()) + 1 for line in corpus(200))
    assert f"{total:,} tokens" in cli("train", "lm", tmp_path / "text.txt", *arguments).stdout
    assert "hungry" in SkipGram("en", tmp_path).model["words"]


def test_the_papers_tables(mini, models, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "path_of", lambda _, lang, name: models / f"{name}.safetensors")
    (tmp_path / "a.txt").write_text(
        "The hungry mouse ran across the field.\nWe plug the new mouse into the socket.\n"
    )
    rows = "line start end gold", "1 11 16 02330245-n", "2 16 21 03793489-n"
    (tmp_path / "a.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    first, second, beyond = report(mini, [read_gold(tmp_path / "a.tsv")])
    at = first.columns.index("Gensim/max")
    for table, baseline in ((first, 50), (second, 0)):
        column = {row[0]: row[at] for row in table.rows}
        assert (column["Relations 1+2+3"], column["first-sense"]) == (100, baseline)
    assert beyond.rows[-1][0] == "+ prior (the default)"
