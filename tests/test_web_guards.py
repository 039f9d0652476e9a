import asyncio
import json
import select
import socket
import urllib.error
import urllib.request

import pytest
from web_server import TOKEN, httpx, refusal, serving

from wsdkg.errors import InputError
from wsdkg.web import guard, server, views

ASK = {"text": "A dog.", "lang": "en"}
COUNT = "MATCH (n) RETURN count(n)"


@pytest.fixture(scope="module")
def client(mini):
    with serving(mini) as client:
        yield client


def cypher(client, query, **parameters):
    return client.post("/api/cypher", json={"query": query, "parameters": parameters})


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:9", "[::1]:8000"])
def test_loopback_names_are_answered(client, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert client.post("/api/disambiguate", json=ASK, headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Host": "127.0.0.1.example.org", "Origin": "http://127.0.0.1.example.org"},
        {"Host": "192.0.2.1"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers):
    refusal(client.post("/api/disambiguate", json=ASK, headers=headers), 403)
    refusal(client.get("/", headers=headers), 403)


def test_another_site_may_link_to_the_page_but_not_call_the_api(client):
    headers = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=headers).status_code == 200
    refusal(client.get("/api/about", headers=headers), 403)


def test_another_address_needs_a_token(cli):
    done = cli("serve", "--host", "0.0.0.0", env={"WSDKG_TOKEN": ""}, code=1)
    assert "WSDKG_TOKEN" in done.stderr
    for arguments in (["::"], [""], ["0.0.0.0", "short"], ["127.0.0.1", "", ["wsd.example.org"]]):
        with pytest.raises(InputError, match="WSDKG_TOKEN"):
            server.access_for(*arguments)


def test_the_token_guards_the_api(mini):
    right = {"Authorization": f"Bearer {TOKEN}"}
    with serving(mini, access=server.access_for("0.0.0.0", TOKEN, ["wsd.example.org"])) as client:
        paths = client.get("/openapi.json").json()["paths"]
        for path, verbs in paths.items():
            refusal(client.request(next(iter(verbs)), path), 401)
        refusal(client.get("/api/about", headers={"Authorization": b"Bearer \xff"}), 401)
        for host, status in (("192.0.2.1", 200), ("wsd.example.org", 200), ("example.org", 403)):
            assert client.get("/api/about", headers=right | {"Host": host}).status_code == status
    assert len(paths) > 5


def test_a_port_in_use_is_named(client):
    with pytest.raises(InputError, match=f"port {client.base_url.port}"):
        server.listen("127.0.0.1", client.base_url.port)


def test_oversized_requests_get_413(client):
    body = json.dumps({"text": "dog " * (guard.MAX_BODY // 4)}).encode()
    headers = {"Content-Type": "application/json"}
    for content in (body, iter([body[:1000], body[1000:]])):  # with a length, and chunked
        refusal(client.post("/api/disambiguate", content=content, headers=headers), 413)
    refusal(client.post("/api/analyse", json={"text": "a" * (views.MAX_SHOWN + 1)}), 413)
    # urllib reads nothing until it has written everything.
    request = urllib.request.Request(f"{client.base_url}api/disambiguate", body * 10, headers)
    with pytest.raises(urllib.error.HTTPError, match="413") as refused:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    refused.value.close()


def test_surplus_requests_get_429(monkeypatch):
    monkeypatch.setattr(guard, "MAX_ACTIVE", 1)

    async def statuses():
        async def app(scope, receive, send):
            if scope["path"] == "/api/outer":
                seen.append((await client.get("/api/inner")).status_code)
            await guard.JSONResponse({})(scope, receive, send)

        seen, transport = [], httpx.ASGITransport(guard.Guard(app, guard.Access()))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            for path in ("/api/outer", "/api/inner"):
                seen.append((await client.get(path)).status_code)
        return seen

    assert asyncio.run(statuses()) == [429, 200, 200]


def test_cypher_only_reads_the_graph(engine, tmp_path):
    (tmp_path / "private.csv").write_text("hidden\n")
    before = engine.query(COUNT).rows
    with serving(engine) as client, socket.create_server(("127.0.0.1", 0)) as site:
        for query in (
            "CREATE (:Note {id: 'a'})",
            "MATCH (n) DETACH DELETE n",
            "MATCH (w:Word) SET w.lemma = 'x' RETURN count(w)",
            "MATCH (w:Word) CALL { WITH w REMOVE w.lemma } RETURN count(w)",
            "MERGE (n:Note {id: 'a'}) RETURN n",
            "CREATE INDEX FOR (w:Word) ON (w.pos)",
            "RETURN 1; CREATE (:Note {id: 'a'})",
        ):
            refusal(cypher(client, query), 400)
        for url in ((tmp_path / "private.csv").as_uri(), server.url_of(site)):
            for load in ("LOAD CSV", "load\n/* a */ csv", "LOAD // a\nCSV"):
                for source in ("$url", f"'{url}'"):
                    response = cypher(client, f"{load} FROM {source} AS row RETURN row", url=url)
                    assert "LOAD CSV is not allowed" in refusal(response, 400)
        assert not select.select([site], [], [], 0)[0], "the site was called"
        assert [tuple(row) for row in cypher(client, COUNT).json()["rows"]] == before
        assert "LIMIT" in refusal(cypher(client, "UNWIND range(0, 10000) AS n RETURN n"), 400)
        for recipe in client.get("/api/about").json()["cookbook"]:
            assert cypher(client, recipe["query"], **recipe["parameters"]).json()["columns"]
    assert engine.query(COUNT).rows == before


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (a:Word), (b:Word), (c:Word), (d:Word), (e:Word) "
        "WHERE size(a.id + b.id + c.id + d.id + e.id) = 1 RETURN count(*)",
        "RETURN reduce(n = 0, a IN range(1, 5000) | n + size([b IN range(1, 9999) WHERE b < a]))",
    ],
    ids=["rows", "expression"],
)
def test_cypher_stops_at_its_timeout(engine, query):
    with serving(engine, timeout=0.1) as client:
        assert "timeout" in refusal(cypher(client, query), 400)


def test_cypher_stops_at_its_memory_limit_and_the_next_query_runs(mini):
    with serving(mini, memory=200_000_000, timeout=300) as client:
        doubling = "RETURN size(reduce(s = 'ab', n IN range(1, 28) | s + s))"
        assert "memory" in refusal(cypher(client, doubling), 400)
        assert cypher(client, "RETURN $n", n=7).json()["rows"] == [[7]]
