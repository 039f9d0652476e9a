"""WN-LMF 1.0 to 1.4, with lexicon extensions."""

from __future__ import annotations

import re
from functools import partial

from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers import gwn, markup
from wsdkg.graph_import.readers.base import Malformed, Options
from wsdkg.graph_import.readers.markup import Attributes
from wsdkg.graph_import.records import Sense, Source, Synset

# Open English WordNet's sources are one lexicon in a file for each lexicographer file.
_PART = re.compile(r"wn-((?:noun|verb|adj|adv)\.\w+)\.xml")


def read(file: File, options: Options) -> list[Source]:
    """Return each lexicon and extension in *file*."""
    reader = _Reader(markup.Parser(file, options.encoding))
    reader.parser.run()
    sources = gwn.finish(reader.lexicons)
    if part := _PART.fullmatch(plain_name(file)):
        for source in sources:
            source.about.family = source.about.id
            source.about.id += f"-{part[1]}"
    return sources


class _Reader:
    lexicon: gwn.Lexicon

    def __init__(self, parser: markup.Parser) -> None:
        self.parser, self.lexicons = parser, list[gwn.Lexicon]()
        self.entry = self.lemma = self.owner = ""
        self.examples: list[str] = []
        parser.handlers = {"Lexicon": self._lexicon, "LexiconExtension": self._lexicon}

    def _lexicon(self, attributes: Attributes) -> None:
        self.lexicon = gwn.Lexicon(attributes)
        self.lexicons.append(self.lexicon)
        self.owner = ""
        self.parser.handlers |= {
            "Extends": lambda said: self.lexicon.extends(said.get("ref") or said["id"]),
            "LexicalEntry": self._entry,
            "Lemma": self._lemma,
            "Sense": self._sense,
            "Synset": self._synset,
            "SenseRelation": self._sense_relation,
            "SynsetRelation": self._synset_relation,
            "ExternalLexicalEntry": self._external_entry,
            "ExternalSense": self._external_sense,
            "ExternalSynset": self._external_synset,
            **{tag: partial(self._collect, tag) for tag in ("Definition", "Example", "Count")},
        }

    def _entry(self, attributes: Attributes) -> None:
        self.entry, self.lemma = attributes["id"], ""

    def _external_entry(self, attributes: Attributes) -> None:
        self._entry(attributes)
        self.lexicon.external.add(self.entry)

    def _lemma(self, attributes: Attributes) -> None:
        self.lemma = attributes["writtenForm"].replace("_", " ").strip()
        pos = attributes.get("partOfSpeech") or "u"
        self.lexicon.entry_pos[self.entry] = "a" if pos == "s" else pos

    def _sense(self, attributes: Attributes) -> None:
        self.owner, self.examples = attributes["id"], []
        key = attributes.get("dc:identifier") or gwn.sense_key(self.owner)
        number = attributes.get("n", "")
        rank = int(number) if number.isdecimal() and len(number) < 9 else None
        head = self.owner, attributes["synset"], self.lemma, key, rank
        self.lexicon.senses.append(Sense(*head, 0, None, self.examples, None, None, self.entry))

    def _external_sense(self, attributes: Attributes) -> None:
        self.owner, self.examples = attributes["id"], []
        self.lexicon.external.add(self.owner)
        self.lexicon.senses.append(Sense(self.owner, "", "", examples=self.examples))

    def _synset(self, attributes: Attributes) -> None:
        self.owner, self.examples = attributes["id"], []
        get = attributes.get
        pos, lexfile = get("partOfSpeech") or "u", get("lexfile") or get("dc:subject")
        pos, abstract = "a" if pos == "s" else pos, get("lexicalized") == "false"
        self.lexicon.synsets.append(Synset(self.owner, pos, None, self.examples, lexfile, abstract))
        self.lexicon.link(self.owner, get("ili"))

    def _external_synset(self, attributes: Attributes) -> None:
        self.owner, self.examples = attributes["id"], []
        self.lexicon.external.add(self.owner)
        self.lexicon.synsets.append(Synset(self.owner, "", None, self.examples))

    def _sense_relation(self, said: Attributes) -> None:
        edge = gwn.relation(self.owner, said["target"], said["relType"], said.get("dc:type"))
        self.lexicon.sense_relations.append(edge)

    def _synset_relation(self, said: Attributes) -> None:
        edge = gwn.relation(self.owner, said["target"], said["relType"], said.get("dc:type"))
        self.lexicon.synset_relations.append(edge)

    def _collect(self, tag: str, attributes: Attributes) -> None:
        self.parser.text(partial(self._collected, tag, attributes))

    def _collected(self, tag: str, attributes: Attributes, text: str) -> None:
        text = " ".join(text.split())
        synsets, senses = self.lexicon.synsets, self.lexicon.senses
        if not text:
            return
        if tag == "Example":
            self.examples.append(text)
        elif "sourceSense" in attributes and synsets and synsets[-1].gloss:
            self.lexicon.sense_glosses[attributes["sourceSense"]] = text
        elif tag == "Definition" and synsets and synsets[-1].id == self.owner:
            name, pos, gloss, *rest = synsets[-1]
            synsets[-1] = Synset._make((name, pos, f"{gloss}; {text}" if gloss else text, *rest))
        elif tag == "Count" and senses and senses[-1].id == self.owner:
            if not text.isdecimal() or len(text) > 15:
                raise Malformed(f"{text[:40]!r} is not a count")
            senses[-1] = senses[-1]._replace(tag_count=senses[-1].tag_count + int(text))
