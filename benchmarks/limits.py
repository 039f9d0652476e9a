"""Tries the limits of docs/limits.md, at them and past them, under a memory cap. Needs Linux.

    python benchmarks/limits.py [--gigabytes 4] [--only REGEX]

It exits with 1 if a run ends otherwise than the page says. The tests cover the server's limits.
"""

import argparse
import io
import os
import re
import resource
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path

import wsdkg

WORDS = "the old bank by a river lends money to farmers who plant wheat near their mill".split()  # noqa: SIM905
MAIN = "disambiguate", "-l", "en", "-f", "jsonl"
PAIR = "align", "-l", "en", "--target-lang", "ro"
IMPORT = "import", "--no-defaults", "--graph", "graph"
LMF = '<LexicalResource><Lexicon id="t" label="T" language="it" version="1">{}</Lexicon>'
LMF += "</LexicalResource>"
ENTRY = (
    '<LexicalEntry id="w"><Lemma writtenForm="cane" partOfSpeech="n"/><Sense id="s" synset="a"/>'
)
ENTRY += '</LexicalEntry><Synset id="a" ili="" partOfSpeech="n">{}</Synset><Synset id="b"/>'
TAB = "# T\tita\turl\tCC0\n02084071-n\tita:lemma\tcane\n"
VISDIC = "<ROWN><SYNSET><ID>BILI-1</ID><POS>n</POS><SYNONYM><LITERAL>x<SENSE>1</SENSE></LITERAL>"
VISDIC += "</SYNONYM>{}</SYNSET></ROWN>"


def words(count):
    return islice(cycle(WORDS), count)


def file(name, *parts):
    with Path(name).open("w", encoding="utf-8") as out:
        for part in parts:
            out.writelines([part] if isinstance(part, str) else part)
    return name


def conllu(count, tag=lambda n: "_"):
    return (
        f"{n}\t{w}\t{w}\tNOUN\t{tag(n)}\t_\t_\t_\t_\t_\n" for n, w in enumerate(words(count), 1)
    )


def raganato(count):
    tokens = (
        f'<instance id="t{n}" lemma="{w}" pos="NOUN">{w}</instance>'
        for n, w in enumerate(words(count))
    )
    return file(
        "a.xml", '<corpus lang="en"><text><sentence>', tokens, "</sentence></text></corpus>"
    )


def dictionary(count):
    rows = (f"a{n % 3000}\tb{n // 3000}\t1\n" for n in range(count))
    return "--dictionary", file("d.tsv", "wsdkg-dictionary-1\ten\tro\n", rows), file("p", "a ||| b")


def members(count):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("wn-data-ita.tab", TAB)
        for number in range(count - 1):
            archive.writestr(f"notes/{number}.md", "")
    return "a.zip"


def huge_archive(size):
    member = tarfile.TarInfo("big.tab")
    member.size = size
    Path("a.tar").write_bytes(member.tobuf())
    os.truncate("a.tar", size + 2048)
    return "a.tar"


def nested(depth):
    name, content = "wn-data-ita.tab", TAB.encode()
    for _ in range(depth):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr(name, content)
        name, content = "a.zip", packed.getvalue()
    Path(name).write_bytes(content)
    return name


def relations(count):
    kinds = (f"<ILR>BILI-2<TYPE>kind_{n}</TYPE></ILR>" for n in range(count))
    second = "</SYNSET><SYNSET><ID>BILI-2</ID><POS>n</POS><SYNONYM/>"
    return file("a.xml", VISDIC.format("".join(kinds) + second))


def saved(count):
    shutil.copytree(wsdkg.open_graph().folder, "graph")
    text = file("a.txt", "Old banks lend money.\n" * (count // 4))
    return *MAIN, text, "-m", "first-sense", "--graph", "graph", "--save", "all"


# A size that must work and one that must be refused, if any, and what makes the arguments.
LIMITS = {
    "raw sentence": (200_000, None, lambda n: (*MAIN, file("a.txt", " ".join(words(n))))),
    "CoNLL-U sentence": (100_000, 5_000_000, lambda n: (*MAIN, file("a.conllu", conllu(n)))),
    "XML sentence": (100_000, 5_000_000, lambda n: (*MAIN, raganato(n))),
    "CoNLL-U line": (
        999_000,
        10**9,
        lambda n: (*MAIN, file("a.conllu", "# ", "x" * n, "\n", conllu(9))),
    ),
    "treebank line": (
        None,
        10**9,
        lambda n: (
            "train",
            "tagger",
            "--lang",
            "xx",
            "-o",
            "t",
            file("a.conllu", "# ", "x" * n, "\n", conllu(9)),
        ),
    ),
    "parallel line": (49_000, 10**9, lambda n: (*PAIR, file("p", "x" * n, " ||| y"))),
    "parallel tokens": (
        2000,
        2001,
        lambda n: (*PAIR, file("p", " ||| ".join([" ".join(words(n))] * 2))),
    ),
    "dictionary": (4_999_999, 5_100_000, lambda n: (*PAIR, *dictionary(n))),
    "LexPar sentence": (100_000, None, lambda n: ("link", "-l", "en", file("a.conllu", conllu(n)))),
    "SVG": (
        2000,
        200_000,
        lambda n: (
            "link",
            "-l",
            "en",
            "--format",
            "svg",
            file("a.txt", "Old banks lend money.\n" * n),
        ),
    ),
    "LM corpus": (
        None,
        200_001_000,
        lambda n: (
            "train",
            "lm",
            "--lang",
            "en",
            "--scorer",
            "skipgram",
            "-o",
            "lm",
            file("a.tsv", ["a\ta\n" * 1000] * (n // 1000)),
        ),
    ),
    "treebank tags": (
        5000,
        5001,
        lambda n: (
            "train",
            "tagger",
            "--lang",
            "xx",
            "--epochs",
            "1",
            "-o",
            "t",
            file(
                "a.conllu",
                (f"{row}\n" for t in range(n) for row in conllu(1, lambda _, t=t: f"T{t}")),
            ),
        ),
    ),
    "archive bytes": (None, 9 << 30, lambda n: (*IMPORT, huge_archive(n))),
    "archive files": (200_000, 200_001, lambda n: (*IMPORT, members(n))),
    "archive depth": (2, 3, lambda n: (*IMPORT, nested(n))),
    "lexicon line": (
        999_000,
        10**9,
        lambda n: (*IMPORT, file("a.tab", TAB, "02084071-n\tita:def\t0\t", "x" * n)),
    ),
    "XML tag": (
        15 << 20,
        10**9,
        lambda n: (*IMPORT, file("a.xml", LMF.format(ENTRY.format(f'<Example a="{"x" * n}"/>')))),
    ),
    "XML text": (
        1 << 20,
        10**9,
        lambda n: (
            *IMPORT,
            file("a.xml", LMF.format(ENTRY.format(f"<Example>{'x' * n}</Example>"))),
        ),
    ),
    "XML depth": (
        90,
        10**7,
        lambda n: (*IMPORT, file("a.xml", VISDIC.format("<a>" * n + "</a>" * n))),
    ),
    "WN-LMF depth": (
        90,
        10**7,
        lambda n: (*IMPORT, file("a.xml", LMF.format(ENTRY.format("<a>" * n + "</a>" * n)))),
    ),
    "XML entity": (
        200,
        201,
        lambda n: (
            *IMPORT,
            file("a.xml", f'<!DOCTYPE a [<!ENTITY e "{"x" * n}">]>', LMF.format(ENTRY.format(""))),
        ),
    ),
    "relation types": (1990, 2001, lambda n: (*IMPORT, relations(n))),
    "query length": (99_000, 100_001, lambda n: ("query", f"RETURN '{'x' * n}'")),
    "query rows": (
        2_000_000,
        10**10,
        lambda n: (
            "query",
            "--format",
            "csv",
            f"MATCH (a:Word), (b:Domain) RETURN a.id, b.id LIMIT {n}",
        ),
    ),
    "saved words": (1_000_000, 1_100_000, saved),
}


def attempt(arguments, gigabytes):
    """Return the command's exit status, its last message, its seconds and its peak megabytes."""
    Path("arguments").write_text("\0".join(arguments))
    # A child's peak memory starts from its parent's, so a small process stands between.
    launcher = """import resource, subprocess, sys
arguments = open("arguments").read().split("\\0")
code = subprocess.call([sys.executable, "-m", "wsdkg", *arguments], stdout=subprocess.DEVNULL)
print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)"""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-S", "-c", launcher],
        capture_output=True,
        text=True,
        check=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (int(gigabytes * 2**30),) * 2),
    )
    code, peak = map(int, done.stdout.split())
    return code, "".join(done.stderr.splitlines()[-1:]), time.perf_counter() - start, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=4)
    parser.add_argument("--only", default="")
    options, failed = parser.parse_args(), False
    for name, (*sizes, make) in LIMITS.items():
        for past, size in enumerate(sizes):
            if size and re.search(options.only, name):
                with tempfile.TemporaryDirectory() as folder:
                    os.chdir(folder)
                    code, message, seconds, peak = attempt(make(size), options.gigabytes)
                named = message.startswith("wsdkg: ") and "memory" not in message
                right = code == 1 and named if past else code == 0
                failed |= not right
                figures = f"{name:17} {size:14,} {seconds:6.1f} s {peak:6,} MB"
                print(
                    figures, "ok" if right else "WRONG", message[:110] if code else "", flush=True
                )
    sys.exit(failed)


if __name__ == "__main__":
    main()
