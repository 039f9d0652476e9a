import gzip
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import wsdkg
from wsdkg.errors import GraphError, InputError
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.output import check_file, names_folder, write_file
from wsdkg.output.folder import write_folder
from wsdkg.output.job import Job, Runner
from wsdkg.output.ledger import Ledger

JOB = Job(lang="en", methods=("first-sense",))
QUICK = ("--lang", "en", "--method", "first-sense")


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in/deep").mkdir(parents=True)
    Path("in/a.txt").write_text("The dog barked at the big cat.")
    Path("in/deep/a.txt").write_text("The bank keeps money.")
    Path("in/ż ółw.txt.gz").write_bytes(gzip.compress(b"A mouse."))


def results(folder="out"):
    files = (path for path in Path(folder).rglob("*") if ".wsdkg" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in files if p.is_file()}


def counts(report):
    return tuple(map(len, report))


def test_a_file_and_a_folder_hold_what_standard_output_gets(cli, mini):
    printed = cli("disambiguate", "in", *QUICK, "-f", "jsonl", graph=mini).stdout.encode()
    assert cli("disambiguate", "in", *QUICK, "-o", "all.jsonl", graph=mini).stdout == ""
    assert Path("all.jsonl").read_bytes() == printed
    Path("in/bad.txt").write_bytes(b"%PDF-1.4")
    done = cli("disambiguate", "in", *QUICK, "-o", "out", graph=mini, code=1)
    assert "bad.txt is a binary file" in done.stderr
    assert done.stderr.endswith("out: 3 written, 0 already there, 1 failed\n")
    made = results()
    assert sorted(made) == ["a.txt.jsonl", "deep/a.txt.jsonl", "ż ółw.txt.gz.jsonl"]
    assert b"".join(made[name] for name in sorted(made)) == printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in", "--cluster", "tcp://127.0.0.1:1"], "--cluster needs a folder"),
        (["in", "-o", "out", "--save", "x"], "not a folder"),
        (["in", "-o", "out", "-f", "xml"], "unknown format"),
    ],
)
def test_options_that_cannot_work_are_refused_at_once(cli, arguments, message):
    assert message in cli("disambiguate", *arguments, code=1).stderr
    assert not Path("out").exists()


def test_what_names_a_folder():
    assert names_folder("out", ["in"]) and names_folder("results.v2", ["in/a.txt", "in/deep"])
    assert names_folder("out/", ["in/a.txt"]) and names_folder("in/deep", ["in/a.txt"])
    assert not names_folder("out", ["in/a.txt"]) and not names_folder("all.parquet", ["in"])


def test_a_failed_run_leaves_the_old_file(mini):
    Path("in/bad.txt").write_bytes(b"\x00\xff")
    Path("all.jsonl").write_text("old")
    with pytest.raises(InputError, match=r"bad\.txt"):
        write_file(JOB.load(mini).files("in"), "all.jsonl")
    assert Path("all.jsonl").read_text() == "old"
    assert sorted(os.listdir()) == ["all.jsonl", "in"]  # noqa: PTH208


@pytest.mark.skipif(os.name == "nt", reason="links, modes and named pipes are POSIX's")
def test_links_modes_and_pipes_are_kept(mini):
    documents = [JOB.load(mini)("A dog.")]
    Path("private").touch(0o600)
    Path("link").symlink_to("private")
    write_file(documents, "link")
    assert Path("link").is_symlink() and Path("private").stat().st_mode & 0o777 == 0o600
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(documents, "pipe")
        assert reader.read() == Path("private").read_bytes() != b""


def test_no_input_is_overwritten(mini):
    with pytest.raises(InputError, match="is an input"):
        check_file(Path("in/deep/../a.txt"), ["in"])
    with pytest.raises(InputError, match="is an input"):
        write_folder(["in"], "in", JOB, graph=mini)
    Path("in/a").write_text("A dog.")
    with pytest.raises(InputError, match="would replace an input"):
        write_folder(["in/a", "in/a.txt"], "in", replace(JOB, style="table"), graph=mini)


def test_results_inside_the_input_folder_are_not_read(mini):
    assert counts(write_folder(["."], "out", JOB, graph=mini)) == (3, 0, 0)
    assert counts(write_folder(["."], "out", JOB, graph=mini)) == (0, 3, 0)


def test_a_rerun_makes_only_what_is_missing_changed_or_cut(mini):
    write_folder(["in"], "out", JOB, graph=mini)
    whole = results()
    Path("out/deep/a.txt.jsonl").unlink()
    Path("out/a.txt.jsonl").write_bytes(whole["a.txt.jsonl"][:20])
    with Path("out/.wsdkg/ledger.jsonl").open("a") as ledger:
        ledger.write('{"format": 1, "resu')
    assert counts(write_folder(["in"], "out", JOB, graph=mini)) == (2, 1, 0)
    assert results() == whole

    path, before = Path("in/a.txt"), Path("in/a.txt").stat()
    path.write_text(path.read_text().replace("dog", "cat"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert write_folder(["in"], "out", JOB, graph=mini).written == [str(path)]
    assert b'"dog"' not in results()["a.txt.jsonl"]

    path.write_bytes(b"\x00")
    assert counts(write_folder(["in"], "out", JOB, graph=mini)) == (0, 2, 1)
    assert "a.txt.jsonl" not in results()


def test_an_interrupted_run_never_mixes_options(mini, monkeypatch):
    write_folder(["in"], "out", JOB, graph=mini)
    sumo, run = replace(JOB, inventory="sumo"), Runner.run

    def run_one(self, shard, staging):
        if shard.result != "a.txt.jsonl" and b'["Canine"]' in results()["a.txt.jsonl"]:
            raise KeyboardInterrupt
        return run(self, shard, staging)

    Path("in/a.txt").write_text("The dog barked. " * 9)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Runner, "run", run_one)
        write_folder(["in"], "out", sumo, graph=mini)
    assert list(results()) == ["a.txt.jsonl"]
    assert counts(write_folder(["in"], "out", sumo, graph=mini)) == (2, 1, 0)


def test_a_mistyped_option_costs_no_result(mini):
    write_folder(["in"], "out", JOB, graph=mini)
    assert counts(write_folder(["in"], "out", replace(JOB, encoding="utf-9"), graph=mini))[2] == 3
    assert counts(write_folder(["in"], "out", JOB, graph=mini)) == (0, 3, 0)


def test_other_lexicons_or_a_retrained_model_make_results_again(mini, mini_sources):
    shutil.copy(Path(wsdkg.__file__).parent / "data/ttl/en.tagger", "my.tagger")
    job = replace(JOB, preprocessor="ttl:my.tagger", methods=("random:seed=in",))
    assert job.anchored().preprocessor == f"ttl:{Path('my.tagger').absolute()}"
    assert job.anchored().methods == job.methods
    before = job.fingerprint(mini)
    Path("my.tagger").write_bytes(b"retrained")
    assert job.fingerprint(mini) != before

    write_folder(["in"], "out", JOB, graph=mini)
    other = open_graph("graph")
    change(other, mini_sources[:1])
    assert counts(write_folder(["in"], "out", JOB, graph=other)) == (3, 0, 0)


def test_lexicons_that_change_on_the_server_stop_the_run(mini_neo4j, monkeypatch):
    run = Runner.run

    def import_meanwhile(self, shard, staging):
        if results():
            change(mini_neo4j, remove=["ro"])
        return run(self, shard, staging)

    monkeypatch.setattr(Runner, "run", import_meanwhile)
    with pytest.raises(GraphError, match="changed during the run"):
        write_folder(["in"], "out", JOB, graph=str(mini_neo4j))
    assert len(results()) == 1


def test_results_of_other_inputs_are_neither_mixed_in_nor_lost(mini):
    write_folder(["in"], "out", JOB, graph=mini)
    whole = results()
    for inputs, job in ((["in/a.txt"], JOB), (["in"], replace(JOB, style="tsv"))):
        with pytest.raises(InputError, match="holds results of other inputs"):
            write_folder(inputs, "out", job, graph=mini)
    assert results() == whole


def test_a_busy_or_newer_folder_is_refused(mini):
    with Ledger(Path("out")).held(), pytest.raises(InputError, match="another run"):
        write_folder(["in"], "out", JOB, graph=mini)
    Path("out/.wsdkg/ledger.jsonl").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="newer wsdkg"):
        write_folder(["in"], "out", JOB, graph=mini)
