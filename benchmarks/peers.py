"""The peers that speed.py times. Each loads its system, and returns a job on English text."""

import re
from functools import cache

BERT = "google-bert/bert-base-uncased"


def _sentences(text):
    return re.split(r"(?<=[.!?])\s+", text)


def bert_base():
    """A bare fp32 pass on all cores, in unpadded batches of 8 rows of 128 subwords."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    model, tokenizer = AutoModel.from_pretrained(BERT).eval(), AutoTokenizer.from_pretrained(BERT)

    @torch.inference_mode()
    def job(text):
        ids = torch.tensor(tokenizer(text, verbose=False)["input_ids"])
        whole = len(ids) // 128 * 128
        for batch in (*ids[:whole].view(-1, 128).split(8), ids[None, whole:]):
            if batch.numel():
                model(batch)

    return job


def spacy_tagging():
    import spacy

    nlp = spacy.load("en_core_web_md", exclude=["ner", "parser"])
    return lambda text: sum(map(len, nlp.pipe(_sentences(text))))


def nltk_lesk():
    from nltk.wsd import lesk

    def job(text):
        for words in (re.findall(r"\w+", sentence) for sentence in _sentences(text)):
            for word in words:
                lesk(words, word)

    return job


def pywsd_lesk():
    """With NLTK's data of 2022, it needs pywsd 1.2.5, nltk 3.8.1 and wn 0.0.23."""
    from pywsd import disambiguate

    return lambda text: [disambiguate(sentence) for sentence in _sentences(text)]


def wn_first_sense():
    """Needs an English lexicon in wn, such as one from wsdkg export."""
    import wn

    wordnet = wn.Wordnet(lang="en")

    def job(text):
        first = cache(lambda word: [synset.definition() for synset in wordnet.synsets(word)[:1]])
        return [first(word) for word in re.findall(r"\w+", text.lower())]

    return job


def networkx_pagerank():
    """One personalised walk a sentence, over WordNet's hypernyms and similar adjectives."""
    import networkx as nx
    from nltk.corpus import wordnet

    network = nx.Graph(
        (synset, other)
        for synset in wordnet.all_synsets()
        for other in (synset, *synset.hypernyms(), *synset.similar_tos())
    )

    def job(text):
        for sentence in _sentences(text):
            words = re.findall(r"\w+", sentence)
            if seeds := {synset: 1 for word in words for synset in wordnet.synsets(word)}:
                nx.pagerank(network, personalization=seeds, max_iter=200)

    return job


PEERS = bert_base, spacy_tagging, nltk_lesk, pywsd_lesk, wn_first_sense, networkx_pagerank
