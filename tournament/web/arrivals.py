"""Noticing that another device has got through to the service, whether or not it is let in."""

import asyncio
import time
from contextlib import suppress

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from tournament.domain.errors import Refusal
from tournament.service.desk import Desk
from tournament.web.dependencies import came_to, is_from_here

REST = 5
"""Seconds for which a worker takes no notice of further arrivals at the same address."""


class Arrivals:
    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk
        self._seen: set[str] = set()
        self._since = float("-inf")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A phone opens a page before it moves, so moves need not be looked at.
        if scope.get("method") == "GET" and not is_from_here(request := Request(scope)):
            if time.monotonic() - self._since > REST:
                self._seen, self._since = set(), time.monotonic()
            if (url := came_to(request)) not in self._seen:
                self._seen.add(url)
                # Not waited for: a page must not queue behind whoever is writing.
                asyncio.get_running_loop().run_in_executor(None, self._note, url)
        await self._app(scope, receive, send)

    def _note(self, url: str) -> None:
        with suppress(Refusal):
            self._desk.address.note_reached(url)
