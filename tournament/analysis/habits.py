"""What each guess cost, in guesses, and the habit that lies behind it.

A guess is never faulted for its kind. One that cannot be the code may tell more than any that can,
and then it costs nothing.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tournament.analysis.board import Board
from tournament.analysis.review import Judgement
from tournament.analysis.rows import Clue, Rows
from tournament.domain.play.luck import GUESS, after_a_miss, still_needed
from tournament.domain.play.luck_curves import CURVES, Curve
from tournament.domain.play.pegs import Row
from tournament.domain.rules import Rules

Habit = Literal[
    "repeating",
    "narrow-opening",
    "ruled-out-colour",
    "dropped-colour",
    "ruled-out-place",
    "unchecked",
    "small-steps",
    "hoping",
]
_WORTH_TELLING = GUESS // 10
"""A smaller cost is within the error of the estimate."""


class Slip(NamedTuple):
    habit: Habit
    cost: int
    """In thousandths of a guess, on average over the codes that still fitted."""
    earlier: tuple[Clue, ...]
    guess: Row
    better: Row
    codes: int
    """How many still fitted."""
    colour: int | None = None
    number: int | None = None
    """The row that it repeats or contradicts, or the place that is ruled out. From 1."""


def slips(rules: Rules, judgements: Sequence[Judgement]) -> Iterator[Slip]:
    """None on a board that is too large to search."""
    codes, earlier = Board.of(rules).codes, list[Clue]()
    for row, judged in enumerate(judgements, 1):
        # The guess that cracked the code cost nothing, however bold it was.
        if judged.best_guess is None or judged.feedback.black == rules.pegs:
            return
        # The best guess tells the most, which is no use in the last row. There it must be a code.
        costs = {each: _expected(rules, codes, each, row) for each in (judged.best_guess, codes[0])}
        better = min(costs, key=costs.__getitem__)
        lost = _expected(rules, codes, judged.guess, row) - costs[better]
        cost = lost * GUESS // _worth(rules, codes, better, row)
        if cost >= _WORTH_TELLING:
            habit, *about = _habit(judged, earlier, codes)
            yield Slip(habit, cost, tuple(earlier), judged.guess, better, len(codes), *about)
        earlier.append((judged.guess, judged.feedback))
        codes = codes.fitting(earlier[-1])


def _worth(rules: Rules, codes: Rows, better: Row, row: int) -> int:
    """What the estimate makes of a wasted guess here. That is truly one, so it sets the scale."""
    if row == rules.max_guesses:
        return GUESS
    wasted = still_needed(len(codes), _curve(rules))
    return max(wasted - _expected(rules, codes, better, 1), GUESS // 3)


def _curve(rules: Rules) -> Curve:
    return CURVES[rules.pegs, len(rules.colours), rules.code_duplicates]


def _expected(rules: Rules, codes: Rows, guess: Row, row: int) -> int:
    """The guesses that are still to come after this one, by the measure that luck goes by."""
    *misses, _ = codes.split(guess).tolist()
    curve, limits = _curve(rules), (rules.max_guesses, rules.unsolved_score)
    return sum(n * after_a_miss(n, curve, row, *limits) for n in misses if n) // len(codes)


def _habit(
    judged: Judgement, earlier: Sequence[Clue], codes: Rows
) -> tuple[Habit, int | None, int | None]:
    """The plainest that fits, with its colour and its number."""
    guess, tried = judged.guess, [row for row, _ in earlier]
    if not tried:
        return (
            "narrow-opening" if len(set(guess)) < len(set(judged.best_guess or ())) else "hoping",
            None,
            None,
        )
    if guess in tried:
        return "repeating", None, tried.index(guess) + 1
    if not judged.contradicts:
        is_small = sum(new != old for new, old in zip(guess, tried[-1], strict=True)) == 1
        return "small-steps" if is_small and len(codes) > len(guess) else "hoping", None, None
    for colour in guess:
        if not (codes.pegs == colour).any():
            return "ruled-out-colour", colour, None
    for colour in sorted(set(codes[0]).difference(guess)):
        if (codes.pegs == colour).any(axis=1).all():
            return "dropped-colour", colour, None
    for place, colour in enumerate(guess):
        if not (codes.pegs[:, place] == colour).any():
            return "ruled-out-place", colour, place + 1
    return "unchecked", None, judged.contradicts[0]
