"""Princeton's database files: ``data.noun`` and its siblings, with ``index.sense``."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib.resources.abc import Traversable

from wsdkg.errors import InputError
from wsdkg.files import open_text
from wsdkg.graph_import.records import About, Alias, Link, Relation, Sense, Source, Synset

# In the order that numbers the ILI.
_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_WORDNET_30_SYNSETS = 117_659

POINTERS = {
    "!": "ANTONYM",
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "~": "HYPONYM",
    "~i": "INSTANCE_HYPONYM",
    "#m": "HOLO_MEMBER",
    "#s": "HOLO_SUBSTANCE",
    "#p": "HOLO_PART",
    "%m": "MERO_MEMBER",
    "%s": "MERO_SUBSTANCE",
    "%p": "MERO_PART",
    "=": "ATTRIBUTE",
    "+": "DERIVATION",
    ";c": "DOMAIN_TOPIC",
    "-c": "HAS_DOMAIN_TOPIC",
    ";r": "DOMAIN_REGION",
    "-r": "HAS_DOMAIN_REGION",
    ";u": "EXEMPLIFIES",
    "-u": "IS_EXEMPLIFIED_BY",
    "*": "ENTAILS",
    ">": "CAUSES",
    "^": "ALSO",
    "$": "SIMILAR",
    "&": "SIMILAR",
    "<": "PARTICIPLE",
    "\\": "PERTAINYM",
}

_MARKER = re.compile(r"\((?:a|p|ip)\)$")
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]\s*)"')
_EXAMPLE = re.compile(r'"([^"]+)(?:"|$)')


def split_gloss(gloss: str) -> tuple[str | None, list[str]]:
    """Return the definition and the quoted examples of a Princeton gloss."""
    found = _FIRST_EXAMPLE.search(gloss)
    cut = found.start() if found else len(gloss)
    examples = [example.strip() for example in _EXAMPLE.findall(gloss[cut:].strip())]
    return gloss[:cut].strip(" ;\r\n") or None, examples


def _lines(file: Traversable) -> Iterator[tuple[int, str]]:
    with open_text(file) as text:
        for number, line in enumerate(text, 1):
            if line.strip() and not line.startswith(" "):  # the licence is indented
                yield number, line


def read(folder: Traversable, about: About) -> Source:
    """Return the wordnet in *folder*, whose offsets are those of WordNet 3.0."""
    source = Source(about)
    with open_text(folder / "lexnames") as text:
        lexfiles = dict(line.split()[:2] for line in text if line.strip())
    keys = {}
    for _, line in _lines(folder / "index.sense"):
        key, offset, rank, count = line.split()
        lemma, _, rest = key.partition("%")
        keys[f"{about.id}-{offset}-{_KEY_POS[rest[0]]}", lemma] = key, int(rank), int(count)

    members: dict[str, list[str]] = {}
    lexical: list[tuple[str, int, str, int, str]] = []
    for pos, name in _FILES.items():
        file = folder / f"data.{name}"
        for number, line in _lines(file):
            try:
                head, _, gloss = line.partition("|")
                offset, lexfile, _, size, *fields = head.split()
                synset = f"{about.id}-{offset}-{pos}"
                source.synsets.append(Synset(synset, pos, *split_gloss(gloss), lexfiles[lexfile]))
                source.links.append(Link(synset, f"pwn30:{offset}-{pos}"))
                end = 2 * int(size, 16)
                words = [_MARKER.sub("", word) for word in fields[:end:2]]
                members[synset] = [keys[synset, word.lower()][0] for word in words]
                # "Earth" and "earth" in one synset share a key, so they are one sense.
                for lower in dict.fromkeys(word.lower() for word in words):
                    word = max(word for word in words if word.lower() == lower)
                    key, rank, count = keys[synset, lower]
                    lemma = word.replace("_", " ")
                    source.senses.append(
                        Sense(f"{about.id}-{key}", synset, lemma, key, rank, count)
                    )
                for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                    symbol, other, other_pos, ends = fields[at : at + 4]
                    target = f"{about.id}-{other}-{other_pos.replace('s', 'a')}"
                    if ends == "0000":
                        relation = Relation(synset, target, POINTERS[symbol], symbol)
                        source.synset_relations.append(relation)
                    else:
                        lexical.append(
                            (synset, int(ends[:2], 16), target, int(ends[2:], 16), symbol)
                        )
            except (ValueError, IndexError, KeyError) as error:
                raise InputError(f"{file}, line {number}: not a WordNet data line") from error

    for synset, first, target, second, symbol in lexical:
        ends = (
            f"{about.id}-{members[synset][first - 1]}",
            f"{about.id}-{members[target][second - 1]}",
        )
        source.sense_relations.append(Relation(*ends, POINTERS[symbol], symbol))
    if len(source.links) == _WORDNET_30_SYNSETS:
        source.aliases = [Alias(link.ref, f"i{n}") for n, link in enumerate(source.links, 1)]
    return source
