"""Every channel of a worker, and the threads that they share."""

import threading
from collections.abc import AsyncGenerator, AsyncIterator, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

from cachetools import LRUCache
from fastapi import Request
from fastapi.sse import EventSourceResponse

from tournament.domain.text import fold
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.live.watch import Kind
from tournament.web.pages.hall import Hall
from tournament.web.screens.channel import Channel, Pace
from tournament.web.screens.screen import GZIP_HEADER, Frame
from tournament.web.screens.tables import TableSource, ThrottledCache

Audience = Literal["players", "spectators", "replays"]

_PACES: dict[Audience, Pace] = {
    "players": Pace(tick=0.07, most_deferred=4),
    "spectators": Pace(tick=1, most_deferred=20, rest=0.003),
    "replays": Pace(tick=0.5, most_deferred=20, rest=0.003),
}
"""Each has a thread of its own, so that a player's marks never queue behind a table or a review."""
_RECENT_KEPT = 64


class ChannelRegistry:
    def __init__(self) -> None:
        self.closed = False
        """Once set, every stream ends within a tick."""
        self._threads = {name: ThreadPoolExecutor(1, name) for name in _PACES}
        self._tables = ThreadPoolExecutor(1, "tables")
        self._channels = WeakValueDictionary[Hashable, Channel]()
        """Each lasts while a stream holds it, or while it is among the `_recent`."""
        self._recent = LRUCache[Hashable, Channel](_RECENT_KEPT)
        self._halls = WeakValueDictionary[Hashable, ThrottledCache[Hall]]()
        """Each is shared by a tournament's channels and its festival's, while any is kept."""
        self._halls_lock = threading.Lock()

    def close(self) -> None:
        """Wait for what is being read, so that the database can be left in one file."""
        self.closed = True
        for thread in *self._threads.values(), self._tables:
            thread.submit(int).result()

    def channel(
        self, desk: Desk, t: DocumentReader, slug: str, kind: Kind, audience: Audience
    ) -> Channel:
        """`desk` speaks to the reader `t`."""
        key = fold(slug), kind, t.language.code, audience
        channel = self._channels.get(key) or Channel(
            desk.watching.watch(slug, kind),
            TableSource(desk, slug, t, self._tables, partial(self._hall_cache, desk, t)),
            self._threads[audience],
            _PACES[audience],
            lambda: self.closed,
        )
        self._channels[key] = self._recent[key] = channel
        return channel

    def _hall_cache(self, desk: Desk, t: DocumentReader, slug: str) -> ThrottledCache[Hall]:
        fresh = ThrottledCache(partial(Hall, desk, slug, t), self._tables)
        with self._halls_lock:
            return self._halls.setdefault((slug, t.language.code), fresh)


def stream(request: Request, frames: AsyncGenerator[Frame, None]) -> EventSourceResponse:
    """Compressed here, a frame at a time, since middleware would do it again for each watcher."""
    gzip = "gzip" in request.headers.get("accept-encoding", "")

    async def sent() -> AsyncIterator[bytes]:
        yield GZIP_HEADER if gzip else b":\n\n"
        async with aclosing(frames):
            async for frame in frames:
                yield frame.deflated if gzip else frame.plain

    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return EventSourceResponse(
        sent(), headers=headers | ({"Content-Encoding": "gzip"} if gzip else {})
    )
