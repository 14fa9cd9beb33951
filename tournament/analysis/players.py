"""Simulated codebreakers of several strengths."""

import random
from collections.abc import Callable, Sequence

from tournament.analysis.board import Board
from tournament.analysis.rows import Clue
from tournament.analysis.search import best_guess, total_left, worst_case
from tournament.domain.errors import Conflict
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.play.program import random_code
from tournament.domain.rules import Rules

Strategy = Callable[[Rules, Sequence[tuple[Row, Feedback]], random.Random], Row]
"""Chooses a legal guess, given the rows so far."""

_CHANCE_TO_OVERLOOK = 0.4


def careless(rules: Rules, rows: Sequence[Clue], rng: random.Random) -> Row:
    """Heeds the latest row, but may overlook any of those before it."""
    heeded = [row for row in rows[:-1] if rng.random() >= _CHANCE_TO_OVERLOOK]
    return _any_fitting(rules, [*rows[-1:], *heeded], rows, rng)


def consistent(rules: Rules, rows: Sequence[Clue], rng: random.Random) -> Row:
    """Guesses any code that is still possible."""
    return _any_fitting(rules, rows, rows, rng)


def knuth(rules: Rules, rows: Sequence[Clue], rng: random.Random) -> Row:
    """Leaves the fewest codes in the worst case."""
    return best_guess(rules, rows, worst_case) or consistent(rules, rows, rng)


def expected_size(rules: Rules, rows: Sequence[Clue], rng: random.Random) -> Row:
    """Leaves the fewest codes on average."""
    return best_guess(rules, rows, total_left) or consistent(rules, rows, rng)


STRATEGIES: dict[str, Strategy] = {
    "careless": careless,
    "consistent": consistent,
    "knuth": knuth,
    "expected-size": expected_size,
}
"""Weakest first."""


def _any_fitting(
    rules: Rules, heeded: Sequence[Clue], rows: Sequence[Clue], rng: random.Random
) -> Row:
    """A new guess that fits the heeded rows or, if wrong marks leave none, any legal guess."""
    board = Board.of(rules)
    played = [guess for guess, _ in rows]
    choices = board.codes.fitting(*heeded).without(*played) or board.guesses.without(*played)
    if choices:
        return choices[rng.randrange(len(choices))]
    if rules.repeat_guesses:
        return random_code(rules, rng)
    raise Conflict("no-guess-left", "Every row has been guessed, and none may be repeated.")
