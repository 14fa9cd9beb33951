"""The best guess, found by trying every guess against every code that is still possible."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tournament.analysis.board import Board
from tournament.analysis.rows import Clue, Rows
from tournament.domain.play.pegs import Row
from tournament.domain.rules import Rules

SEARCH_LIMIT = 32_768
"""The most legal guesses on a board that is searched: 5 pegs with 8 colours."""

_PORTION = 4096

Cost = Callable[[NDArray[np.int64]], NDArray[np.int64]]
"""Rates a split, or each line of many. Lower is better."""


def total_left(splits: NDArray[np.int64]) -> NDArray[np.int64]:
    """The codes left to find, summed over every possible code: the expected number, undivided.

    A right guess leaves none. Sums of squares for one position differ by even numbers, so taking
    off that 1 only breaks ties, in favour of a guess that could be the code.
    """
    squares: NDArray[np.int64] = np.einsum("...i,...i", splits, splits)
    return squares - splits[..., -1]


def worst_case(splits: NDArray[np.int64]) -> NDArray[np.int64]:
    """Knuth's measure, the largest part, doubled to make room for the same tie-break."""
    largest: NDArray[np.int64] = splits.max(axis=-1)
    return 2 * largest - splits[..., -1]


def is_searched(rules: Rules) -> bool:
    return Board.of(rules).size <= SEARCH_LIMIT


def best_guess(rules: Rules, clues: Sequence[Clue], cost: Cost) -> Row | None:
    """The lowest of the cheapest legal guesses.

    None if the board is too large, or if wrong marks have left no code that may be guessed.
    """
    if not is_searched(rules):
        return None
    best = _search(Board.of(rules), tuple(clues), cost)
    # A repeat learns nothing, so it comes out best only after it was wrongly marked all black.
    if not rules.repeat_guesses and any(guess == best for guess, _ in clues):
        return None
    return best


# The games of a tournament share their openings, which are the dearest positions to search.
@lru_cache(maxsize=16_384)
def _search(board: Board, clues: tuple[Clue, ...], cost: Cost) -> Row | None:
    codes = board.codes.fitting(*clues)
    if not codes:
        return None
    # Nothing beats a possible code that tells all the others apart, and they are quick to try.
    if len(codes) <= _kinds_of_feedback(board.pegs):
        perfect = codes.where(codes.splits(codes).max(axis=1) == 1)
        if perfect:
            return perfect[0]
    played = frozenset(colour for guess, _ in clues for colour in guess)
    guesses = _distinct_guesses(board, played)
    # In portions, as the splits of a large board's every guess would take ten megabytes.
    costs = np.concatenate([cost(codes.splits(part)) for part in guesses.portions(_PORTION)])
    return guesses[int(costs.argmin())]


def _kinds_of_feedback(pegs: int) -> int:
    return pegs * (pegs + 3) // 2


# Few are kept, as each can hold most of a board's rows and `stats` asks for many.
@lru_cache(maxsize=8)
def _distinct_guesses(board: Board, played: frozenset[int]) -> Rows:
    """One guess for each family that differs only in which unplayed colours it uses.

    No clue tells those colours apart, so a family's guesses are equally good. Its lowest is the one
    that introduces them in the palette's order.
    """
    guesses = board.guesses
    unplayed = [colour for colour in range(board.colours) if colour not in played]
    if len(unplayed) < 2:
        return guesses
    turn = np.zeros(board.colours, np.int8)
    turn[unplayed] = range(1, len(unplayed) + 1)
    introduced = np.maximum.accumulate(turn[guesses.pegs.T], axis=0)
    return guesses.where(np.diff(introduced, axis=0, prepend=0).max(axis=0) <= 1)
