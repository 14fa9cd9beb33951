"""Noticing that another device has got through to the service, whether or not it is let in."""

import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from tournament.domain.errors import Refusal
from tournament.service.desk import Desk
from tournament.web.dependencies import is_from_here

REST = 5
"""Seconds after one arrival in which a worker looks for no other."""


class Arrivals:
    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk
        self._rests_until = float("-inf")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A phone opens a page before it moves, so moves need not be looked at.
        if (
            scope.get("method") == "GET"
            and time.monotonic() > self._rests_until
            and not is_from_here(Request(scope))
        ):
            self._rests_until = time.monotonic() + REST
            with suppress(Refusal):
                await run_in_threadpool(self._desk.address.note_reached)
        await self._app(scope, receive, send)
