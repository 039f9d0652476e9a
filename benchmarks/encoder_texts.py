"""Prints the unlabelled sentences that the shipped slim encoder was taught on, one a line.

    python benchmarks/encoder_texts.py DATA NLTK_CORPORA > sentences.txt

DATA holds text/pl/kpwr-*, treebanks/ro, and parallel/mlqe-pe.train.* and RO-STS.train.ro.
NLTK_CORPORA holds masc_tagged and europarl_raw.
"""

import argparse
from pathlib import Path

from wsdkg.files import open_text

EUROPARL = 800  # lines of each language but English


def read(path):
    with open_text(path, "utf-8") as text:
        return text.read()


def columns(path):
    for block in read(path).split("\n\n"):
        yield " ".join(line.partition("\t")[0] for line in block.split("\n") if "\t" in line)


def sentences(data, corpora):
    for path in sorted(corpora.glob("masc_tagged/written/*.txt")):
        for line in path.read_text("utf-8", "ignore").splitlines():
            yield " ".join(word.rpartition("_")[0] for word in line.split())
    for name in ("mlqe-pe.train.en", "mlqe-pe.train.ro", "RO-STS.train.ro"):
        yield from read(data / "parallel" / name).splitlines()
    yield from columns(data / "text/pl/kpwr-form-lemma-tag.tsv.xz")
    yield from columns(data / "treebanks/ro/ro_rrt-ud-train.tab.gz")
    for path in sorted(corpora.glob("europarl_raw/*/ep-00-02-15.*")):
        if path.suffix != ".en":
            yield from read(path).splitlines()[:EUROPARL]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpora", type=Path)
    given = parser.parse_args()
    distinct = dict.fromkeys(map(str.strip, sentences(given.data, given.corpora)))
    print(*(line for line in distinct if line.count(" ") > 2), sep="\n")
