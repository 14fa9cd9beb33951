"""A move from a phone that comes after its player's time. Perhaps only the network was slow."""

from functools import reduce

from tournament.domain import events, reasons
from tournament.domain.errors import Conflict
from tournament.domain.events import Event
from tournament.domain.play import moves
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match, evolve
from tournament.domain.rules import Rules


def lost_on_time(match: Match, entrant: int, move: str, game: object, row: object) -> Game | None:
    """The game that this `code` or `guess` was for, if only timeouts have happened since."""
    for each in reversed(match.standing_games):
        awaited, mover = ("guess", each.breaker) if each.code else ("code", each.maker)
        is_meant = game in (None, each.number) and row in (None, len(each.turns) + 1)
        if is_meant and move == awaited and each.out_of_time == entrant == mover:
            return each
        if each.code or not each.out_of_time or game is None:
            break
    return None


def reopened(match: Match, game: int, reason: str) -> tuple[list[Event], Match]:
    """Takes back the timeouts from this game on. Also gives the match, ready for the move."""
    lost = (each for each in reversed(match.standing_games) if each.out_of_time)
    undone: list[Event] = [events.TimeoutUndone(g.number, reason) for g in lost if g.number >= game]
    return undone, reduce(evolve, undone, match)._replace(result=None)


def accept(match: Match, rules: Rules) -> list[Event]:
    """A code is not kept, so its maker sends it again."""
    held = _held(match)
    undone, match = reopened(match, held.game, reasons.LATE_MOVE_ACCEPTED.text)
    made = moves.guess(match, rules, held.guess, salt=held.salt) if held.guess else []
    return [events.LateMoveRuled(held.entrant, held.game, accepted=True), *undone, *made]


def refuse(match: Match) -> list[Event]:
    held = _held(match)
    ruling = events.LateMoveRuled(held.entrant, held.game, accepted=False)
    if any(each.out_of_time for each in match.games[held.game - 1 :]):
        return [ruling]
    return [ruling, *moves.time_out(match, held.entrant, None)]


def _held(match: Match) -> events.MoveHeld:
    if not match.held:
        raise Conflict("no-late-move", "{match} has no late move to rule on.", match=match.number)
    return match.held
