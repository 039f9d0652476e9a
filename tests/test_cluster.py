import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import neo4j_server
import pytest
from test_output import JOB, QUICK, counts, results

from wsdkg import cluster, formats
from wsdkg.cluster import synwsd
from wsdkg.errors import GraphError, InputError, ResourceError
from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.methods.synwsd.training import train
from wsdkg.output.folder import write_folder
from wsdkg.text.analyser import Analyser

distributed = pytest.importorskip("distributed")
dask = pytest.importorskip("dask")
psutil = pytest.importorskip("psutil")


@pytest.fixture(scope="module")
def client():
    """A scheduler and two worker processes on the loopback interface."""
    settings = {
        "distributed.worker.profile.enabled": False,
        "distributed.admin.tick.interval": "1s",
        "distributed.deploy.lost-worker-timeout": "300s",  # a busy machine restarts one slowly
    }
    with (
        dask.config.set(settings),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=0,
        ) as local,
        distributed.Client(local, set_as_default=False) as connected,
    ):
        yield connected


@pytest.fixture
def address(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the workers stay in another folder
    Path("in").mkdir()
    for number in range(6):
        Path(f"in/{number}.txt").write_text(f"The dog saw {number} mice by the bank.\n")
    client.wait_for_workers(2, timeout=120)
    return client.scheduler.address


def test_the_cluster_listens_on_loopback_only(client):
    for pid in client.run(os.getpid).values():
        for process in (psutil.Process(pid), psutil.Process()):
            listening = [c for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
            assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}


def test_a_bad_file_is_reported_and_a_rerun_skips_the_rest(address, cli, mini):
    Path("in/bad.txt").write_bytes(bytes(range(9)))
    arguments = ("disambiguate", "in", *QUICK, "--output", "out", "--cluster", address)
    done = cli(*arguments, graph=mini, code=1)
    assert f"\n{Path('in/bad.txt')} is a binary file" in f"\n{done.stderr}"
    assert "6 written, 0 already there, 1 failed" in done.stderr
    Path("in/bad.txt").write_text("A cat.")
    assert counts(write_folder(["in"], "out", JOB, graph=mini, cluster=address)) == (1, 6, 0)
    assert counts(write_folder(["in"], "out", JOB, graph=mini)) == (0, 7, 0)
    write_folder(["in"], "alone", JOB, graph=mini)
    assert results() == results("alone")


def test_workers_share_neo4j_without_being_sent_a_password(address, client, mini, mini_neo4j):
    secret = str(mini_neo4j).replace("://", f"://neo4j:{neo4j_server.PASSWORD}@")
    assert cluster.graph_address(secret) == str(mini_neo4j)
    # The workers log in with their own environment, so a wrong password here can only not travel.
    wrong = str(mini_neo4j).replace("://", "://neo4j:never-sent@")
    assert counts(write_folder(["in"], "out", JOB, graph=wrong, cluster=address)) == (6, 0, 0)
    write_folder(["in"], "alone", JOB, graph=mini)
    assert results() == results("alone")


def test_workers_use_their_own_graphs_if_they_are_equal(address, client, mini, mini_sources):
    def point(worker, graph):
        client.run(lambda path: os.environ.update(WSDKG_GRAPH=path), str(graph), workers=[worker])

    first, second = client.nthreads()
    copy = shutil.copytree(mini.folder, Path("copy").absolute())
    try:
        point(first, mini)
        point(second, copy)
        assert counts(write_folder(["in"], "out", JOB, cluster=address)) == (6, 0, 0)
        change(open_graph(copy), remove=["ro"])
        with pytest.raises(ResourceError, match="differ in their lexicons"):
            write_folder(["in"], "other", JOB, cluster=address)
    finally:
        client.run(lambda: os.environ.pop("WSDKG_GRAPH", None))


def test_faults_of_the_whole_run_are_one_error(address, mini):
    with pytest.raises(GraphError, match="a worker finds no lexicons"):
        write_folder(["in"], "out", JOB, graph="nowhere", cluster=address)
    with pytest.raises(InputError, match="unknown method"):
        write_folder(["in"], "out", replace(JOB, methods=("x",)), graph=mini, cluster=address)
    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            write_folder(["in"], "out", JOB, cluster=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_map_is_lazy_ordered_and_loads_once_in_each_worker(address):
    taken = []

    def items():
        for number in range(30):
            taken.append(number)
            yield (len, [number])  # which Dask would take for a task

    with cluster.connect(address) as workers:
        run = workers.run
        found = workers.map(lambda item: (item, cluster.per_worker(run, time.time_ns)), items())
        first = next(found)
        assert len(taken) < 30
        given, loads = zip(first, *found, strict=True)
    assert given == tuple((len, [number]) for number in range(30))
    assert len(set(loads)) <= 2


def test_synwsd_trains_the_same_model(address, cli, mini, monkeypatch):
    Path("in/more.txt").write_text("The big cat ate ice cream by the river. Banks fear it.\n" * 9)
    monkeypatch.setattr(synwsd, "_CHARACTERS", 60)
    monkeypatch.setattr(synwsd, "_TOKENS", 20)
    alone = train(formats.read_all(["in"]), Analyser(mini, "en"), "alone")
    spread = synwsd.train_on_cluster(
        address, formats.read_all(["in"]), "en", "out", graph=str(mini)
    )
    assert spread.tokens == alone.tokens > 150 and "ice cream.n" in spread.entries
    cli("train", "synwsd", "in", "-l", "en", "-o", "asked", "--cluster", address, graph=mini)
    assert results() == results("alone") == results("asked") != {}


def test_a_worker_killed_mid_shard_changes_nothing(address, client, mini):
    for number, path in enumerate(Path("in").iterdir()):
        path.write_text(f"The dog saw {number} mice by the bank. It ate ice cream.\n\n" * 400)
    job = replace(JOB, methods=("random",))
    victim = psutil.Process(next(iter(client.run(os.getpid).values())))

    def writing():
        return any("staging" in file.path for file in victim.open_files())

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(write_folder, ["in"], "out", job, graph=mini, cluster=address)
        while not (writing() and any(Path("out").glob("*.jsonl"))):
            assert not running.done(), running.result()
            time.sleep(0.01)
        victim.kill()
        assert counts(running.result()) == (6, 0, 0)
    removals = [e for _, e in client.get_events("all") if e.get("action") == "remove-worker"]
    assert removals[0]["processing-tasks"]
    write_folder(["in"], "alone", job, graph=mini)
    assert results() == results("alone")
    assert not Path("out/.wsdkg/staging").exists()


def test_a_shard_that_kills_its_workers_fails_alone(client):
    client.cluster.scheduler.allowed_failures = 0
    with cluster.connect(client.scheduler.address) as workers:
        ((_, outcome),) = workers.as_completed(os._exit, [1])
        assert isinstance(outcome, cluster.WorkersKilled)
        assert list(workers.map(abs, [-1])) == [1]
