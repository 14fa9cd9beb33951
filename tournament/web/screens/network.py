"""Every channel of a worker, and the threads that they share."""

from collections import OrderedDict
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

from fastapi import Request
from fastapi.sse import EventSourceResponse

from tournament.domain.text import fold
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.web.pages.hall import Hall
from tournament.web.screens.channel import Channel, Pace, Tallying, Watching
from tournament.web.screens.screen import GZIP_HEADER, Frame
from tournament.web.screens.series_tally import SeriesTallier
from tournament.web.screens.tally import Tallier, hall_of

Audience = Literal["players", "spectators", "replays"]

_PACES: dict[Audience, Pace] = {
    "players": Pace(tick=0.07, leisurely=4),
    "spectators": Pace(tick=1, leisurely=20, rest=0.003),
    "replays": Pace(tick=0.5, leisurely=20, rest=0.003),
}
"""Each has a thread of its own, so that a player's marks never queue behind a table or a review."""
_UNWATCHED_KEPT = 32


class Network:
    def __init__(self) -> None:
        self.closed = False
        """Once set, every stream ends within a tick."""
        self._threads = {name: ThreadPoolExecutor(1, name) for name in _PACES}
        self._tables = ThreadPoolExecutor(1, "tables")
        self._channels: OrderedDict[tuple[str, str, str], Channel] = OrderedDict()
        self._tallies: WeakValueDictionary[tuple[str, str], Tallier[Hall]] = WeakValueDictionary()
        """Each is shared by a tournament's channels and its festival's, while any is kept."""

    def close(self) -> None:
        """Wait for what is being read, so that the database can be left in one file."""
        self.closed = True
        for thread in *self._threads.values(), self._tables:
            thread.submit(int).result()

    def channel(self, desk: Desk, slug: str, t: DocumentReader, audience: Audience) -> Channel:
        """`desk` speaks to the reader `t`."""
        return self._kept(
            (fold(slug), t.language.code, audience),
            lambda: self._opened(desk.feed.watch(slug), self._tally(desk, t, slug), audience),
        )

    def series_channel(self, desk: Desk, slug: str, t: DocumentReader) -> Channel:
        """For a festival or a season, which has only spectators."""

        def opened() -> Channel:
            tally = SeriesTallier(desk, slug, t, self._tables, partial(self._tally, desk, t))
            return self._opened(desk.feed.watch_series(slug), tally, "spectators")

        return self._kept((fold(slug), t.language.code, "series"), opened)

    def _kept(self, key: tuple[str, str, str], opened: Callable[[], Channel]) -> Channel:
        if key not in self._channels:
            idle = [each for each, channel in self._channels.items() if not channel.watchers]
            for oldest in idle[:-_UNWATCHED_KEPT]:
                del self._channels[oldest]
            self._channels[key] = opened()
        self._channels.move_to_end(key)
        return self._channels[key]

    def _opened(self, watch: Watching, tally: Tallying, audience: Audience) -> Channel:
        return Channel(watch, tally, self._threads[audience], _PACES[audience], lambda: self.closed)

    def _tally(self, desk: Desk, t: DocumentReader, slug: str) -> Tallier[Hall]:
        fresh = Tallier(partial(hall_of, desk, slug, t), self._tables)
        return self._tallies.setdefault((fold(slug), t.language.code), fresh)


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
