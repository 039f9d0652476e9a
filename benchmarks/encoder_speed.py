"""Times the whole command against a bare PyTorch fp32 BERT-base pass, in CPU seconds (Unix only).

    python benchmarks/encoder_speed.py ENGLISH.txt [--model NAME]

Run it twice: the first run may fill caches. It needs torch and transformers.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLE = 3000  # words that BERT reads; its time grows in proportion


def command(path: Path, model: str) -> tuple[float, float, float]:
    """Return the command's CPU seconds, wall seconds and peak megabytes."""
    arguments = ["disambiguate", str(path), "--lang", "en", "--format", "jsonl", "--model", model]
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "wsdkg", *arguments], stdout=subprocess.DEVNULL
    )
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / unit


def bert(words: list[str]) -> float:
    """Return BERT's words per CPU second, on unpadded batches of 8 rows of 128 subwords."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    name = "google-bert/bert-base-uncased"
    model, tokenizer = AutoModel.from_pretrained(name).eval(), AutoTokenizer.from_pretrained(name)
    ids = tokenizer(" ".join(words), verbose=False)["input_ids"]
    rows = torch.tensor(ids[: len(ids) // 128 * 128]).view(-1, 128)
    with torch.inference_mode():
        model(rows[:1])
        start = time.process_time()
        for batch in rows.split(8):
            model(batch)
    return len(words) * rows.numel() / len(ids) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--model", default="default")
    given = parser.parse_args()
    words = given.text.read_text("utf-8").split()
    with tempfile.TemporaryDirectory() as folder:
        short = Path(folder) / "short.txt"
        short.write_text("He sat on the bank of the river.\n")
        cpu, wall, peak = min(command(short, given.model) for _ in range(3))
        print(f"one sentence: {cpu:.2f} CPU s, {wall:.2f} s, {peak:.0f} MB", flush=True)
    cpu, wall, peak = command(given.text, given.model)
    print(f"{len(words):,} words: {len(words) / cpu:,.0f} per CPU s, {wall:.0f} s, {peak:.0f} MB")
    peer = bert(words[:SAMPLE])
    print(f"BERT-base: {peer:,.0f} per CPU s; ratio {len(words) / cpu / peer:.1f}")


if __name__ == "__main__":
    main()
