"""Latency and throughput of ``wsdkg serve``, against the library's batch rate in the same run.

    python benchmarks/http_server.py SENTENCES [--lang en] [--method encoder] [--count 400]

SENTENCES has one sentence a line. Rates are per CPU second of the process that does the work.
"""

from __future__ import annotations

import argparse
import http.client
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import orjson
import psutil

import wsdkg
from wsdkg.formats import jsonl

CLIENTS, ROUNDS = 16, 3


def client(url: str, bodies: Sequence[bytes]) -> list[tuple[bytes, float]]:
    """Return each answer with the seconds that it took, all on one connection."""
    connection, answers = http.client.HTTPConnection(urlsplit(url).netloc), []
    for body in bodies:
        start = time.perf_counter()
        connection.request("POST", "/api/disambiguate", body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answers.append((response.read(), time.perf_counter() - start))
        assert response.status == 200, answers[-1][0]
    connection.close()
    return answers


def measure(url: str, server: psutil.Process, sentences: list[str], lang: str, method: str) -> None:
    wsd = wsdkg.load(lang, method=method)
    bodies = [json.dumps({"text": text, "lang": lang}).encode() for text in sentences]
    shares = [bodies[n::CLIENTS] for n in range(CLIENTS)]

    def batch(texts: Sequence[str]) -> list[bytes]:
        documents = (replace(document, name="-") for document in wsd.pipe(texts))
        return [orjson.dumps(list(jsonl.records(document))) for document in documents]

    def one_client() -> None:
        answers = client(url, bodies)
        assert [answer for answer, _ in answers] == expected
        waits.extend(seconds for _, seconds in answers)

    def many_clients() -> None:
        with ThreadPoolExecutor(CLIENTS) as pool:
            for n, answers in enumerate(pool.map(lambda share: client(url, share), shares)):
                assert [answer for answer, _ in answers] == expected[n::CLIENTS]

    expected, own = batch(sentences), psutil.Process()
    waits: list[float] = []
    many_clients()  # warms the server
    runs = {
        "library, the sentences as a batch": (own, lambda: batch(sentences)),
        "library, the sentences as one text": (own, lambda: batch(["\n".join(sentences)])),
        "server, 1 client": (server, one_client),
        f"server, {CLIENTS} clients": (server, many_clients),
    }
    spent: Counter[str] = Counter()
    for _ in range(ROUNDS):  # in turns, so that a change in the machine's load falls on all
        for name, (process, run) in runs.items():
            before = sum(process.cpu_times()[:2])
            run()
            spent[name] += sum(process.cpu_times()[:2]) - before
    words, requests = sum(len(text.split()) for text in sentences), ROUNDS * len(sentences)
    print(f"{len(sentences)} sentences, {words / len(sentences):.0f} words each; answers are equal")
    for name, seconds in spent.items():
        share = spent[next(iter(runs))] / seconds
        rate, each = ROUNDS * words / seconds, 1000 * seconds / requests
        print(f"{name:36}{rate:8,.0f} words/CPU s {share:6.0%} {each:6.1f} CPU ms a sentence")
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"1 client, by the clock: median {1000 * median:.1f} ms, 95% {1000 * slow:.1f} ms")
    print(f"load average {psutil.getloadavg()[0]:.1f}, server {server.memory_info().rss >> 20} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--method", default="encoder")
    parser.add_argument("--count", type=int, default=400)
    asked = parser.parse_args()
    sentences = asked.sentences.read_text(encoding="utf-8").splitlines()[: asked.count]
    command = [sys.executable, "-m", "wsdkg", "serve", "--port", "0", "--method", asked.method]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            url = process.stdout.readline().split()[2]
            measure(url, psutil.Process(process.pid), sentences, asked.lang, asked.method)
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
