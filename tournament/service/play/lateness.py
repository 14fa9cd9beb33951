"""A move from a phone, against its clock."""

from typing import Literal

from tournament.domain import events, reasons
from tournament.domain.errors import Conflict, TooLate
from tournament.domain.events import Event, Fact
from tournament.domain.play import clock as clocks
from tournament.domain.play import late_moves, moves
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match
from tournament.service.core.event_stream import EventStream
from tournament.service.play.typed_rows import Pegs, arrival, is_on_the_clock, parsed_row, salt


class LateMove:
    def __init__(
        self, stream: EventStream, match: Match, move: Literal["code", "guess"], pegs: Pegs
    ) -> None:
        self._stream, self._match, self._move, self._pegs = stream, match, move, pegs
        self._rules = stream.state.rules
        self.timed = is_on_the_clock(stream)

    def out_of_time(self) -> int | None:
        """Its player, if it is the move that is awaited and their time is up."""
        if not self.timed or self._move != ("guess" if self._match.game_in_play else "code"):
            return None
        clock = self._stream.clock(self._match)
        clocks.require_unpaused(clock)
        return clock.on_move if clock.expired else None

    def in_place_of_the_claim(self, lost: Game) -> list[Event]:
        """The earlier arrival wins, though another worker stored the claim first."""
        stream, rules, arrived = self._stream, self._rules, self._stream.signature.arrived
        log = reversed(stream.log.of_match(self._match.number))
        timeouts = ((each, each.fact.event) for each in log)
        claim = next(
            s for s, e in timeouts if isinstance(e, events.TimeRanOut) and e.game == lost.number
        )
        clock = stream.clock(self._match, before=claim.command)
        if not arrived or arrived > claim.time or clock.expired or clock.state == "paused":
            return []
        undone, match = late_moves.reopened(self._match, lost.number, reasons.ARRIVED_IN_TIME.text)
        row = parsed_row(stream, self._pegs)
        if self._move == "code":
            return undone + moves.set_code(match, rules, row, salt(), arrived=arrival(stream))
        return undone + moves.guess(match, rules, row, salt=salt(), arrived=arrival(stream))

    def hold(self, game: int, entrant: int) -> Conflict:
        """Keeps it for the director, once, and gives the refusal."""
        stream, match, rules = self._stream, self._match, self._rules
        log = (each.fact.event for each in stream.log.of_match(match.number))
        if match.dropped or events.LateMoveRuled(entrant, game, accepted=False) in log:
            return Conflict("too-late", "That move came too late.")
        row = parsed_row(stream, self._pegs)
        if self._move == "guess":
            moves.check_guess(row, [turn.guess for turn in match.game(game).turns], rules, False)
        if not match.held:
            held = events.MoveHeld(entrant, game, row if self._move == "guess" else (), salt())
            stream.commit(stream.settled([Fact(match.number, held)]), cascade=False)
        return TooLate(
            "too-late", "That move came too late. It is kept for the director to rule on."
        )
