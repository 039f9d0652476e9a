"""Times start-up, import and each method, on one graph engine.

python benchmarks/speed.py ENGLISH_TEXT [--graph bolt://...] [--import] [--method NAME]...

Each time is the best of three runs, or one run of a job that takes over ten seconds.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import wsdkg


def run(*arguments):
    """Return the wall seconds and peak megabytes of the command."""
    best = float("inf"), 0
    for _ in range(3):
        started = time.perf_counter()
        command = [sys.executable, "-m", "wsdkg", *map(str, arguments)]
        job = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(job.pid, 0)
        assert status == 0, command
        best = min(best, (time.perf_counter() - started, usage.ru_maxrss // 1024))
        if best[0] > 10:
            break
    return best


def report(name, seconds, megabytes=None, more=""):
    memory = f"{megabytes:6,} MB" if megabytes else ""
    print(f"{name:44}{seconds:8.2f} s {memory:9} {more}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--graph")
    parser.add_argument(
        "--import", dest="imports", action="store_true", help="replaces the defaults"
    )
    parser.add_argument("--method", action="append")
    options = parser.parse_args()
    if options.graph:
        os.environ["WSDKG_GRAPH"] = options.graph
    text = options.text.read_text(encoding="utf-8")

    report("--help", *run("--help"))
    if options.imports:
        report("import", *run("import"))
    with tempfile.TemporaryDirectory() as folder:
        sentence = Path(folder, "sentence.txt")
        sentence.write_text("She paid the cheque into her bank on Monday.\n")
        for method in options.method or ["encoder", "first-sense", "pagerank"]:
            report(f"{method}: command, one sentence", *run("disambiguate", sentence, "-m", method))
            seconds, peak = run("disambiguate", options.text, "-m", method, "-f", "jsonl")
            report(
                f"{method}: command, the text",
                seconds,
                peak,
                f"{len(text.split()) / seconds:,.0f} words/s",
            )
            wsd = wsdkg.load("en", method=method)
            wsd("A first call loads the models.")
            started = time.perf_counter()
            sentences = len(wsd(text).sentences)
            seconds = time.perf_counter() - started
            rates = f"{len(text.split()) / seconds:,.0f} words/s, {sentences / seconds:.0f} sent./s"
            report(f"{method}: Python, the text", seconds, more=rates)


if __name__ == "__main__":
    main()
