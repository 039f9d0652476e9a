"""The command line, as a user runs it."""

import json
import os
import subprocess
import sys

import neo4j_server
import networkx as nx
import pytest

FIRST = ("--method", "first-sense")


def test_the_main_job_on_the_default_lexicons(cli, real, tmp_path):
    texts = {
        "en": "He paid the cheque into his bank.",
        "pl": "Król mieszkał w starym zamku na wzgórzu.",
        "ro": "A cerut un credit de la bancă.",
    }
    for lang, text in texts.items():
        (tmp_path / f"{lang}.txt").write_text(text, encoding="utf-8")
    output = cli("disambiguate", tmp_path, "--format", "jsonl").stdout
    found = {(r["lang"], r["lemma"]): r["pwn30"] for r in map(json.loads, output.splitlines())}
    assert found["pl", "zamek"] == "02980441-n"
    assert {found["en", "bank"], found["ro", "bancă"]} <= {"08420278-n", "02787772-n"}


def test_onnx_runtime_keeps_no_telemetry(cli, mini, tmp_path, monkeypatch):
    cli("disambiguate", "-", "-l", "en", graph=mini, stdin=b"A dog.")  # fetches the base model
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    env = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    assert (
        "dog" in cli("disambiguate", "-", "-l", "en", graph=mini, stdin=b"A dog.", env=env).stdout
    )
    assert not list(tmp_path.iterdir())


def test_both_engines_print_the_same(cli, mini, mini_neo4j):
    arguments = (
        "disambiguate",
        "-",
        "-f",
        "jsonl",
        "-m",
        "pagerank",
        "-m",
        "random",
        "--inventory",
        "sumo",
    )
    text = b"The dog and the mouse sat on the bank of the river."
    outputs = {cli(*arguments, graph=graph, stdin=text).stdout for graph in (mini, mini_neo4j)}
    (output,) = outputs
    assert json.loads(output.splitlines()[0])["labels"] == ["Canine"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (("disambiguate", "absent.txt", *FIRST), b"", "No such file"),
        (("disambiguate", "-", *FIRST), b"", "is empty"),
        (("disambiguate", "-", *FIRST), bytes(range(9)), "binary"),
        (("disambiguate", "-", *FIRST), b"Bank", "--lang"),
        (("disambiguate", "-", "--lang", "xx", *FIRST), b"Bank", "the graph has en, pl, ro"),
        (("disambiguate", "-", "--method", "magic"), b"Bank", "unknown method"),
        (("query", "MATCH (n RETURN n"), b"", "syntax"),
        (("lookup", "zzz"), b"", "no lemma"),
    ],
)
def test_failures_are_one_line(cli, mini, arguments, stdin, message):
    done = cli(*arguments, graph=mini, stdin=stdin, code=1)
    (line,) = done.stderr.splitlines()
    assert message in line
    assert not done.stdout


def test_an_absent_server_is_one_line_without_the_password(cli):
    address = f"bolt://neo4j:hush-hush@127.0.0.1:{neo4j_server.free_port()}"
    (line,) = cli("lookup", "dog", "--graph", address, code=1).stderr.splitlines()
    assert "cannot reach Neo4j" in line
    assert "hush" not in line


def test_a_server_lost_mid_run_is_one_line(mini_neo4j, neo4j_address):
    with neo4j_server.relay(neo4j_address) as (address, cut):
        command = [sys.executable, "-m", "wsdkg", "disambiguate", "-", "-l", "en", *FIRST]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*command, "--graph", address], **pipes) as job:
            job.stdin.write(b" " * 200_000)  # more than a pipe holds: it has opened the graph
            cut()
            errors = job.communicate(b"The dog barked.")[1]
    (line,) = errors.decode().splitlines()
    assert job.returncode == 1
    assert "Neo4j" in line


def test_a_wrong_password_is_one_line_without_it(cli, neo4j_address):
    done = cli("lookup", "dog", graph=neo4j_address, env={"NEO4J_PASSWORD": "hush-hush"}, code=1)
    (line,) = done.stderr.splitlines()
    assert "NEO4J_PASSWORD" in line
    assert "hush" not in line


def test_no_network_is_one_line(cli, tmp_path):
    closed = f"http://127.0.0.1:{neo4j_server.free_port()}"
    env = {"WSDKG_HOME": str(tmp_path), "HOME": str(tmp_path), "NLTK_DATA": ""}
    env |= {"WSDKG_CONDA_CHANNEL": f"{closed}/channel", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}
    assert "is the network up?" in cli("import", env=env, code=1).stderr.splitlines()[-1]


def test_a_closed_pipe_is_quiet(mini, tmp_path):
    (tmp_path / "long.txt").write_text("The dog barked at the cat. " * 3000)
    command = [
        sys.executable,
        "-m",
        "wsdkg",
        "disambiguate",
        tmp_path / "long.txt",
        "-l",
        "en",
        *FIRST,
    ]
    env = {**os.environ, "WSDKG_GRAPH": str(mini)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=env) as job:
        assert job.stdout.readline().startswith(b"The dog")
        job.stdout.close()
        assert job.stderr.read() == b""


def test_query_parameters_formats_and_shell(cli, mini):
    text = "RETURN $n + 1 AS n, $word AS word"
    done = cli(
        "query", text, "-p", "n", "-3", "-p", "word", "=cmd()", "--format", "csv", graph=mini
    )
    assert done.stdout == "n,word\n-2,'=cmd()\n"
    graphml = cli("query", "hypernym_paths", "--format", "graphml", graph=mini).stdout
    assert nx.parse_graphml(graphml).number_of_edges() == 3
    typed = b"RETURN\n';' AS a;\nantonyms"
    lines = cli("query", "--format", "jsonl", graph=mini, stdin=typed).stdout.splitlines()
    assert [list(json.loads(line).values())[-1] for line in lines] == [";", "cold"]


def test_exploring(cli, mini):
    assert "en:castle" in cli("lookup", "pl:zamek", graph=mini).stdout
    assert "domestic dog" in cli("neighbours", "canine", graph=mini).stdout
    assert "lends money" in cli("intersect", "en:bank", "ro:bancă", graph=mini).stdout


def test_preprocess_retags_conllu_and_keeps_its_tokens(cli):
    given = "1\tHot dogs\tx\tX\t_\t_\t_\t_\t_\t_\n2\tbarked\tx\tX\t_\t_\t_\t_\t_\t_\n"
    output = cli("preprocess", "-", "--lang", "en", stdin=given.encode()).stdout
    rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
    assert [row[1] for row in rows] == ["Hot dogs", "barked"]
    assert rows[1][2:4] == ["bark", "VERB"]


def test_help_and_the_main_job_import_nothing_needless(mini):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
        "import wsdkg.cli; wsdkg.cli.main()"
    )
    for arguments, absent in [
        (["--help"], {"numpy", "kglite", "rich"}),
        (
            ["disambiguate", "-", "-l", "en", "--graph", str(mini)],
            {"torch", "pandas", "neo4j", "numba"},
        ),
    ]:
        command = [sys.executable, "-c", script, *arguments]
        done = subprocess.run(command, input=b"A dog barked.", capture_output=True, check=True)
        assert absent.isdisjoint(done.stdout.decode().split())
