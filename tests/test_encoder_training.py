"""Training the encoder, which needs torch."""

from random import Random

import numpy as np
import pytest

torch = pytest.importorskip("torch")

import wsdkg  # noqa: E402
from wsdkg.document import Document, Sentence, Token  # noqa: E402
from wsdkg.errors import InputError  # noqa: E402
from wsdkg.methods.encoder.model import SHIPPED  # noqa: E402
from wsdkg.methods.encoder.reading import ENCODERS, Reader, Text  # noqa: E402
from wsdkg.methods.encoder.training import adapt, batches, loop, sources  # noqa: E402
from wsdkg.methods.encoder.training.material import Material  # noqa: E402
from wsdkg.methods.encoder.training.network import Network  # noqa: E402
from wsdkg.methods.encoder.training.records import Mark, Passage  # noqa: E402
from wsdkg.methods.encoder.training.workspace import workspace  # noqa: E402
from wsdkg.neural.subwords import split  # noqa: E402
from wsdkg.text.analyser import Analyser  # noqa: E402


def test_packing_keeps_every_mark_on_its_word():
    random = Random(0)
    passages = []
    for size in [random.randint(1, 60) for _ in range(40)] + [400]:
        words = random.choices(["dog", "wzgórzu", "."], k=size)
        passages.append(
            Passage(words, [Mark((n,), (len(w),), len(w)) for n, w in enumerate(words)])
        )
    spelt, count = {len(w): list(split([w])[0]) for w in ("dog", "wzgórzu", ".")}, 0
    for rows in batches.pack(passages, split):
        batch = batches.tensors(rows)
        for pooling, gold in zip(batch.pooling, batch.concepts[batch.gold], strict=True):
            assert batch.ids.flatten()[pooling > 0].tolist() == spelt[int(gold)]
            count += 1
    assert count == sum(len(passage.words) for passage in passages)


@pytest.mark.parametrize("name", ["slim", "small"])
def test_torch_and_onnx_read_alike(name):
    words = ["The", "crane", "lifted", "the", "beams", "."]
    marked = Passage(words, [Mark((1,), (0,)), Mark((2, 4), (0,))])
    (rows,) = batches.pack([Passage(["Zamek", "stoi"], [Mark((0,), (0,))]), marked], split)
    batch = batches.tensors(rows)
    network = Network(*ENCODERS[name], SHIPPED / f"{name}.safetensors").eval()
    with torch.no_grad():
        trained = network(*batch[:3])[1:].numpy()
    shipped = Reader(name, SHIPPED).read([[Text(words, [(1,), (2, 4)])]])
    assert np.all((trained * shipped).sum(1) > 0.99)


def test_material_comes_from_the_graph_and_the_corpus(mini):
    wordnets = sources.read_wordnets(mini)
    hot, dog = (next(k for k in wordnets.keys if k.startswith(f"{x}%")) for x in ("hot", "dog"))
    tokens = [Token("hot", 0, 0, given=hot), Token("dogs", 0, 0, given=dog)]
    corpus = sources.read_corpus([Document("", sentences=[Sentence(tokens)])], wordnets)
    material = Material(wordnets.lexicon, corpus)
    golds = {mark.words: mark.gold for mark in material.full[0][0].marks}
    assert golds == {
        (0,): wordnets.keys[hot],
        (1,): wordnets.keys[dog],
        (0, 1): wordnets.lexicon.literal,
    }
    texts = [" ".join(passage.words) for passage in material.epoch(Random(0))]
    assert "bank : the sloping land beside a river" in texts
    assert "mysz : zwierzę" in texts
    assert material.examples[0].words == ["the", "dog", "barked"]


def labelled(path, sense):
    lines = []
    for verb in ("closed", "opened", "moved"):
        lines += [
            "1\tThe\tthe\tDET\t_\t_\t_\t_\t_\t_",
            f"2\tbank\tbank\tNOUN\t_\t_\t_\t_\t_\tSense={sense}",
        ]
        lines += [f"3\t{verb}\t{verb}\tVERB\t_\t_\t_\t_\t_\t_", ""]
    path.write_text("\n".join(lines) + "\n")
    return [path]


def test_adapting_learns_the_labels_and_resumes(mini, tmp_path, monkeypatch):
    def train():
        files = labelled(tmp_path / "a.conllu", "09213565-n")
        adapt.adapt(
            mini, adapt.read_labelled(files, Analyser(mini, "en")), tmp_path / "m", steps=12
        )

    def bank(model):
        return wsdkg.load("en", graph=mini, model=model)("The bank closed.").words[0].choice.pwn30

    steps, learn = [], loop.Loop._learn

    def interrupted(self, batch, pace):
        steps.append(self.step)
        if len(steps) == 6:
            raise KeyboardInterrupt
        return learn(self, batch, pace)

    monkeypatch.setattr(loop.Loop, "_learn", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train()
    train()
    assert steps == [*range(6), *range(5, 12)]
    assert (bank("default"), bank(tmp_path / "m")) == ("08420278-n", "09213565-n")
    with pytest.raises(InputError, match="not empty"):
        train()


def test_labels_of_another_wordnet_are_refused(mini, tmp_path):
    with pytest.raises(InputError, match="none of its labels"):
        list(adapt.read_labelled(labelled(tmp_path / "a.conllu", "x-1"), Analyser(mini, "en")))


def test_a_checkpoint_serves_only_its_own_run(tmp_path):
    with pytest.raises(KeyboardInterrupt), workspace(tmp_path, "first") as work:
        (work / "checkpoint").touch()
        raise KeyboardInterrupt
    with pytest.raises(InputError, match="other data"), workspace(tmp_path, "second"):
        pass
