"""The encoder's files, caches and ONNX graph."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

from wsdkg.errors import InputError, ResourceError
from wsdkg.methods.encoder.cache import cached
from wsdkg.methods.encoder.model import SHIPPED
from wsdkg.methods.encoder.table import Table, unit
from wsdkg.neural import Encoder, arrays, graph, session
from wsdkg.neural.encoder import WINDOW, _windows
from wsdkg.neural.subwords import MAX_SUBWORDS, split


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


def test_rounded_matrices_come_back_within_half_a_step(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(300, 256)).astype(np.float32)
    matrix[0] = 0
    arrays.write(path := tmp_path / "a", {"m": matrix, "exact": matrix[1]}, {"m": 0.2})
    found = arrays.read(path)
    assert np.abs(found["m"] - matrix).max() < 0.13
    assert np.array_equal(found["exact"], matrix[1])
    assert path.stat().st_size < matrix.nbytes / 6


def test_cut_and_foreign_files_are_named(tmp_path):
    arrays.write(path := tmp_path / "a", {"m": np.ones((9, 9))})
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(ResourceError, match="damaged"):
        arrays.read(path)
    save_file({"m": np.ones(2)}, path, {"format": "wsdkg-arrays-2"})
    with pytest.raises(ResourceError, match="has format wsdkg-arrays-2"):
        arrays.read(path)


@given(st.integers(0, 3000))
def test_windows_keep_each_subword_once(length):
    windows = list(_windows(length))
    assert [n for _, start, stop, _ in windows for n in range(start, stop)] == list(range(length))
    assert all(a <= b < c <= d <= a + WINDOW for a, b, c, d in windows)


def test_every_word_has_some_subwords():
    words = ["", " ", "\u200b", "😀", "\ud800", "x" * 100_000, "żółć"]
    assert all(1 <= len(ids) <= MAX_SUBWORDS for ids in split(words))
    assert split(["Hello", "world"]) == [(35378,), (8999,)]  # as XLM-R's own tokenizer has them


def test_a_vector_depends_on_its_passage_and_on_no_other(encoder):
    river, money = ["the", "bank", "of", "the", "river"], ["the", "bank", "lends", "money"]
    alone, together = encoder.words([river]), encoder.words([money, [], river])
    assert np.array_equal(alone[0], together[2])
    assert together[1].shape == (0, 384)
    polish = unit(encoder.words([["brzeg", "rzeki"]])[0][0])
    assert polish @ unit(alone[0][1]) > polish @ unit(together[0][1]) + 0.2


def test_eight_bits_read_as_floats_do_with_or_without_vnni(encoder, monkeypatch):
    passages = [["Na", "wzgórzu", "stoi", "zamek", "."], ["A", "crane", "lifted", "the", "beams"]]
    ours = np.concatenate(encoder.words(passages))
    monkeypatch.setattr(session, "_overflows", lambda: True)
    assert np.array_equal(np.concatenate(Encoder().words(passages)), ours)
    floats = session._start(graph.build(encoder.base, encoder.base.weights(), [12], None))
    monkeypatch.setattr(encoder, "_run", partial(floats.run, None))
    assert np.all(np.vecdot(unit(np.concatenate(encoder.words(passages))), unit(ours)) > 0.995)


@pytest.mark.parametrize("arguments", [{"base": "huge"}, {"layers": [13]}, {"layers": []}])
def test_unknown_encoders_are_refused(arguments):
    with pytest.raises(InputError):
        Encoder(**arguments)


def test_concepts_are_found_by_ili_and_by_offset():
    names = ["i46360", "02084071-n", "i1", "i117659", "i117660", "02084072-n", "in", "", None]
    rows = Table(SHIPPED / "senses.safetensors").rows(names)
    assert rows.tolist() == [46359, 46359, 0, 117658, -1, -1, -1, -1, -1]


def test_the_shipped_files_stay_under_50_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 50e6


def test_the_cache_computes_once_and_bears_many_writers(tmp_path):
    path, computed = tmp_path / "cache.sqlite", []

    def compute(items):
        computed.extend(items)
        return np.array([[item, -item] for item in items])

    def fetch(start):
        return [vector[0] for vector in cached(path, range(start, start + 400), compute)]

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(fetch, (0, 100, 200, 300)))
    assert found == [list(range(start, start + 400)) for start in (0, 100, 200, 300)]
    computed.clear()
    fetch(301)
    assert computed == [700]
