"""The thread that has each game's review ready before its first visitor."""

import logging
import threading
import time
from contextlib import AbstractContextManager
from functools import partial

from tournament.domain.errors import Refusal
from tournament.service.desk import Desk
from tournament.web.background import running

POLL = 0.5
"""Seconds between polls, while there is nothing to review."""
_REST = 2
"""After each game it sleeps for this many times as long as that took."""

_log = logging.getLogger("uvicorn.error")


def reviewing(desk: Desk) -> AbstractContextManager[None]:
    """At its end it waits for the game in hand, so that the database can be closed."""
    return running("reviewer", partial(_review, desk))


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
