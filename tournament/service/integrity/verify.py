"""Checking a log from its first event to its last."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from tournament.domain import events
from tournament.domain.errors import NotFound
from tournament.domain.series.events import SeriesEvent
from tournament.domain.tournament import NoPast, Tournament
from tournament.messages import Message
from tournament.service.integrity import play
from tournament.store.chain import Stored, linked
from tournament.store.entry_details import Sealed
from tournament.store.faults import unsound


def audited(log: Iterable[Stored], state: Tournament | None = None) -> Iterator[Stored]:
    """Each event of a whole log, once its hash and its sense have been checked.

    The events are folded into `state`, a new tournament, for a caller that wants the result.
    """
    state = state or Tournament(NoPast())
    for _, command in groupby(linked(log), lambda stored: stored.command):
        touched = set()
        for stored in command:
            _take_in(state, stored)
            touched.add(stored.match_number)
            yield stored
        if fault := play.loose_end(state, filter(None, touched)):
            raise unsound(stored.seq, fault)


def require_details_intact(
    log: Iterable[Stored], sealed: Iterable[Sealed], erased: Container[int]
) -> None:
    """The details that these events vouch for must be as they were."""
    intact = {(each.entrant, each.digest) for each in sealed if each.is_intact}
    for stored in log:
        event = stored.fact.event if stored.match_number is None else None
        if isinstance(event, events.PlayersEntered | events.EntriesEdited):
            for entrant, digest in zip(event.entrants, event.details, strict=False):
                if entrant not in erased and (entrant, digest) not in intact:
                    why = Message(
                        "the club, rating or category of entrant {number} is not what it recorded",
                        number=entrant,
                    )
                    raise unsound(stored.seq, why)


def _take_in(state: Tournament, stored: Stored) -> None:
    fact = stored.fact
    if (stored.seq == 1) != isinstance(fact.event, events.TournamentCreated):
        raise unsound(
            stored.seq, Message("a log has its tournament's creation first, and only there")
        )
    if isinstance(fact.event, SeriesEvent):
        raise unsound(stored.seq, Message("it belongs in a log of another kind"))
    try:
        fault = play.objection(state, fact, stored.version)
        state.evolve(fact)
    except (NotFound, LookupError, ValueError):
        fault = Message("it refers to a match, game, row or player that is not there")
    if fault:
        raise unsound(stored.seq, fault)
