import itertools
import json
import random
import zipfile

import numpy as np
import pytest
from scipy import sparse

from wsdkg.document import Document
from wsdkg.errors import InputError, ResourceError
from wsdkg.text import ttl
from wsdkg.text.ttl import fit
from wsdkg.text.ttl.model import Label
from wsdkg.text.ttl.train import read_treebanks, train

NOUNS = ["gat", "perr", "libr", "vas", "carr", "barc", "pat", "tor"]
VERBS = ["mir", "toc", "busc", "llev", "pint", "lav"]


def treebank():
    """A little Spanish, in which canto is a noun after an article and else a verb."""
    choose = random.Random(0).choice
    lines = []
    for _ in range(150):
        noun, other, verb = choose(NOUNS), choose([*NOUNS, "cant"]), choose(VERBS)
        words = choose(
            [
                f"Los/el/DET {noun}os/{noun}o/NOUN {verb}an/{verb}ar/VERB",
                "Yo/yo/PRON canto/cantar/VERB",
                f"El/el/DET Sr./señor/NOUN {verb}a/{verb}ar/VERB",
            ]
        )
        words = f"{words} a/a/ADP el/el/DET {other}o/{other}o/NOUN ././PUNCT".split()
        for n, (form, lemma, upos) in enumerate((word.split("/") for word in words), 1):
            if upos == "ADP":
                lines.append(f"{n}-{n + 1}\tal" + "\t_" * 8)
            feats = "Number=Plur" if form.endswith(("os", "an")) else "_"
            lines.append(f"{n}\t{form}\t{lemma}\t{upos}\t_\t{feats}" + "\t_" * 4)
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagger")
    (folder / "es.conllu").write_text(treebank(), encoding="utf-8")
    model = train("es", read_treebanks([folder / "es.conllu"]), dictionary="", epochs=8)
    model.write(folder / "es.tagger")
    return folder / "es.tagger"


def analyse(pipeline, text):
    sentences = pipeline.split(Document(text))
    pipeline.tag(sentences)
    return [sentence.tokens for sentence in sentences]


@pytest.mark.parametrize("prefix", ["", "hmm,"])
def test_a_new_language(trained, prefix):
    text = "Yo canto al canto. Los lobos cortan al gato. El Sr. mira al toro."
    first, second, third = analyse(ttl.load("es", f"{prefix}{trained}"), text)
    assert [t.lemma for t in first] == ["yo", "cantar", "a", "el", "canto", "."]
    assert [text[t.start : t.end] for t in first[2:4]] == ["al", "al"]
    assert [(t.lemma, t.upos, t.feats) for t in second[1:3]] == [
        ("lobo", "NOUN", "Number=Plur"),
        ("cortar", "VERB", "Number=Plur"),
    ]
    assert third[1].lemma == "señor"


def test_the_command_installs_the_language(cli, trained, tmp_path, monkeypatch):
    monkeypatch.setenv("WSDKG_HOME", str(tmp_path))
    with pytest.raises(ResourceError, match="wsdkg train tagger"):
        ttl.load("xx")
    cli("train", "tagger", trained.with_suffix(".conllu"), "--lang", "xx", "--epochs", 4)
    assert analyse(ttl.load("xx"), "Los gatos miran")[0][2].lemma == "mirar"


def test_viterbi_finds_the_best_path(trained, monkeypatch):
    monkeypatch.setattr("wsdkg.text.ttl.hmm._BEAM", 1e30)
    hmm = ttl.load("es", f"hmm,{trained}")._tagger
    edge, size, generator = hmm._edge, hmm._edge + 1, random.Random(1)
    assert sum(hmm.lambdas) == pytest.approx(1)

    def probability(path):
        labels = [edge, edge, *(label for label, _ in path), edge]
        steps = zip(labels, labels[1:], labels[2:], strict=False)
        moves = [
            hmm._lower(b)[c] + hmm._upper.get((a * size + b) * size + c, 0) for a, b, c in steps
        ]
        return np.prod(moves) * np.prod([emission for _, emission in path])

    for length in [1, 2, 3, 5] * 5:
        choices = [
            [(label, generator.random()) for label in generator.sample(range(edge), 3)]
            for _ in range(length)
        ]
        best = max(itertools.product(*choices), key=probability)
        assert hmm._viterbi(choices) == [label for label, _ in best]


def test_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr(fit, "_SMOOTHING", 0.0)
    generator = np.random.default_rng(0)
    trainer = fit._Trainer([Label(upos, "", "") for upos in "ABC"], 9, generator)
    weights, seen = trainer._weights, {}
    weights["own"] += generator.standard_normal(weights["own"].shape, np.float32)
    trainer._embeddings *= 20
    answers, error = np.eye(3, dtype=bool)[generator.integers(3, size=9)], fit._error

    def watched(scores, *masks):
        chances = np.exp(scores.astype(float))
        seen["loss"] = -np.log(chances[answers] / chances.sum(axis=1)).sum()
        return error(scores, *masks)

    monkeypatch.setattr(fit, "_error", watched)
    trainer._mask = lambda rows: np.ones((rows, fit.WIDTH), np.float32)
    trainer._update = lambda gradients, rate: seen.update(gradients)

    def loss():
        features = sparse.csr_array(np.eye(9, dtype=np.float32))
        trainer.step(features, [6, 3], answers, np.ones((9, 3), bool), 0)
        return seen["loss"]

    for name in ("input", "layer0", "layer3", "shared"):
        before = loss()
        size = np.linalg.norm(seen[name])
        weights[name] += 1e-3 * seen[name] / size
        assert (loss() - before) / 1e-3 == pytest.approx(size, rel=0.03)


def test_bad_models_are_named(trained, tmp_path):
    with pytest.raises(InputError, match="for es, not for en"):
        ttl.load("en", str(trained))
    with pytest.raises(InputError, match="not a language code"):
        ttl.load("../en")
    with pytest.raises(ResourceError, match="cannot read"):
        ttl.load("es", str(tmp_path / "absent"))
    (cut := tmp_path / "cut").write_bytes(trained.read_bytes()[:5000])
    with pytest.raises(ResourceError, match="damaged"):
        ttl.load("es", str(cut))
    with zipfile.ZipFile(newer := tmp_path / "newer", "w") as archive:
        archive.writestr("meta.json", json.dumps({"format": 99}))
    with pytest.raises(ResourceError, match="format 99"):
        ttl.load("es", str(newer))


def test_a_treebank_without_tags_is_refused(tmp_path):
    (path := tmp_path / "raw.conllu").write_text("1\thola" + "\t_" * 8 + "\n")
    with pytest.raises(InputError, match="UPOS"):
        train("es", read_treebanks([path]))


def test_one_sentence_is_enough_to_train(tmp_path):
    (path := tmp_path / "one.conllu").write_text("1\thola\thola\tINTJ" + "\t_" * 6 + "\n")
    train("xx", read_treebanks([path])).write(tmp_path / "xx")
    for prefix in ("", "hmm,"):
        assert analyse(ttl.load("xx", f"{prefix}{tmp_path / 'xx'}"), "adiós")[0][0].upos == "INTJ"
