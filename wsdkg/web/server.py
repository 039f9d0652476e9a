"""Listening on an address."""

from __future__ import annotations

import re
import socket
from collections.abc import Sequence

import uvicorn
from starlette.types import ASGIApp

from wsdkg.errors import InputError
from wsdkg.web.guard import Access, is_loopback

MIN_TOKEN = 16  # characters


def access_for(host: str, token: str = "", allowed: Sequence[str] = ()) -> Access:
    """Return who may use a server on *host*, which needs a *token* if other machines can."""
    public = not is_loopback(host)
    if (public or allowed) and not token:
        raise InputError(
            f"other machines could use {allowed[0] if allowed else host or 'that address'}: "
            f"set WSDKG_TOKEN to a secret of {MIN_TOKEN} or more characters"
        )
    if token and not re.fullmatch(rf"[!-~]{{{MIN_TOKEN},}}", token):
        raise InputError(f"WSDKG_TOKEN needs {MIN_TOKEN} or more ASCII characters, without spaces")
    own = (host, socket.gethostname()) if public else ()
    return Access(token, (*allowed, *own), public)


def listen(host: str, port: int) -> socket.socket:
    """Return a socket that listens on *host*. Port 0 is any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise InputError(f"cannot listen on {host}, port {port}: {reason}") from error
    # Connections inherit it. Without it, each answer on a kept connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """Return the address of the page."""
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def http_server(app: ASGIApp) -> uvicorn.Server:
    """Return a server to ``run`` on sockets. It logs no requests, which hold users' words."""
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3
    )
    return uvicorn.Server(config)
