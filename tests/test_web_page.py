"""The page, in a real Chromium."""

import os
import shutil

import pytest
from web_server import TOKEN, serving

from wsdkg.graph import open_graph
from wsdkg.graph_import.loader import change
from wsdkg.graph_import.sources import read_sources
from wsdkg.web.guard import Access
from wsdkg.web.service import Service

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
ESCAPED = MARKUP.replace("<", "&lt;")
LEXICON = f"""<LexicalResource><Lexicon id="odd" label="Odd" language="en" version="1">
<LexicalEntry id="odd-w1"><Lemma writtenForm="widget" partOfSpeech="n"/>
  <Sense id="odd-s1" synset="odd-1"/></LexicalEntry>
<LexicalEntry id="odd-w2"><Lemma writtenForm="{ESCAPED}" partOfSpeech="n"/>
  <Sense id="odd-s2" synset="odd-1"/></LexicalEntry>
<Synset id="odd-1" ili="" partOfSpeech="n"><Definition>{ESCAPED}</Definition>
  <SynsetRelation relType="hypernym" target="odd-2"/></Synset>
<Synset id="odd-2" ili="" partOfSpeech="n"><Definition>a thing with no name</Definition>
  <SynsetRelation relType="hyponym" target="odd-1"/></Synset>
</Lexicon></LexicalResource>"""


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        reason = "the page's tests need chromium on the PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="module")
def url(tmp_path_factory, mini_sources):
    folder = tmp_path_factory.mktemp("page")
    (folder / "odd.xml").write_text(LEXICON, encoding="utf-8")
    graph = open_graph(folder / "graph")
    change(graph, [*mini_sources, *read_sources([folder / "odd.xml"])])
    service = Service(graph, ["first-sense", "wsdtool:pure"], lang="en")
    # The aligner without its encoder, which is a large download.
    aligner = service.aligner
    service.aligner = lambda lang, target_lang, encoder: aligner(lang, target_lang, None)
    with serving(graph, service=service) as client:
        yield str(client.base_url)


@pytest.fixture
def page(browser, url):
    """The page, which must raise no error, open no alert and ask no other site."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("dialog", lambda box: (box.type == "alert" and faults.append(box), box.accept()))
    local = ("http://127.0.0.1:", "blob:", "data:")
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    page.goto(url)
    yield page
    page.close()
    assert not faults


def analyse(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    expect(page.locator("#reading")).to_have_text(text)


def drop(page, content):
    files = page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "story.txt"));
            return transfer;
        }""",
        list(content),
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": files})


def test_a_word_is_read_corrected_and_downloaded_by_keyboard(page):
    analyse(page, "🙂 The dog gave it up at the bank.")
    expect(page.locator("#reading u")).to_have_text(["dog", "gave", "up", "bank"])
    for _ in range(7):  # past the form's controls and the caption menu
        page.keyboard.press("Tab")
    page.keyboard.press("End")
    first, second = page.locator("#word .sense").all()
    for fact in ("sloping land", "%", "brzeg", "mal", "LandArea", "geography"):
        expect(first).to_contain_text(fact)
    page.keyboard.press("2")
    expect(second).to_contain_text("Your choice")
    assert "lends money" in page.get_attribute("#reading .corrected", "data-caption")

    page.reload()
    analyse(page, "A mouse.")
    page.get_by_role("button", name="Use this sense").press("Enter")
    expect(page.locator("#corrected")).to_have_text("2 labels in 2 texts")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").press("Enter")
    rows = [row.split("\t") for row in download.value.path().read_text("utf-8").splitlines()]
    labelled = {row[1]: row[9] for row in rows if "Synset=" in row[-1]}
    assert labelled.keys() == {"bank", "mouse"}
    assert "en-08420278-n" in labelled["bank"] and "en-03793489-n" in labelled["mouse"]


def test_two_methods_are_compared(page, url):
    text = "The dog, the mouse and the bank. A mouse saw a bank and a dog near china."
    analyse(page, text)
    page.select_option("#rival", "random")
    ours, theirs = (
        page.request.post(f"{url}api/disambiguate", data={"text": text, "method": method}).json()
        for method in ("first-sense", "random")
    )
    apart = [a["text"] for a, b in zip(ours, theirs, strict=True) if a["synset"] != b["synset"]]
    assert 0 < len(apart) < len(ours)
    expect(page.locator("#reading .differs u")).to_have_text(apart)
    expect(page.locator("#word .sense").first.locator(".score")).to_have_count(2)


def test_a_dropped_file_is_read_or_refused(page):
    page.select_option("#lang", "pl")
    drop(page, "\ufeffDuży pies.\r\nZamek.".encode())
    expect(page.locator("#reading u")).to_have_text(["Duży", "pies", "Zamek"])
    drop(page, "Duży pies.".encode("cp1250"))
    expect(page.locator("#text-form .error")).to_contain_text("not UTF-8")


def test_markup_stays_text_and_a_walk_passes_a_synset_without_words(page):
    analyse(page, f"A widget broke. {MARKUP}")
    expect(page.locator("#word .gloss")).to_contain_text(MARKUP)
    expect(page.locator("#word dd").first).to_have_text(MARKUP)
    page.click("#word .sense a")
    expect(page.locator("#synset h2")).to_contain_text(MARKUP)
    page.hover("#neighbourhood canvas")
    page.click("#synset .chips a")
    expect(page.locator("#synset .gloss")).to_have_text("a thing with no name")
    expect(page.locator("#synset .chips a")).to_contain_text("<img")
    page.click("header >> text=Cypher")
    page.fill("#query", f"MATCH (s:Synset) WHERE s.gloss CONTAINS '<' RETURN s.gloss AS `{MARKUP}`")
    page.press("#query", "Control+Enter")
    expect(page.locator("th, td")).to_have_text([MARKUP, MARKUP])
    expect(page.locator("main img, main b")).to_have_count(0)


def test_a_neighbourhood_is_walked_in_its_picture(page):
    page.click("header >> text=Explore")
    page.fill("#lemma", "cat")
    page.press("#lemma", "Enter")
    canvas = page.locator("#neighbourhood canvas")
    # The only neighbour is the leftmost thing drawn.
    leftmost = page.wait_for_function(
        """(canvas) => {
            const y = canvas.height >> 1;
            const row = canvas.getContext("2d").getImageData(0, y, canvas.width, 1).data;
            const at = row.findIndex((value) => value > 0);
            return at > 0 && { x: (at >> 2) + 10, y };
        }""",
        arg=canvas.element_handle(),
    )
    canvas.click(position=leftmost.json_value())
    expect(page.locator("#synset h2")).to_have_text("animal, beast")
    page.locator("#synset a", has_text="canine").press("Enter")
    expect(page.locator("#trail a")).to_have_text(["cat", "animal", "canine"])
    page.go_back()
    expect(page.locator("#synset h2")).to_have_text("animal, beast")


def test_a_parallel_text_shows_its_links(page):
    page.click("header >> text=Parallel text")
    page.fill("#source", "Banca este mare.")
    page.fill("#target", "The bench is large.")
    for menu, value in (("source-lang", "ro"), ("target-lang", "en")):
        page.select_option(f"#{menu}", value)
    page.select_option("#parallel-method", "wsdtool:pure")
    page.click("text=Link words")
    page.click("#pairs >> text=bench")
    expect(page.locator("#linked")).to_contain_text("Linked to Banca")
    expect(page.locator("#pairs path.shared.chosen[d]")).to_have_count(1)


def test_the_cookbook_runs_as_a_table_or_a_graph(page):
    page.click("header >> text=Cypher")
    page.select_option("#cookbook", "translations")
    expect(page.locator("#rows")).to_contain_text("castle")
    page.select_option("#cookbook", "hypernym_paths")
    expect(page.locator("#result-graph canvas")).to_be_visible()
    page.click("#as-table")
    expect(page.locator("#rows td")).to_contain_text("(en-02084071-n)-[:HYPERNYM]-")
    page.fill("#query", "MATCH (n) DETACH DELETE n")
    page.press("#query", "Control+Enter")
    expect(page.locator("#cypher-form .error")).to_contain_text("only queries that read")


def test_the_page_asks_for_the_token_and_the_api_is_described_offline(page, mini):
    with serving(mini, access=Access(TOKEN)) as client:
        page.goto(str(client.base_url))
        page.fill("#token", TOKEN)
        page.press("#token", "Enter")
        page.select_option("#lang", "en")
        analyse(page, "A dog.")
        page.click("header >> text=API")
        expect(page.locator(".opblock").first).to_contain_text("disambiguate")
