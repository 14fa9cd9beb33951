"""Use cases: play at a distance, where a page may be out of date and a clock may be running."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from tournament.domain.errors import Conflict
from tournament.domain.events import MoveHeld
from tournament.domain.play import clock as clocks
from tournament.domain.play.game import Game
from tournament.domain.play.late_moves import lost_on_time
from tournament.domain.play.match import Match
from tournament.domain.play.moves import require_open
from tournament.messages import Message
from tournament.service.core import references
from tournament.service.core.access.declarations import DESK, PLAYER, writes
from tournament.service.core.access.permissions import recognise
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.match_views import match_detail
from tournament.service.core.receipts.recording import record_in
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import (
    GameView,
    MatchDetail,
    MatchView,
    Receipt,
    TurnView,
)
from tournament.service.core.references import find_match
from tournament.service.core.unit_of_work import UseCases, naming
from tournament.service.live.position import (
    AtTheBoard,
    CorrectionView,
    EntryView,
    Position,
    State,
    position_of,
)
from tournament.service.play.clocks import ClockView, clock_view
from tournament.service.play.lateness import LateMove
from tournament.service.play.moves import Moves, Pegs
from tournament.service.play.order import require_due
from tournament.store.tokens import Role

_THE_CODE = 0
"""The row before the first guess."""


@dataclass(frozen=True)
class SeatView:
    """Whose a token is and, for a player, what is in front of them."""

    id: str
    role: Role
    tournament: str | None
    player: str | None = None
    entrant: int | None = None
    match: MatchDetail | None = None
    """The match to play now, or else their last."""
    code: list[str] | None = None
    """The code in play, if they made it."""
    clock: ClockView | None = None
    upcoming: tuple[MatchView, ...] = ()
    """Their other open matches."""
    seq: int | None = None
    """The last event that this takes in, from which to follow the stream."""
    state: State | None = None
    """What a player is to do, or why they have nothing to do."""
    still_in: bool = False
    """They have a knockout match to come, and so no place yet."""
    last: MatchDetail | None = None
    """The match that they finished last."""
    ended: GameView | None = None
    """Their last game, if it was played move by move, until they move in another."""
    extra_games: bool = False
    """Their knockout match was level after its usual games."""
    corrections: tuple[CorrectionView, ...] = ()
    """To `match` and `last`, since a game last began."""
    table_in_use: bool = False
    """In a round robin, two players can be free while another match still has their table."""
    moved_to: EntryView | None = None
    """The section of the festival that they are now in, if they have left this one."""


class Play(UseCases):
    """`game` and `row` say where a move is meant to go; anywhere else it is refused.

    On a desk signed `via="phone"`, moves are timed.
    """

    @writes(PLAYER + DESK, within="match", name="moves.code")
    def code(
        self, match: str, pegs: Pegs, *, game: int | None = None, first_maker: str | None = None
    ) -> Receipt:
        """Set the next game's code. `first_maker` is for the desk."""
        return self._move(
            match,
            "code",
            pegs,
            game,
            None,
            lambda moves: moves.code(match, pegs, first_maker=first_maker),
        )

    @writes(PLAYER + DESK, within="match", name="moves.guess")
    def guess(
        self,
        match: str,
        pegs: Pegs,
        *,
        game: int | None = None,
        row: int | None = None,
        feedback: str | None = None,
        as_given: bool = False,
    ) -> Receipt:
        """Make a guess. `feedback` and `as_given` are for the desk."""

        def make(moves: Moves) -> Receipt:
            return moves.guess(match, pegs, feedback=feedback, as_given=as_given)

        return self._move(match, "guess", pegs, game, row, make)

    @writes(DESK, within="match", name="moves.line")
    def line(
        self,
        match: str,
        line: str,
        *,
        game: int | None = None,
        row: int | None = None,
        as_given: bool = False,
        first_maker: str | None = None,
    ) -> Receipt:
        """The row that the match is waiting for, or `undo`. A `game` with no `row` means a code."""
        reference = references.parse(match, most=1)
        with self._session.writing() as work, naming(work.stream(reference.slug)) as stream:
            if game is not None:
                _require_current(find_match(stream, reference), game, row or _THE_CODE)
            moves = Moves(self._session.within(work))
            return moves.line(match, line, as_given=as_given, first_maker=first_maker)

    def seat(self, secret: str) -> SeatView:
        with self._session.reading() as work:
            token = recognise(work, secret)
            if token.slug is None or token.entrant is None:
                return SeatView(token.id, token.role, token.slug)
            stream, entrant = work.stream(token.slug), token.entrant
            seat = seat_of(stream, entrant, position_of(stream, entrant), with_code=True)
            return replace(seat, id=token.id)

    def _move(
        self,
        match: str,
        move: Literal["code", "guess"],
        pegs: Pegs,
        game: int | None,
        row: int | None,
        make: Callable[[Moves], Receipt],
    ) -> Receipt:
        reference = references.parse(match, most=1)
        with self._session.writing() as work, naming(work.stream(reference.slug)) as stream:
            stream.signature = self._session.signature
            found = find_match(stream, reference)
            late = LateMove(stream, found, move, pegs)
            caller = self._session.caller
            if (
                lost := late.timed
                and caller
                and caller.entrant
                and lost_on_time(found, caller.entrant, move, game, row)
            ):
                if overtaken := late.in_place_of_the_claim(lost):
                    return record_in(stream, found, overtaken)
                refusal = late.hold(lost.number, lost.out_of_time or 0)
            else:
                _require_current(found, game, row)
                require_due(stream, found)
                if not (mover := late.out_of_time()):
                    return make(Moves(self._session.within(work)))
                refusal = late.hold(clocks.sides(found).game, mover)
        raise refusal


def _require_current(match: Match, game: int | None, row: int | None) -> None:
    require_open(match)
    in_play, now = match.game_in_play, clocks.sides(match).game
    next_row = len(in_play.turns) + 1 if in_play else _THE_CODE
    if game not in (None, now) or row not in (None, next_row):
        raise Conflict(
            "stale-move",
            "{match} is now at {where}, so that move was not made; look at the board again.",
            match=match.number,
            where=Message("row {row} of game {game}", row=next_row, game=now)
            if in_play
            else Message("the code of game {game}", game=now),
        )


def seat_of(stream: EventStream, entrant: int, position: Position, *, with_code: bool) -> SeatView:
    """It reads two matches at most. Without the code, a spectator may see all of it."""
    rules, names = stream.state.rules, stream.names
    match = stream.state.match(position.match) if position.match else None
    detail = match_detail(match, rules, names, Secrecy(match)) if match else None
    turn = detail.turn if detail else None
    game = match.game_in_play if match else None
    clock = clock_view(stream, match) if match else None
    held = match.held if match and not stream.cancelled else None
    scored = [each for each in detail.games if each.score is not None] if detail and turn else []
    return SeatView(
        id="",
        role="player",
        tournament=stream.slug,
        player=names(entrant),
        entrant=entrant,
        match=detail,
        code=rules.palette.names(game.code)
        if with_code and game and game.code and game.maker == entrant
        else None,
        clock=clock,
        upcoming=position.upcoming,
        seq=stream.head.seq,
        state=_held_up(entrant, held)
        if held
        else position.state or _at_the_board(entrant, turn, clock),
        still_in=position.still_in,
        last=position.last,
        ended=None
        if held or (game and _has_moved(entrant, game))
        else _last_ending(detail, position.last),
        extra_games=len(scored) >= rules.games,
        corrections=position.corrections,
        table_in_use=position.table_in_use,
        moved_to=position.moved_to,
    )


def _held_up(entrant: int, held: MoveHeld) -> AtTheBoard:
    return "late-move" if held.entrant == entrant else "opponent-late-move"


def _at_the_board(entrant: int, turn: TurnView | None, clock: ClockView | None) -> AtTheBoard:
    assert turn
    if clock and clock.state == "paused":
        return "paused"
    unready = [dial.entrant for dial in clock.players if not dial.ready] if clock else []
    if entrant in unready:
        return "not-ready"
    if turn.entrant == entrant:
        return turn.move
    if unready:
        return "opponent-not-ready"
    return "opponent-code" if turn.move == "code" else "opponent-guess"


def _has_moved(entrant: int, game: Game) -> bool:
    return game.maker == entrant or bool(game.turns)


def _last_ending(match: MatchDetail | None, last: MatchDetail | None) -> GameView | None:
    games = (game for each in (last, match) if each for game in each.games)
    over = [game for game in games if game.status != "playing" and not game.struck_out]
    return over[-1] if over and not over[-1].reported else None
