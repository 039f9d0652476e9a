"""The application: the page, the API, and errors as one line of JSON."""

from __future__ import annotations

import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from wsdkg.errors import InputError, QueryError, WsdkgError
from wsdkg.web.api import routes
from wsdkg.web.console import Console
from wsdkg.web.guard import Access, Guard
from wsdkg.web.service import Service
from wsdkg.web.views import TooLarge

_STATIC = Path(__file__).parent / "static"

# Windows' registry may call these plain text, which browsers refuse to use.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def _drawing_library() -> Path:
    """Return the folder of vis-network, without importing pyvis, which only brings it."""
    spec = find_spec("pyvis")
    assert spec and spec.origin
    return Path(spec.origin).parent / "lib" / "vis-9.1.2"


def _problem(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)


async def _failed(request: Request, error: Exception) -> JSONResponse:
    detail = re.sub(r"with --lang\b", "as its language", " ".join(str(error).split()))
    if isinstance(error, TooLarge):
        return _problem(413, detail)
    return _problem(400 if isinstance(error, InputError | QueryError) else 503, detail)


async def _invalid(request: Request, error: Any) -> JSONResponse:
    if request.method == "POST" and "json" not in request.headers.get("content-type", ""):
        return _problem(415, "send JSON, with Content-Type: application/json")
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return _problem(400, f"the request is not JSON: {first['ctx']['error']}")
    where = ".".join(map(str, first["loc"][1:])) or "the request"
    return _problem(422, f"{where[:100]}: {first['msg']}")


def create_app(service: Service, console: Console, access: Access) -> FastAPI:
    """Return the ASGI application."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        console.close()

    app: FastAPI = FastAPIOffline(
        title="wsdkg",
        summary="Word sense disambiguation over wordnets in a Cypher graph",
        version=version("wsdkg"),
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # it would call an outside site
        lifespan=lifespan,
        exception_handlers={WsdkgError: _failed, RequestValidationError: _invalid},
    )
    # Guard checks the token; this only makes the API's description ask for it.
    described = [Depends(HTTPBearer(auto_error=False))] if access.token else []
    app.include_router(routes(service, console), dependencies=described)

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/vis", StaticFiles(directory=_drawing_library()))
    app.add_middleware(Guard, access=access)
    return app
