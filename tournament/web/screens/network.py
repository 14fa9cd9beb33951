"""Every channel of a worker, and the threads that they share."""

from collections import OrderedDict
from collections.abc import AsyncGenerator, AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from typing import Literal

from fastapi import Request
from fastapi.sse import EventSourceResponse

from tournament.domain.text import fold
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.web.screens.channel import Channel, Pace
from tournament.web.screens.screen import GZIP_HEADER, Frame
from tournament.web.screens.tally import Tally

Audience = Literal["players", "spectators", "replays"]

_PACES: dict[Audience, Pace] = {
    "players": Pace(tick=0.07, leisurely=4),
    "spectators": Pace(tick=1, leisurely=20, rest=0.003),
    "replays": Pace(tick=0.5, leisurely=20, rest=0.003),
}
"""Each has a thread of its own, so that a player's marks never queue behind a table or a review."""
_UNWATCHED_KEPT = 16


class Network:
    def __init__(self) -> None:
        self.closed = False
        """Once set, every stream ends within a tick."""
        self._threads = {name: ThreadPoolExecutor(1, name) for name in _PACES}
        self._tables = ThreadPoolExecutor(1, "tables")
        self._halls: OrderedDict[tuple[str, str], dict[Audience, Channel]] = OrderedDict()

    def close(self) -> None:
        """Wait for what is being read, so that the database can be left in one file."""
        self.closed = True
        for thread in *self._threads.values(), self._tables:
            thread.submit(int).result()

    def channel(self, desk: Desk, slug: str, t: DocumentReader, audience: Audience) -> Channel:
        """`desk` speaks to the reader `t`."""
        key = fold(slug), t.language.code
        if key not in self._halls:
            idle = [
                k for k, hall in self._halls.items() if not any(c.watchers for c in hall.values())
            ]
            for oldest in idle[:-_UNWATCHED_KEPT]:
                del self._halls[oldest]
            tally = Tally(desk, slug, t, self._tables)
            self._halls[key] = {
                name: Channel(
                    desk.feed.watch(slug), tally, thread, _PACES[name], lambda: self.closed
                )
                for name, thread in self._threads.items()
            }
        self._halls.move_to_end(key)
        return self._halls[key][audience]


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
