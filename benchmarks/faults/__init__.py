"""Things going wrong. The tests run these small, and `make bench` runs them in full.

After each, no acknowledged move is missing, none is doubled, and `db verify` passes.
"""

import multiprocessing
import sys
from collections.abc import Iterable
from pathlib import Path

from tournament import Desk

# Children come from a warm process, so that a fault lands in the work and not in the imports.
processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
processes.set_forkserver_preload(
    [
        *("tournament.service.desk", "alembic.command", "pytest", "httpx", "psycopg"),
        *("sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite"),
        *("benchmarks.faults.crowds", "benchmarks.faults.kills", "benchmarks.faults.followers"),
    ]
)

ENDLESS = {"format": "round-robin", "cycles": 10, "games": 10, "max_guesses": 30}
"""Rules under which one match takes 310 lines of `RRRR`, if the code is something else."""


def check(database: str | Path, acknowledged: Iterable[int], unanswered: int = 0) -> int:
    """`acknowledged` holds the `seq` in each move's receipt. Gives the number of moves stored.

    `unanswered` is how many more may have been stored by a writer who died before saying so.
    """
    acknowledged = list(acknowledged)
    with Desk(database) as desk:
        desk.database.verify()
        stored = {e.seq for e in desk.history.log("cup") if e.type in ("CodeSet", "GuessMade")}
    assert len(set(acknowledged)) == len(acknowledged), "Two moves were given one place."
    assert stored >= set(acknowledged), "An acknowledged move is missing."
    assert len(stored) <= len(acknowledged) + unanswered, "A move was stored twice."
    return len(stored)
