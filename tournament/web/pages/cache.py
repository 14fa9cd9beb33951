"""A page is rendered once for a position in the log, however many are watching it."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool


class Rendered(NamedTuple):
    html: str
    seq: int
    """It shows the log at least this far."""


@dataclass
class _Shelf:
    page: Rendered | None = None
    expires: float = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class PageCache:
    """`life` is in seconds, and short, because a name can change with no event to say so."""

    def __init__(self, size: int = 64, life: float = 5) -> None:
        self._size = size
        self._life = life
        self._shelves: OrderedDict[Hashable, _Shelf] = OrderedDict()

    async def get(
        self,
        key: Hashable,
        wanted: int | None,
        moved_since: Callable[[int], bool],
        render: Callable[[], Rendered],
    ) -> Rendered:
        """The page as of event `wanted` or later; with None, as of now.

        Spectators ask for the event that woke them, not the latest, so in a busy hall one
        rendering answers them all. They wait for it here, and leave the threads to the players.
        """
        shelf = self._shelf(key)
        async with shelf.lock:
            page = shelf.page
            if page and time.monotonic() < shelf.expires:
                recent = wanted is not None and page.seq >= wanted
                if recent or not await run_in_threadpool(moved_since, page.seq):
                    return page
            shelf.page = await run_in_threadpool(render)
            shelf.expires = time.monotonic() + self._life
            return shelf.page

    def _shelf(self, key: Hashable) -> _Shelf:
        shelf = self._shelves.setdefault(key, _Shelf())
        self._shelves.move_to_end(key)
        if len(self._shelves) > self._size:
            self._shelves.popitem(last=False)
        return shelf
