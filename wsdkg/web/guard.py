"""What a request must be before the application sees it."""

from __future__ import annotations

import hmac
import ipaddress
import re
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 2_000_000  # bytes: a long novel
MAX_ACTIVE = 256  # API requests in progress
# A client that writes its whole body before it reads sees a refusal only if the body is taken.
_MAX_DISCARDED = 200_000_000

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
# vis-network writes its own style sheet, and Swagger UI starts from a script in its page.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'"

Refusal = tuple[int, str]


def is_loopback(host: str) -> bool:
    """Return whether only this machine can reach *host*."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    """Who may ask. By default, this machine's programs and the server's own page."""

    token: str = ""
    hosts: tuple[str, ...] = ()  # names that the server answers to, besides loopback's
    public: bool = False  # it listens on an address that other machines can reach

    def knows(self, header: str) -> bool:
        """Return whether a Host *header* names this server."""
        if not (match := _HOST.fullmatch(header)):
            return False
        host = match[1] or match[2]
        # Another site can point its own name at this server, but not an address.
        numeric = bool(match[1] or re.fullmatch(r"[\d.]+", host))
        return is_loopback(host) or host in map(str.lower, self.hosts) or (self.public and numeric)


class Guard:
    """Refuses foreign, unauthorised, oversized and surplus requests."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access
        self._active = 0

    def _refusal(self, headers: Headers, scope: Scope) -> Refusal | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self.access.knows(host):
            return 403, "this server does not answer to that Host: see --allow-host"
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return 403, "requests from another Origin are refused"
        if not scope["path"].startswith("/api/"):
            return None  # the page and the API's description hold no data
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return 403, "requests from another site are refused"
        if self.access.token:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            right = hmac.compare_digest(given.strip().encode(), self.access.token.encode())
            if scheme.lower() != "bearer" or not right:
                return 401, "send the server's token as Authorization: Bearer TOKEN"
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return _TOO_LARGE
        if self._active >= MAX_ACTIVE:
            return 429, f"{MAX_ACTIVE} requests are in progress: try again shortly"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        policy = _DOCS_POLICY if scope["path"] == "/docs" else _POLICY

        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message.get("headers", ()),
                    (b"content-security-policy", policy.encode()),
                    (b"x-content-type-options", b"nosniff"),
                    (b"cache-control", b"no-cache"),
                ]
            await send(message)

        if refusal := self._refusal(headers, scope):
            if refusal is _TOO_LARGE and "expect" not in headers:
                await _body(receive)
        else:
            self._active += 1
            try:
                if (body := await _body(receive)) is not None:
                    await self.app(scope, _replay(body, receive), send_secured)
                    return
            finally:
                self._active -= 1
        status, detail = refusal or _TOO_LARGE
        advice = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
        await JSONResponse({"detail": detail}, status, advice)(scope, receive, send_secured)


_TOO_LARGE = 413, f"the request is larger than {MAX_BODY:,} bytes: send the text in parts"


async def _body(receive: Receive) -> bytes | None:
    """Return the request's body, or None if it is too large or was cut off."""
    chunks, size = [], 0
    while size <= _MAX_DISCARDED and (message := await receive())["type"] == "http.request":
        size += len(chunk := message.get("body", b""))
        if size <= MAX_BODY:
            chunks.append(chunk)
        if not message.get("more_body"):
            return b"".join(chunks) if size <= MAX_BODY else None
    return None


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
