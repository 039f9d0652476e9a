import random

import wsdkg

TEXT = "The mouse sat on the bank of the river."


def test_damaged_caches_are_built_again(mini, tmp_path, monkeypatch):
    def scores():
        return [word.score for word in wsdkg.load("en", graph=mini)(TEXT).words]

    monkeypatch.setenv("WSDKG_HOME", str(tmp_path))
    expected, draw = scores(), random.Random(0)
    files = [path for path in tmp_path.rglob("*") if path.suffix in (".onnx", ".npy", ".path")]
    assert {".onnx", ".npy"} <= {path.suffix for path in files}
    for path in files:
        content = path.read_bytes()
        half = len(content) // 2
        path.write_bytes(content[:half] + draw.randbytes(len(content) - half))
    assert scores() == expected
