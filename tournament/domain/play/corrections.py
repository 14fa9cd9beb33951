"""Deciding corrections to moves. Each is a new event; `settle` works out what it changes."""

from collections.abc import Iterator
from functools import reduce

from tournament.domain import events
from tournament.domain.errors import Conflict, NotFound
from tournament.domain.events import Event
from tournament.domain.play.game import Game, evolve
from tournament.domain.play.match import Match
from tournament.domain.play.moves import check_code, check_guess, require_real, wrong_mark
from tournament.domain.play.pegs import Feedback, Row, mark
from tournament.domain.rules import Rules
from tournament.messages import Way, command, ways


def undo(match: Match, reason: str) -> list[Event]:
    require_real(match)
    if match.forfeit:
        way = command("tournaments.reinstate") if match.walked_over else command("matches.reset")
        raise Conflict(
            "match-forfeited",
            "{match} ended in a forfeit.",
            Way("To take it back, use {how}.", way),
            match=match.number,
        )
    if not match.standing_games:
        raise Conflict("nothing-to-undo", "{match} has no move to undo.", match=match.number)
    in_play = match.game_in_play
    game = in_play if in_play and in_play.turns else match.standing_games[-1]
    if game.out_of_time:
        return [events.TimeoutUndone(game.number, reason)]
    _require_moves(match, game)
    if game.turns:
        return [events.GuessUndone(game.number, len(game.turns), reason)]
    if game is not match.games[-1]:  # Later, void games keep their numbers, so this one must too.
        return [events.GameVoided(game.number, reason)]
    return [events.CodeUndone(game.number, reason)]


def correct_code(
    match: Match, rules: Rules, number: int, code: Row, salt: str, reason: str
) -> list[Event]:
    game = match.game(number)
    _require_moves(match, game)
    check_code(code, rules)
    # While the game is in play, saying that the code is unchanged would give it away.
    if code == game.code and game.ending:
        raise _unchanged()
    correction = events.CodeCorrected(number, code, salt, reason)
    return [correction, *_marked_again(evolve(game, correction))]


def correct_row(
    match: Match,
    rules: Rules,
    number: int,
    row: int,
    pegs: Row | None,
    placed: Feedback | None,
    reason: str,
    as_given: bool,
    salt: str | None = None,
) -> list[Event]:
    """Its guess, the marks that stood beside it on the board, or both."""
    game = match.game(number)
    _require_moves(match, game)
    if not 1 <= row <= len(game.turns):
        raise NotFound(
            "unknown-row",
            "Game {game} of {match} has no row {row}.",
            game=number,
            match=match.number,
            row=row,
        )
    decided: list[Event] = []
    if pegs is not None and pegs != game.turns[row - 1].guess:
        others = [turn.guess if at != row else () for at, turn in enumerate(game.turns, 1)]
        flagged = check_guess(pegs, others, rules, as_given)
        correction = events.GuessCorrected(number, row, pegs, flagged, reason, salt)
        marks = list(_marked_again(evolve(game, correction)))
        decided, game = [correction, *marks], reduce(evolve, [correction, *marks], game)
    turn = game.turns[row - 1]
    if placed and (wrong := wrong_mark(placed, turn.feedback, as_given)) != turn.placed:
        decided.append(events.WrongMarkRuled(number, row, wrong, reason))
    if not decided:
        raise _unchanged()
    return decided


def _marked_again(game: Game) -> Iterator[events.GameEvent]:
    assert game.code is not None
    for row, turn in enumerate(game.turns, 1):
        right = mark(game.code, turn.guess)
        if right != turn.feedback:
            placed = None if turn.placed == right else turn.placed
            yield events.FeedbackCorrected(game.number, row, right.black, right.white, placed)


def _require_moves(match: Match, game: Game) -> None:
    if game.struck_out:
        raise Conflict(
            "game-void", "Game {game} of {match} is void.", game=game.number, match=match.number
        )
    if game.code is None:
        raise Conflict(
            "no-moves",
            "Game {game} of {match} was entered without moves.",
            ways.TAKE_BACK,
            Way("To change it, use {how}.", command("matches.correct"), command("matches.reset")),
            game=game.number,
            match=match.number,
        )


def _unchanged() -> Conflict:
    return Conflict("nothing-to-correct", "Those pegs are already on record; nothing to correct.")
