"""The thread that has each game's review ready before its first visitor."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tournament.domain.errors import Refusal
from tournament.service.desk import Desk

POLL = 0.5
"""Seconds between looks, while there is nothing to review."""
_REST = 2
"""After each game it stands aside for this many times as long as that took."""

_log = logging.getLogger("uvicorn.error")


@contextmanager
def reviewing(desk: Desk) -> Iterator[None]:
    """At its end it waits for the game in hand, so that the database can be closed."""
    stopped = threading.Event()
    thread = threading.Thread(target=_review, args=(desk, stopped), name="reviewer", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def _review(desk: Desk, stopped: threading.Event) -> None:
    # Imported here because it brings numpy, which no worker's start should wait for.
    from tournament.service.play.backlog import Backlog

    backlog, rest = desk.group(Backlog), POLL
    while not stopped.wait(rest):
        began, rest = time.monotonic(), POLL
        try:
            if backlog.step():
                rest = _REST * min(time.monotonic() - began, 1)
        except Refusal:
            pass  # The database is away, or a log is damaged. Whoever reads it is told.
        except Exception:  # One game's fault must not leave all the later ones unreviewed.
            _log.exception("A game could not be reviewed.")
