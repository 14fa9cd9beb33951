"""python -m benchmarks.curves: fits a curve to every board, for a new method of fair scoring.

A fair score is linear in its curve's three numbers, so the ones that leave the least spread in the
`consistent` player's fair scores are found by least squares.
"""

import random
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tournament.analysis.rows import Rows, every_row, mark_number
from tournament.domain.play.luck import GUESS, HALVING, halvings_to_two, still_needed
from tournament.domain.play.luck_curves import Curve
from tournament.domain.play.pegs import mark

GAMES = 4000
FLUKES = GAMES // 20
"""Hits in the first row. They are too rare to count by chance, and are what everybody notices."""
USUAL = np.array([1.58, 0.3, 0.0])
"""Settles what a board with very few codes leaves open."""
PULL = 0.001 * GAMES

Terms = NDArray[np.float64]


def terms(codes: int) -> Terms:
    """What the curve does not decide, and then what each of its numbers is multiplied by."""
    if codes <= 2:
        return np.array([still_needed(codes, (0, 0, 0)) / GUESS, 0, 0, 0])
    halvings = halvings_to_two(codes) / HALVING
    return np.array([0, 1, halvings, halvings**2])


def a_game(fitting: Rows, rng: random.Random, *, fluke: bool) -> Terms:
    """Its fair score, in those terms."""
    code, fair = fitting[rng.randrange(len(fitting))], np.zeros(4)
    while True:
        guess = code if fluke else fitting[rng.randrange(len(fitting))]
        sizes, feedback = fitting.split(guess).tolist(), mark(code, guess)
        fair += sum(size * terms(size) for size in sizes[:-1] if size) / len(fitting)
        fair[0] += 1
        if guess == code:
            return fair
        fair -= terms(sizes[mark_number(feedback, len(code))])
        fitting = fitting.fitting((guess, feedback))


def fit(pegs: int, colours: int, duplicates: bool) -> Curve:
    rng, codes = random.Random(0), every_row(pegs, colours, duplicates)
    games = np.array([a_game(codes, rng, fluke=game < FLUKES) for game in range(GAMES)])
    games -= games.mean(axis=0)
    given, weighed = games[:, 0] + games[:, 1:] @ USUAL, games[:, 1:]
    change = np.linalg.solve(weighed.T @ weighed + PULL * np.eye(3), -weighed.T @ given)
    base, slope, bend = (round(GUESS * number) for number in USUAL + change)
    return base, slope, bend


if __name__ == "__main__":
    for board in product(range(3, 7), range(2, 11), (True, False)):
        if board[2] or board[1] >= board[0]:
            print(f"    {board}: {fit(*board)},", flush=True)
