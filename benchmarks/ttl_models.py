"""Train the shipped taggers.

    python benchmarks/ttl_models.py en|ro|pl DATA NLTK_DATA [--out FILE] [--epochs N]

DATA holds treebanks/ and text/pl/, with the files named below. The Romanian and Polish corpora
have no UD columns, so their tags are converted here.
"""

from __future__ import annotations

import argparse
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ttl_polish import read_columns, read_kpwr

from wsdkg.document import Sentence, Token
from wsdkg.files import open_text
from wsdkg.text.ttl.lexicon import PROPER
from wsdkg.text.ttl.model import SHIPPED
from wsdkg.text.ttl.train import read_treebanks, train

ELTEC_WORDS = 1_000_000
ROMANIAN_UPOS = {
    "Np": "PROPN", "Va": "AUX", "Cs": "SCONJ", "Yn": "NOUN", "Ya": "ADJ", "Yr": "ADV",
    "Yv": "VERB", "Yp": "PRON", "Ys": "ADP", "Yc": "CCONJ", "N": "NOUN", "V": "VERB", "A": "ADJ",
    "R": "ADV", "P": "PRON", "D": "DET", "T": "DET", "S": "ADP", "C": "CCONJ", "M": "NUM",
    "Q": "PART", "I": "INTJ", "Z": "PUNCT",
}  # fmt: skip
# The training file has MULTEXT-East's tags for punctuation, and UD has these.
ROMANIAN_MARKS = {
    "COMMA": ",", "PERIOD": ".", "DBLQ": '" „ “ ” « »', "QUOT": "' ’ ‚", "LPAR": "(", "RPAR": ")",
    "LSQR": "[", "RSQR": "]", "LCURL": "{", "RCURL": "}", "SLASH": "/", "DASH": "- – — ― −",
    "COLON": ":", "SCOLON": ";", "QUEST": "?", "EXCL": "!", "HELLIP": "... …", "PERCENT": "%",
    "EXCLHELLIP": "!...", "EQUAL": "=", "PLUS": "+", "PLUSMINUS": "±", "GT": ">", "LT": "<",
    "GE": "≥", "STAR": "*", "BULLET": "•", "DEGREE": "°", "ARROW": "→",
}  # fmt: skip


def english(data: Path, corpora: Path) -> dict[str, Any]:
    """The English Web Treebank, and the lemmas of Open English WordNet 2021."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with open_text(corpora / "wordnet2021" / "data.noun") as lines:
        synsets = (line.split() for line in lines if line[0].isdigit())
        names = {
            (row[0], word.lower())
            for row in synsets
            for word in row[4 : 4 + 2 * int(row[3], 16) : 2]
            if word[0].isupper()
        }
    with open_text(corpora / "wordnet2021" / "index.sense") as lines:
        for key, offset, _, tagged in map(str.split, lines):
            lemma, _, kind = key.partition("%")
            if lemma.replace("-", "").isalpha():
                pos = PROPER if (offset, lemma) in names else "nvara"[int(kind[0]) - 1]
                counts[lemma][pos] += 1 + int(tagged)
    irregular = defaultdict(list)
    for pos in ("noun", "verb", "adj", "adv"):
        with open_text(corpora / "wordnet2021" / f"{pos}.exc") as lines:
            for form, *lemmas in map(str.split, lines):
                if form.isalpha():
                    irregular[form] += [lemma for lemma in lemmas if lemma not in irregular[form]]
    return {
        "irregular": irregular,
        "sentences": read_treebanks(
            data / f"treebanks/en/en_ewt-ud-{part}.conllu.gz" for part in ("train", "dev")
        ),
        "lemmas": _by_frequency(counts),
    }


def romanian(data: Path, corpora: Path) -> dict[str, Any]:
    """The Romanian Reference Treebank, and the lemmas of RoWordNet."""
    dev = read_treebanks([data / "treebanks/ro/ro_rrt-ud-dev.conllu.gz"])
    feats = _msd_features(dev)
    marks = {form: tag for tag, forms in ROMANIAN_MARKS.items() for form in forms.split()}

    def token(form: str, lemma: str, msd: str) -> Token:
        upos = ROMANIAN_UPOS.get(msd[:2]) or ROMANIAN_UPOS.get(msd[0], "X")
        xpos = marks[form] if upos == "PUNCT" else msd
        return Token(form, 0, 0, lemma, upos, xpos, feats(xpos))

    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with open_text(corpora / "omw-1.4/ron/wn-data-ron.tab") as lines:
        for synset, kind, lemma, *_ in (line.rstrip("\n").split("\t") for line in lines):
            words = [word for word in lemma.replace("_", " ").split() if word.isalpha()]
            if kind == "ron:lemma" and len(words := [w for w in words if w != "se"]) == 1:
                pos = PROPER if words[0][0].isupper() else synset[-1].replace("s", "a")
                counts[words[0]][pos] += 1
    rows = read_columns(data / "treebanks/ro/ro_rrt-ud-train.tab.gz")
    return {
        "sentences": [Sentence([token(*row) for row in sentence]) for sentence in rows] + dev,
        "lemmas": _by_frequency(counts),
    }


def polish(data: Path, corpora: Path) -> dict[str, Any]:
    """KPWr with full tags, and ELTeC's novels with UPOS alone."""
    return {
        "sentences": read_kpwr(data / "text/pl/kpwr-form-lemma-tag.tsv.xz"),
        "coarse": list(_eltec(data / "text/pl/eltec-pol-form-lemma-upos.tsv.xz")),
    }


def _eltec(path: Path) -> Iterator[Sentence]:
    sentences = list(read_columns(path))
    step = max(round(sum(map(len, sentences)) / ELTEC_WORDS), 1)
    for rows in sentences[::step]:
        yield Sentence([Token(form, 0, 0, lemma, upos) for form, lemma, upos in rows])


def _by_frequency(counts: dict[str, Counter[str]]) -> dict[str, str]:
    return {lemma: "".join(pos for pos, _ in c.most_common()) for lemma, c in counts.items()}


def _msd_features(sentences: list[Sentence]) -> Any:
    """Return the function from an MSD tag to UD features that *sentences* show."""
    seen = {t.xpos: t.feats for sentence in sentences for t in sentence.tokens}
    implied: dict[tuple[str, int, str], set[str]] = {}
    for msd, feats in seen.items():
        for place, letter in enumerate(msd):
            own = set(feats.split("|")) - {""}
            implied[msd[0], place, letter] = implied.get((msd[0], place, letter), own) & own

    @cache
    def features(msd: str) -> str:
        if msd in seen:
            return seen[msd]
        # Each letter of an unseen tag brings what all the tags with that letter have.
        parts = (implied.get((msd[0], *at), ()) for at in enumerate(msd) if at[1] != "-")
        values = defaultdict(set)
        for feature in set().union(*parts):
            values[feature.partition("=")[0]].add(feature)
        single = (found.pop() for found in values.values() if len(found) == 1)
        return "" if msd.isupper() else "|".join(sorted(single, key=str.lower))

    return features


def main() -> None:
    corpora = {"en": english, "ro": romanian, "pl": polish}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang", choices=corpora)
    parser.add_argument("data", type=Path)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--epochs", type=int)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    epochs = options.epochs or {"en": 30, "ro": 30, "pl": 9}[options.lang]
    inputs = corpora[options.lang](options.data, options.nltk_data / "corpora")
    model = train(options.lang, **inputs, epochs=epochs)
    model.write(options.out or SHIPPED / f"{options.lang}.tagger")


if __name__ == "__main__":
    main()
