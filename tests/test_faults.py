"""Runs that are killed, doubled or short of disk lose nothing, and the next one recovers."""

import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from test_synwsd import CORPUS

import wsdkg
from wsdkg.neural.bases import BASES

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and resource limits")

KILLS = int(os.environ.get("WSDKG_KILLS", "2"))
TEXT = "The mouse sat on the bank of the river."
ROW = "{}\t{}\t{}\t{}\t_\t_\t_\t_\t_\t{}\n"
LABELLED = ROW.format(1, "The", "the", "DET", "_") + ROW.format(
    2, "banks", "bank", "NOUN", "Sense=09213565-n"
)
LM = "train", "lm", "corpus.txt", "--lang", "en", "--scorer", "skipgram"
# What a job needs, and its arguments. It writes only under the folder "home".
JOBS = {
    "encoder caches": ("", "disambiguate", "text.txt", "-l", "en"),
    "adjacency cache": (
        "",
        "disambiguate",
        "text.txt",
        "-l",
        "en",
        "-m",
        "pagerank-w2w:semcor=false",
    ),
    "import": ("", "import", "words.tab", "--no-defaults", "--graph", "home/graph"),
    "tagger": ("", "train", "tagger", "labelled.conllu", "--lang", "xx", "--epochs", "1"),
    "dictionary": (
        "",
        "train",
        "dictionary",
        "pairs.txt",
        "-l",
        "ro",
        "--target-lang",
        "en",
        "-o",
        "home/d.tsv",
    ),
    "synwsd": ("", "train", "synwsd", "corpus.txt", "--lang", "en"),
    "skip-gram": ("gensim", *LM),
    "encoder": (
        "torch",
        "train",
        "encoder",
        "labelled.conllu",
        "-l",
        "en",
        "--steps",
        "6",
        "-o",
        "home/m",
    ),
}


@pytest.fixture
def start(mini, tmp_path, monkeypatch):
    """Starts a command, with an empty home."""
    monkeypatch.chdir(tmp_path)
    Path("text.txt").write_text(TEXT)
    Path("corpus.txt").write_text(CORPUS)
    Path("labelled.conllu").write_text(f"{LABELLED}\n" * 40)
    Path("pairs.txt").write_text("Un râu mare. ||| A large river.\n" * 20, "utf-8")
    rows = (f"{n:08}-n\tita:lemma\tparola{n}\n" for n in range(3000))
    Path("words.tab").write_text("".join(["# Test\tita\t-\tCC0\n", *rows]))
    env = {**os.environ, "WSDKG_HOME": "home", "WSDKG_GRAPH": str(mini)}

    def run(*arguments, **options):
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "wsdkg", *arguments]
        return subprocess.Popen(command, env=env, text=True, **pipes, **options)

    return run


def output(job):
    printed, errors = job.communicate()
    assert job.returncode == 0, errors
    return printed


def products():
    """Return the files that the user would go on with, by their content."""
    if Path("home/graph").exists():
        words = "MATCH (w:Word) RETURN w.lang, count(w)"
        return dict(wsdkg.open_graph("home/graph").query(words).rows)
    files = (path for path in Path("home").rglob("[!.]*") if path.is_file())
    return {
        path: wsdkg.storage.sha256(path)
        for path in files
        if {"cache", "unfinished"}.isdisjoint(path.parts)
    }


@pytest.mark.parametrize("name", JOBS)
def test_a_killed_run_leaves_no_halves_and_the_next_recovers(start, name):
    needed, *arguments = JOBS[name]
    pytest.importorskip(needed or "wsdkg")
    began = time.monotonic()
    printed = output(start(*arguments))
    seconds, whole, draw = time.monotonic() - began, products(), random.Random(name)
    shutil.rmtree("home")
    for _ in range(KILLS):
        with start(*arguments) as job:
            time.sleep(seconds * draw.uniform(0.3, 1))
            job.kill()
        left = products()
        assert left.items() <= whole.items()
        if left == whole:
            shutil.rmtree("home", ignore_errors=True)
    assert (output(start(*arguments)), products()) == (printed, whole)


@pytest.mark.parametrize("name", ["encoder caches", "import", "synwsd"])
def test_two_first_runs_at_once_agree(start, name):
    first, second = (start(*JOBS[name][1:]) for _ in range(2))
    assert output(first) == output(second) == output(start(*JOBS[name][1:]))


@pytest.mark.parametrize("name", ["encoder caches", "tagger", "dictionary", "synwsd", "encoder"])
def test_a_full_disk_is_one_line_and_leaves_nothing(start, name):
    import resource

    needed, *arguments = JOBS[name]
    pytest.importorskip(needed or "wsdkg")
    most = 60
    if name == "encoder":  # its caches are there, but no checkpoint fits
        most = 100_000
        output(start(*JOBS["encoder caches"][1:]))
    job = start(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most,) * 2)
    )
    errors = job.communicate()[1]
    assert job.returncode == 1
    assert "Traceback" not in errors and "too large" in errors.splitlines()[-1]
    assert not products() and not list(Path("home").rglob(".part-*"))


def test_a_damaged_download_is_fetched_again(start, tmp_path, monkeypatch):
    base, name = BASES["small"], "sentencepiece.bpe.model"
    right = base.file(name).read_bytes()
    code = f"from wsdkg.neural.bases import BASES; print(BASES['small'].file({name!r}))"
    env = {**os.environ, "WSDKG_HOME": "home", "HF_HUB_CACHE": str(tmp_path / "hub")}

    def fetch():
        return Path(
            subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip()
        )

    fetch().write_bytes(right[:1000])
    assert fetch().read_bytes() == right
