"""Deciding corrections to moves. Each is a new event; `settle` works out what it changes."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import reduce
from operator import ne
from typing import NamedTuple

from tournament.domain import events
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Event
from tournament.domain.play.game import Game, evolve
from tournament.domain.play.match import Match
from tournament.domain.play.moves import check_code, check_guess, require_real, wrong_mark
from tournament.domain.play.pegs import Feedback, Row, mark
from tournament.domain.play.program import require_two_people
from tournament.domain.rules import Rules
from tournament.messages import Hint, command, hints


def undo(match: Match, reason: str) -> list[Event]:
    require_real(match)
    if match.forfeit:
        hint = command("tournaments.reinstate") if match.walked_over else command("matches.reset")
        raise Conflict(
            "match-forfeited",
            "{match} ended in a forfeit.",
            Hint("To take it back, use {how}.", hint),
            match=match.number,
        )
    if not match.begun:
        raise Conflict("nothing-to-undo", "{match} has no move to undo.", match=match.number)
    in_play = match.game_in_play
    touched = [game for game in match.standing_games if not game.is_untouched]
    game = in_play if in_play and in_play.turns else touched[-1]
    if game.out_of_time:
        return [events.TimeoutUndone(game.number, reason)]
    require_moves(match, game)
    if game.turns:
        return [events.GuessUndone(game.number, len(game.turns), reason)]
    if game is not match.games[-1]:  # Later, void games keep their numbers, so this one must too.
        return [events.GameVoided(game.number, reason)]
    return [events.CodeUndone(game.number, reason)]


class WrittenRow(NamedTuple):
    pegs: Row
    placed: Feedback | None = None
    """The marks that stood beside it on the board, if they are given."""


def rows_of(game: Game) -> list[WrittenRow]:
    return [WrittenRow(turn.guess) for turn in game.turns]


def correct(
    match: Match,
    rules: Rules,
    number: int,
    code: Row | None,
    rows: Sequence[WrittenRow],
    reason: str,
    as_given: bool,
    salt: Callable[[], str],
) -> list[Event]:
    """The game as it should be, all at once, so that nothing follows from a step in between."""
    game = match.game(number)
    require_moves(match, game)
    if len(rows) > rules.max_guesses:
        raise BadInput("too-many-rows", "A game has {most} rows at most.", most=rules.max_guesses)
    decided: list[events.GameEvent] = []
    # While the game is in play, saying that the code is unchanged would give it away.
    if code and (code != game.code or not game.ending):
        require_two_people(match)
        check_code(code, rules)
        decided.append(events.CodeCorrected(number, code, salt(), reason))
    guesses = [each.pegs for each in rows]
    for kind, row in _edits([turn.guess for turn in game.turns], guesses):
        if kind is None:
            decided.append(events.GuessUndone(number, row, reason))
        else:
            others = [each if at != row else () for at, each in enumerate(guesses, 1)]
            flagged = check_guess(guesses[row - 1], others, rules, as_given)
            decided.append(kind(number, row, guesses[row - 1], flagged, reason, salt()))
    decided += _marked_again(reduce(evolve, decided, game))
    for row, turn in enumerate(reduce(evolve, decided, game).turns, 1):
        placed = rows[row - 1].placed
        if placed and (wrong := wrong_mark(placed, turn.feedback, as_given)) != turn.placed:
            decided.append(events.WrongMarkRuled(number, row, wrong, reason))
    if not decided:
        raise Conflict(
            "nothing-to-correct", "Those pegs are already on record; nothing to correct."
        )
    return [*decided]


def _edits(
    old: list[Row], new: list[Row]
) -> Iterator[tuple[type[events.GuessCorrected] | None, int]]:
    """From the top down, the event for each row that differs, with None for one that goes."""
    if len(old) == len(new) and sum(map(ne, old, new)) == 1:
        yield events.GuessCorrected, [*map(ne, old, new)].index(True) + 1
        return
    for tag, old_from, old_to, first, last in SequenceMatcher(None, old, new).get_opcodes():
        had = old_to - old_from if tag != "equal" else 0
        for at in range(first, last) if tag != "equal" else ():
            yield events.GuessCorrected if at - first < had else events.GuessInserted, at + 1
        yield from [(None, last + 1)] * (had - (last - first))


def _marked_again(game: Game) -> Iterator[events.GameEvent]:
    assert game.code is not None
    for row, turn in enumerate(game.turns, 1):
        right = mark(game.code, turn.guess)
        if right != turn.feedback:
            placed = None if turn.placed == right else turn.placed
            yield events.FeedbackCorrected(game.number, row, right.black, right.white, placed)


def require_moves(match: Match, game: Game) -> None:
    if game.struck_out:
        raise Conflict(
            "game-void", "Game {game} of {match} is void.", game=game.number, match=match.number
        )
    if game.code is None:
        raise Conflict(
            "no-moves",
            "Game {game} of {match} was entered without moves.",
            hints.TAKE_BACK,
            Hint("To change it, use {how}.", command("matches.correct"), command("matches.reset")),
            game=game.number,
            match=match.number,
        )
