"""From tagged sentences to a model."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsdkg import files, progress
from wsdkg.document import Sentence
from wsdkg.errors import InputError
from wsdkg.formats import conllu, text
from wsdkg.text.normalise import clean, fold
from wsdkg.text.ttl import hmm
from wsdkg.text.ttl.dictionaries import simplemma_knows
from wsdkg.text.ttl.fit import Examples, fit
from wsdkg.text.ttl.language import Language, read_language
from wsdkg.text.ttl.lexicon import LONGEST_ENDING, WORDNET_POS, Lexicon, Word, is_bare, rewrite
from wsdkg.text.ttl.model import Label, Model
from wsdkg.text.ttl.network import Network

MAX_LABELS = 5000
_PREPARED_WORDS = 35_000
_MOST_EPOCHS, _FEWEST_EPOCHS, _WORDS_SHOWN = 30, 5, 7_000_000
# Each sentence is also shown in capitals, as a title, in small letters and without diacritics.
_VARIANTS = (0.81, 0.04, 0.03, 0.03, 0.09)


class Row(NamedTuple):
    """A training word; a label of -1 means that only its UPOS is known."""

    form: str
    lemma: str
    upos: str
    label: int
    feats: str


def read_treebanks(paths: Iterable[Path], encoding: str | None = None) -> list[Sentence]:
    """Return the sentences of CoNLL-U files, or of folders of them."""
    sentences: list[Sentence] = []
    for path in files.expand(paths):
        with files.open_text(path, encoding) as stream:
            lines = text.lines(text.blocks(stream), str(path))
            sentences += filter(None, conllu.sentences(lines, str(path)))
    return sentences


def train(
    lang: str,
    sentences: Sequence[Sentence],
    *,
    coarse: Sequence[Sentence] = (),
    lemmas: Mapping[str, str] | None = None,
    irregular: Mapping[str, Sequence[str]] | None = None,
    dictionary: str | None = None,
    epochs: int | None = None,
) -> Model:
    """Return a tagger and lemmatiser learnt from *sentences*.

    *coarse* sentences have only lemmas and UPOS. *lemmas* maps a wordnet's lemmas to their parts
    of speech, the commonest first, as in ``{"bank": "nv", "oslo": "p"}``, and
    *irregular* forms to lemmas.
    """
    language = read_language(lang)
    labels, corpus = _label(sentences)
    if dictionary is None:
        has_rules = bool(language.abbreviations)
        dictionary = language.dictionary if has_rules else "simplemma" * simplemma_knows(lang)
    model = Model(lang, labels, dictionary)
    standard = Lexicon(model, language).standard
    extra = [[Row(t.form, t.lemma, t.upos, -1, "") for t in s.tokens] for s in coarse if s.tokens]
    for rows in (*corpus, *extra):
        rows[:] = [
            Row(_plain(standard(form)), _plain(standard(lemma or form)), upos, label, feats)
            for form, lemma, upos, label, feats in rows
        ]
    listed = {_plain(standard(lemma)): pos for lemma, pos in (lemmas or {}).items()}
    _learn_words(model, corpus, extra, listed)
    model.tables["irregular"] = {form: "\t".join(to) for form, to in (irregular or {}).items()}
    _learn_rules(model, corpus)
    _learn_splitting(model, language, sentences)
    hmm.count(model, ([(row.form, row.label) for row in rows] for rows in corpus))
    lexicon = Lexicon(model, language)
    epochs = epochs or min(_MOST_EPOCHS, _FEWEST_EPOCHS + _WORDS_SHOWN // sum(map(len, corpus)))
    with progress.task("Training the tagger", epochs) as advance:
        fit(model, lexicon, _examples(lexicon, corpus, extra), epochs, advance)
    _prepare_words(model, lexicon, [*corpus, *extra])
    return model


def _plain(text: str) -> str:
    """Return *text* without the white space that tables use as separators."""
    return " ".join(text.split()) or "_"


def _label(sentences: Sequence[Sentence]) -> tuple[list[Label], list[list[Row]]]:
    """Return the labels, and the sentences in their terms."""
    tagged = [s.tokens for s in sentences if s.tokens and all(t.upos for t in s.tokens)]
    if not tagged:
        raise InputError("no sentence has a UPOS tag for every word, so there is nothing to learn")
    feats: defaultdict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for tokens in tagged:
        for t in tokens:
            # Where a treebank has no tags of its own, the features are the tag.
            feats[t.upos, t.xpos, "" if t.xpos else t.feats][t.feats] += 1
    if len(feats) > MAX_LABELS:
        raise InputError(
            f"the treebank has {len(feats):,} different tags; the limit is {MAX_LABELS:,}"
        )
    number = {key: n for n, key in enumerate(sorted(feats))}
    labels = [Label(key[0], key[1], _shared(feats[key])) for key in number]
    return labels, [
        [
            Row(t.form, t.lemma, t.upos, number[t.upos, t.xpos, "" if t.xpos else t.feats], t.feats)
            for t in tokens
        ]
        for tokens in tagged
    ]


def _shared(bundles: Counter[str]) -> str:
    """Return the features that nine in ten of *bundles* have."""
    counts: Counter[str] = Counter()
    for bundle, times in bundles.items():
        counts.update(dict.fromkeys(bundle.split("|"), times))
    common = (feature for feature, n in counts.items() if feature and n >= 0.9 * bundles.total())
    return "|".join(sorted(common, key=str.lower))


def _learn_words(
    model: Model, corpus: list[list[Row]], extra: list[list[Row]], listed: Mapping[str, str]
) -> None:
    seen: defaultdict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in _rows(corpus):
        seen[row.form.lower(), row.label].append(row)
    entries = defaultdict(list)
    for (key, label), rows in sorted(seen.items(), key=lambda item: -len(item[1])):
        folded = fold(key) or key
        lemma = Counter(row.lemma for row in rows).most_common(1)[0][0]
        if len(key) <= 2 and rows[0].form.endswith(".") and rows[0].form[0].isupper():
            lemma = rows[0].form  # an initial stands for another name in every text
        feats = _shared(Counter(row.feats for row in rows))
        # Features of a content word beyond its label's come from the context, not from the word.
        if feats == model.labels[label].feats or rows[0].upos in ("NOUN", "VERB"):
            feats = ""
        cells = (key * (key != folded), label, len(rows), lemma * (lemma != folded), feats)
        entries[folded].append("\t".join(map(str, cells)))
    model.tables["entries"] = {key: "\v".join(entries[key]) for key in sorted(entries)}

    everything = list(_rows([*corpus, *extra]))
    frequency = Counter(row.lemma for row in everything)
    model.tables["frequency"] = {lemma: str(n) for lemma, n in sorted(frequency.items())}
    wordlist: defaultdict[str, str] = defaultdict(str)
    for lemma, pos in listed.items():
        wordlist[fold(lemma)] += pos
    model.tables["wordlist"] = {k: "".join(dict.fromkeys(wordlist[k])) for k in sorted(wordlist)}
    forms = Counter(row.form.lower() for row in everything)
    forms.update(dict.fromkeys(map(str.lower, listed), 2))
    spellings = defaultdict(list)
    for form, times in forms.most_common():
        if times > 1 and form.isalpha():
            spellings[fold(form)].append(form)
    model.tables["accented"] = {k: "\t".join(v) for k, v in sorted(spellings.items()) if v != [k]}


def _learn_rules(model: Model, corpus: list[list[Row]]) -> None:
    """Count, over word types, how each label and ending turns a word into its lemma."""
    rules: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    endings: Counter[tuple[str, str, str]] = Counter()
    types = {(row.form.lower(), row.lemma.lower(), row.upos, row.label) for row in _rows(corpus)}
    # A change seen in a single word is an irregularity or a typing error, not a rule.
    uses = Counter(rewrite(*pair) for pair in {row[:2] for row in types})
    for key, lemma, upos, label in sorted(types):
        ending, added = rewrite(key, lemma)
        if len(ending) >= len(key) or not key[-1].isalpha() or uses[ending, added] < 2:
            continue
        for size in range(min(len(key) - 1, LONGEST_ENDING, max(len(ending) + 2, 3)) + 1):
            for tag in (label, upos) if size < 4 else (label,):
                counts = rules[f"{tag} {key[len(key) - size :]}"]
                counts[(len(ending), added) if size >= len(ending) else (-1, "")] += 1
        if upos in WORDNET_POS and (change := rewrite(fold(key), fold(lemma))) != ("", ""):
            endings[*change, WORDNET_POS[upos]] += 1
    model.tables["rules"] = {
        # The key of an ending that no rule fits stays, as the way to longer ones.
        key: "\v".join(
            f"{cut}\t{added}\t{-(-100 * times // (counts.total() + 1))}"
            for (cut, added), times in counts.most_common(10)
            if cut >= 0
        )
        or "0\t\t0"
        for key, counts in sorted(rules.items())
    }
    by_ending = defaultdict(list)
    for (ending, added, pos), times in endings.most_common():
        if times >= 4 and model.table("wordlist"):
            by_ending["-" + ending].append(f"{added}\t{pos}")
    model.tables["endings"] = {key: "\v".join(found) for key, found in sorted(by_ending.items())}


def _learn_splitting(model: Model, language: Language, sentences: Sequence[Sentence]) -> None:
    """For a language without rules, take abbreviations and contractions from its treebank."""
    if language.abbreviations:
        return
    forms = Counter(t.form.lower() for sentence in sentences for t in sentence.tokens)
    model.tables["abbreviations"] = {
        form[:-1]: ""
        for form, times in sorted(forms.items())
        if form.endswith(".") and form[0].isalpha() and times > forms[form[:-1]]
    }
    cuts = Counter(
        (written.lower(), "\t".join(_plain(t.form.lower()) for t in s.tokens[first : last + 1]))
        for s in sentences
        for first, (last, written) in s.contractions.items()
    )
    model.tables["contractions"] = {
        written: parts
        for (written, parts), times in reversed(cuts.most_common())
        if written == _plain(written) and times > forms[written]  # French des is mostly one word
    }
    # A word that ends in an apostrophe, as in l'eau, is cut from the next.
    model.tables["elisions"] = {
        form: "" for form in sorted(map(clean, forms)) if form[-1:] == "'" and form[:-1].isalpha()
    }


def _prepare_words(model: Model, lexicon: Lexicon, corpus: list[list[Row]]) -> None:
    """Store the features of the commonest words, which tagging would spend most time on."""
    network = Network(model, lexicon)
    common = Counter(row.form for row in _rows(corpus)).most_common(_PREPARED_WORDS)
    model.tables["rows"] = {form: network.rows(lexicon.word(form)) for form, _ in sorted(common)}


def _rows(corpus: Iterable[list[Row]]) -> Iterator[Row]:
    return (row for rows in corpus for row in rows)


def _spellings(forms: list[str]) -> list[list[str]]:
    return [
        forms,
        [form.upper() for form in forms],
        [form[0].upper() + form[1:] if len(form) > 3 else form for form in forms],
        [form.lower() for form in forms],
        [form if form.isascii() or not form[0].isalpha() else _stripped(form) for form in forms],
    ]


def _stripped(form: str) -> str:
    folded = fold(form)
    if not folded.isascii():  # another script
        return form
    return folded.upper() if form.isupper() else folded.capitalize() if form.istitle() else folded


def _examples(lexicon: Lexicon, corpus: list[list[Row]], extra: list[list[Row]]) -> Examples:
    words: list[Word] = []
    numbers: dict[tuple[str, bool], int] = {}
    answers: dict[tuple[int, ...], int] = {}
    answer_of: dict[Row, int] = {}

    def numbered(forms: list[str]) -> np.ndarray:
        bare = lexicon.has_diacritics and is_bare(forms)
        for form in forms:
            if (form, bare) not in numbers:
                numbers[form, bare] = len(words)
                words.append(lexicon.word(form, bare))
        return np.array([numbers[form, bare] for form in forms], np.int32)

    sentences, targets = [], []
    for n, rows in enumerate((*corpus, *extra)):
        forms = [row.form for row in rows]
        if n < len(corpus):
            sentences.append([numbered(spelling) for spelling in _spellings(forms)])
        else:
            sentences.append([numbered(forms)] * len(_VARIANTS))
        for row in rows:
            if row not in answer_of:
                answer_of[row] = answers.setdefault(_answer(lexicon, row), len(answers))
        targets.append(np.array([answer_of[row] for row in rows], np.int32))
    # In an epoch, coarse sentences make up half as many words as the others.
    share = min(1.0, 0.5 * sum(map(len, corpus)) / max(sum(map(len, extra)), 1))
    weights = [1.0] * len(corpus) + [share] * len(extra)
    return Examples(words, list(answers), sentences, targets, weights, _VARIANTS)


def _answer(lexicon: Lexicon, row: Row) -> tuple[int, ...]:
    """Return the labels that agree with *row*."""
    if row.label >= 0:
        return (row.label,)
    word, labels = lexicon.word(row.form), lexicon.labels
    lemma = row.lemma.lower()
    same = [reading for reading in word.readings if reading.lemma.lower() == lemma]
    for readings in (same, word.readings):
        fitting = {n for reading in readings for n in lexicon.tag_labels(reading.tag)}
        if found := [n for n in fitting if labels[n].upos == row.upos]:
            return tuple(sorted(found))
    if word.allowed is not None:
        return tuple(word.allowed.tolist())
    return tuple(n for n, label in enumerate(labels) if label.upos == row.upos) or tuple(
        range(len(labels))
    )
