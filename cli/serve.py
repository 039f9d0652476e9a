"""``wsdkg serve``"""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Annotated

from typer import Option, echo

from wsdkg.cli import options
from wsdkg.extras import require


def command(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any but loopback needs a secret in WSDKG_TOKEN.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Answer to this name too, as behind a proxy. Repeatable."),
    ] = None,
    lang: options.LangOption = None,
    method: Annotated[
        list[str] | None,
        Option(
            "--method",
            "-m",
            metavar="NAME[:KEY=VALUE,...]",
            help="Offer a method with these settings. Repeatable; the first is the default.",
        ),
    ] = None,
    model: options.ModelOption = None,
    inventory: Annotated[
        options.InventoryName, Option(help="What to answer with.")
    ] = options.InventoryName.synset,
    preprocessor: options.PreprocessorOption = "ttl",
    timeout: Annotated[float, Option(min=0.1, help="Seconds that a Cypher query may take.")] = 10,
    graph: options.GraphOption = None,
) -> None:
    """Serve a page and a JSON API, until Ctrl+C.

    \b
    wsdkg serve
    wsdkg serve --port 8080 --model accurate
    wsdkg serve -m encoder -m encoder:model=my-model
    """
    for module in ("fastapi", "fastapi_offline", "uvicorn", "psutil", "pyvis"):
        require(module, "serve")
    from wsdkg.pipeline import ready_graph
    from wsdkg.web import server
    from wsdkg.web.app import create_app
    from wsdkg.web.console import Console
    from wsdkg.web.service import Service

    access = server.access_for(host, os.environ.get("WSDKG_TOKEN", "").strip(), allow_host or ())
    with server.listen(host, port) as listener, ready_graph(graph) as opened:
        service = Service(
            opened,
            method or (),
            lang=lang,
            model=model,
            inventory=inventory.value,  # type: ignore[arg-type]
            preprocessor=preprocessor,
        )
        for name in method or [service.default]:
            service.disambiguator(name)  # a wrong setting fails now, not in a client's request
        app = create_app(service, Console(graph, timeout), access)
        echo(f"Serving on {server.url_of(listener)} (Ctrl+C stops)")
        with suppress(KeyboardInterrupt):
            server.http_server(app).run([listener])
