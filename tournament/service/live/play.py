"""What is in front of a player: their match, their clock, and what they are to do."""

from dataclasses import dataclass, replace

from tournament.domain.events import MoveHeld
from tournament.domain.play.game import Game
from tournament.service.core.access.permissions import recognise
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.match_views import match_detail
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import (
    GameView,
    MatchDetail,
    MatchView,
    TurnView,
)
from tournament.service.core.unit_of_work import UseCases
from tournament.service.live.position import (
    AtTheBoard,
    CorrectionView,
    EntryView,
    Position,
    State,
    position_of,
)
from tournament.service.play.clocks import ClockView, clock_view
from tournament.store.tokens import Role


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
    def seat(self, secret: str) -> SeatView:
        with self._session.reading() as work:
            token = recognise(work, secret)
            if token.slug is None or token.entrant is None:
                return SeatView(token.id, token.role, token.slug)
            stream, entrant = work.stream(token.slug), token.entrant
            seat = seat_of(stream, entrant, position_of(stream, entrant), with_code=True)
            return replace(seat, id=token.id)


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
