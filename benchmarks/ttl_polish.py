"""KPWr's automatic NKJP tags, checked against Morfeusz and given UD's UPOS and features."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wsdkg.document import Sentence, Token
from wsdkg.files import open_text
from wsdkg.text.ttl.dictionaries import Morfeusz, Reading, expand
from wsdkg.text.ttl.language import read_language

RENAMED = {"qub": "part", "burk": "frag", "xxx": "ign", "numcol": "num"}
CLASSES = {
    "NOUN": "subst depr ger brev", "ADJ": "adj adja adjc adjp pact ppas", "ADV": "adv",
    "VERB": "fin praet inf imps impt pcon pant winien pred bedzie", "AUX": "aglt", "NUM": "num",
    "PRON": "ppron12 ppron3 siebie", "ADP": "prep", "CCONJ": "conj", "SCONJ": "comp",
    "PART": "part", "INTJ": "interj", "PUNCT": "interp", "X": "frag ign",
}  # fmt: skip
UPOS = {kind: upos for upos, kinds in CLASSES.items() for kind in kinds.split()}
# Words that UD puts in another class than their NKJP tag's.
MOVED = {
    ("adj", "DET"): """ten tamten ów tenże który któryś którykolwiek niektóry swój mój twój nasz
        wasz czyj czyjś niczyj taki takiż jaki jakiś jakikolwiek jakiż każdy żaden wszystek wszelki
        pewien niejaki""",
    ("num", "DET"): """wiele niewiele kilka kilkanaście kilkadziesiąt kilkaset parę oba oboje
        obydwa dużo mało więcej mniej najwięcej najmniej sporo trochę tyle ile ileż""",
    ("subst", "PRON"): """to tamto co coś cóż cokolwiek kto ktoś któż ktokolwiek nic nikt wszystko
        wszyscy""",
    ("part", "PRON"): "się",
    ("part", "AUX"): "by niech niechaj",
    ("pred", "AUX"): "to",
    ("brev", "ADV"): "np tj tzn itd itp m in",
    ("brev", "ADJ"): "św tzw śp",
    ("brev", "ADP"): "ds wg",
    ("brev", "PART"): "ok",
    ("interp", "SYM"): "+ = < > $ € §",
}
MOVES = {(kind, word): upos for (kind, upos), words in MOVED.items() for word in words.split()}
FEATURES = {
    "sg": "Number=Sing", "pl": "Number=Plur", "nom": "Case=Nom", "gen": "Case=Gen",
    "dat": "Case=Dat", "acc": "Case=Acc", "inst": "Case=Ins", "loc": "Case=Loc", "voc": "Case=Voc",
    "m1": "Animacy=Hum Gender=Masc", "m2": "Animacy=Nhum Gender=Masc",
    "m3": "Animacy=Inan Gender=Masc", "f": "Gender=Fem", "n": "Gender=Neut", "pri": "Person=1",
    "sec": "Person=2", "ter": "Person=3", "pos": "Degree=Pos", "com": "Degree=Cmp",
    "sup": "Degree=Sup", "perf": "Aspect=Perf", "imperf": "Aspect=Imp", "aff": "Polarity=Pos",
    "neg": "Polarity=Neg", "fin": "Mood=Ind VerbForm=Fin", "inf": "VerbForm=Inf",
    "bedzie": "Mood=Ind Tense=Fut VerbForm=Fin", "praet": "Mood=Ind Tense=Past VerbForm=Fin",
    "impt": "Mood=Imp VerbForm=Fin", "imps": "Mood=Ind Person=0 Tense=Past VerbForm=Fin",
    "pcon": "Tense=Pres VerbForm=Conv", "pant": "Tense=Past VerbForm=Conv", "ger": "VerbForm=Vnoun",
    "pact": "VerbForm=Part Voice=Act", "ppas": "VerbForm=Part Voice=Pass", "brev": "Abbr=Yes",
    "ppron12": "PronType=Prs", "ppron3": "PronType=Prs", "siebie": "PronType=Prs Reflex=Yes",
    "prep": "AdpType=Prep", "adja": "Hyph=Yes",
}  # fmt: skip


def read_columns(path: Path) -> Iterator[list[list[str]]]:
    """Yield the sentences of a file with a word, its lemma and its tag on each line."""
    rows: list[list[str]] = []
    with open_text(path) as lines:
        for line in lines:
            if len(row := line.rstrip("\r\n").split("\t")) == 3:
                rows.append(row)
            elif rows:
                yield rows
                rows = []
    if rows:
        yield rows


def read_kpwr(path: Path) -> list[Sentence]:
    """Return KPWr as a treebank without trees."""
    dictionary, extra = Morfeusz(), read_language("pl").readings

    @cache
    def corrected(form: str, lemma: str, tag: str) -> tuple[str, str, bool]:
        """Return the dictionary's lemma and tag nearest to KPWr's, and whether it is a name."""
        kind, *rest = tag.split(":")
        parts = [RENAMED.get(kind, kind), *rest]
        readings = dictionary.readings(form) + [Reading(*r.split()) for r in extra.get(form, ())]
        options = [(r, full) for r in readings for full in expand(r.tag)]
        if not options or kind == "interp":
            name = form[0].isupper() and kind in ("subst", "xxx")
            return (form if lemma == form.lower() and name else lemma), ":".join(parts), name
        reading, full = max(
            options,
            key=lambda option: (
                option[1].partition(":")[0] == parts[0],
                option[0].lemma.lower() == lemma.lower(),
                len(set(option[1].split(":")) & set(parts)),
                option[0].lemma == lemma,
            ),
        )
        return reading.lemma, full, bool(reading.name) and form[0].isupper()

    def has(form: str, kind: str) -> bool:
        return any(reading.tag.startswith(kind) for reading in dictionary.readings(form))

    sentences = []
    for rows in read_columns(path):
        tokens = []
        forms = ["", *(row[0] for row in rows), "", ""]
        for at, (form, lemma, tag) in enumerate(rows):
            # KPWr's tagger misses biało-czerwony and abbreviations that are also words (proc.).
            after = forms[at + 2 : at + 4]
            if after[0] == "-" and after[1].isalpha() and has(form, "adja"):
                tag = "adja"
            elif (
                after[0] == "."
                and (after[1].isalnum() or forms[at][-1:].isdigit())
                and has(form, "brev")
            ):
                tag = "brev:pun"
            lemma, xpos, name = corrected(form, lemma, tag)
            kind = xpos.partition(":")[0]
            upos = MOVES.get((kind, form.lower() if kind == "brev" else lemma)) or UPOS[kind]
            if (name and kind in ("subst", "ign")) or (
                len(form) == 1 and kind == "brev" and form.isupper()
            ):
                upos = "PROPN"
            tokens.append(Token(form, 0, 0, lemma, upos, xpos, _features(xpos)))
        for at, token in enumerate(tokens):
            if token.upos == "VERB" and _is_auxiliary(tokens, at):
                token.upos = "AUX"
        sentences.append(Sentence(tokens))
    return sentences


@cache
def _features(xpos: str) -> str:
    parts = xpos.split(":")[: 1 if xpos.startswith("prep") else None]
    found = {feature for part in parts for feature in FEATURES.get(part, "").split()}
    if parts[0] == "fin":
        found.add("Tense=Fut" if "perf" in parts else "Tense=Pres")
    return "|".join(sorted(found, key=str.lower))


def _is_auxiliary(tokens: list[Token], at: int) -> bool:
    """Return whether the verb is the passive's zostać, or być with a predicate in its clause."""
    lemma = tokens[at].lemma
    if lemma not in ("być", "bywać", "zostać", "zostawać"):
        return False
    start = end = at
    while start > max(at - 4, 0) and tokens[start - 1].form != ",":
        start -= 1
    while end < min(at + 7, len(tokens) - 1) and tokens[end + 1].form != ",":
        end += 1
    clause = [token.xpos.split(":") for token in tokens[start : end + 1]]
    if lemma.startswith("zost"):
        return any(tag[0] == "ppas" for tag in clause)
    del clause[at - start]
    nominatives = sum(tag[0] in ("subst", "ger") and "nom" in tag for tag in clause)
    return nominatives > 1 or any(
        tag[0] in ("pred", "inf", "praet", "adjc")
        or (tag[0] in ("subst", "adj", "ger", "ppas") and "inst" in tag)
        or (tag[0] in ("adj", "ppas", "pact") and "nom" in tag and after[0] != "subst")
        for tag, after in zip(clause, [*clause[1:], [""]], strict=False)
    )
