import asyncio
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from web_server import httpx, refusal, serving

import wsdkg
from wsdkg.errors import InputError
from wsdkg.evaluation import Trial, read_gold
from wsdkg.formats import jsonl
from wsdkg.formats import text as plain_text
from wsdkg.text.analyser import Analyser
from wsdkg.web import schema
from wsdkg.web.batching import Batcher
from wsdkg.web.service import Service

TEXT = "The dog ate a hot dog.\r\n🙂 A mouse sat on the bank of the river."


@pytest.fixture(scope="module")
def client(mini):
    with serving(mini) as client:
        yield client


def senses(client, text, **more):
    response = client.post("/api/disambiguate", json={"text": text, **more})
    assert response.status_code == 200, response.text
    return response.json()


def test_the_command_serves_the_records_of_the_command_line(mini, cli):
    arguments = ["--method", "first-sense", "--lang", "en", "--graph", str(mini)]
    printed = cli("disambiguate", "-", "-f", "jsonl", *arguments, stdin=TEXT.encode()).stdout
    command = [sys.executable, "-m", "wsdkg", "serve", "--port", "0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            url = process.stdout.readline().split()[2]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, timeout=300, trust_env=False) as client:
                records = senses(client, TEXT)
                answer = client.post("/api/cypher", json={"query": "RETURN 1 AS one"})
        finally:
            process.terminate() if os.name == "nt" else process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert records == [json.loads(line) for line in printed.splitlines()]
    assert [TEXT[r["start"] : r["end"]] for r in records][-3:] == ["mouse", "bank", "river"]
    assert answer.json()["rows"] == [[1]]


def test_the_description_matches_the_records(client):
    described = client.get("/openapi.json").json()
    assert "/api/disambiguate" in described["paths"]
    fields = described["components"]["schemas"]["Record"]["required"]
    for record in senses(client, TEXT, lang="en"):
        assert list(record) == fields
        schema.Record.model_validate(record, strict=True)


def test_a_long_text_is_cut_and_numbered_as_in_the_library(client, mini, monkeypatch):
    monkeypatch.setattr(plain_text, "STRETCH", 100)
    text = " " * 150 + f"{TEXT}\n\n" * 5 + " " * 300 + TEXT
    document = wsdkg.load("en", method="first-sense", graph=mini)(text)
    document.name = "-"
    assert senses(client, text, lang="en") == list(jsonl.records(document))


def test_the_language_is_detected(client):
    records = senses(client, "Na brzegu rzeki stoi duży zamek, a w nim śpi pies.")
    assert {record["lang"] for record in records} == {"pl"}


@pytest.mark.parametrize("text", ["", " \n", "12 + 3"])
def test_a_text_without_words_has_no_records(client, text):
    assert senses(client, text) == []


def test_concurrent_clients_get_the_answers_of_one(client):
    nouns = ["dog", "mouse", "bank", "castle", "key", "china", "cat", "river"]
    bodies = [
        {"text": f"The {a} saw a {b}.", "lang": "xx" if a == b else "en", "method": "random"}
        for a in nouns
        for b in nouns
    ]

    def ask(body):
        response = client.post("/api/disambiguate", json=body)
        return response.status_code, response.json()

    alone = [ask(body) for body in bodies]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, bodies)) == alone
    assert [status for status, _ in alone] == [400 if b["lang"] == "xx" else 200 for b in bodies]


def test_waiting_jobs_are_batched_and_a_bad_one_fails_alone():
    batches = []

    def work(jobs):
        batches.append(list(jobs))
        if "bad" in jobs:
            raise InputError("bad")
        return [job.upper() for job in jobs]

    async def ask():
        batcher = Batcher(work, len, 3)
        return await asyncio.gather(*map(batcher, [*"abcd", "bad", "e"]), return_exceptions=True)

    assert [str(answer) for answer in asyncio.run(ask())] == [*"ABCD", "bad", "E"]
    assert batches == [["a", "b", "c"], ["d", "bad"], ["d"], ["bad"], ["e"]]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"text": "dog", "lang": "xx"}', 400, "no wordnet"),
        ('{"text": "dog", "language": "en"}', 422, "language"),
        ('{"text": "dog", "method": "best"}', 400, "first-sense"),
        ('{"text": "dog", "method": "encoder:model=my-folder"}', 400, "not offered"),
        ('{"text": "dog", "method": "random:seed=4"}', 400, "not offered"),
        ('{"text": "dog \\ud83d"}', 422, "text"),
        ('{"text": 3}', 422, "text"),
        ("{}", 422, "text"),
        ('{"text": ', 400, "not JSON"),
        (b'{"text": "\xff"}', 400, "body"),
        pytest.param("[" * 100_000, 400, "", id="deep"),
    ],
)
def test_bad_requests_get_one_line(client, body, status, cause):
    headers = {"Content-Type": "application/json"}
    assert cause in refusal(client.post("/api/disambiguate", content=body, headers=headers), status)


def test_a_form_is_told_to_be_json(client):
    assert "Content-Type" in refusal(client.post("/api/disambiguate", data={"text": "dog"}), 415)


def test_settings_that_the_server_was_given_are_offered(client):
    assert client.get("/api/about").json()["methods"][:2] == ["first-sense", "random:seed=3"]
    assert senses(client, TEXT, lang="en", method="random:seed=3")


def label(text, word, synset):
    start = text.rindex(word)
    return {"start": start, "end": start + len(word), "synset": f"en-{synset}"}


def training_data(client, labels, **more):
    texts = [{"text": TEXT, "lang": "en", "labels": labels}]
    return client.post("/api/training", json={"texts": texts, **more})


def usable_labels(graph, response, path):
    """Return the labels that training finds among its words' candidates."""
    path.write_bytes(response.content)
    gold = read_gold(path)
    targets = [w for document in Trial(gold, Analyser(graph)).documents for w in document.words]
    return [
        (sense.lemma, sense.synset)
        for target in targets
        for sense in target.candidates
        if sense.synset in gold.answers[target.id].senses
    ]


@pytest.mark.parametrize(
    ("word", "synset"), [("bank", "08420278-n"), ("hot dog", "07676602-n"), ("dog", "02084071-n")]
)
def test_training_data_holds_only_the_labels(client, mini, tmp_path, word, synset):
    response = training_data(client, [label(TEXT, word, synset)])
    assert usable_labels(mini, response, tmp_path / "a.conllu") == [(word, f"en-{synset}")]


def test_a_method_can_label_the_other_words(client, mini, tmp_path):
    response = training_data(client, [label(TEXT, "bank", "08420278-n")], method="first-sense")
    found = dict(usable_labels(mini, response, tmp_path / "a.conllu"))
    assert (found["bank"], found["mouse"]) == ("en-08420278-n", "en-02330245-n")


def test_a_label_that_fits_nothing_is_refused(client):
    wrong = training_data(client, [label(TEXT, "bank", "02084071-n")])
    assert "not a sense of 'bank'" in refusal(wrong, 400)
    assert "no word" in refusal(training_data(client, [label(TEXT, "ank", "08420278-n")]), 400)


def test_a_translation_is_linked_and_decides_the_sense(mini):
    body = {"lang": "ro", "target_lang": "en", "method": "wsdtool:pure", "encoder": "none"}
    body |= {"source": "\r\nBanca este mare.\r\n", "target": "\nThe bench is large."}
    with serving(mini, service=Service(mini, ["wsdtool:pure"])) as client:
        view = client.post("/api/align", json=body).json()
        uneven = client.post("/api/align", json=body | {"target": "One.\nTwo.\nThree."})
    (pair,) = view["pairs"]
    ours, theirs = pair["source"]["tokens"], pair["target"]["tokens"]
    assert ("Banca", "bench") in [(ours[k["source"]], theirs[k["target"]]) for k in pair["links"]]
    assert view["senses"][pair["source"]["words"][0]["choice"]]["synset"] == "ro-02828884-n"
    assert pair["line"] == 2
    assert "line by line" in refusal(uneven, 400)


def test_a_synset_has_its_words_translations_and_neighbours(engine):
    with serving(engine) as client:
        dog = client.get("/api/synset", params={"id": "en-02084071-n"}).json()
        assert "no synset" in refusal(client.get("/api/synset", params={"id": "dog"}), 400)
    assert dog["words"] == ["dog", "domestic dog"]
    assert dog["translations"] == ["pl:pies", "ro:câine"]
    assert ("HYPERNYM", ["canine"]) in [(n["relation"], n["lemmas"]) for n in dog["neighbours"]]
