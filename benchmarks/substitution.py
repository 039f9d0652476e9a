"""Ambiguous words per CPU second of each trained scorer, batched and with a call per substitute.

python benchmarks/substitution.py LANG TEXT

The last line is gensim's own score, called once a substitute, on a model trained on TEXT.
"""

import sys
import time

from gensim.models import Word2Vec

import wsdkg
from wsdkg.document import all_targets
from wsdkg.methods.substitution.slots import REACH, Slot

SINGLY = 100  # words


def rate(count, job, *arguments):
    start = time.process_time()
    job(*arguments)
    return count / (time.process_time() - start)


def singly(scorer, slots):
    for slot in slots:
        for word in slot.substitutes:
            scorer.scores([slot._replace(substitutes=[word])])


def by_gensim(model, slots):
    for left, words, right in (slot.words(REACH, forms=False) for slot in slots):
        for word in words[1:]:
            model.score([[*left, word, *right]], total_sentences=1)


def main(lang, path):
    for name in ("lstm", "skipgram", "skipgram-sentence"):
        wsd = wsdkg.load(lang, method=f"substitution:scorer={name}")
        (method,) = wsd.methods
        documents = list(wsd.files(path))
        slots = []
        for sentence, target in all_targets(documents):
            if len(target.candidates) > 1:
                found = method.neighbourhoods.of(target.candidates, lang).values()
                words = {word for each in found for group in each.values() for word in group}
                slots.append(Slot(sentence, target, sorted(words)))
        scorer = method.scorer(lang)
        whole = rate(len(slots), method.score, documents)
        batched = rate(len(slots), scorer.scores, slots)
        alone = rate(SINGLY, singly, scorer, slots[:SINGLY])
        print(f"{name}: method {whole:,.0f}, scorer {batched:,.0f}, singly {alone:,.0f}", end=", ")
        print(f"ratio {batched / alone:.0f}")
    text = [[token.lemma for token in s.tokens] for each in documents for s in each.sentences]
    model = Word2Vec(text, sg=1, hs=1, negative=0, workers=1)
    print(f"gensim: singly {rate(SINGLY, by_gensim, model, slots[:SINGLY]):,.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
