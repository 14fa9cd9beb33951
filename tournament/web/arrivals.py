"""Noticing that another device has got through to the service, whether or not it is let in."""

import asyncio
from contextlib import suppress

from cachetools import TTLCache
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from tournament.domain.errors import Refusal
from tournament.service.desk import Desk
from tournament.web.dependencies import came_to, is_from_here

REST = 5
"""Seconds for which a worker ignores further arrivals at the same address."""
_ADDRESSES_KEPT = 256


class Arrivals:
    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk
        self._seen: TTLCache[str, bool] = TTLCache(_ADDRESSES_KEPT, REST)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A phone opens a page before it moves, so moves need not be looked at.
        is_arrival = scope.get("method") == "GET" and not is_from_here(request := Request(scope))
        if is_arrival and (url := came_to(request)) not in self._seen:
            self._seen[url] = True
            # Not waited for: a page must not queue behind whoever is writing.
            asyncio.get_running_loop().run_in_executor(None, self._note, url)
        await self._app(scope, receive, send)

    def _note(self, url: str) -> None:
        with suppress(Refusal):
            self._desk.address.note_reached(url)
