"""Use cases: the clocks of games played from phones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from tournament.domain.errors import Conflict
from tournament.domain.events import Event, Fact, HallPaused, HallResumed, ServiceWasDown, TimeGiven
from tournament.domain.play import clock as clocks
from tournament.domain.play import late_moves
from tournament.domain.play.clock import Clock, State
from tournament.domain.play.match import Match
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.text import fold
from tournament.messages import Message, Plural
from tournament.messages.message import Said
from tournament.service.core.access.declarations import DESK, DIRECTOR, PLAYER, reads, writes
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.recording import record, record_in
from tournament.service.core.receipts.views import Receipt, SeriesReceipt
from tournament.service.core.references import changing_match, viewing_match
from tournament.service.core.unit_of_work import UseCases, optional_reason
from tournament.service.play.order import require_due
from tournament.service.series.changes import receipt
from tournament.service.series.sections import running
from tournament.store.chain import Stored

_ONE_CAUSE = timedelta(minutes=5)
"""Time that is given twice within this is taken to be for one mishap."""


@dataclass(frozen=True)
class DialView:
    player: str
    entrant: int
    side: Literal["maker", "breaker"]
    ready: bool
    seconds: float | None
    """Left for this game. None where this side has no limit."""
    running: bool


@dataclass(frozen=True)
class ClockView:
    match: str
    state: State
    """`waiting` until both players are ready, and `stopped` while there is no move to make."""
    hall_paused: bool
    expired: bool
    """A timeout can be claimed."""
    players: list[DialView]
    """In the match's order. Empty while the clock is stopped."""
    at: datetime
    """When it was read."""


class Clocks(UseCases):
    @reads(within="match")
    def show(self, match: str) -> ClockView | None:
        """None in a tournament without clocks."""
        with viewing_match(self._session, match) as (stream, found):
            return clock_view(stream, found)

    @writes(PLAYER, within="match", own="player")
    def ready(self, match: str, player: str) -> Receipt:
        """Say that a player is ready. The clock starts when both are."""

        def decide(clock: Clock, stream: EventStream) -> list[Event]:
            require_due(stream, clock.match)
            return clocks.say_ready(clock, stream.names.number(player, clock.match))

        return self._decide(match, decide)

    @writes(PLAYER + DESK, within="match")
    def claim(self, match: str) -> Receipt:
        """Record the timeout of the player whose time has run out."""
        return self._decide(match, lambda clock, _: clocks.claim(clock))

    @writes(DIRECTOR, within="match")
    def pause(self, match: str, *, reason: str | None = None) -> Receipt:
        """Stop the clock. Phones cannot move until it is resumed."""
        return self._decide(match, lambda clock, _: clocks.pause(clock, optional_reason(reason)))

    @writes(DIRECTOR, within="match")
    def resume(self, match: str) -> Receipt:
        return self._decide(match, lambda clock, _: clocks.resume(clock))

    @writes(DIRECTOR, within="match")
    def give(
        self,
        match: str,
        seconds: int,
        *,
        player: str | None = None,
        reason: str | None = None,
        again: bool = False,
    ) -> Receipt:
        """Add to a player's time for this game, by default that of the player to move.

        If another desk has just done so, it asks, unless this is `again`.
        """

        def decide(clock: Clock, stream: EventStream) -> list[Event]:
            entrant = clock.on_move if player is None else stream.names.number(player, clock.match)
            decided = clocks.give(clock, entrant, seconds, optional_reason(reason))
            if not again:
                _require_another_cause(stream, clock.match, entrant, optional_reason(reason))
            return decided

        return self._decide(match, decide)

    @writes(DIRECTOR, within="match")
    def accept_late_move(self, match: str) -> Receipt:
        """Count the move that is held. The clock starts when both players are ready again."""
        return self._decide(match, lambda clock, _: late_moves.accept(clock.match, clock.rules))

    @writes(DIRECTOR, within="match")
    def refuse_late_move(self, match: str) -> Receipt:
        """Its player is out of time."""
        return self._decide(match, lambda clock, _: late_moves.refuse(clock.match))

    @writes(DIRECTOR, within="slug")
    def pause_hall(self, slug: str, *, outage: int = 0, reason: str | None = None) -> Receipt:
        """Stop every clock, and give back the last `outage` seconds of each awaited move.

        Any of them that have just been given back are not given again.
        """
        with self._session.changing(slug) as stream:
            owed = max(clocks.valid_seconds(outage, least=0) - _just_given_back(stream), 0)
            event, needed = (
                HallPaused(owed, optional_reason(reason)),
                not hall_is_paused(stream) or owed,
            )
            return record(stream, [Fact(None, event)] if needed else [])

    @writes(DIRECTOR, within="slug")
    def resume_hall(self, slug: str) -> Receipt:
        """Let the clocks run again, but for those that were paused singly."""
        with self._session.changing(slug) as stream:
            return record(stream, [Fact(None, HallResumed())] if hall_is_paused(stream) else [])

    @writes(DIRECTOR, within="festival")
    def pause_festival(
        self, festival: str, *, outage: int = 0, reason: str | None = None
    ) -> SeriesReceipt:
        """As `pause_hall`, in every section."""
        return self._in_each(festival, partial(Clocks.pause_hall, outage=outage, reason=reason))

    @writes(DIRECTOR, within="festival")
    def resume_festival(self, festival: str) -> SeriesReceipt:
        return self._in_each(festival, Clocks.resume_hall)

    def _in_each(self, festival: str, change: Callable[..., Receipt]) -> SeriesReceipt:
        with running(self._session, festival) as (session, work, day):
            timed = [each for each in day.tournaments if clocks.is_timed(each.state.rules)]
            if not timed:
                raise Conflict("untimed", "No section of {slug} has clocks.", slug=day.slug)
            done = [change(Clocks(session), each.slug) for each in timed if not each.is_over]
            changes = [Said(" ".join(each.changes)) for each in done if each.last_seq]
            return receipt(session, work, festival, changes, [])

    def _decide(self, match: str, decide: Callable[[Clock, EventStream], list[Event]]) -> Receipt:
        with changing_match(self._session, match) as (stream, found):
            clocks.require_timed(stream.state.rules)
            return record_in(stream, found, decide(stream.clock(found), stream))


def _lately(stream: EventStream, log: Sequence[Stored]) -> list[Stored]:
    return [each for each in log if stream.signature.now() - each.time < _ONE_CAUSE]


def _require_another_cause(
    stream: EventStream, match: Match, entrant: int, note: str | None
) -> None:
    """Two desks may share a link, so only the terminal's user is known to be one person."""
    for stored in reversed(_lately(stream, stream.log.of_match(match.number))):
        given = stored.fact.event
        if not isinstance(given, TimeGiven) or given.entrant != entrant:
            continue
        is_own = stream.signature.role is None and stored.actor == stream.signature.actor
        if not (is_own or (note and given.note and fold(note) != fold(given.note))):
            asked = Plural(
                "{name} has just been given {count:,} second. Is this for something else?",
                "{name} has just been given {count:,} seconds. Is this for something else?",
                count=given.seconds,
                name=stream.names(entrant),
            )
            answer = Answer(Message("Yes, give more"), "again", True)
            raise Undecided("time-just-given", Question(asked, [answer]))


def _just_given_back(stream: EventStream) -> int:
    lately = [each.fact.event for each in _lately(stream, stream.log.hall_pauses())]
    by_hand = sum(each.outage for each in lately if isinstance(each, HallPaused))
    return by_hand + sum(clocks.seconds_down(e) for e in lately if isinstance(e, ServiceWasDown))


def hall_is_paused(stream: EventStream) -> bool:
    clocks.require_timed(stream.state.rules)
    told = (stored.fact.event for stored in reversed(stream.log.hall_pauses()))
    last = next((event for event in told if isinstance(event, HallPaused | HallResumed)), None)
    return isinstance(last, HallPaused)


def clock_view(stream: EventStream, match: Match) -> ClockView | None:
    if not clocks.is_timed(stream.state.rules):
        return None
    clock = stream.clock(match)

    def dial(entrant: int) -> DialView:
        left = clock.left(entrant)
        return DialView(
            player=stream.names(entrant),
            entrant=entrant,
            side="maker" if entrant == clocks.sides(match).maker else "breaker",
            ready=entrant in clock.ready,
            seconds=None if left is None else round(max(left, 0), 3),
            running=clock.state == "running" and entrant == clock.on_move and left is not None,
        )

    return ClockView(
        match=stream.names.match(match.number),
        state=clock.state,
        hall_paused=clock.hall_paused,
        expired=clock.expired,
        players=[] if clock.state == "stopped" else list(map(dial, match.players)),
        at=clock.at,
    )
