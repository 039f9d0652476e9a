"""Extra edges between WordNet 3.0's synsets: SyntagNet, and Princeton's tagged glosses."""

from __future__ import annotations

import re

from wsdkg.files import File
from wsdkg.graph_import.readers import markup
from wsdkg.graph_import.readers.base import Malformed, Options, offset_ref, reading
from wsdkg.graph_import.records import About, Relation, Source

COLLOCATION = re.compile(r"(\d{8})([nvars])\s+(\d{8})([nvars])\s+\S.*\s[nvars]\s+\S.*\s[nvars]\s*")
_SATELLITE = re.compile(r"%3(?=:\d\d:\d\d:[^:])")
_POS_NAMES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}


def read_syntagnet(file: File, options: Options) -> list[Source]:
    """Return SyntagNet's pairs of senses that occur together."""
    about = About("syntagnet", "SyntagNet", None, None, "CC BY-NC-SA 4.0", "http://syntagnet.org")
    source = Source(about)
    with reading(file, "two offsets, each with its lemma and POS", options.encoding) as lines:
        for line in lines:
            if version := re.match(r"# *SyntagNet (\S+)", line):
                about.version = version[1]
            elif found := COLLOCATION.fullmatch(line.strip()):
                ends = (
                    offset_ref("pwn30", *found.group(1, 2)),
                    offset_ref("pwn30", *found.group(3, 4)),
                )
                source.associations.append(Relation(*ends, "COLLOCATION"))
            elif line.strip() and not line.startswith("#"):
                raise ValueError(line)
    return [source]


def read_glosses(file: File, options: Options) -> list[Source]:
    """Return an edge from each synset to the senses tagged in its gloss, a source for each POS."""
    sources: dict[str, Source] = {}
    current: list[tuple[Source, str]] = []

    def word(attributes: markup.Attributes) -> None:
        for source, synset in current:
            key = attributes.get("sk", "")
            if "%0:" in key or not key:
                source.about.skipped["word that the taggers left without a sense"] += 1
            else:  # satellites are written as if they were heads
                target = f"key:{_SATELLITE.sub('%5', key)}"
                source.associations.append(Relation(synset, target, "GLOSS_LINK"))

    def gloss(attributes: markup.Attributes) -> None:
        if (pos := _POS_NAMES.get(attributes["pos"])) is None:
            raise Malformed(f"{attributes['pos']!r} is not a part of speech")
        if pos not in sources:
            title = f"Princeton tagged glosses ({pos})"
            sources[pos] = Source(About(f"glosstag-{pos}", title, None, "3.0", "WordNet licence"))
        sources[pos].about.counts["glosses"] += 1
        current[:] = [(sources[pos], offset_ref("pwn30", attributes["ofs"], attributes["pos"]))]

    parser = markup.Parser(file, options.encoding)
    parser.handlers = {"id": word, "synset": gloss}
    parser.run()
    return list(sources.values())
