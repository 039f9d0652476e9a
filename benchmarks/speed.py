"""Times every feature through the command line, Python and HTTP, beside its peers. Needs Unix.

    python benchmarks/speed.py ENGLISH_TEXT [--parallel RO EN] [--graph ADDRESS]... [--only REGEX]

Each job runs on the text's start, from a sentence to a million words, by the clock, on all cores,
after a call that loads it. A size that would take over --budget seconds is left out.
Peers that are not installed are named and passed over.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from parallel_alignment import eflomal_links
from peers import PEERS

import wsdkg
from wsdkg import explore, lexpar, methods
from wsdkg.formats import text as plain_text
from wsdkg.parallel.yawa import Aligner
from wsdkg.text.analyser import Analyser

SIZES = 20, 500, 10_000, 100_000, 1_000_000  # words
COMMAND = sys.executable, "-m", "wsdkg"
# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
FILES = 10_000
REQUEST = 300_000  # characters


def run(*arguments):
    """Run the command, and return its peak megabytes."""
    line = [sys.executable, "-S", "-c", LAUNCHER, *COMMAND, *map(str, arguments)]
    return int(subprocess.check_output(line)) >> (20 if sys.platform == "darwin" else 10)


def command(*arguments, shape=lambda text: [text]):
    """Return a job that saves its text as the files that *shape* gives, and runs the command."""

    def job(text):
        with tempfile.TemporaryDirectory() as folder:
            for number, part in enumerate(shape(text)):
                Path(folder, f"{number}.txt").write_text(part, encoding="utf-8")
            return {"MB": run(*arguments, folder if number else Path(folder, "0.txt"))}

    return job


def small_files(text):
    words = text.split()
    size = max(SIZES[-1] // FILES, 1)
    return [" ".join(words[at : at + size]) for at in range(0, len(words), size)]


def library(method, graph):
    wsd = wsdkg.load("en", method=method, graph=graph)
    return lambda text: sum(len(each.words) for each in wsd.process(plain_text.read([text])))


def server(stack, *arguments):
    line = [*COMMAND, "serve", "--port", "0", *arguments]
    process = stack.enter_context(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
    stack.callback(process.terminate)
    address = urlsplit(process.stdout.readline().split()[2]).netloc

    def job(text):
        connection = http.client.HTTPConnection(address)
        for at in range(0, len(text), REQUEST):
            body = json.dumps({"text": text[at : at + REQUEST], "lang": "en"})
            headers = {"Content-Type": "application/json"}
            connection.request("POST", "/api/disambiguate", body, headers)
            response = connection.getresponse()
            assert response.read() and response.status == 200

    return job


def tagging(link):
    analyser = Analyser(None, "en")
    step = partial(lexpar.link_documents, analyser=analyser) if link else analyser.batches
    return lambda text: sum(1 for _ in step(plain_text.read([text])))


def lookups(address):
    graph = wsdkg.open_graph(address)
    return lambda text: [explore.lookup(graph, "bank", "en") for _ in text.split()]


def pairs(text):
    return [line.split("|||") for line in text.splitlines() if "|||" in line]


def aligning(address, encoder):
    aligner = Aligner(wsdkg.open_graph(address), "ro", "en", encoder=encoder)
    return lambda text: sum(1 for _ in aligner.align(pairs(text)))


def translated(*arguments):
    def job(text):
        with tempfile.TemporaryDirectory() as folder:
            paths = Path(folder, "ro.txt"), Path(folder, "en.txt")
            for path, side in zip(paths, zip(*pairs(text), strict=True), strict=True):
                path.write_text("\n".join(side), encoding="utf-8")
            return {"MB": run(*arguments, "-l", "ro", paths[0], "--translation", paths[1])}

    return job


def jobs(graphs, stack):
    """Yield each job's name, what makes it, and whether it reads the parallel text."""
    yield "start-up, CLI", lambda: lambda text: {"MB": run("--help")}, False
    for name, link in (("preprocess", False), ("link", True)):
        yield f"{name}, CLI", partial(command, name, "-l", "en"), False
        yield f"{name}, Python", partial(tagging, link), False
    for graph in graphs:
        engine, where = "Neo4j" if "://" in graph else "embedded", ("--graph", graph)
        for method in ("encoder:model=accurate", *(m for m in methods.NAMES if m != "wsdtool")):
            main = partial(command, "disambiguate", "-l", "en", "-f", "jsonl", "-m", method, *where)
            yield f"{method}, CLI, {engine}", main, False
            yield f"{method}, Python, {engine}", partial(library, method, graph), False
            yield f"{method}, HTTP, {engine}", partial(server, stack, "-m", method, *where), False
            if method in ("encoder", "first-sense"):
                one_line = partial(main, shape=lambda text: [" ".join(text.split())])
                yield f"{method}, one line, {engine}", one_line, False
                yield f"{method}, small files, {engine}", partial(main, shape=small_files), False
        yield f"lookup, Python, {engine}", partial(lookups, graph), False
        for encoder in ("small", "none"):
            align = "align", "-l", "ro", "--target-lang", "en", "--encoder", encoder, *where
            chosen = None if encoder == "none" else encoder
            yield f"align {encoder}, CLI, {engine}", partial(command, *align), True
            yield f"align {encoder}, Python, {engine}", partial(aligning, graph, chosen), True
        for method in ("wsdtool", "wsdtool:pure"):
            main = partial(translated, "disambiguate", "-f", "jsonl", "-m", method, *where)
            yield f"{method}, CLI, {engine}", main, True
    for peer in PEERS:
        yield f"peer {peer.__name__}", peer, False
    yield "peer eflomal", lambda: lambda text: eflomal_links(pairs(text), 0), True


def starts(text, whole_lines):
    """Return the start of *text* at each size that it has."""
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    cuts = (ends[size - 1] for size in SIZES if size <= len(ends))
    return [text[: text.index("\n", cut) if whole_lines else cut] for cut in cuts]


def measure(name, job, texts, budget):
    job(texts[0])
    cells, earlier = [], (0.0, 0)
    for text, following in zip(texts, [*texts[1:], ""], strict=True):
        start = time.perf_counter()
        outcome = job(text)
        seconds = time.perf_counter() - start
        memory = f"{outcome['MB']:,} MB" if isinstance(outcome, dict) else ""
        cells.append(f"{seconds:9.3f} s {memory:>8}")
        each = (seconds - earlier[0]) / (len(text) - earlier[1])
        fixed = len(cells) == 1  # start-up would pass for a rate
        if name.startswith("start-up") or (not fixed and each * len(following) > budget):
            break
        earlier = seconds, len(text)
    print(f"{name:44}", *cells, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--parallel", nargs=2, type=Path, metavar=("RO", "EN"))
    parser.add_argument("--graph", action="append")
    parser.add_argument("--only", default="")
    parser.add_argument("--budget", type=float, default=600)
    options = parser.parse_args()
    texts = {False: starts(options.text.read_text("utf-8"), False), True: []}
    if options.parallel:
        sides = (path.read_text("utf-8").split("\n") for path in options.parallel)
        joined = "".join(f"{a} ||| {b}\n" for a, b in zip(*sides, strict=True) if a and b)
        texts[True] = starts(joined, True)
    print(f"{'':44}", *(f"{size:11,} words   " for size in SIZES))
    stack = ExitStack()
    for name, make, parallel in jobs(options.graph or [str(wsdkg.open_graph())], stack):
        if re.search(options.only, name) and texts[parallel]:
            with stack:
                try:
                    measure(name, make(), texts[parallel], options.budget)
                except (ImportError, LookupError) as error:
                    print(f"{name:44} not installed: {' '.join(str(error).split())[:80]}")


if __name__ == "__main__":
    main()
