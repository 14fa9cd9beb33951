"""What every request passes through: a limit on its size, and the headers that keep pages safe.

Nothing here checks a request's origin. A write needs a bearer header, which no other site can make
a browser send, as no cookie holds a token and only `/embed` gives cross-origin permissions.
"""

import hashlib
from base64 import b64encode
from collections.abc import Sequence

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tournament.files.text import MEGABYTE
from tournament.web.assets import HALF_LOADED
from tournament.web.problems import TooLarge

MAX_BODY = 64 * 1024

_LIMIT = "mastermind.max_body"
_OWN_HEADERS = "mastermind.headers"


def _permit(inline: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


# Pegs are painted by `style` attributes, which iOS before 15.4 can allow only along with <style>
# elements. `style-src-elem` forbids those again, in the browsers that can tell the two apart.
_POLICY = (
    f"default-src 'self'; script-src 'self' {_permit(HALF_LOADED)}; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; style-src-elem 'self'; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_PAPER = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    "form-action 'none'"
)
_EVERYWHERE = [(b"x-content-type-options", b"nosniff"), (b"x-robots-tag", b"noindex, nofollow")]
_API = [*_EVERYWHERE, (b"cache-control", b"no-store")]


def _for_a_page(policy: str) -> list[tuple[bytes, bytes]]:
    return [
        *_EVERYWHERE,
        (b"content-security-policy", policy.encode()),
        (b"referrer-policy", b"no-referrer"),
    ]


_PAGES = _for_a_page(_POLICY)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            most = scope.get(_LIMIT, MAX_BODY)
            if _declared_length(scope) > most:
                raise _too_large(most)
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise _too_large(most)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                ours = (
                    _API if scope["path"].startswith("/api/") else scope.get(_OWN_HEADERS, _PAGES)
                )
                message["headers"] = [*message.get("headers", ()), *ours]
            await send(message)

        return await self._app(scope, receive_within_limit, send_with_headers)


def allow_megabytes(request: Request, megabytes: int) -> None:
    """Raise the limit for an upload, before its body is read."""
    request.scope[_LIMIT] = megabytes * MEGABYTE


def allow_inline(request: Request, *, script: str, style: str) -> None:
    """For a page that loads no file: it may carry just these."""
    request.scope[_OWN_HEADERS] = _for_a_page(
        f"default-src 'none'; script-src {_permit(script)}; style-src {_permit(style)}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    )


def allow_paper(request: Request) -> None:
    """For a frame of our own pages, into which a printout is written. It runs no script."""
    request.scope[_OWN_HEADERS] = _for_a_page(f"{_PAPER}; frame-ancestors 'self'")


def allow_embedding(request: Request, origins: Sequence[str], *, script: str) -> None:
    """For a printout in a frame of these other sites."""
    request.scope[_OWN_HEADERS] = _for_a_page(
        f"{_PAPER}; script-src {_permit(script)}; connect-src 'self'; "
        f"frame-ancestors {' '.join(origins)}"
    )


def _declared_length(scope: Scope) -> float:
    length = next((value for name, value in scope["headers"] if name == b"content-length"), b"")
    return float(length) if length.isdigit() else 0


def _too_large(most: int) -> TooLarge:
    if most == MAX_BODY:
        return TooLarge("too-large", "A request holds {most} KB at most.", most=most // 1024)
    return TooLarge("too-large", "That upload holds {most} MB at most.", most=most // MEGABYTE)
