"""Every command in the manual and in ``--help`` runs.

Those after a prompt run as they stand, on the default lexicons. The others name the reader's own
files, so they run in a folder of miniature ones, page by page.
"""

import gzip
import json
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import lexicon_files
import miniature
import pytest
from test_docs import PAGES, ROOT, text
from test_parallel_alignment import TMX

from wsdkg import storage
from wsdkg.document import Document
from wsdkg.graph import open_graph
from wsdkg.graph_import.downloads import rowordnet_pickle
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.readers import princeton
from wsdkg.graph_import.records import Alias
from wsdkg.graph_import.sources import read_sources
from wsdkg.methods.synwsd.training import train
from wsdkg.text.analyser import Analyser

ENGLISH = "The dog fears the large mouse by the bank of the river. We give the cat a hot dog.\n"
POLISH = "Duży pies boi się myszy na brzegu rzeki. Król mieszka w zamku i ma do niego klucz.\n"
ROMANIAN = "Câinele mare latră la un șoarece pe malul râului. Pisica doarme pe o bancă din parc.\n"
SEMCOR = '<wf pos="NN" lemma="bank" lexsn="1:01:00::">bank</wf><wf pos="VB" lemma="be">is</wf>'
SEMCOR += '<wf pos="JJ" lemma="hot" lexsn="3:03:00::">hot</wf><punc>.</punc>'
INSTANCE = '<instance id="t1" lemma="bank" pos="NOUN">bank</instance>'
# What would take minutes as written.
QUICKER = {
    "train encoder": "--steps 2",
    "train tagger": "--epochs 1",
    "train lm": "--epochs 1 --windows 500",
}


def commands(page):
    lines = re.findall(r"^ {0,4}((?:wsdkg|curl) (?:.*\\\n)*.*)", text(page), re.MULTILINE)
    names = "import|disambiguate|evaluate|preprocess|query|lookup|neighbours|intersect|saved|align"
    names += "|transfer|validate|link|export|serve|train"
    return [line for line in lines if re.match(f"curl |wsdkg ({names})\\b", line)]


def conllu(line, labelled=""):
    rows = enumerate(re.findall(r"\w+|\S", line), 1)
    sense = {labelled: "Synset=pwn30-09213565-n"}
    return (
        "".join(
            f"{n}\t{w}\t{w.lower()}\tNOUN\t_\t_\t_\t_\t_\t{sense.get(w, '_')}\n" for n, w in rows
        )
        + "\n"
    )


def spans(line, word, gold):
    return (
        f"line\tstart\tend\tgold\n1\t{line.index(word)}\t{line.index(word) + len(word)}\t{gold}\n"
    )


def tei(line):
    sentence = f"<s>{''.join(f'<w>{word}</w>' for word in line.split())}</s>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{sentence * 20}</TEI>'


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The files that the examples name, and a miniature of NLTK's data."""
    folder, nltk = tmp_path_factory.mktemp("files"), "nltk/corpora"
    contents = {
        **dict.fromkeys(("article.txt", "news.txt", "text.en", "sentences.txt"), ENGLISH),
        **dict.fromkeys(("corpus/a.txt", "corpus/b.txt"), ENGLISH * 20),
        **dict.fromkeys(("text.pl", "ntrex.pol"), POLISH),
        **dict.fromkeys(("text.ro", "ntrex.ron"), ROMANIAN),
        **dict.fromkeys(("labelled.conllu", "labelled.en.conllu"), conllu(ENGLISH, "bank")),
        "corpus.en": f"{ENGLISH}It is a castle.\n" * 10,
        "corpus.pl": f"{POLISH}To jest zamek.\n" * 10,
        "corpus.ro": f"{ROMANIAN}Este un castel.\n" * 10,
        "de_gsd-ud-train.conllu": conllu("Der Hund bellt.") * 20,
        "nkjp.iob": ("".join(f"{word}\t{word.lower()}\n" for word in POLISH.split()) + "\n") * 20,
        "cc.pl.300.vec.gz": gzip.compress(
            "".join(f"{w} {len(w)} 1\n" for w in ENGLISH.split()).encode()
        ),
        "labels.tsv": spans(ENGLISH, "bank", "09213565-n"),
        "pl.tsv": spans(POLISH, "zamku", "02980441-n"),
        "ro.tsv": spans(ROMANIAN, "bancă", "02828884-n"),
        "ALL.data.xml": f'<corpus lang="en"><text><sentence>{INSTANCE}</sentence></text></corpus>',
        "ALL.gold.key.txt": "t1 09213565-n\n",
        "semcor-en-ro/ro/a.json": json.dumps({"s": {"t": ["banca", "bancă", "n", "02828884-n"]}}),
        "memory.tmx": TMX.replace("UTF-16", "UTF-8").replace('"ro-RO', '"pl'),
        "pairs.txt": f"{ROMANIAN.strip()} ||| {ENGLISH}",
        "pairs.links": "0-1\n",
        "terms.csv": "lemma,lang,pos,gloss,ili\npsiak,pl,n,,02084071-n\n",
        f"{nltk}/brown/ca01": " ".join(f"{word}/nn" for word in (ENGLISH * 20).split()),
        f"{nltk}/mte_teip5/oana-pl.xml": tei(POLISH),
        f"{nltk}/mte_teip5/oana-ro.xml": tei(ROMANIAN),
        **{
            f"{nltk}/semcor/{part}/tagfiles/{part}.xml": f"<c>{f'<s>{SEMCOR}</s>' * 9}</c>"
            for part in ("brown1", "brown2", "brownv")
        },
    }
    for name, content in contents.items():
        lexicon_files.write(folder, name, content)
    miniature.write_princeton(wordnet := folder / nltk / "wordnet")
    sources = [princeton.read(wordnet, princeton.about_wordnet30())]
    sources[0].aliases = [Alias(link.ref, f"i{n}") for n, link in enumerate(sources[0].links, 1)]
    for tab, entries in (
        ("omw-1.4/pol/wn-data-pol.tab", miniature.POLISH),
        ("omw-1.4/ron/wn-data-ron.tab", miniature.ROMANIAN),
        ("omw-1.4/ita/wn-data-ita.tab", "02084071-n cane"),
        ("omw-1.4/mcr/wn-data-spa.tab", "02084071-n perro"),
        ("extended_omw/wikt/wn-wikt-pol.tab", "02084071-n psiak"),
        ("extended_omw/wikt/wn-wikt-deu.tab", "02084071-n Hund"),
    ):
        miniature.write_tab(lexicon_files.write(folder / nltk, tab, ""), tab[-7:-4], entries)
    sources += read_sources(
        [folder / nltk / f"omw-1.4/{x}/wn-data-{x}.tab" for x in ("pol", "ron")]
    )
    change(graph := open_graph(folder / "home" / "graph"), sources)
    for shard in ("shard1", "shard2"):
        train([Document(ROMANIAN * 9)], Analyser(graph, "ro"), folder / shard)
    with zipfile.ZipFile(folder / "plwordnet_4_2.zip", "w") as archive:
        archive.writestr("plwordnet_4_2.xml", lexicon_files.PLWORDNET)
    return folder


@contextmanager
def server(line):
    """Yield the address of the server that *line* starts."""
    arguments = [sys.executable, "-m", *shlex.split(line), "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.terminate()


@contextmanager
def scheduler():
    import distributed

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        yield cluster.scheduler_address


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for a Unix shell")
@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_the_commands_run(page, files, request, tmp_path, monkeypatch):
    for module in ("torch", "gensim", "fastapi", "distributed"):
        pytest.importorskip(module)
    rowordnet_pickle()
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "files"))
    for name in ("cache/encoder", "downloads"):
        (storage.home() / name).mkdir(parents=True, exist_ok=True)
        Path("home", name).parent.mkdir(exist_ok=True)
        Path("home", name).symlink_to(storage.home() / name)
    monkeypatch.setenv("WSDKG_HOME", str(Path("home").absolute()))
    monkeypatch.setenv("NLTK_DATA", str(Path("nltk").absolute()))
    lines = commands(page)
    if "export WSDKG_GRAPH=bolt" in text(page):
        monkeypatch.setenv("WSDKG_GRAPH", str(request.getfixturevalue("mini_neo4j")))
        lines = [f"{line} omw:ita" for line in lines]  # RoWordNet takes a minute to load there
    with ExitStack() as stack:
        cluster = stack.enter_context(scheduler()) if "--cluster tcp" in text(page) else ""
        # A server may offer a model that a later line trains.
        for line in sorted(lines, key=lambda line: line.startswith(("wsdkg serve", "curl"))):
            if line.startswith("wsdkg serve"):
                address = stack.enter_context(server(line))
                continue
            if line.startswith("curl"):
                line = re.sub(r"http://[\d.:]+", f"--fail --noproxy '*' {address}", line)
            line = re.sub(r"tcp://\S+", cluster, line)
            for command, options in QUICKER.items():
                line = line.replace(command, f"{command} {options}")
            script = f'wsdkg() {{ "{sys.executable}" -m wsdkg "$@"; }}\n{line}'
            done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "\n$ wsdkg " in text(p)], ids=lambda page: page.name
)
def test_the_prompted_commands_run(page, cli, real, tmp_path, monkeypatch):
    lines = re.findall(r"^\$ wsdkg (.*)", text(page), re.MULTILINE)
    changes = any("--save" in line for line in lines)
    graph = shutil.copytree(real.folder, tmp_path / "graph") if changes else real.folder
    monkeypatch.chdir(ROOT)
    for line in lines:
        assert cli(*shlex.split(line), graph=graph).stdout
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize("number", range(text(ROOT / "docs/python.md").count("```python")))
def test_the_python_examples_run(number, real, monkeypatch, capsys):
    code = re.findall(r"```python\n(.*?)```", text(ROOT / "docs/python.md"), re.DOTALL)[number]
    if "import spacy" in code:
        pytest.importorskip("spacy")
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out
