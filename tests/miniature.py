"""Three tiny wordnets, written in their real file formats and read by the real readers."""

from collections import Counter, defaultdict

from wsdkg.graph_import.readers import omw, princeton
from wsdkg.graph_import.records import About, Alias, Label, Relation

# offset-pos | lemma:count ... | pointers | gloss. Inverse pointers are added when writing.
ENGLISH = """
00001740-n | entity:11 | | anything that exists
00015388-n | animal:67 beast:4 | @00001740-n | a living thing that moves and eats
02083346-n | canine:0 | @00015388-n | an animal of the dog family
02084071-n | dog:42 domestic_dog:0 | @02083346-n | a canine kept as a pet; "the dog barked"
02121620-n | cat:18 | @00015388-n | a small furry pet that purrs
02158846-n | tail:7 | @00001740-n #p02084071-n | the rear part of an animal
02330245-n | mouse:14 | @00015388-n | a small rodent
00021939-n | artifact:1 | @00001740-n | a thing that people make
03793489-n | mouse:0 computer_mouse:0 | @00021939-n #p03082979-n | a device that moves a cursor
03082979-n | computer:6 | @00021939-n | a machine that calculates
02828884-n | bench:7 | @00021939-n | a long seat
02980441-n | castle:1 | @00021939-n | a fortified building
03682487-n | lock:6 | @00021939-n | a fastener opened by a key
03613294-n | key:9 | @00021939-n #p03682487-n | a metal piece that opens a lock
00021265-n | food:29 | @00001740-n | what is eaten
07676602-n | hot_dog:1 dog:0 | @00021265-n | a sausage in a roll
07614500-n | ice_cream:1 | @00021265-n | a frozen sweet
14915184-n | ice:17 | @00001740-n | frozen water
07847198-n | cream:2 | @00021265-n | the fat part of milk
09213565-n | bank:25 | @00001740-n #p09411430-n | the sloping land beside a river
09411430-n | river:55 | @00001740-n | a large stream of water
08420278-n | bank:20 | @00001740-n ;c13384557-n | a business that keeps and lends money
13384557-n | money:77 | @00001740-n | what people pay with
13376012-n | credit_card:1 | @13384557-n | a card to pay with
09119277-n | New_York:20 | @i00001740-n | a large American city
08619795-n | China:5 | @i00001740-n | a large country in Asia
03018209-n | china:4 | @00021939-n | fine porcelain
02935658-n | cafe:3 | @00021939-n | a small restaurant
02604760-v | be:900 | | have a quality
02199590-v | give:100 | | hand over
02680814-v | give_up:5 quit:8 | | stop doing
02310855-v | bank:1 deposit:3 | @02199590-v ;c13384557-n | put money in an account
01047596-v | bark:1 | | make the sound of a dog
01780202-v | fear:20 | | be afraid of
01247240-a | hot:50 | !01251128-a | of high temperature
01251128-a | cold:40 | !01247240-a | of low temperature
01382086-a | large:100 big:90 | | above the usual size
01387319-s | huge:30 | &01382086-a | very large
00085811-r | quickly:40 | | at speed
"""
POLISH = """
00015388-n zwierzę | 02084071-n pies | 02121620-n kot | 02330245-n mysz | 03793489-n mysz
02980441-n zamek | 03682487-n zamek | 03613294-n klucz | 08420278-n bank | 09213565-n brzeg
09411430-n rzeka | 13384557-n pieniądz | 13376012-n karta_kredytowa | 01780202-v bać_się
01382086-a duży | 00001740-n byt | 03082979-n komputer
"""
ROMANIAN = """
00015388-n animal | 02083346-n canid | 02084071-n câine | 02121620-n pisică | 08420278-n bancă
02828884-n bancă | 09213565-n mal | 09411430-n râu | 13384557-n ban | 01382086-a mare
01047596-v lătra | 02330245-n șoarece | 03793489-n șoarece
"""
SUMO = {
    "00001740-n": "Entity",
    "00015388-n": "Animal",
    "02083346-n": "Canine",
    "00021939-n": "Artifact",
    "08420278-n": "FinancialOrganization",
    "09213565-n": "LandArea",
}
DOMAINS = {
    "00001740-n": "factotum",
    "00015388-n": "animals biology",
    "08420278-n": "economy",
    "13384557-n": "economy",
    "09213565-n": "geography",
    "09411430-n": "geography",
}
_INVERSE = {"@": "~", "@i": "~i", "#p": "%p", ";c": "-c", "&": "&"}
_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}


def _english_rows():
    return [[field.strip() for field in line.split("|")] for line in ENGLISH.strip().splitlines()]


def write_princeton(folder):
    folder.mkdir(parents=True)
    rows, pointers = _english_rows(), defaultdict(list)
    for synset, _, links, _ in rows:
        for link in links.split():
            symbol, target = link[:-10], link[-10:]
            ends = "0101" if symbol == "!" else "0000"
            pointers[synset].append(f"{symbol} {target.replace('-', ' ')} {ends}")
            if symbol in _INVERSE:
                pointers[target].append(f"{_INVERSE[symbol]} {synset.replace('-', ' ')} 0000")
    files, ranks = defaultdict(list), Counter()
    for synset, words, _, gloss in rows:
        offset, pos = synset.split("-")
        lexfile, members = f"{_KEY_TYPES[pos]:02}", []
        for word, count in (word.split(":") for word in words.split()):
            ranks[word.lower(), _FILES[pos]] += 1
            rank = ranks[word.lower(), _FILES[pos]]
            members.append(f"{word} {rank - 1}")
            key = f"{word.lower()}%{_KEY_TYPES[pos]}:{lexfile}:{rank - 1:02}::"
            files["index.sense"].append(f"{key} {offset} {rank} {count}")
        links = [f"{len(pointers[synset]):03}", *pointers[synset]]
        fields = [offset, lexfile, pos, f"{len(members):02x}", *members, *links, "|", gloss]
        files[f"data.{_FILES[pos]}"].append(" ".join(fields))
    files["lexnames"] = [f"{n:02}\t{_FILES[pos]}.all\t{n}" for pos, n in _KEY_TYPES.items()]
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_tab(path, code, entries):
    pairs = [entry.split() for entry in entries.strip().replace("\n", "|").split("|")]
    lines = [f"# Miniature\t{code}\thttps://example.org/\tCC0"]
    lines += [f"{synset}\t{code}:lemma\t{lemma}" for synset, lemma in pairs]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def sources(folder):
    """Return English, Polish (no relations of its own) and Romanian, with files in *folder*."""
    write_princeton(folder / "english")
    write_tab(folder / "wn-data-pol.tab", "pol", POLISH)
    write_tab(folder / "wn-data-ron.tab", "ron", ROMANIAN)
    english = princeton.read(folder / "english", About("en", "English", "en", priority=50))
    english.aliases = [Alias(link.ref, f"i{n}") for n, link in enumerate(english.links, 1)]
    english.sumo = [Label(f"en-{synset}", name, "subsumed") for synset, name in SUMO.items()]
    english.domains = [
        Label(f"en-{synset}", name) for synset, names in DOMAINS.items() for name in names.split()
    ]
    polish = omw.read(folder / "wn-data-pol.tab", About("pl", "Polish", "pl"))
    romanian = omw.read(folder / "wn-data-ron.tab", About("ro", "Romanian", "ro"))
    for child, parent in (
        ("02084071", "02083346"),
        ("02083346", "00015388"),
        ("02121620", "00015388"),
        ("02330245", "00015388"),
    ):
        romanian.synset_relations += [
            Relation(f"ro-{child}-n", f"ro-{parent}-n", "HYPERNYM"),
            Relation(f"ro-{parent}-n", f"ro-{child}-n", "HYPONYM"),
        ]
    return [english, polish, romanian]
