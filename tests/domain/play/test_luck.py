"""The method: what fits, what a row's luck is, and that luck comes to nothing."""

import hashlib
import random
from collections import Counter
from itertools import pairwise, permutations, product
from statistics import fmean, pstdev

import pytest

from tournament.analysis.players import STRATEGIES, random_code
from tournament.domain.play.codes import CodeSpace
from tournament.domain.play.luck import GUESS, METHOD, METHODS, still_needed
from tournament.domain.play.luck_curves import CURVES
from tournament.domain.play.pegs import mark
from tournament.domain.settings import resolve

luck = METHODS[METHOD]


def every_code(rules):
    colours = range(len(rules.colours))
    if rules.code_duplicates:
        return list(product(colours, repeat=rules.pegs))
    return list(permutations(colours, rules.pegs))


def played(rules, code, choose):
    clues = ()
    while len(clues) < rules.max_guesses and code not in (guess for guess, _ in clues):
        guess = choose(clues)
        clues += ((guess, mark(code, guess)),)
    return clues


def scores(rules, choose):
    """Plain and fair, for every code."""
    for code in every_code(rules):
        clues = played(rules, code, choose)
        score = len(clues) if clues[-1][0] == code else rules.unsolved_score
        yield score, score + sum(luck(rules, clues)) / GUESS


@pytest.mark.parametrize("board", [(3, 2, True), (4, 5, True), (4, 6, False), (5, 3, True)])
def test_codes_are_split_as_marking_each_would_split_them(board):
    rules = resolve({"pegs": board[0], "colours": board[1], "code_duplicates": board[2]})
    rng, space = random.Random(1), CodeSpace(*board)
    for _ in range(10):
        codes, fitting, code = every_code(rules), space.every, random_code(rules, rng)
        for _ in range(3):
            guess = tuple(rng.choices(range(board[1]), k=board[0]))
            split = space.split(fitting, guess)
            sizes = {feedback: part.bit_count() for feedback, part in split.items()}
            assert sizes == Counter(mark(each, guess) for each in codes)
            fitting = split[mark(code, guess)]
            codes = [each for each in codes if mark(each, guess) == mark(code, guess)]


@pytest.mark.parametrize(
    "settings",
    [
        {"pegs": 3, "colours": 5},
        {"pegs": 4, "colours": 5, "duplicates": False},
        {"pegs": 3, "colours": 5, "max_guesses": 3},
    ],
)
@pytest.mark.parametrize("strategy", ["expected-size", "first that fits", "blind"])
def test_over_every_code_fair_scores_have_the_same_mean_as_scores(settings, strategy):
    rules = resolve(settings)
    codes = every_code(rules)
    choose = {
        "expected-size": lambda clues: STRATEGIES["expected-size"](rules, clues, None),
        "first that fits": lambda clues: next(
            code for code in codes if all(mark(code, guess) == told for guess, told in clues)
        ),
        "blind": lambda clues: codes[7 * len(clues)],
    }[strategy]
    plain, fair = zip(*scores(rules, choose), strict=True)
    # Each row is rounded to a thousandth.
    assert fmean(fair) == pytest.approx(fmean(plain), abs=0.0005 * rules.max_guesses)
    assert fair != plain
    if strategy != "blind":
        assert pstdev(fair) < 0.6 * pstdev(plain)


def test_a_toss_between_two_codes_is_half_a_guess_and_a_certainty_is_nothing():
    rules, code, other = resolve({"pegs": 3, "colours": 2}), (0, 0, 1), (0, 1, 0)

    def last_rows(*guesses):
        return luck(rules, tuple((g, mark(code, g)) for g in [(0, 0, 0), (1, 0, 0), *guesses]))[2:]

    assert last_rows(code) == (500,)
    assert last_rows(other, other, code) == (-500, 0, 0)


def test_in_the_last_row_a_miss_is_worth_the_whole_penalty():
    rules = resolve({"pegs": 3, "colours": 2, "max_guesses": 1, "unsolved_score": 9})
    assert {fair for _, fair in scores(rules, lambda _: (0, 0, 1))} == {(1 + 7 * 9) / 8}


def test_every_board_has_a_curve_on_which_more_codes_never_need_fewer_guesses():
    for board in product(range(3, 7), range(2, 11), (True, False)):
        if board[2] or board[1] >= board[0]:
            sizes = [*range(1, 40), *(2**n for n in range(6, 21))]
            needed = [still_needed(size, CURVES[board]) for size in sizes]
            assert all(fewer <= more for fewer, more in pairwise(needed)), board


def test_the_method_is_frozen():
    """Logs are verified against it. If this fails, undo the change and add a method instead."""
    figures = []
    for pegs, colours, duplicates in CURVES:
        rules = resolve({"pegs": pegs, "colours": colours, "code_duplicates": duplicates})
        code = tuple((colours - 1 - place) % colours for place in range(pegs))
        guesses = [tuple(place * n // 2 % colours for place in range(pegs)) for n in (1, 2, 3)]
        figures.append(METHODS["hedge-1"](rules, tuple((g, mark(code, g)) for g in guesses)))
    assert hashlib.sha256(repr(figures).encode()).hexdigest()[:16] == "8781d05b45e32a0f"
