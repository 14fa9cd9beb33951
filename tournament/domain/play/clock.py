"""A match's clock, worked out from when its events happened.

Only play from phones is timed. Whatever the desk does to a game stops the clock, with no charge
for the move being thought about, until both players are ready again.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from tournament.domain import events
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Event
from tournament.domain.play import match as matches
from tournament.domain.play.match import Match
from tournament.domain.play.moves import require_open, require_seated, time_out
from tournament.domain.rules import Rules
from tournament.messages import hints

State = Literal["waiting", "running", "paused", "stopped"]
MAX_SECONDS = 24 * 60 * 60
SILENCE = timedelta(seconds=5)
"""A service that has given no sign of life for longer has been down since its last."""

Outage = tuple[datetime, datetime]


class ClockEvent(NamedTuple):
    """An event as a clock sees it."""

    at: datetime
    event: Event
    by_phone: bool


class Sides(NamedTuple):
    """Who makes and who breaks the code of one game."""

    game: int
    maker: int
    breaker: int


def sides(match: Match) -> Sides:
    """Of the game in play or, between games, of the next."""
    if game := match.game_in_play:
        return Sides(game.number, game.maker, game.breaker)
    return Sides(len(match.games) + 1, match.next_maker, match.opponent(match.next_maker))


def is_timed(rules: Rules) -> bool:
    return bool(rules.breaker_minutes or rules.maker_minutes)


class Clock(NamedTuple):
    match: Match
    rules: Rules
    at: datetime
    ready: frozenset[int] = frozenset()
    paused: bool = False
    hall_paused: bool = False
    spent: Mapping[tuple[int, int], float] = {}
    """By game and entrant: the seconds taken over moves already made, less any given back."""
    thinking: float = 0
    """The seconds taken so far over the move that is awaited."""

    @property
    def state(self) -> State:
        if self.match.status not in ("ready", "playing"):
            return "stopped"
        if self.paused or self.hall_paused or self.match.held:
            return "paused"
        return "running" if self.ready.issuperset(self.match.players) else "waiting"

    @property
    def on_move(self) -> int:
        game = self.match.game_in_play
        return game.breaker if game else self.match.next_maker

    @property
    def expired(self) -> bool:
        left = self.left(self.on_move)
        return self.state == "running" and left is not None and left <= 0

    def as_of(self, arrived: datetime) -> "Clock":
        """Without the time that a request has spent waiting for the service."""
        waited = max((self.at - arrived).total_seconds(), 0) if self.state == "running" else 0
        return self._replace(thinking=max(self.thinking - waited, 0))

    def left(self, entrant: int) -> float | None:
        """Seconds for this game, below zero once overdrawn. None where a side has no limit."""
        game, maker, _ = sides(self.match)
        minutes = self.rules.maker_minutes if entrant == maker else self.rules.breaker_minutes
        if minutes is None:
            return None
        thinking = self.thinking if entrant == self.on_move else 0
        return 60 * minutes - self.spent.get((game, entrant), 0) - thinking


def read(
    number: int,
    rules: Rules,
    history: Sequence[ClockEvent],
    now: datetime,
    alive: datetime | None = None,
) -> Clock:
    """`history` is the match's events and the hall's, in the order of the log.

    `alive` is the service's last sign of life.
    """
    fixture = next(b.event for b in history if isinstance(b.event, events.MatchScheduled))
    clock = Clock(matches.scheduled(number, fixture), rules, history[0].at)
    outages = list(_outages(history, now, alive))
    for at, event, by_phone in _without_overtaken_claims(history):
        clock = _run(clock, at, outages)
        if isinstance(event, events.Move) and event.arrived:
            clock = clock.as_of(datetime.fromisoformat(event.arrived))
        clock = after(clock, event, by_phone)
    return _run(clock, now, outages)


def _outages(
    history: Sequence[ClockEvent], now: datetime, alive: datetime | None
) -> Iterator[Outage]:
    for _, event, _ in history:
        if isinstance(event, events.ServiceWasDown):
            yield datetime.fromisoformat(event.since), datetime.fromisoformat(event.until)
    if alive and now - alive > SILENCE:  # A waiting move may come before the outage is logged.
        heard = (at for at, _, by_phone in history if by_phone and at - alive > SILENCE)
        yield alive, next(heard, now)


def seconds_down(event: events.ServiceWasDown) -> int:
    since, until = map(datetime.fromisoformat, (event.since, event.until))
    return round((until - since).total_seconds())


def _without_overtaken_claims(history: Sequence[ClockEvent]) -> list[ClockEvent]:
    """A phone takes a timeout back only by a move that had come in time, and is charged for it."""
    kept: list[ClockEvent] = []
    for each in history:
        if each.by_phone and isinstance(each.event, events.TimeoutUndone):
            claim = max(at for at, e in enumerate(kept) if isinstance(e.event, events.TimeRanOut))
            kept[claim:] = [e for e in kept[claim:] if isinstance(e.event, events.TournamentEvent)]
        else:
            kept.append(each)
    return kept


def after(clock: Clock, event: Event, by_phone: bool = False) -> Clock:
    return _evolve(clock, event, by_phone)._replace(match=matches.evolve(clock.match, event))


def _run(clock: Clock, until: datetime, outages: Sequence[Outage]) -> Clock:
    if until <= clock.at:
        return clock
    down = (min(end, until) - max(start, clock.at) for start, end in outages)
    up = until - clock.at - sum((each for each in down if each > timedelta()), timedelta())
    passed = max(up.total_seconds(), 0) if clock.state == "running" else 0
    return clock._replace(at=until, thinking=clock.thinking + passed)


def _evolve(clock: Clock, event: Event, by_phone: bool) -> Clock:
    match event:
        case events.CodeSet() | events.GuessMade() if by_phone:
            # Moving counts as ready; otherwise a player could avoid the clock by never saying so.
            mover = clock.on_move
            charged = _charged(clock, mover, clock.thinking)
            return charged._replace(thinking=0, ready=clock.ready | {mover})
        case events.GameEvent() if by_phone:
            return clock._replace(thinking=0)
        case events.CodeUndone():
            others = {key: spent for key, spent in clock.spent.items() if key[0] != event.game}
            return clock._replace(thinking=0, ready=frozenset(), spent=others)
        case (
            events.GameEvent()
            | events.WalkoverUndone()
            | events.TournamentCancelled()
            | events.LateMoveRuled()
        ):
            return clock._replace(thinking=0, ready=frozenset())
        case events.MatchReset() | events.MatchSeated() | events.MatchRestored():
            return clock._replace(thinking=0, ready=frozenset(), spent={})
        case events.PlayerReady():
            return clock._replace(ready=clock.ready | {event.entrant})
        case events.TimeGiven():
            overdrawn = min(clock.left(event.entrant) or 0, 0)
            return _charged(clock, event.entrant, overdrawn - event.seconds)
        case events.ClockPaused() | events.ClockResumed():
            return clock._replace(paused=isinstance(event, events.ClockPaused))
        case events.HallPaused():
            return clock._replace(hall_paused=True, thinking=max(clock.thinking - event.outage, 0))
        case events.HallResumed():
            return clock._replace(hall_paused=False)
    return clock


def _charged(clock: Clock, entrant: int, seconds: float) -> Clock:
    key = sides(clock.match).game, entrant
    return clock._replace(spent={**clock.spent, key: clock.spent.get(key, 0) + seconds})


def say_ready(clock: Clock, entrant: int) -> list[Event]:
    require_open(clock.match)
    require_seated(clock.match, entrant)
    return [] if entrant in clock.ready else [events.PlayerReady(entrant)]


def claim(clock: Clock) -> list[Event]:
    require_open(clock.match)
    require_unpaused(clock)
    if not clock.expired:
        raise Conflict("time-left", "{player} is not out of time; play on.", player=clock.on_move)
    return time_out(clock.match, clock.on_move, None)


def pause(clock: Clock, note: str | None) -> list[Event]:
    require_open(clock.match)
    return [] if clock.paused else [events.ClockPaused(note)]


def resume(clock: Clock) -> list[Event]:
    if clock.hall_paused and not clock.paused:
        raise Conflict(
            "hall-paused",
            "Every clock in {slug} is paused; resume them together.",
            hints.RESUME_HALL,
        )
    return [events.ClockResumed()] if clock.paused else []


def give(clock: Clock, entrant: int, seconds: int, note: str | None) -> list[Event]:
    require_open(clock.match)
    require_seated(clock.match, entrant)
    if clock.left(entrant) is None:
        raise Conflict("untimed", "{player} has no time limit in this game.", player=entrant)
    return [events.TimeGiven(entrant, valid_seconds(seconds, least=1), note)]


def valid_seconds(seconds: int, *, least: int) -> int:
    if not least <= seconds <= MAX_SECONDS:
        raise BadInput(
            "bad-seconds", "Give from {least} to {most:,} seconds.", least=least, most=MAX_SECONDS
        )
    return seconds


def require_timed(rules: Rules) -> None:
    if not is_timed(rules):
        raise Conflict(
            "untimed", "{slug} has no clocks, as it sets neither breaker_minutes nor maker_minutes."
        )


def require_unpaused(clock: Clock) -> None:
    if clock.match.held:
        raise Conflict(
            "clock-paused",
            "A move of {player} came late; wait for the director to rule on it.",
            player=clock.match.held.entrant,
        )
    if clock.state == "paused":
        raise Conflict(
            "clock-paused",
            "The clock of {match} is paused; wait for the director to resume it.",
            match=clock.match.number,
        )
