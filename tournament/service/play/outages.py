"""Time that the service is down costs nobody anything. It knows of it by a gap in its own pulse."""

from contextlib import suppress
from datetime import datetime

from tournament.domain.errors import Refusal
from tournament.domain.events import Fact, ServiceWasDown
from tournament.domain.play.clock import SILENCE, is_timed
from tournament.projections import lists
from tournament.service.core.event_stream import EventStream
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.store import hosting
from tournament.store.chain import timestamp

BEAT = 2
"""Seconds."""


class Outages(UseCases):
    def beat(self) -> None:
        """Notes that the service is up, while that matters to a clock, and logs any gap."""
        session = self._session
        with suppress(Refusal):
            with session.reading() as work:
                timed, last = _timed(work), hosting.alive(work.transaction)
            if not timed:
                return
            if last and session.signature.now() - last > SILENCE:
                self._log_the_gap()
                return
            with session.database.writing_if_free() as transaction:
                session.database.lock_register(transaction)
                hosting.note(transaction, alive=timestamp(session.signature.now()))

    def _log_the_gap(self) -> None:
        with self._session.registering() as work:
            # Another worker may have logged it meanwhile.
            last, now = hosting.alive(work.transaction), self._session.signature.now()
            for stream in map(work.stream, _timed(work)) if last and now - last > SILENCE else ():
                if last and _has_a_running_clock(stream):
                    stream.commit(stream.settled([_outage(last, now)]), cascade=False)
            hosting.note(work.transaction, alive=timestamp(now))


def _outage(since: datetime, until: datetime) -> Fact:
    return Fact(None, ServiceWasDown(timestamp(since), timestamp(until)))


def _timed(work: UnitOfWork) -> list[str]:
    streams = map(work.stream, lists.under_way(work.transaction))
    return [each.slug for each in streams if is_timed(each.state.rules) and each.has_open_matches()]


def _has_a_running_clock(stream: EventStream) -> bool:
    matches = (stream.state.match(each.number) for each in stream.playable(None))
    return any(len(stream.clock(match).ready) == 2 for match in matches)
