"""``wsdkg import`` on files as they arrive: packed, damaged, or in the wrong order."""

import io
import lzma
import shutil
import tarfile
import unicodedata
import zipfile

import miniature
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicon_files import LMF, MAPPING, PLWORDNET, ROWORDNET, read, write

from wsdkg.errors import InputError
from wsdkg.graph import open_graph
from wsdkg.graph_import import archives, defaults, downloads
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.sources import import_sources, read_sources

OWN = "lemma,lang,pos,gloss\nżuk,pl,n,owad\nbeetle,en,n,an insect\n"


@pytest.fixture
def copy(mini, tmp_path):
    return open_graph(shutil.copytree(mini.folder, tmp_path / "graph"))


def _ids(graph):
    return {row["id"] for row in graph.lexicons()}


def _pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    elif path.suffix == ".7z":
        import py7zr

        with py7zr.SevenZipFile(path, "w") as archive:
            for name, text in files.items():
                archive.writestr(text, name)
    else:
        with tarfile.open(path, "w:gz") as archive:
            for name, text in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
    return path


def test_import_list_and_remove(cli, copy, mini, tmp_path):
    path = write(tmp_path, "plwordnet_4_2.xml.xz", lzma.compress(PLWORDNET.encode()))
    lines = cli("import", path, graph=copy).stdout.splitlines()
    assert lines[1].split()[:8] == ["plwordnet", "pl", "4.2", "8", "8", "8", "plWordNet", "licence"]
    assert any(
        line.split()[1:] == ["1", "skipped:", "synset", "without", "units"] for line in lines
    )
    listed = cli("import", "--list", graph=copy).stdout
    assert "Romanian" in listed and "plwordnet-en" in listed
    assert "plwordnet" not in cli("import", "--remove", "plwordnet", graph=copy).stdout
    assert copy.version == mini.version


def test_both_engines_hold_the_same_import(copy, mini_neo4j, tmp_path):
    paths = [write(tmp_path, "dump.xml", PLWORDNET), write(tmp_path, "own.csv", OWN)]
    text = """MATCH (a)-[r]->(b) WHERE a:Synset OR a:Sense
    RETURN a.id AS a, type(r) AS r, b.id AS b, r.source_name AS name,
    r.inferred AS inferred ORDER BY a, r, b"""
    import_sources(copy, paths)
    for path in reversed(paths):
        import_sources(mini_neo4j, [path])
    assert copy.version == mini_neo4j.version
    assert copy.query(text) == mini_neo4j.query(text)
    assert copy.run("import_counts") == mini_neo4j.run("import_counts")


def test_an_empty_graph_gets_the_defaults_too(tmp_path, monkeypatch, mini_sources):
    monkeypatch.setattr(defaults, "default_sources", lambda: iter(mini_sources))
    path = write(tmp_path, "own.csv", OWN)
    early, late, bare = (open_graph(tmp_path / name) for name in ("early", "late", "bare"))
    import_sources(early, [path])
    import_sources(late)
    import_sources(late, [path])
    assert early.version == late.version
    assert import_sources(bare, [path], with_defaults=False) == ["own-pl", "own-en"]


def test_importing_a_table_again_replaces_all_of_it(copy, tmp_path):
    import_sources(copy, [write(tmp_path, "own.csv", OWN)])
    import_sources(copy, [write(tmp_path, "own.csv", OWN.rpartition("beetle")[0])])
    assert _ids(copy) == {"en", "pl", "ro", "own-pl"}


def test_old_ids_need_their_map(copy, mini, tmp_path):
    old = write(tmp_path, "old.xml", ROWORDNET.replace("ENG30", "ENG20"))
    refusal = r"ili-map-pwn20\.tab, from https://github.com/globalwordnet/cili"
    with pytest.raises(InputError, match=refusal):
        import_sources(copy, [old])
    assert copy.version == mini.version
    import_sources(copy, [old, write(tmp_path, "ili-map-pwn20.tab", "i8\t02084071-n\n")])
    with pytest.raises(InputError, match=refusal):
        change(copy, remove=["cili-pwn20"])


def test_a_language_of_the_default_download():
    (source,) = read_sources(["omw:sv"])
    assert (source.about.id, source.about.lang, len(source.synsets)) == ("omw-swe", "sv", 6796)
    with pytest.raises(InputError, match=r"no language 'xx'.* ita, iwn, "):
        read_sources(["omw:xx"])


@pytest.mark.parametrize("suffix", [".zip", ".tar.gz", ".7z"])
def test_archives(tmp_path, suffix):
    files = {"dist/LICENSE": "Free.", "dist/tiny.xml": LMF}
    path = _pack(tmp_path / f"a{suffix}", files)
    assert read_sources([path]) == read(tmp_path, "tiny.xml", LMF)
    with pytest.raises(InputError, match=f"cut{suffix}: the archive is cut"):
        read(tmp_path, f"cut{suffix}", path.read_bytes()[:200])
    with pytest.raises(InputError, match=rf"b{suffix}.dist.tiny\.xml, line 5: "):
        read_sources([_pack(tmp_path / f"b{suffix}", files | {"dist/tiny.xml": LMF[:320]})])


def test_a_release_with_manuals_and_a_wrapped_archive(tmp_path):
    files = {
        "dump.xml": PLWORDNET,
        "manual.txt": "lemma, pos, gloss",
        "visdic.xml": "<SYNSET><ID>PLWN-",
    }
    inner = _pack(tmp_path / "inner.tar.gz", files)
    outer = _pack(tmp_path / "outer.zip", {inner.name: inner.read_bytes(), "README": "Read me."})
    assert [source.about.id for source in read_sources([outer])] == ["plwordnet", "plwordnet-en"]


@pytest.mark.parametrize("suffix", [".zip", ".tar.gz"])
@pytest.mark.parametrize("name", ["../tiny.xml", "a\\..\\..\\tiny.xml", "C:/tiny.xml"])
def test_no_archive_path_leads_outside(tmp_path, suffix, name):
    with pytest.raises(InputError, match="leads outside"):
        read_sources([_pack(tmp_path / f"a{suffix}", {name: LMF})])


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_sources([_pack(tmp_path / "a.zip", {"tiny.xml": LMF})])


@pytest.mark.parametrize("root", ["LexicalResource", "array-list", "ROWN><SYNSET", "rdf:RDF"])
@pytest.mark.parametrize(
    "entities", ['<!ENTITY b SYSTEM "beside.txt">', '<!ENTITY a "ha"><!ENTITY b "&a;&a;">']
)
def test_no_external_or_nested_entities(tmp_path, root, entities):
    write(tmp_path, "beside.txt", "private")
    with pytest.raises(InputError, match="line 2: the entity b is external, nested or long"):
        read(tmp_path, "a.xml", f"<!DOCTYPE x [\n{entities}]><{root}>&b;")


@given(st.sampled_from([PLWORDNET, ROWORDNET, LMF]), st.floats(0.3, 0.97))
def test_cut_xml_is_refused_with_its_line(tmp_path_factory, text, share):
    data = text.encode()[: int(len(text) * share)]
    with pytest.raises(InputError, match=r"cut\.xml, line \d+: bad XML"):
        read(tmp_path_factory.getbasetemp(), "cut.xml", data)


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("map.csv", MAPPING[:-3], 6),
        ("a.tab", "02084071-n\tita:lemma\tcane\n02121620-n\tita:le", 2),
        ("a.kif", "(subclass A B)\n(subclass B\n", 2),
        ("a.ttl", "<a> <b> <c> .\n<a> <b> ", 2),
        ("a.ttl", '<a> <b> <c> .\n\n<a> <b> "x" y .\n<a> <b> <c> .\n', 3),
        ("a.json", '{"@graph": [\n{"@id": ', 2),
        ("m.txt", "00001740 02 r 01 a 0 000 | b &%C=\n00001837 02 r 01 a 0 000 | b &%", 2),
        ("ili-map-pwn31.tab", "i1\t00001740-a\ni2\t0000", 2),
        ("a.xml", LMF.replace(' synset="hammer"', ""), 8),
    ],
)
def test_a_damaged_file_is_named_with_its_line(tmp_path, name, text, line):
    with pytest.raises(InputError, match=f"{name}, line {line}: "):
        read(tmp_path, name, text)


def test_a_princeton_file_cut_between_lines_is_refused(tmp_path):
    miniature.write_princeton(tmp_path / "dict")
    nouns = tmp_path / "dict" / "data.noun"
    nouns.write_text("".join(nouns.read_text().splitlines(keepends=True)[:10]))
    with pytest.raises(InputError, match=r"data\.noun, line 10: .*cut short"):
        read_sources([tmp_path / "dict"])


def test_one_bad_file_leaves_the_graph_unchanged(cli, copy, mini, tmp_path):
    paths = write(tmp_path, "good.xml", LMF), write(tmp_path, "bad.xml", PLWORDNET[:900])
    done = cli("import", *paths, graph=copy, code=1)
    assert "bad.xml, line 12: bad XML: the file is cut short" in done.stderr.splitlines()[-1]
    assert copy.version == mini.version


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_another_encoding_changes_nothing(tmp_path, encoding):
    table = f"{OWN}źrebię,pl,n,młody koń żyjący na łące\n"
    assert read(tmp_path, "own.csv", table.encode(encoding)) == read(tmp_path, "own.csv", table)


def test_the_default_download_unpacks_only_its_corpora(tmp_path):
    with tarfile.open(tmp_path / "package", "w:bz2") as archive:
        for name in ("wordnet/lexnames", "reuters/cats.txt"):
            archive.add(write(tmp_path, "file", name), f"lib/nltk_data/corpora/{name}")
    downloads._extract_corpora(tmp_path / "package", tmp_path / "out")
    assert [path.read_text() for path in tmp_path.glob("out/*/*")] == ["wordnet/lexnames"]


def test_one_accent_is_too_few_to_guess_an_encoding_from(tmp_path):
    with pytest.raises(InputError, match=r"may be .*--encoding"):
        read(tmp_path, "own.csv", OWN.encode("cp1250"))
    told = read(tmp_path, "own.csv", OWN.encode("cp1250"), encoding="cp1250")
    assert told == read(tmp_path, "own.csv", OWN)


@pytest.mark.parametrize(
    ("content", "message"),
    [("<a>" * 101 + "</a>" * 101, "nested more than 100"), ("x" * (18 << 20), "longer than 16 MB")],
    ids=["deep", "long"],
)
def test_xml_past_its_limits_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "a.xml", LMF.replace("abbaia", content))


def test_an_uncompressed_archive_in_an_archive_is_unpacked(tmp_path):
    name, content = "own.csv", OWN
    for _ in range(2):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr(name, content)
        name, content = "a.zip", packed.getvalue()
    assert read(tmp_path, name, content) == read(tmp_path, "own.csv", OWN)


def test_decomposed_accents_import_as_composed_ones(tmp_path):
    content = ROWORDNET.replace("Animal domestic", "Animal de pază")
    (source,) = read(tmp_path, "a.xml", unicodedata.normalize("NFD", content))
    assert (source.senses[0].lemma, source.synsets[0].gloss) == ("câine", "Animal de pază")
