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
from tournament.service.access.declarations import DESK, DIRECTOR, PLAYER, reads, writes
from tournament.service.live.order import require_due
from tournament.service.presentation.receipts import record, record_in
from tournament.service.presentation.series_views import SeriesReceipt
from tournament.service.presentation.views import Receipt
from tournament.service.series.changes import receipt
from tournament.service.series.sections import running
from tournament.service.support import references
from tournament.service.support.references import find_match
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UseCases, optional_reason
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
        reference = references.parse(match, most=1)
        with self._session.viewing(reference.slug) as ledger:
            return clock_view(ledger, find_match(ledger, reference))

    @writes(PLAYER, within="match", own="player")
    def ready(self, match: str, player: str) -> Receipt:
        """Say that a player is ready. The clock starts when both are."""

        def decide(clock: Clock, ledger: Ledger) -> list[Event]:
            require_due(ledger, clock.match)
            return clocks.say_ready(clock, ledger.names.number(player, clock.match))

        return self._decide(match, decide)

    @writes(PLAYER + DESK, within="match")
    def claim(self, match: str, *, dry_run: bool = False) -> Receipt:
        """Record the timeout of the player whose time has run out."""
        return self._decide(match, lambda clock, _: clocks.claim(clock), dry_run)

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
        dry_run: bool = False,
    ) -> Receipt:
        """Add to a player's time for this game, by default that of the player to move.

        If another desk has just done so, it asks, unless this is `again`.
        """

        def decide(clock: Clock, ledger: Ledger) -> list[Event]:
            entrant = clock.on_move if player is None else ledger.names.number(player, clock.match)
            decided = clocks.give(clock, entrant, seconds, optional_reason(reason))
            if not again:
                _require_another_cause(ledger, clock.match, entrant, optional_reason(reason))
            return decided

        return self._decide(match, decide, dry_run)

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
        with self._session.changing(slug) as ledger:
            owed = max(clocks.valid_seconds(outage, least=0) - _just_given_back(ledger), 0)
            event, needed = (
                HallPaused(owed, optional_reason(reason)),
                not hall_is_paused(ledger) or owed,
            )
            return record(ledger, [Fact(None, event)] if needed else [])

    @writes(DIRECTOR, within="slug")
    def resume_hall(self, slug: str) -> Receipt:
        """Let the clocks run again, but for those that were paused singly."""
        with self._session.changing(slug) as ledger:
            return record(ledger, [Fact(None, HallResumed())] if hall_is_paused(ledger) else [])

    @writes(DIRECTOR, within="festival")
    def pause_festival(
        self, festival: str, *, outage: int = 0, reason: str | None = None
    ) -> SeriesReceipt:
        """As `pause_hall`, in every section."""
        return self._in_each(festival, partial(Clocks.pause_hall, outage=outage, reason=reason))

    @writes(DIRECTOR, within="festival")
    def resume_festival(self, festival: str) -> SeriesReceipt:
        return self._in_each(festival, Clocks.resume_hall)

    def _in_each(self, festival: str, change: Callable[["Clocks", str], Receipt]) -> SeriesReceipt:
        with running(self._session, festival) as (session, work, day):
            timed = [each for each in day.tournaments if clocks.is_timed(each.state.rules)]
            if not timed:
                raise Conflict("untimed", "No section of {slug} has clocks.", slug=day.slug)
            done = [change(Clocks(session), each.slug) for each in timed if not each.is_over]
            changes = [Said(" ".join(each.changes)) for each in done if each.last_seq]
            return receipt(session, work, festival, changes, [])

    def _decide(
        self, match: str, decide: Callable[[Clock, Ledger], list[Event]], dry_run: bool = False
    ) -> Receipt:
        reference = references.parse(match, most=1)
        with self._session.changing(reference.slug) as ledger:
            found = find_match(ledger, reference)
            clocks.require_timed(ledger.state.rules)
            return record_in(ledger, found, decide(ledger.clock(found), ledger), dry_run=dry_run)


def _lately(ledger: Ledger, log: Sequence[Stored]) -> list[Stored]:
    return [each for each in log if ledger.signature.now() - each.time < _ONE_CAUSE]


def _require_another_cause(ledger: Ledger, match: Match, entrant: int, note: str | None) -> None:
    """Two desks may share a link, so only the terminal's user is known to be one person."""
    for stored in reversed(_lately(ledger, ledger.log.of_match(match.number))):
        given = stored.fact.event
        if not isinstance(given, TimeGiven) or given.entrant != entrant:
            continue
        is_own = ledger.signature.role is None and stored.actor == ledger.signature.actor
        if not (is_own or (note and given.note and fold(note) != fold(given.note))):
            asked = Plural(
                "{name} has just been given {count:,} second. Is this for something else?",
                "{name} has just been given {count:,} seconds. Is this for something else?",
                count=given.seconds,
                name=ledger.names(entrant),
            )
            answer = Answer(Message("Yes, give more"), "again", True)
            raise Undecided("time-just-given", Question(asked, [answer]))


def _just_given_back(ledger: Ledger) -> int:
    lately = [each.fact.event for each in _lately(ledger, ledger.log.hall_pauses())]
    by_hand = sum(each.outage for each in lately if isinstance(each, HallPaused))
    return by_hand + sum(clocks.seconds_down(e) for e in lately if isinstance(e, ServiceWasDown))


def hall_is_paused(ledger: Ledger) -> bool:
    clocks.require_timed(ledger.state.rules)
    told = (stored.fact.event for stored in reversed(ledger.log.hall_pauses()))
    last = next((event for event in told if isinstance(event, HallPaused | HallResumed)), None)
    return isinstance(last, HallPaused)


def clock_view(ledger: Ledger, match: Match) -> ClockView | None:
    if not clocks.is_timed(ledger.state.rules):
        return None
    clock = ledger.clock(match)

    def dial(entrant: int) -> DialView:
        left = clock.left(entrant)
        return DialView(
            player=ledger.names(entrant),
            entrant=entrant,
            side="maker" if entrant == clocks.sides(match).maker else "breaker",
            ready=entrant in clock.ready,
            seconds=None if left is None else round(max(left, 0), 3),
            running=clock.state == "running" and entrant == clock.on_move and left is not None,
        )

    return ClockView(
        match=ledger.names.match(match.number),
        state=clock.state,
        hall_paused=clock.hall_paused,
        expired=clock.expired,
        players=[] if clock.state == "stopped" else list(map(dial, match.players)),
        at=clock.at,
    )
