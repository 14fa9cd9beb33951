"""`db rebuild` of a million events, beside `eventsourcing` loading as many."""

from functools import partial
from pathlib import Path

from benchmarks.events import EVENTS_A_MATCH, filled
from benchmarks.measure import in_turns, judge, peak_megabytes, timed
from benchmarks.peer import Club
from tournament import Desk

EVENTS = 1_000_000


def main(folder: Path) -> None:
    print("Rebuilding the projections")
    club = Club(folder / "rebuild-peer.db")
    ids = club.fill(EVENTS // EVENTS_A_MATCH)

    def load_every_aggregate() -> None:
        for match in ids:
            club.repository.get(match)

    def rebuild_a_tenth() -> float:
        """Ten times over, so that the machine's noise falls on as long a stretch as the others."""
        return sum(timed(small.database.rebuild) for _ in range(10)) / 10

    with Desk(filled(folder, EVENTS)) as large, Desk(filled(folder, EVENTS // 10)) as small:
        sides = {
            "ours": partial(timed, large.database.rebuild),
            "ours, a tenth of the events": rebuild_a_tenth,
            "eventsourcing": partial(timed, load_every_aggregate),
        }
        took = in_turns(sides, 3)
    judge("our time over theirs", took["ours"] / took["eventsourcing"], most=1.0)
    judge("ten times the events", took["ours"] / took["ours, a tenth of the events"], most=12)
    judge("peak megabytes", peak_megabytes(filled(folder, EVENTS), "db", "rebuild"), most=250)
