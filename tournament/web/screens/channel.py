"""The screens for one audience of one tournament or series, in one language, on one thread."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Hashable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from tournament.domain.errors import NotFound, Refusal, StorageFault
from tournament.service.live.watch import Snapshot, Topic, Watch
from tournament.web.pages.context import RenderContext, changes_between
from tournament.web.screens.screen import BEAT, GONE, Frame, Parts, Screen
from tournament.web.screens.tables import TableSource

Result = TypeVar("Result")
Render = Callable[[RenderContext[Any], Parts], str]
"""Renders a page or, if the context is `pushed`, just what is in its `<main>`."""

HEARTBEAT = 15
"""Seconds. A page that hears nothing for twice as long connects again."""
_UNWATCHED_KEPT = 64

_log = logging.getLogger("uvicorn.error")


class Pace(NamedTuple):
    tick: float
    """The seconds between reads of the log, which is all that workers and commands share."""
    most_deferred: int
    """How many screens on which only the tables have changed are rendered in one tick."""
    rest: float = 0
    """The seconds to sleep before each screen, so that players' moves come first."""


class Channel:
    """Screens are changed only on its thread, and their watchers woken only on the loop."""

    def __init__(
        self,
        watch: Watch,
        source: TableSource,
        thread: Executor,
        pace: Pace,
        closed: Callable[[], bool],
    ) -> None:
        self._watch, self._source, self._closed = watch, source, closed
        self._thread, self._pace = thread, pace
        self._watched: dict[Hashable, Screen] = {}
        self._unwatched = LRUCache[Hashable, Screen](_UNWATCHED_KEPT)
        self._renders: dict[Screen, Render] = {}
        """Of those that are being watched."""
        self._urgent: set[Screen] = set()
        self._deferred: dict[Screen, None] = {}
        self._tables: object = None
        self._task: asyncio.Task[None] | None = None
        self._watchers = 0

    async def page(self, address: Hashable, render: Render) -> str:
        return await self._on_thread(lambda: self._page(address, render))

    async def frames(self, address: Hashable, render: Render) -> AsyncGenerator[Frame, None]:
        """The whole screen, and then its changes. One who falls behind gets it whole again."""
        self._watchers += 1
        joining = self._thread.submit(self._join, address, render)
        try:
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._follow())
            screen = await asyncio.shield(asyncio.wrap_future(joining))
            seen = None
            while not (screen.gone or self._task.done()):
                if (sent := screen.sent) and sent.number != seen:
                    follows, seen = seen == sent.number - 1, sent.number
                    yield sent.step if follows else sent.whole()
                    continue
                await screen.changed.wait()
                if screen.sent is sent:
                    yield BEAT
            if screen.gone:
                yield GONE
        finally:
            self._watchers -= 1
            self._thread.submit(lambda: self._leave(address, joining.result()))

    async def _follow(self) -> None:
        beat = began = time.monotonic()
        failing = False
        try:
            while self._watchers and not self._closed():
                await asyncio.sleep(max(began + self._pace.tick - time.monotonic(), 0))
                began = time.monotonic()
                try:
                    woken, failing = await self._on_thread(self._tick), False
                except NotFound:
                    woken = [*self._renders]
                    for screen in woken:
                        screen.gone = True
                except Refusal as refusal:  # The database is away. With no beat, pages say so.
                    if not failing:
                        _log.error("The live pages are waiting. %s", refusal)
                    woken, failing = [], True
                if time.monotonic() - beat > HEARTBEAT and not failing:
                    woken, beat = [*self._renders], time.monotonic()
                for screen in woken:
                    screen.wake()
        finally:
            for screen in [*self._renders]:
                screen.wake()

    async def _on_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _page(self, address: Hashable, render: Render) -> str:
        with self._snapshot(wait=True) as (snapshot, tables):
            snapshot.require_shown()
            screen = self._watched.get(address) or self._unwatched.setdefault(address, Screen())
            parts = Parts(screen.parts)
            outline = render(RenderContext(snapshot, tables, pushed=False), parts)
        screen.parts = parts
        return parts.filled(outline)

    def _join(self, address: Hashable, render: Render) -> Screen:
        if address not in self._watched:
            screen = self._watched[address] = self._unwatched.pop(address, Screen())
            self._renders[screen], screen.sent, screen.gone = render, None, False
            self._urgent.add(screen)
        self._watched[address].watchers += 1
        return self._watched[address]

    def _leave(self, address: Hashable, screen: Screen) -> None:
        screen.watchers -= 1
        if not screen.watchers:
            self._unwatched[address] = self._watched.pop(address)
            del self._renders[screen]

    def _tick(self) -> list[Screen]:
        """Gives the screens that have something new to send."""
        with self._snapshot(wait=False) as (snapshot, tables):
            most_watched = sorted(self._deferred, key=lambda screen: -screen.watchers)
            due = {*self._urgent, *most_watched[: self._pace.most_deferred]}
            changed = [s for s in due if s in self._renders and self._render(s, snapshot, tables)]
        self._urgent.clear()
        for screen in due:
            self._deferred.pop(screen, None)
        return changed

    def _render(self, screen: Screen, snapshot: Snapshot, tables: object) -> bool:
        if self._pace.rest:
            time.sleep(self._pace.rest)
        snapshot.topics.clear()
        parts = Parts(screen.parts)
        try:
            snapshot.require_shown()
            outline = self._renders[screen](RenderContext(snapshot, tables, pushed=True), parts)
        except StorageFault:
            raise
        except Exception as error:  # One screen's fault must not end the others' streams.
            if not isinstance(error, NotFound):
                _log.exception("A live page of %s failed.", snapshot.slug)
            screen.gone = True
            return True
        screen.parts, screen.topics = parts, {snapshot.slug, *snapshot.topics}
        return screen.show(snapshot.seq, outline)

    @contextmanager
    def _snapshot(self, *, wait: bool) -> Iterator[tuple[Snapshot, object]]:
        with self._watch.snapshot() as snapshot:
            if snapshot.changes:
                self._urgent.update(self._affected(snapshot.changes))
            tables = self._source.get(snapshot, wait=wait)
            if self._tables and tables is not self._tables:
                changes = changes_between(self._tables, tables)
                self._deferred |= dict.fromkeys(self._affected(changes))
            self._tables = tables
            yield snapshot, tables

    def _affected(self, changes: set[Topic]) -> list[Screen]:
        return [screen for screen in self._renders if not changes.isdisjoint(screen.topics)]
