"""What the page shows of a text, a parallel text and a synset."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any

from wsdkg import explore
from wsdkg.document import Document, Sentence, Target
from wsdkg.errors import InputError
from wsdkg.graph import Graph
from wsdkg.web.schema import ParallelRequest
from wsdkg.web.service import Service

MAX_SHOWN = 200_000  # characters: a browser has an element for each word
MAX_PAIRS = 1_000

View = dict[str, Any]


class TooLarge(InputError):
    """More than the page can show."""


def check_size(*texts: str) -> None:
    """Refuse *texts* that the page could not show."""
    if sum(map(len, texts)) > MAX_SHOWN:
        raise TooLarge(
            f"the page shows up to {MAX_SHOWN:,} characters: for more, use the command line"
        )


def _word(sentence: Sentence, target: Target, senses: View) -> View:
    """Return *target*, adding its candidates to *senses*, which all the words share."""
    for sense in target.candidates:
        if sense.sense_id not in senses:
            keys = ("synset", "sense", "lemma", "pos", "ili", "gloss", "sumo", "domains")
            senses[sense.sense_id] = {key: getattr(sense, key) for key in keys}
    return {
        "start": target.start,
        "end": target.end,
        "text": target.text,
        "lang": target.lang,
        "tokens": target.tokens,
        "spans": [(sentence.tokens[at].start, sentence.tokens[at].end) for at in target.tokens],
        "choice": target.choice and target.choice.sense_id,
        "ranking": [(sense.sense_id, round(score, 4)) for sense, score in target.ranking],
        "step": target.step,
        "parts": [_word(sentence, part, senses) for part in target.parts],
    }


def analysis(documents: Iterable[Document]) -> View:
    """Return the words of one text's stretches, with all their candidates."""
    view: View = {"lang": "", "words": [], "senses": {}}
    for document in documents:
        view["lang"] = view["lang"] or document.lang
        for sentence in document.sentences:
            view["words"] += [_word(sentence, each, view["senses"]) for each in sentence.targets]
    return view


def alignment(service: Service, asked: ParallelRequest) -> View:
    """Return each pair of lines with its tokens, their links and their senses."""
    from wsdkg.parallel import reading

    check_size(asked.source, asked.target)
    sides = reading.Lines("the text"), reading.Lines("the translation")
    told = asked.lang or service.lang, asked.target_lang
    for side, text, lang in zip(sides, (asked.source, asked.target), told, strict=True):
        for line in io.StringIO(text, newline=None):
            side.add(line)
        if not any(map(str.isalpha, text)):
            raise InputError(f"{side.name} has no words")
        if side.filled > MAX_PAIRS:
            raise TooLarge(f"the page shows up to {MAX_PAIRS:,} lines: for more, use wsdkg align")
        side.lang = service.analyser.identify(Document(text, side.name, lang or ""))
    reading.match_lengths(sides)
    wsd = service.disambiguator(asked.method or "wsdtool")
    encoder = None if asked.encoder == "none" else asked.encoder
    aligner = service.aligner(sides[0].lang, sides[1].lang, encoder)
    senses: View = {}

    def half(sentence: Sentence) -> View:
        return {
            "tokens": [token.form for token in sentence.tokens],
            "words": [_word(sentence, target, senses) for target in sentence.targets],
        }

    pairs = []
    for source in reading.stretches(sides, service.analyser):
        target = source.translations[0]
        service.analyser.prepare([source])
        found = aligner.link(source.sentences, target.sentences)
        wsd.disambiguate([source])
        for ours, theirs, links in zip(source.sentences, target.sentences, found, strict=True):
            pairs.append(
                {
                    "line": ours.number,
                    "source": half(ours),
                    "target": half(theirs),
                    "links": [link._asdict() for link in links],
                }
            )
    return {"lang": sides[0].lang, "target_lang": sides[1].lang, "pairs": pairs, "senses": senses}


def synset(graph: Graph, name: str) -> View:
    """Return the synset called *name* as ``lookup`` describes it, with its neighbours."""
    if members := graph.run("web_words", synsets=[name]):
        senses = explore.lookup(graph, members[0]["lemma"], members[0]["lang"]).to_dicts()
        if own := next((sense for sense in senses if sense["synset"] == name), None):
            words = list(dict.fromkeys(member["lemma"] for member in members))
            return own | {"words": words, "neighbours": explore.neighbours(graph, name).to_dicts()}
    # Lexical gaps and artificial synsets have no word to look up, but a walk passes through them.
    rows = graph.run("web_relations", synset=name)
    if not rows:
        raise InputError(f"no synset is called {name[:100]!r}")
    return {
        "synset": name,
        "lang": rows[0]["lang"],
        "gloss": rows[0]["own_gloss"],
        "words": [member["lemma"] for member in members],
        "neighbours": [
            {key: row[key] for key in ("relation", "neighbour", "gloss", "borrowed")}
            | {"lemmas": sorted(row["lemmas"])}
            for row in rows
            if row["neighbour"]
        ],
    }
