"""Runs the real server in a thread, on a free port of this machine."""

import threading
from contextlib import contextmanager

import pytest

pytest.importorskip("fastapi", reason="the server's tests need the serve extra")

import httpx

from wsdkg.web import server
from wsdkg.web.app import create_app
from wsdkg.web.console import Console
from wsdkg.web.guard import Access
from wsdkg.web.service import Service

TOKEN = "a-secret-for-the-tests"


@contextmanager
def serving(graph, *, service=None, access=None, **limits):
    """Yield a client of a server whose default method is first-sense."""
    service = service or Service(graph, ["first-sense", "random:seed=3"])
    http = server.http_server(
        create_app(service, Console(str(graph), **limits), access or Access())
    )
    with server.listen("127.0.0.1", 0) as listener:
        url = server.url_of(listener)
        thread = threading.Thread(target=http.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=300, trust_env=False, verify=False) as client:
                yield client
        finally:
            http.should_exit = True
            thread.join()


def refusal(response, status):
    """Return the one line that *response* refuses with."""
    assert response.status_code == status, response.text
    detail = response.json()["detail"]
    assert isinstance(detail, str) and "\n" not in detail
    return detail
