"""Small lexicons in each format, and ways to look at the graph that they assemble into."""

import json
from collections import defaultdict

from wsdkg.graph_import.assembly import assemble
from wsdkg.graph_import.readers.base import Options
from wsdkg.graph_import.sources import read_sources

PLWORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<array-list>
<lexical-unit id="1" name="zamek" pos="rzeczownik" domain="wytw" variant="1"
 desc="##K: og. ##D: budowla obronna. [##P: Zamek stał na skale.] {##L: http://x.org} ##A1: 0"/>
<lexical-unit id="2" name="zamek" pos="rzeczownik" domain="wytw" variant="2" desc="brak danych"/>
<lexical-unit id="3" name="zamek" pos="rzeczownik" domain="wytw" variant="3" tagcount="4"/>
<lexical-unit id="4" name="budowla" pos="rzeczownik" domain="wytw" variant="1"/>
<lexical-unit id="5" name="baszta" pos="rzeczownik" domain="wytw" variant="1"/>
<lexical-unit id="6" name="zameczek" pos="rzeczownik" domain="wytw" variant="1"/>
<lexical-unit id="7" name="rzecz sztuczna" pos="rzeczownik" domain="bhp" variant="1"/>
<lexical-unit id="8" name="samotny" pos="przymiotnik" domain="jak" variant="1"/>
<lexical-unit id="9" name="Wawel" pos="rzeczownik" domain="msc" variant="1"/>
<lexical-unit id="21" name="castle" pos="rzeczownik pwn" domain="wytw" variant="2"/>
<lexical-unit id="22" name="lock" pos="rzeczownik pwn" domain="wytw" variant="1"/>
<lexical-unit id="23" name="zipper" pos="rzeczownik pwn" domain="wytw" variant="1"/>
<lexical-unit id="24" name="dog" pos="rzeczownik pwn" domain="zw" variant="1"/>
<lexical-unit id="25" name="canine" pos="rzeczownik pwn" domain="zw" variant="1"/>
<synset id="101" definition="brak danych" abstract="false"><unit-id>1</unit-id></synset>
<synset id="102" definition="urządzenie do zamykania"><unit-id>2</unit-id></synset>
<synset id="103"><unit-id>3</unit-id><unit-id>999</unit-id></synset>
<synset id="104"><unit-id>4</unit-id></synset>
<synset id="105"><unit-id>5</unit-id></synset>
<synset id="106"><unit-id>6</unit-id></synset>
<synset id="107" abstract="true"><unit-id>7</unit-id></synset>
<synset id="108"/>
<synset id="109"><unit-id>9</unit-id></synset>
<synset id="201" definition="a large fortified building"><unit-id>21</unit-id></synset>
<synset id="202" definition="a fastener opened by a key"><unit-id>22</unit-id></synset>
<synset id="203" definition="a fastener with teeth"><unit-id>23</unit-id></synset>
<synset id="204" definition="a canine kept as a pet; &quot;it barked&quot;">
 <unit-id>24</unit-id></synset>
<synset id="205" definition="an animal of the dog family"><unit-id>25</unit-id></synset>
<relationtypes id="10" reverse="11" name="hiponimia"><test text="x" pos=""/></relationtypes>
<relationtypes id="11" reverse="10" name="hiperonimia"/>
<relationtypes id="14" name="meronimia"/><relationtypes id="20" parent="14" name="część"/>
<relationtypes id="15" name="holonimia"/><relationtypes id="25" parent="15" name="część"/>
<relationtypes id="54" name="nacechowanie"/>
<relationtypes id="56" parent="54" name="deminutywność"/>
<relationtypes id="106" name="typ"/><relationtypes id="107" name="egzemplarz"/>
<relationtypes id="3432" name="pochodzenie"/><relationtypes id="171" name="Hypernym"/>
<relationtypes id="208" name="Syn_plWN-PWN"/><relationtypes id="209" name="Syn_PWN-plWN"/>
<relationtypes id="210" name="Hipo_plWN-PWN"/><relationtypes id="213" name="Hiper_PWN-plWN"/>
<synsetrelations parent="104" child="101" relation="11" valid="true"/>
<synsetrelations parent="101" child="104" relation="10" valid="true"/>
<synsetrelations parent="107" child="104" relation="11"/>
<synsetrelations parent="105" child="101" relation="20"/>
<synsetrelations parent="101" child="105" relation="25"/>
<synsetrelations parent="101" child="109" relation="107"/>
<synsetrelations parent="109" child="105" relation="3432"/>
<synsetrelations parent="102" child="101" relation="11" valid="false"/>
<synsetrelations parent="108" child="101" relation="11"/>
<synsetrelations parent="102" child="101" relation="9999"/>
<synsetrelations parent="101" child="201" relation="208"/>
<synsetrelations parent="201" child="101" relation="209"/>
<synsetrelations parent="202" child="102" relation="209"/>
<synsetrelations parent="103" child="203" relation="208"/>
<synsetrelations parent="201" child="106" relation="213"/>
<synsetrelations parent="204" child="205" relation="171"/>
<synsetrelations parent="203" child="202" relation="171"/>
<lexicalrelations parent="6" child="1" relation="56"/>
</array-list>
"""

MAPPING = """plwn_synid;plwn_domain;plwn_synsetrstr;plwn_pwn_interling_rel;pwn_synid;pwn_domain;\
pwn_synsetstr;pwn_sumo_map_rel;sumo_concept;Serdel
101;wytw;{zamek-1(wytw)};syn_pa;201;wytw;{castle-1(wytw)};subsumed;Building;subsumed
101;wytw;{zamek-1(wytw)};syn_pa;201;wytw;{castle-1(wytw)};subsumed;Building;subsumed
110;zw;{kundel-1(zw) pies_podwórzowy-2(zw)};hipo_pa;204;zw;{dog-1(zw) domestic_dog-1(zw)};\
equivalent;DomesticDog;subsumed
111;?;{pluszowy-1(?49)};;-1;;{};;Fabric;R
112;sbst;{selenian(IV)-1(sbst)};;-1;;{};;Substance;subsumed
"""

ROWORDNET = """<ROWN>
<SYNSET><ID>ENG30-02084071-n</ID><POS>n</POS>
<SYNONYM><LITERAL>câine<SENSE>1</SENSE></LITERAL><LITERAL>dul&abreve;u<SENSE>2.1</SENSE></LITERAL>
</SYNONYM><ILR>ENG30-02083346-n<TYPE>hypernym</TYPE></ILR><ILR>ENG30-1-n<TYPE>hyponym</TYPE></ILR>
<DEF>Animal domestic</DEF><USAGE>Câinele latră.</USAGE>
<DOMAIN>zoology</DOMAIN><SUMO>Canine<TYPE>+</TYPE></SUMO></SYNSET>
<SYNSET><ID>ENG30-02083346-n</ID><POS>n</POS><SYNONYM/></SYNSET>
<SYNSET><ID>BILI-00000001</ID><POS>v</POS>
<SYNONYM><LITERAL>[se] g&abreve;ti<SENSE>1</SENSE></LITERAL></SYNONYM></SYNSET>
</ROWN>
"""

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="tiny" label="Tiny" language="it" email="" license="CC0" version="2">
<LexicalEntry id="w1"><Lemma writtenForm="cane" partOfSpeech="n"/>
 <Sense id="s1" synset="dog"><SenseRelation relType="derivation" target="s3"/><Count>3</Count>
 </Sense>
 <Sense id="s2" synset="hammer"><Example>Il cane del fucile.</Example></Sense></LexicalEntry>
<LexicalEntry id="w2"><Lemma writtenForm="canide" partOfSpeech="n"/><Sense id="s3" synset="canine"/>
</LexicalEntry>
<Synset id="dog" ili="i8" partOfSpeech="n"><Definition>animale &amp; amico</Definition>
 <SynsetRelation relType="hypernym" target="canine"/><Example>Il cane abbaia.</Example></Synset>
<Synset id="hammer" ili="in" partOfSpeech="n"><Definition>parte di un'arma</Definition></Synset>
<Synset id="canine" ili=""/>
</Lexicon>
</LexicalResource>
"""

EXTENSION = """<LexicalResource>
<LexiconExtension id="more" label="More" language="it" email="" license="CC0" version="1">
<Extends id="tiny" version="2"/>
<ExternalLexicalEntry id="w1"><Sense id="s1" synset="actor"/>
 <ExternalSense id="s2"><Count>2</Count></ExternalSense></ExternalLexicalEntry>
<ExternalSynset id="dog"><Example>Un cane nero.</Example></ExternalSynset>
<Synset id="actor" ili="" partOfSpeech="n"><Definition>attore pessimo</Definition>
 <SynsetRelation relType="also" target="dog"/></Synset>
</LexiconExtension>
</LexicalResource>
"""


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(folder, name, content, **options):
    return read_sources([write(folder, name, content)], Options(**options))


class Assembled:
    """The tables that *sources* assemble into, without the cost of an engine."""

    def __init__(self, *sources):
        tables = assemble(sources, [source.about.id for source in sources])
        self.nodes = {
            label: {row["id"]: row for row in table.to_pylist()}
            for label, table in tables.nodes.items()
        }
        self.edges = defaultdict(dict)
        for kind, _, _, table in tables.edges:
            for row in table.to_pylist():
                ends = row.pop("source"), row.pop("target")
                assert ends not in self.edges[kind]
                self.edges[kind][ends] = {k: v for k, v in row.items() if v is not None}

    def targets(self, kind, source):
        return {end: said for (start, end), said in self.edges[kind].items() if start == source}

    def candidates(self, word):
        """Return the synsets of a word such as ``pl:n:zamek``."""
        senses = self.targets("HAS_SENSE", word)
        synsets = [synset for sense in senses for synset in self.targets("IN_SYNSET", sense)]
        return sorted(name for name in synsets if not self.nodes["Synset"][name]["abstract"])

    def offset(self, synset, kind="HAS_ILI"):
        """Return the WordNet 3.0 offset of the one concept that *synset* is linked to."""
        (ili,) = self.targets(kind, synset)
        return self.nodes["ILI"][ili]["pwn30"]

    def skipped(self, source):
        return json.loads(self.nodes["Lexicon"][source]["skipped"])
