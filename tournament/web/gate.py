"""A private service. Nearly every request stops here, before any route is looked for.

A browser cannot add a header to a link or a stream. So a page that is fetched with a token leaves
a pass in a cookie, which only this gate reads: routes that need a role still ask for the token.
"""

import asyncio
import hashlib
import re
import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tournament.domain.errors import Refusal
from tournament.service.admin.passes import Pass, Passes, Subject
from tournament.service.core.access.permissions import Unrecognised
from tournament.web import problems
from tournament.web.dependencies import address_of, bearer_of, secret_of
from tournament.web.pages.door import door
from tournament.web.signins import SignIns

RECHECK = 5
"""Seconds for which an open stream may outlast its token."""

_OPEN = re.compile(r"/healthz|/embed/[^/]+")
_DOOR = "/door"
"""Where a page trades a token for the cookie or, with DELETE, gives the cookie up."""
_NAMES_NOBODY = re.compile(
    r"/(?:door|shared\.css|openapi\.json|api/me|api/presets(?:/.*)?|static/.*|desk|console(?:/.*)?"
    r"|join)"
)
"""The console's pages, and the one for joining, are empty without a role."""
_OF_AN_EVENT = re.compile(
    r"/(?:t|api/(?:tournaments|festivals|seasons))/([^/]+)(?:/.*)?", re.DOTALL
)
_FEED = "/api/events", "/api/events/live"
_READS = "GET", "HEAD"
_A_MONTH = 30 * 24 * 60 * 60


class _Revoked(Exception):
    """Unwinds a stream whose token has ended."""


class Gate:
    def __init__(self, app: ASGIApp, passes: Passes, sign_ins: SignIns, database: str) -> None:
        # A cookie belongs to a host, whatever the port, so each database has one of its own.
        self._cookie = f"mastermind-pass-{hashlib.sha256(database.encode()).hexdigest()[:8]}"
        self._app, self._passes, self._sign_ins = app, passes, sign_ins
        self._revocations = _Revocations(passes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _OPEN.fullmatch(scope["path"]):
            return await self._app(scope, receive, send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        request = Request(scope)
        if (request.method, scope["path"]) == ("DELETE", _DOOR):
            (signed_out := Response(status_code=204)).delete_cookie(self._cookie)
            return await signed_out(scope, receive, send)
        # The cookie is used only for a read that has no token.
        counts = request.method in _READS and not bearer_of(request)
        cookie = request.cookies.get(self._cookie) if counts else None
        try:
            with self._sign_ins.counting(address_of(request)):
                held = await self._pass_of(request, cookie)
        except Refusal as refusal:
            answer = await _refused(request, refusal)
            if cookie and isinstance(refusal, Unrecognised | problems.TooFast):
                # Otherwise a stale cookie would count as a failed sign-in at every request.
                answer.delete_cookie(self._cookie)
            return await answer(scope, receive, send)
        if not _from_a_program(request) and held.value != request.cookies.get(self._cookie):
            send = _leaving_cookie(request, self._cookie, held, send)
        app = Response(status_code=204) if scope["path"] == _DOOR else self._app
        with suppress(_Revoked):
            await app(scope, receive, self._while_in_force(held, send))
        return None

    async def _pass_of(self, request: Request, cookie: str | None) -> Pass:
        subject = _subject_of(request)
        if cookie:
            return await run_in_threadpool(self._passes.checked, cookie, subject)
        return await run_in_threadpool(self._passes.for_token, secret_of(request), subject)

    def _while_in_force(self, held: Pass, send: Send) -> Send:
        is_stream = False

        async def send_or_end(message: Message) -> None:
            nonlocal is_stream
            if message["type"] == "http.response.start":
                kind = Headers(raw=message["headers"]).get("content-type", "")
                is_stream = kind.startswith("text/event-stream")
            elif is_stream and await self._revocations.include(held):
                await send({"type": "http.response.body"})
                raise _Revoked
            await send(message)

        return send_or_end


class _Revocations:
    """Read once in a while for all of a worker's streams, however many frames they send."""

    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self._ended: set[str] = set()
        self._read_at = float("-inf")
        self._reading = asyncio.Lock()

    async def include(self, held: Pass) -> bool:
        async with self._reading:
            if time.monotonic() - self._read_at > RECHECK:
                with suppress(Refusal):  # With the database away, a stream has nothing new to tell.
                    self._ended = await asyncio.to_thread(self._passes.ended)
                self._read_at = time.monotonic()
        return held.token_id in self._ended


def _subject_of(request: Request) -> Subject | None:
    """Whom a read shows. An unknown address is taken to show everybody."""
    path, query = request.scope["path"], request.query_params
    # A write is left to its route, which asks for a role.
    if request.method not in _READS or _NAMES_NOBODY.fullmatch(path):
        return None
    if event := _OF_AN_EVENT.fullmatch(path):
        return Subject(event[1])
    if path in _FEED:
        return Subject(is_filtered=bool(bearer_of(request)))
    if path == "/player" and len(query.getlist("name")) == 1:
        return Subject(query.get("t"), query["name"])
    if path.startswith("/api/players/"):
        return Subject(query.get("tournament"), path.removeprefix("/api/players/"))
    return Subject()


def _from_a_program(request: Request) -> bool:
    path: str = request.scope["path"]
    return request.method not in _READS or path.startswith(("/api/", "/openapi.json"))


async def _refused(request: Request, refusal: Refusal) -> Response:
    problem = await problems.on_refusal(request, refusal)
    if _from_a_program(request):
        return problem
    page = door(request, problem.status_code, refusal.code, refusal.message.fields.get("slug"))
    page.headers.update({k: v for k, v in problem.headers.items() if not k.startswith("content-")})
    return page


def _leaving_cookie(request: Request, name: str, held: Pass, send: Send) -> Send:
    jar, secure = Response(), request.scope["scheme"] == "https"
    # Not "strict": a link that is opened by a QR scanner, or from a message, is cross-site.
    jar.set_cookie(name, held.value, _A_MONTH, secure=secure, httponly=True, samesite="lax")
    cookie = b"set-cookie", jar.headers["set-cookie"].encode()

    async def send_with_cookie(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], cookie]
        await send(message)

    return send_with_cookie
