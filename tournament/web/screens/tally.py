"""The tables of a whole field: costly to work out, so shared by every screen, and rationed."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Generic, TypeVar

from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.live.watch import Milestones
from tournament.web.pages.hall import Hall

Tables = TypeVar("Tables")

SMALL_FIELD = 128
"""Up to this many players, a page that is asked for never has tables that lag."""
_PLAYERS_A_SECOND = 20
_LONGEST_LAG = 20


@dataclass(frozen=True)
class Worked(Generic[Tables]):
    tables: Tables
    players: int
    seq: int = 0
    """The last event in them, if they are of one log."""


class Tallier(Generic[Tables]):
    """After a result, tables may lag by a second for every 20 players. Not so after a draw."""

    def __init__(self, work: Callable[[], Worked[Tables]], background: Executor) -> None:
        self._work, self._background = work, background
        self._lock = threading.Lock()
        self._worked: Worked[Tables] | None = None
        self._seq = self._renamings = 0
        self._due = 0.0
        self._working: Future[Tables] | None = None

    def exact(self, milestones: Milestones, *, among: int = 0) -> Tables:
        """For a page that has been asked for, which may be `among` more players. It waits."""
        with self._lock:
            worked = self._worked
            eager = worked is not None and max(worked.players, among) <= SMALL_FIELD
            if worked is None or self._is_wanted(milestones, eager=eager):
                self._worked = worked = self._work()
                self._seq = max(worked.seq, milestones.redrawn, milestones.scored)
                self._renamings = milestones.renamings
                self._due = time.monotonic() + min(worked.players / _PLAYERS_A_SECOND, _LONGEST_LAG)
            return worked.tables

    def latest(self, milestones: Milestones) -> Tables:
        """For screens that are being watched. Any work is done on the side, for a later look."""
        # Read after the count, so that the tables are no older than it says.
        renamings, worked = self._renamings, self._worked
        # The old tables may name a player who has been erased.
        if worked is None or renamings < milestones.renamings:
            return self.exact(milestones)
        idle = self._working is None or self._working.done()
        if idle and self._is_wanted(milestones, eager=False):
            self._working = self._background.submit(self.exact, milestones)
        return worked.tables

    def _is_wanted(self, milestones: Milestones, *, eager: bool) -> bool:
        if self._seq < milestones.redrawn or self._renamings < milestones.renamings:
            return True
        return self._seq < milestones.scored and (eager or time.monotonic() >= self._due)


def hall_of(desk: Desk, slug: str, t: DocumentReader) -> Worked[Hall]:
    hall = Hall(desk, slug, t)
    return Worked(hall, hall.size, hall.tournament.seq)
