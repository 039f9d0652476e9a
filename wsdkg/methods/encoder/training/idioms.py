"""Plants multiwords such as "hot dog" in labelled text, both as idioms and as plain words.

SemCor has next to no literal use of such a noun, so on its own it teaches "always join them".
"""

from __future__ import annotations

from collections import defaultdict
from random import Random

from wsdkg.methods.encoder.training.records import Lexicon, Mark, Passage

_SHARE = 0.2  # of the nouns that could take one
Idiom = tuple[str, str]  # adjective, noun


class Idioms:
    """The adjective-noun multiwords that are no kind of what their noun usually means."""

    def __init__(self, lexicon: Lexicon, lang: str) -> None:
        self.lexicon, self.lang = lexicon, lang
        self.literally: dict[int, list[Idiom]] = defaultdict(list)  # by the noun's concept
        self.figuratively: dict[int, list[tuple[Idiom, int]]] = defaultdict(list)
        concepts, senses = lexicon.concepts, lexicon.senses
        for (own, lemma, pos), pairs in senses.items():
            first, _, last = lemma.partition(" ")
            plain = senses.get((lang, last, "n"))
            if (own, pos) != (lang, "n") or not plain or (lang, first, "a") not in senses:
                continue
            files = {concepts[concept].lexfile for concept, _ in pairs}
            if (
                concepts[plain[0][0]].lexfile in files
                or lemma not in concepts[pairs[0][0]].lemmas[lang]
            ):
                continue
            # A gloss that repeats either word marks a compound that means its parts.
            glosses = " ".join(concepts[concept].glosses[lang] for concept, _ in pairs)
            if first[:5] in glosses or last[:5] in glosses or pairs[0][1] > 1:
                continue
            for concept, _ in plain:
                if concepts[concept].lexfile not in files:
                    self.literally[concept].append((first, last))
            for concept, _ in pairs:
                parents = concepts[concept].hypernyms
                for above in (
                    concept,
                    *parents,
                    *(g for p in parents for g in concepts[p].hypernyms),
                ):
                    self.figuratively[above].append(((first, last), concept))

    def plant(self, passage: Passage, random: Random) -> Passage:
        """Return *passage* with "dog" as a literal "hot dog", or with "hot dog" for "sausage"."""
        marked = {word for mark in passage.marks for word in mark.words}
        for mark in random.sample(passage.marks, len(passage.marks)):
            at = mark.words[0]
            if len(mark.words) > 1 or at - 1 in marked or not passage.words[at].islower():
                continue
            word = passage.words[at]
            plain = [x for x in self.literally.get(mark.gold, ()) if word.startswith(x[1])]
            idioms = self.figuratively.get(mark.gold, [])
            if plain and random.random() < _SHARE:
                idiom, gold = random.choice(plain), self.lexicon.literal
            elif idioms and random.random() < _SHARE:
                idiom, gold = random.choice(idioms)
                plural = word.endswith("s") and not word.endswith("ss")
                word = idiom[1] + "s" * (plural and idiom[1][-1] not in "sxyh")
            else:
                continue
            senses = self.lexicon.senses[self.lang, " ".join(idiom), "n"]
            candidates, counts = zip(*senses, (self.lexicon.literal, 0), strict=True)
            kept = [m for m in passage.marks if m is not mark or gold == self.lexicon.literal]
            marks = [m._replace(words=tuple(w + (w >= at) for w in m.words)) for m in kept]
            words = [*passage.words[:at], idiom[0], word, *passage.words[at + 1 :]]
            return Passage(words, [*marks, Mark((at, at + 1), candidates, gold, counts)])
        return passage
