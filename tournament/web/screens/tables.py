"""The tables of a whole field. They are costly to compute, so screens share them, and they lag."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from operator import is_
from typing import Generic, TypeVar

from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.live.watch import Snapshot, Version
from tournament.service.series.combined import counts
from tournament.web.pages.controls import SpectatorReader
from tournament.web.pages.festival import Festival
from tournament.web.pages.hall import Hall
from tournament.web.pages.season import Season

Value = TypeVar("Value")
Versions = Mapping[str, Version]
"""By slug, of the logs that a value is computed from."""

SMALL_FIELD = 128
"""Up to this many players, a page that is asked for never has tables that lag."""
_PLAYERS_A_SECOND = 20
"""After a result, tables may lag by a second for this many players. After a draw they never do."""
_LONGEST_LAG = 20


@dataclass(frozen=True)
class _Entry(Generic[Value]):
    value: Value
    versions: Versions
    computed_at: float

    def is_unsafe(self, wanted: Versions) -> bool:
        """It may name a player who has been erased."""
        held = self.versions.items()
        return any(slug not in wanted or v.renamings < wanted[slug].renamings for slug, v in held)

    def is_stale(self, wanted: Versions, lag: float) -> bool:
        is_due = time.monotonic() >= self.computed_at + lag
        return any(
            slug not in self.versions
            or self.versions[slug].seq < max(version.redrawn, version.scored if is_due else 0)
            for slug, version in wanted.items()
        )


class ThrottledCache(Generic[Value]):
    """One value. After a result it is recomputed at most once in `lag` seconds."""

    def __init__(self, compute: Callable[[], Value], background: Executor) -> None:
        self._compute, self._background = compute, background
        self._lock = threading.Lock()
        self._entry: _Entry[Value] | None = None
        self._refreshing: Future[Value] | None = None

    def get(self, wanted: Versions, lag: float, *, wait: bool) -> Value:
        """Without `wait`, a stale value is given while a new one is computed in the background."""
        entry = self._entry
        if wait or entry is None or entry.is_unsafe(wanted):
            return self._refresh(wanted, lag)
        is_idle = self._refreshing is None or self._refreshing.done()
        if is_idle and entry.is_stale(wanted, lag):
            self._refreshing = self._background.submit(self._refresh, wanted, lag)
        return entry.value

    def _refresh(self, wanted: Versions, lag: float) -> Value:
        with self._lock:
            entry = self._entry
            if entry is None or entry.is_unsafe(wanted) or entry.is_stale(wanted, lag):
                self._entry = entry = _Entry(self._compute(), wanted, time.monotonic())
            return entry.value


class TableSource:
    """One channel's tables. `hall_cache` gives the cache that a tournament's channels share."""

    def __init__(
        self,
        desk: Desk,
        slug: str,
        t: DocumentReader,
        background: Executor,
        hall_cache: Callable[[str], ThrottledCache[Hall]],
    ) -> None:
        watching = desk.speaking_to(SpectatorReader(t.language.code)).watching
        self._overview = ThrottledCache(partial(watching.overview, slug), background)
        self._combined = ThrottledCache(partial(watching.tables, slug), background)
        self._hall_cache = hall_cache
        self._halls: dict[str, ThrottledCache[Hall]] = {}
        self._pieces: Sequence[object] = ()
        self._series: Festival | Season | None = None

    def get(self, snapshot: Snapshot, *, wait: bool) -> Hall | Festival | Season:
        """It is the same object for as long as nothing in it has changed."""
        tournaments, kind = snapshot.tournaments, snapshot.kind
        players = sum(each.size for each in tournaments.values())
        longest_lag = 0 if wait and players <= SMALL_FIELD else _LONGEST_LAG

        def read(cache: ThrottledCache[Value], slugs: Iterable[str], size: int) -> Value:
            wanted = {slug: snapshot.versions[slug] for slug in slugs}
            return cache.get(wanted, min(size / _PLAYERS_A_SECOND, longest_lag), wait=wait)

        shown = () if kind == "season" else tournaments
        self._halls = {slug: self._halls.get(slug) or self._hall_cache(slug) for slug in shown}
        halls = {slug: read(self._halls[slug], [slug], tournaments[slug].size) for slug in shown}
        if kind == "tournament":
            return halls[snapshot.slug]
        counted = (slug for slug, each in tournaments.items() if counts(kind, each.status))
        view = read(self._overview, snapshot.versions, players)
        combined = read(self._combined, [snapshot.slug, *counted], players)
        pieces = [view, combined, *halls.values()]
        same = len(pieces) == len(self._pieces) and all(map(is_, pieces, self._pieces))
        if self._series is None or not same:
            self._pieces = pieces
            self._series = (
                Season(view, combined) if kind == "season" else Festival(view, combined[0], halls)
            )
        return self._series
