"""The tables of a whole field: costly to work out, so shared by every screen, and rationed."""

import threading
import time
from concurrent.futures import Executor, Future

from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.live.watch import Milestones
from tournament.web.pages.hall import Hall

SMALL_FIELD = 128
"""Up to this many players, a page that is asked for never has tables that lag."""
_PLAYERS_A_SECOND = 20
_LONGEST_LAG = 20


class Tally:
    """After a result, tables may lag by a second for every 20 players. Not so after a draw."""

    def __init__(self, desk: Desk, slug: str, t: DocumentReader, background: Executor) -> None:
        self._desk, self._slug, self._t, self._background = desk, slug, t, background
        self._lock = threading.Lock()
        self._hall: Hall | None = None
        self._renamings = 0
        self._due = 0.0
        self._working: Future[Hall] | None = None

    def exact(self, milestones: Milestones) -> Hall:
        """For a page that has been asked for. It waits for the work."""
        with self._lock:
            hall = self._hall
            if hall is None or self._is_wanted(hall, milestones, eager=hall.size <= SMALL_FIELD):
                self._hall = hall = Hall(self._desk, self._slug, self._t)
                self._renamings = milestones.renamings
                self._due = time.monotonic() + min(hall.size / _PLAYERS_A_SECOND, _LONGEST_LAG)
            return hall

    def latest(self, milestones: Milestones) -> Hall:
        """For screens that are being watched. Any work is done on the side, for a later look."""
        hall = self._hall
        if hall is None or self._renamings < milestones.renamings:  # It may name the erased.
            return self.exact(milestones)
        idle = self._working is None or self._working.done()
        if idle and self._is_wanted(hall, milestones, eager=False):
            self._working = self._background.submit(self.exact, milestones)
        return hall

    def _is_wanted(self, hall: Hall, milestones: Milestones, *, eager: bool) -> bool:
        seq = hall.tournament.seq
        if seq < milestones.redrawn or self._renamings < milestones.renamings:
            return True
        return seq < milestones.scored and (eager or time.monotonic() >= self._due)
