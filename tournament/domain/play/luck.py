"""A row's luck: the guesses that its feedback saved, against all the feedback it could have had.

Logs are checked against this method, so nothing here or in `luck_curves.py` may ever give another
figure. A better method takes a new name in `METHODS`. Only integers are used, so every machine
agrees, and every figure is in thousandths of a guess.
"""

from collections.abc import Callable
from functools import lru_cache

from tournament.domain.play.codes import code_space
from tournament.domain.play.luck_curves import CURVES, Curve
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.rules import Rules

GUESS = 1000
"""One guess, in thousandths."""
HALVING = 256
"""The steps in which a halving of the codes is counted."""

Clues = tuple[tuple[Row, Feedback], ...]
"""Guesses, each with the feedback that it earned."""
Method = Callable[[Rules, Clues], tuple[int, ...]]
"""Each row's luck, positive when lucky."""


def _hedged(rules: Rules, clues: Clues) -> tuple[int, ...]:
    board = rules.pegs, len(rules.colours), rules.code_duplicates
    return _luck_of_rows(board, rules.max_guesses, rules.unsolved_score, clues)


METHOD = "hedge-1"
METHODS: dict[str, Method] = {METHOD: _hedged}


# Cached, since each move's receipt shows the match's earlier games again.
@lru_cache(maxsize=4096)
def _luck_of_rows(
    board: tuple[int, int, bool], last_row: int, unsolved: int, clues: Clues
) -> tuple[int, ...]:
    space, curve, cracked = code_space(*board), CURVES[board], Feedback(board[0], 0)
    fitting, luck = space.every, []
    for row, (guess, feedback) in enumerate(clues, 1):
        split = space.split(fitting, guess)
        codes = total = met = 0
        for possible, part in split.items():
            size = part.bit_count()
            needed = (
                0 if possible == cracked else after_a_miss(size, curve, row, last_row, unsolved)
            )
            codes, total = codes + size, total + size * needed
            if possible == feedback:
                fitting, met = part, needed
        luck.append((2 * total + codes) // (2 * codes) - met)
    return tuple(luck)


def after_a_miss(codes: int, curve: Curve, row: int, last_row: int, unsolved: int) -> int:
    """What a breaker can expect to be added to their score, when this many codes fit."""
    at_stake = GUESS * (unsolved - row)
    return at_stake if row == last_row else min(still_needed(codes, curve), at_stake)


@lru_cache(maxsize=4096)
def still_needed(codes: int, curve: Curve) -> int:
    """How many more guesses a breaker can expect to need, when this many codes fit."""
    if codes <= 2:
        return GUESS * (codes + 1) // 2
    base, slope, bend = curve
    steps = halvings_to_two(codes)
    if bend < 0:  # Flat past the curve's top, so that leaving more codes is never luckier.
        steps = min(steps, slope * HALVING // (-2 * bend))
    return base + (slope * HALVING + bend * steps) * steps // HALVING**2


def halvings_to_two(codes: int) -> int:
    """log2(codes / 2) in steps of 1/HALVING. A power's length in bits gives it with no floats."""
    return int(codes**HALVING).bit_length() - 1 - HALVING
