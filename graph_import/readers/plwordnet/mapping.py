"""The plWordNet-PWN-SUMO mapping: a row for each Polish synset, English synset and concept."""

from __future__ import annotations

import csv
import re

from wsdkg.files import File, plain_name
from wsdkg.graph_import.readers.base import Malformed, Options, reading
from wsdkg.graph_import.readers.plwordnet import parts
from wsdkg.graph_import.records import Label, Source, Synset

HEADER = re.compile(r'"?plwn_synid"? *([;,\t])')
_UNIT = re.compile(r"(\S+)-(\d+)\(([^()\s]*)\)")
_KINDS = {"equivalent": "equivalent", "subsumed": "subsumed", "instance_of": "instance"}
_UNDECIDED = "R"
_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def read(file: File, options: Options) -> list[Source]:
    """Return the mapping's Polish synsets and the English ones that they link to."""
    dated = re.search(r"\d\d\.\d\d\.\d{4}", plain_name(file))
    sides = parts.Parts("mapping", dated and dated[0], options)
    polish, known, labels = sides.polish, set[str](), dict[Label, None]()

    def synset(english: bool, number: str, units: str) -> str:
        name = sides.id(english, str(int(number)))
        if name not in known:
            known.add(name)
            found = _UNIT.findall(units.removeprefix("{"))
            if not found or not units.endswith("}"):
                raise Malformed("expected units such as {zamek-1(wytw)}")
            # Only the domain tells the part of speech.
            lexfile = parts.LEXFILES.get(found[0][2])
            pos, source = _POS[(lexfile or "noun").partition(".")[0]], sides.sides[english]
            source.synsets.append(Synset(name, pos, lexfile=lexfile))
            source.senses += [
                parts.sense(f"{name}-{lemma}-{variant}", name, lemma, variant, english)
                for lemma, variant, _ in found
            ]
        return name

    with reading(file, "the mapping's ten columns", options.encoding) as lines:
        rest = filter(str.strip, lines)
        delimiter = next(found[1] for found in map(HEADER.match, rest) if found)
        try:
            for row in csv.reader(rest, delimiter=delimiter):
                if not any(cells := [cell.strip() for cell in row]):
                    continue
                number, _, units, relation, other, _, english, _, concept, kind = cells[:10]
                if kind not in _KINDS and kind != _UNDECIDED:
                    raise Malformed(f"{kind!r} is not a kind of SUMO mapping")
                polish.about.counts["rows"] += 1
                name = synset(False, number, units)
                if relation:
                    sides.link(name, synset(True, other, english), True, relation, None)
                if kind == _UNDECIDED or concept in ("", "None"):
                    polish.about.skipped["SUMO concept that the mapping leaves undecided"] += 1
                elif (label := Label(name, concept, _KINDS[kind])) in labels:
                    polish.about.skipped["repeated SUMO concept"] += 1
                else:
                    labels[label] = None
        except csv.Error as error:
            raise Malformed(str(error)) from error
    polish.sumo = list(labels)
    return sides.sources()
