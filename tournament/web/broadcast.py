"""The live streams. One follower a language reads and encodes a log, however many watch it.

They poll, because the log is all that this worker shares with the others and the command line.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import count

from pydantic_core import to_json

from tournament.domain.errors import Refusal, StorageFault
from tournament.service.desk import Desk
from tournament.service.live import feed
from tournament.web.readers import ApiReader

POLL = 0.15
"""Seconds."""
PAGE = 500
KEPT = 2000
"""Events held for slow watchers. One who is further behind reads the log."""
_POLLS_A_HEARTBEAT = 100
_POLLS_A_CHECK = 5
_HELLO = b"retry: 1000\n\n"
_HEARTBEAT = b":\n\n"

_ReadFeed = Callable[[str | None], feed.FeedPage]
_log = logging.getLogger("uvicorn.error")


class Broadcast:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.closed = False
        """Once set, every stream ends within a poll."""
        self._followers: dict[tuple[str, str], _Follower] = {}

    async def watch(self, slug: str, lang: str, after: int) -> AsyncIterator[bytes]:
        """An unknown tournament is refused here, before the response has begun."""
        slug, end = await asyncio.to_thread(self.desk.feed.end, slug)
        return self._frames(slug, lang, min(after, end), end)

    async def follow(self, read: _ReadFeed, after: str | None) -> AsyncIterator[bytes]:
        """The whole feed. Each follower reads for itself, as each has its own cursor and token."""
        return self._feed_frames(read, await asyncio.to_thread(read, after))

    async def _feed_frames(self, read: _ReadFeed, page: feed.FeedPage) -> AsyncIterator[bytes]:
        # With an id from the start, one who began at `now` misses nothing by connecting again.
        yield _HELLO if page.events else b"id: %b\n%b" % (page.cursor.encode(), _HELLO)
        for polls in count(1):
            if page.events:
                yield b"".join(_frame(event.cursor, event) for event in page.events)
            elif polls % _POLLS_A_HEARTBEAT == 0:
                yield _HEARTBEAT
            if len(page.events) < feed.PAGE:
                await asyncio.sleep(POLL)
            if self.closed:
                return
            try:
                page = await asyncio.to_thread(read, page.cursor)
            except StorageFault:  # The stream stays open, and goes on when the database is back.
                page = feed.FeedPage([], page.cursor)
            except Refusal as refusal:
                # A browser's script is not told why a new connection is refused, so say it here.
                yield b"event: %b\ndata: {}\n\n" % refusal.code.encode()
                return

    async def _frames(self, slug: str, lang: str, seen: int, end: int) -> AsyncIterator[bytes]:
        yield _HELLO
        follower = self._followers.get((slug, lang))
        if follower is None or follower.task.done():
            follower = self._followers[slug, lang] = _Follower(self, slug, lang, end)
        follower.watchers += 1
        try:
            while not self.closed and not follower.task.done():
                # Older events are read afresh, as the held frames may name someone since erased.
                frames = follower.recent(seen) if seen >= end else None
                if frames is None:
                    frames = await follower.read(seen)
                if frames:
                    seen += len(frames)
                    yield b"".join(frames)
                elif not await follower.news():
                    yield _HEARTBEAT
        finally:
            follower.watchers -= 1


class _Follower:
    def __init__(self, broadcast: Broadcast, slug: str, lang: str, end: int) -> None:
        self.watchers = 0
        self._broadcast = broadcast
        self._feed = broadcast.desk.speaking_to(ApiReader(lang)).feed
        self._slug = slug
        self._end = end
        self._recent: list[bytes] = []
        self._reads: dict[int, asyncio.Task[list[bytes]]] = {}
        self._woken = asyncio.Event()
        self._failing = False
        self.task = asyncio.create_task(self._follow())

    def recent(self, after: int) -> list[bytes] | None:
        """The frames that follow `after`, or None if they are no longer all held."""
        start = len(self._recent) - (self._end - after)
        return self._recent[start:] if start >= 0 else None

    async def read(self, after: int) -> list[bytes]:
        """Watchers who ask at once, as a hall does when its network comes back, share one read."""
        if after not in self._reads:
            read = asyncio.create_task(asyncio.to_thread(self._encoded, after))
            read.add_done_callback(lambda _: self._reads.pop(after))
            self._reads[after] = read
        return await asyncio.shield(self._reads[after])

    async def news(self) -> bool:
        """Wait for more events. False if there were none for a while."""
        end = self._end
        await self._woken.wait()
        return self._end > end

    async def _follow(self) -> None:
        quiet = 0
        try:
            while self.watchers and not self._broadcast.closed:
                was_failing = self._failing
                frames = await self.read(self._end)
                self._recent += frames
                del self._recent[:-KEPT]
                self._end += len(frames)
                quiet += 1
                if frames or was_failing or quiet == _POLLS_A_HEARTBEAT:
                    quiet = 0
                    self._wake()
                if len(frames) < PAGE:
                    await asyncio.sleep(POLL)
                if quiet % _POLLS_A_CHECK == 1 and await asyncio.to_thread(self._has_gone_back):
                    break
        finally:
            self._recent = []
            self._wake()

    def _has_gone_back(self) -> bool:
        """After a restore. Its watchers then connect again, from where the log now ends."""
        with suppress(Refusal):
            return self._feed.end(self._slug)[1] < self._end
        return False

    def _wake(self) -> None:
        self._woken.set()
        self._woken.clear()

    def _encoded(self, after: int) -> list[bytes]:
        """Nothing while the database is away: the streams stay open, and go on when it is back."""
        try:
            events = self._feed.after(self._slug, after, limit=PAGE)
        except Refusal as refusal:
            if not self._failing:
                _log.error("The stream of %s is waiting. %s", self._slug, refusal)
            self._failing = True
            return []
        self._failing = False
        return [_frame(event.seq, event) for event in events]


def _frame(id: int | str, event: object) -> bytes:
    return b"id: %b\ndata: %b\n\n" % (str(id).encode(), to_json(event))
