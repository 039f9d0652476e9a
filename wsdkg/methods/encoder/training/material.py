"""What the shipped models read: SemCor, WordNet's examples and definitions in three languages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from random import Random

import simplemma

from wsdkg.methods.encoder.descriptions import WORD
from wsdkg.methods.encoder.training.idioms import Idioms
from wsdkg.methods.encoder.training.records import UNKNOWN, Lexicon, Line, Mark, Passage

SOURCE = "en"
DEFINITIONS = {"en": 13_000, "ro": 5_000, "pl": 3_000}  # drawn for each epoch
SWITCHED_PASSAGES, SWITCHED_WORDS = 0.2, 0.2
VERB_SENTENCES = 0.3  # share read in each epoch of the texts where only verbs are labelled
_ENDING = re.compile(".?(s|es|ed|ing|er|est)")


@cache
def _lemmas(word: str, lang: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((word.lower(), simplemma.lemmatize(word.lower(), lang).lower())))


class Material:
    """Turns a lexicon and a labelled corpus into a fresh draw of passages for each epoch."""

    def __init__(self, lexicon: Lexicon, corpus: Sequence[Sequence[Line]]) -> None:
        self.lexicon = lexicon
        self._found: dict[str, tuple[int, ...]] = {}
        self.full: list[list[Passage]] = []
        self.verbs: list[Passage] = []
        for text in corpus:
            tagged = [tag for line in text for tag in line.tagged]
            if sum(tag.pos == "v" for tag in tagged) > 0.9 * len(tagged):
                self.verbs += [self._sentence(line, "v") for line in text if line.tagged]
            else:
                self.full.append([self._sentence(line, "nvar") for line in text])
        self.idioms = Idioms(lexicon, SOURCE)
        self.examples = list(self._examples())
        self.ambiguous: dict[str, list[tuple[str, int]]] = {lang: [] for lang in DEFINITIONS}
        for (lang, lemma, _), senses in sorted(lexicon.senses.items()):
            if len(senses) > 1 and lang in DEFINITIONS:
                self.ambiguous[lang] += [(lemma, concept) for concept, _ in senses]

    def epoch(self, random: Random) -> list[Passage]:
        """Return one epoch's passages, shuffled."""
        passages = [passage for text in self.full for passage in join(text, random)]
        # A weighted draw without replacement, which favours short sentences with rare senses.
        verbs = sorted(self.verbs, key=lambda p: random.expovariate(_novelty(p)))
        passages += verbs[: int(VERB_SENTENCES * len(verbs))] + self.examples
        passages = [
            self._switch(passage, random) if random.random() < SWITCHED_PASSAGES else passage
            for passage in passages
        ]
        for lang, senses in self.ambiguous.items():
            for lemma, concept in random.sample(senses, min(len(senses), DEFINITIONS[lang])):
                passages.append(self._definition(lang, lemma, concept, random))
        random.shuffle(passages)
        return [self.idioms.plant(passage, random) for passage in passages]

    def unlabelled(self, line: str) -> Passage:
        """Return a sentence in any language, with a mark on what may be a content word."""
        passage = Passage(WORD.findall(line))
        for position, word in enumerate(passage.words):
            if len(word) > 2 and word[0].isalpha():
                candidates = self._anywhere(word.lower())
                if len(word) > 4 or candidates:
                    passage.marks.append(Mark((position,), candidates))
        return passage

    def _anywhere(self, word: str) -> tuple[int, ...]:
        if word not in self._found:
            each = (self._candidates(lang, _lemmas(word, lang), "nvar") for lang in DEFINITIONS)
            self._found[word] = tuple(dict.fromkeys(chain.from_iterable(each)))
        return self._found[word]

    def rivals(self, mark: Mark) -> list[int]:
        """Return the concepts that the translations of a labelled word could be mistaken for."""
        if not 0 <= mark.gold < self.lexicon.literal:
            return []
        concept = self.lexicon.concepts[mark.gold]
        words = [(lang, lemmas[0]) for lang, lemmas in concept.lemmas.items() if lang != SOURCE]
        return [
            c for lang, x in words for c in self._candidates(lang, [x.lower()], concept.pos)[:4]
        ]

    def _candidates(self, lang: str, lemmas: Sequence[str], pos: str) -> tuple[int, ...]:
        senses = self.lexicon.senses
        found = (senses.get((lang, lemma, p), ()) for lemma in lemmas for p in pos)
        return tuple(dict.fromkeys(concept for pairs in found for concept, _ in pairs))

    def _sentence(self, line: Line, labelled: str) -> Passage:
        """Return a corpus sentence in which the parts of speech *labelled* have labels."""
        passage, literal = Passage(line.words), self.lexicon.literal
        for tag in line.tagged:
            senses = self.lexicon.senses.get((SOURCE, tag.lemma, tag.pos), [])
            if tag.concept in dict(senses):
                if len(tag.words) > 1 and " " in tag.lemma:
                    senses = [*senses, (literal, 0)]
                candidates, counts = zip(*senses, strict=True)
                passage.marks.append(Mark(tag.words, candidates, tag.concept, counts))
        joined = {word for tag in line.tagged if len(tag.words) > 1 for word in tag.words}
        single = {tag.words[0] for tag in line.tagged if len(tag.words) == 1}
        for words, senses in self._multiwords(line.words, labelled):
            if joined.isdisjoint(words) and not single.isdisjoint(words):
                candidates, counts = zip(*senses, (literal, 0), strict=True)
                passage.marks.append(Mark(words, candidates, literal, counts))
        if labelled == "v":
            self._mark_rest(passage, SOURCE, set())
        return passage

    def _multiwords(
        self, words: list[str], pos: str
    ) -> Iterator[tuple[tuple[int, ...], list[tuple[int, int]]]]:
        """Yield each run of words that spells a multiword, with its senses."""
        for start in range(len(words)):
            for end in range(start + 2, min(start + 4, len(words)) + 1):
                run = [word.lower() for word in words[start:end]]
                for p in pos:
                    spelt = run.copy()
                    if p in "nv":
                        head = 0 if p == "v" else -1
                        spelt[head] = _lemmas(run[head], SOURCE)[-1]
                    if senses := self.lexicon.senses.get((SOURCE, " ".join(spelt), p)):
                        yield tuple(range(start, end)), senses

    def _mark_rest(self, passage: Passage, lang: str, near: set[int]) -> None:
        """Mark the other words: with their only sense, or only *near* one, or for distilling."""
        taken = {word for mark in passage.marks for word in mark.words}
        for position, word in enumerate(passage.words):
            if position in taken or len(word) < 4:
                continue
            if candidates := self._candidates(lang, _lemmas(word, lang), "nvar"):
                sure = [c for c in candidates if c in near or (len(candidates) == 1)]
                gold = (
                    sure[0] if len(sure) == 1 and (lang == SOURCE or sure[0] in near) else UNKNOWN
                )
                passage.marks.append(Mark((position,), candidates, gold))

    def _examples(self) -> Iterator[Passage]:
        for number, concept in enumerate(self.lexicon.concepts):
            for example in concept.examples:
                words = WORD.findall(example)
                for lemma in sorted(concept.lemmas[SOURCE], key=len, reverse=True):
                    candidates = self._candidates(SOURCE, [lemma.lower()], concept.pos)
                    if found := _find(lemma.lower().split(), words):
                        if len(candidates) > 1:
                            passage = Passage(words, [Mark(found, candidates, number)])
                            self._mark_rest(passage, SOURCE, set())
                            yield passage
                        break

    def _definition(self, lang: str, lemma: str, number: int, random: Random) -> Passage:
        """Return "lemma, synonyms: gloss", as synsets outside the ILI are read when tagging."""
        concepts = self.lexicon.concepts
        concept = concepts[number]
        words = lemma.split()
        mark = Mark(tuple(range(len(words))), self._candidates(lang, [lemma], concept.pos), number)
        synonyms = [other for other in concept.lemmas[lang] if other.lower() != lemma]
        if lang != SOURCE or random.random() < 0.3:
            for other in synonyms[:3]:
                words += [",", *other.split()]
        broader = [x for h in concept.hypernyms for x in concepts[h].lemmas.get(lang, [])[:2]]
        if gloss := concept.glosses.get(lang) or " , ".join(broader):
            words += [":", *WORD.findall(gloss)[:24]]
        passage = Passage(words, [mark])
        near = {*concept.hypernyms, *concept.related}
        near |= {above for h in concept.hypernyms for above in concepts[h].hypernyms}
        self._mark_rest(passage, lang, near | {number})
        return passage

    def _switch(self, passage: Passage, random: Random) -> Passage:
        """Return *passage* with some labelled words translated through the wordnets."""
        lang = random.choice([lang for lang in DEFINITIONS if lang != SOURCE])
        words, marks = passage.words.copy(), []
        for mark in passage.marks:
            known = len(mark.words) == 1 and 0 <= mark.gold < self.lexicon.literal
            if known and random.random() < SWITCHED_WORDS:
                concept = self.lexicon.concepts[mark.gold]
                if lemmas := [x for x in concept.lemmas.get(lang, []) if " " not in x]:
                    words[mark.words[0]] = lemma = random.choice(lemmas)
                    candidates = self._candidates(lang, [lemma.lower()], concept.pos)
                    mark = Mark(mark.words, candidates or (mark.gold,), mark.gold)
            marks.append(mark)
        return Passage(words, marks)


def join(sentences: Sequence[Passage], random: Random) -> Iterator[Passage]:
    """Yield runs of consecutive sentences, of varying length."""
    passage, wanted = Passage([]), random.randint(10, 85)
    for sentence in sentences:
        if passage.words and len(passage.words) + len(sentence.words) > wanted:
            yield passage
            passage, wanted = Passage([]), random.randint(30, 85)
        shift = len(passage.words)
        passage.marks += [
            m._replace(words=tuple(w + shift for w in m.words)) for m in sentence.marks
        ]
        passage.words += sentence.words
    if passage.words:
        yield passage


def _novelty(passage: Passage) -> float:
    labelled = (mark for mark in passage.marks if mark.counts and len(mark.candidates) > 1)
    rarity = sum(1 / (3 + mark.counts[mark.candidates.index(mark.gold)]) for mark in labelled)
    return (rarity + 1e-4) / (5 + len(passage.words))


def _find(lemma: list[str], words: list[str]) -> tuple[int, ...]:
    """Return where an inflection of *lemma* stands in *words*."""

    def inflects(word: str, part: str) -> bool:
        stem, word = part.removesuffix("e").removesuffix("y"), word.lower()
        regular = len(part) > 2 and word.startswith(stem) and _ENDING.fullmatch(word, len(stem))
        return part in _lemmas(word, SOURCE) or bool(regular)

    for start in range(len(words) - len(lemma) + 1):
        if all(inflects(words[start + i], part) for i, part in enumerate(lemma)):
            return tuple(range(start, start + len(lemma)))
    return ()
