import random

import pytest

from tournament.analysis.habits import slips
from tournament.analysis.review import review
from tournament.domain.play.pegs import mark
from tournament.domain.rules import Rules

RULES = Rules()


def habits(code, *guesses):
    """By row, from 1."""
    code, *rows = (RULES.palette.parse(each, 4) for each in (code, *guesses))
    judged = review(RULES, [(row, mark(code, row)) for row in rows])
    return {len(slip.earlier) + 1: slip for slip in slips(RULES, judged)}


@pytest.mark.parametrize(
    ("habit", "code", "guesses"),
    [
        ("narrow-opening", "GYWN", "RRRR"),
        ("repeating", "GYWN", "RBGY RBGY"),
        ("ruled-out-colour", "GYWN", "RRBB RRRG"),
        ("dropped-colour", "RYWN", "RRRR BBBB"),
    ],
)
def test_a_costly_guess_is_put_down_to_the_plainest_habit(habit, code, guesses):
    slip = habits(code, *guesses.split())[len(guesses.split())]
    assert slip.habit == habit
    assert 100 <= slip.cost <= 1000


def test_a_repeated_guess_costs_one():
    assert habits("GYWN", "RBGY", "RBGY")[2].cost == 1000


def test_best_play_has_no_habit_though_some_of_its_guesses_cannot_be_the_code():
    rng, impossible = random.Random(1), 0
    for _ in range(25):
        code, clues = tuple(rng.choices(range(8), k=4)), []
        while not clues or clues[-1][0] != code:
            guess = review(RULES, [*clues, (code, mark(code, code))])[-1].best_guess
            clues.append((guess, mark(code, guess)))
        judged = review(RULES, clues)
        impossible += sum(bool(each.contradicts) for each in judged)
        assert list(slips(RULES, judged)) == []
    assert impossible
