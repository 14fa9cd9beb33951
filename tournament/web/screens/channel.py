"""The screens of one kind of one tournament or series, in one language, on one thread."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncGenerator, Callable, Hashable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tournament.domain.errors import NotFound, Refusal, StorageFault
from tournament.service.live.series_watch import SeriesLook
from tournament.service.live.watch import EVERYTHING, Look, Topic
from tournament.web.pages.directory import Ranks
from tournament.web.pages.hall import Hall
from tournament.web.screens.screen import BEAT, GONE, Frame, Parts, Screen

Result = TypeVar("Result")
Looked = TypeVar("Looked", bound=Look | SeriesLook)
Tables = TypeVar("Tables")

HEARTBEAT = 15
"""Seconds. A page that hears nothing for twice as long connects again."""
_TABLES: Topic = "the tables"
_UNWATCHED_KEPT = 64

_log = logging.getLogger("uvicorn.error")


class Watching(Protocol):
    def look(self) -> AbstractContextManager[Look | SeriesLook]: ...


class Tallying(Protocol):
    """It takes the milestones of whichever look its channel's watch gives."""

    def exact(self, milestones: Any) -> object: ...

    def latest(self, milestones: Any) -> object: ...


class SightOf(Generic[Looked, Tables]):
    """What a page may show. Whatever it asks for, it is rendered again when that changes."""

    def __init__(self, look: Looked, hall: Tables, *, pushed: bool) -> None:
        self.look, self._hall = look, hall
        self.pushed = pushed
        """It is for a page that is open already."""

    @property
    def hall(self) -> Tables:
        self.look.topics.add(_TABLES)
        return self._hall

    def place(self: "Sight", entrant: int) -> Ranks | None:
        self.look.topics.add(("place", entrant))
        return self._hall.places.get(entrant)


Sight = SightOf[Look, Hall]
"""A tournament's."""
Draw = Callable[[SightOf[Any, Any], Parts], str]
"""Renders a page or, if the sight is `pushed`, just what is in its `<main>`."""


class Pace(NamedTuple):
    tick: float
    """The seconds between looks at the log, which is all that workers and commands share."""
    leisurely: int
    """The most screens in one tick on which only the tables have moved. The rest wait."""
    rest: float = 0
    """The seconds to stand aside before each screen, so that players' moves come first."""


class Channel:
    """Screens are changed only on its thread, and their watchers woken only on the loop."""

    def __init__(
        self,
        watch: Watching,
        tally: Tallying,
        thread: Executor,
        pace: Pace,
        closed: Callable[[], bool],
    ) -> None:
        self._watch, self._tally, self._closed = watch, tally, closed
        self._thread, self._pace = thread, pace
        self._screens: OrderedDict[Hashable, Screen] = OrderedDict()
        self._draws: dict[Screen, Draw] = {}
        """Of those that are being watched."""
        self._urgent: set[Screen] = set()
        self._leisurely: dict[Screen, None] = {}
        self._hall: object = None
        self._task: asyncio.Task[None] | None = None
        self.watchers = 0

    async def page(self, address: Hashable, draw: Draw) -> str:
        return await self._on_thread(lambda: self._page(address, draw))

    async def frames(self, address: Hashable, draw: Draw) -> AsyncGenerator[Frame, None]:
        """The whole screen, and then its changes. One who falls behind gets it whole again."""
        self.watchers += 1
        joining = self._thread.submit(self._join, address, draw)
        try:
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._follow())
            screen = await asyncio.shield(asyncio.wrap_future(joining))
            seen = None
            while not (screen.gone or self._task.done()):
                if (showing := screen.showing) and showing.number != seen:
                    follows, seen = seen == showing.number - 1, showing.number
                    yield showing.step if follows else showing.whole()
                    continue
                await screen.changed.wait()
                if screen.showing is showing:
                    yield BEAT
            if screen.gone:
                yield GONE
        finally:
            self.watchers -= 1
            self._thread.submit(lambda: self._leave(joining.result()))

    async def _follow(self) -> None:
        beat = began = time.monotonic()
        failing = False
        try:
            while self.watchers and not self._closed():
                await asyncio.sleep(max(began + self._pace.tick - time.monotonic(), 0))
                began = time.monotonic()
                try:
                    woken, failing = await self._on_thread(self._tick), False
                except NotFound:
                    woken = [*self._draws]
                    for screen in woken:
                        screen.gone = True
                except Refusal as refusal:  # The database is away. With no beat, pages say so.
                    if not failing:
                        _log.error("The live pages are waiting. %s", refusal)
                    woken, failing = [], True
                if time.monotonic() - beat > HEARTBEAT and not failing:
                    woken, beat = [*self._draws], time.monotonic()
                for screen in woken:
                    screen.wake()
        finally:
            for screen in [*self._draws]:
                screen.wake()

    async def _on_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._thread.submit(work))

    def _page(self, address: Hashable, draw: Draw) -> str:
        with self._looking(exact=True) as (look, hall):
            look.require_shown()
            screen = self._screen(address)
            outline = draw(SightOf(look, hall, pushed=False), parts := Parts(screen.parts))
        screen.parts = parts
        return parts.filled(outline)

    def _join(self, address: Hashable, draw: Draw) -> Screen:
        screen = self._screen(address)
        screen.watchers += 1
        if screen.watchers == 1:
            self._draws[screen], screen.showing, screen.gone = draw, None, False
            self._urgent.add(screen)
        return screen

    def _leave(self, screen: Screen) -> None:
        screen.watchers -= 1
        if not screen.watchers:
            del self._draws[screen]

    def _screen(self, address: Hashable) -> Screen:
        if len(self._screens) > len(self._draws) + _UNWATCHED_KEPT:
            del self._screens[next(key for key, s in self._screens.items() if not s.watchers)]
        screen = self._screens.setdefault(address, Screen())
        self._screens.move_to_end(address)
        return screen

    def _tick(self) -> list[Screen]:
        """Gives the screens that have something new to send."""
        with self._looking(exact=False) as (look, hall):
            most_watched = sorted(self._leisurely, key=lambda screen: -screen.watchers)
            due = {*self._urgent, *most_watched[: self._pace.leisurely]}
            changed = [s for s in due if s in self._draws and self._redraw(s, look, hall)]
        self._urgent.clear()
        for screen in due:
            self._leisurely.pop(screen, None)
        return changed

    def _redraw(self, screen: Screen, look: Look | SeriesLook, hall: object) -> bool:
        if self._pace.rest:
            time.sleep(self._pace.rest)
        look.topics, parts = {EVERYTHING}, Parts(screen.parts)
        try:
            look.require_shown()
            outline = self._draws[screen](SightOf(look, hall, pushed=True), parts)
        except StorageFault:
            raise
        except Exception as error:  # One screen's fault must not end the others' streams.
            if not isinstance(error, NotFound):
                _log.exception("A live page of %s failed.", look.slug)
            screen.gone = True
            return True
        screen.parts, screen.topics = parts, look.topics
        return screen.show(look.seq, outline)

    @contextmanager
    def _looking(self, *, exact: bool) -> Iterator[tuple[Look | SeriesLook, object]]:
        with self._watch.look() as look:
            if look.news:
                self._urgent.update(self._concerned(look.news))
            hall = (self._tally.exact if exact else self._tally.latest)(look.milestones)
            if self._hall and hall is not self._hall:
                self._leisurely |= dict.fromkeys(self._concerned(_changes(self._hall, hall)))
            self._hall = hall
            yield look, hall

    def _concerned(self, news: set[Topic]) -> list[Screen]:
        return [screen for screen in self._draws if not news.isdisjoint(screen.topics)]


def _changes(was: object, now: object) -> set[Topic]:
    if not (isinstance(was, Hall) and isinstance(now, Hall)):
        return {_TABLES}
    moved = (entrant for entrant, place in now.places.items() if was.places.get(entrant) != place)
    return {_TABLES, *(("place", entrant) for entrant in moved)}
