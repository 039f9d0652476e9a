"""The JSON API."""

# No postponed annotations here: FastAPI reads them at run time.
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, Response
from fastapi.responses import PlainTextResponse, StreamingResponse

from wsdkg import cypher, explore
from wsdkg.document import Document
from wsdkg.formats import jsonl
from wsdkg.web import schema, views
from wsdkg.web.console import Console
from wsdkg.web.service import Service
from wsdkg.web.training import training_data

_JSON = "application/json"

Name = Annotated[str, Query(max_length=500)]


def _json(value: Any) -> Response:
    return Response(orjson.dumps(value), media_type=_JSON)


def _records(document: Document) -> list[dict[str, Any]]:
    return list(jsonl.records(replace(document, name="-")))  # as standard input is named


async def _json_list(first: Document, rest: AsyncIterator[Document]) -> AsyncIterator[bytes]:
    separator = b""
    document: Document | None = first
    yield b"["
    while document:
        if records := _records(document):
            yield separator + orjson.dumps(records)[1:-1]
            separator = b","
        document = await anext(rest, None)
    yield b"]"


def routes(service: Service, console: Console) -> APIRouter:
    """Return the routes under ``/api``."""
    api = APIRouter(prefix="/api", responses={"4XX": {"model": schema.Problem}})

    @api.post("/disambiguate", response_model=list[schema.Record])
    async def disambiguate(asked: schema.TextRequest) -> Response:
        """Give each word its sense: the records of `wsdkg disambiguate --format jsonl`."""
        stretches = service.stretches(asked.text, asked.lang, asked.method)
        first = await anext(stretches)
        while not first.lang and len(asked.text) > first.offset + len(first.text):
            first = await anext(stretches)  # no letter yet, so the language may still be refused
        if first.offset + len(first.text) == len(asked.text):
            await anext(stretches, None)
            return _json(_records(first))
        # The records are a hundred times the text's size, so they leave as they are made.
        return StreamingResponse(_json_list(first, stretches), media_type=_JSON)

    @api.post("/analyse")
    async def analyse(asked: schema.TextRequest) -> Response:
        """Give each word all its candidates, with their scores and descriptions."""
        views.check_size(asked.text)
        stretches = service.stretches(asked.text, asked.lang, asked.method)
        return _json(views.analysis([document async for document in stretches]))

    @api.post("/training", response_class=PlainTextResponse)
    def training(asked: schema.TrainingRequest) -> str:
        """Turn labelled texts into CoNLL-U for `wsdkg train encoder`."""
        return training_data(service, asked)

    @api.post("/align")
    def align(asked: schema.ParallelRequest) -> Response:
        """Link the words of a text to those of its translation, and give both their senses."""
        return _json(views.alignment(service, asked))

    @api.get("/lookup")
    def lookup(word: Name, lang: Annotated[str | None, Query(max_length=35)] = None) -> Response:
        """List a lemma's senses, with synonyms, translations, SUMO concepts and domains."""
        lang, word = explore.split_language(word, service.graph, lang or None)
        return _json(explore.lookup(service.graph, word, lang).to_dicts())

    @api.get("/synset")
    def synset(id: Name) -> Response:
        """Describe a synset and list its neighbours."""
        return _json(views.synset(service.graph, id))

    @api.post("/cypher")
    def run_cypher(asked: schema.CypherRequest) -> Response:
        """Run Cypher that only reads the graph."""
        return Response(console.run(asked.query, asked.parameters), media_type=_JSON)

    @api.get("/about")
    def about() -> Response:
        """List the languages, the methods (the default first), the lexicons and the cookbook."""
        cookbook = [
            {
                "name": name.removeprefix("cookbook/"),
                "purpose": cypher.purpose(name),
                "query": cypher.text(name),
                "parameters": cypher.examples(name),
            }
            for name in cypher.names("cookbook")
        ]
        return _json(
            {
                "lang": service.lang or None,
                "languages": service.analyser.languages,
                "methods": list(service.specs),
                "lexicons": service.graph.lexicons(),
                "cookbook": cookbook,
            }
        )

    return api
