"""Rows are written as digits from 1, as in Knuth's paper."""

import math
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from tournament.analysis import figures
from tournament.analysis.review import FEW_CODES, Judgement, in_words, review, sum_up
from tournament.analysis.rows import Clue
from tournament.domain.play.palette import STANDARD_COLOURS
from tournament.domain.play.pegs import Feedback, Row, mark
from tournament.domain.rules import Rules
from tournament.messages import in_english

ORIGINAL = Rules(colours=STANDARD_COLOURS[:6])
KNUTHS = ("1122", "1344", "3526", "1462")


def row(digits: str) -> Row:
    return tuple(int(digit) - 1 for digit in digits)


def game(code: str, *guesses: str) -> list[Clue]:
    return [(row(guess), mark(row(code), row(guess))) for guess in guesses]


def test_knuths_example_leaves_the_codes_that_he_counted() -> None:
    judged = review(ORIGINAL, game("3632", *KNUTHS, "3632"))
    assert [each.codes_before for each in judged] == [1296, 256, 44, 7, 1]
    assert [each.codes_after for each in judged] == [256, 44, 7, 1, 1]
    assert [len(each.remaining) for each in judged] == [0, 0, 7, 1, 1]
    assert judged[3].remaining == (row("3632"),)


def test_a_guess_that_cannot_be_the_code_can_be_the_best() -> None:
    last = review(ORIGINAL, game("3632", *KNUTHS))[-1]
    assert (last.contradicts, last.skill) == ((1, 2, 3), 100)


def test_of_two_equal_splits_the_one_that_could_win_is_better() -> None:
    rules = Rules(pegs=3, colours=STANDARD_COLOURS[:3])
    two_left = game("122", "333", "112", "222")
    assert review(rules, two_left)[-1].remaining == (row("122"), row("212"))
    could_win = review(rules, two_left + game("122", "212"))[-1]
    could_not = review(rules, two_left + game("122", "133"))[-1]
    assert could_win.codes_after == could_not.codes_after == 1
    assert (could_win.skill, could_not.skill) == (100, 50)


@pytest.mark.parametrize(("guess", "skill"), [("3632", 100), ("3623", 0)])
def test_with_one_code_left_only_that_code_has_skill(guess: str, skill: int) -> None:
    last = review(ORIGINAL, game("3632", *KNUTHS, guess))[-1]
    assert (last.best_guess, last.skill, last.luck) == (row("3632"), skill, 50)


def test_a_repeated_guess_learns_nothing_and_risks_nothing() -> None:
    last = review(ORIGINAL, game("3632", "1122", "1122"))[-1]
    assert (last.skill, last.luck, last.contradicts) == (0, 50, (1,))


def test_skill_does_not_depend_on_the_feedback_but_luck_does() -> None:
    (hit,), (miss,) = (review(ORIGINAL, game(code, "1111")) for code in ("1111", "2222"))
    assert hit.skill == miss.skill
    assert (hit.luck, miss.luck) == (100, 24)  # Half of the 625 in 1,296 that have no red.


def test_the_ends_of_the_skill_scale_are_never_reached_by_rounding() -> None:
    assert figures.skill(4096, left=4096**2 - 1, best_left=10**6) == 1
    assert figures.skill(4096, left=10**6 + 1, best_left=10**6) == 99


def test_a_wrong_mark_can_leave_no_code() -> None:
    rows = [*game("3632", "1111"), (row("1122"), Feedback(3, 0)), *game("3632", "3632")]
    _, marked_wrongly, after = judged = review(ORIGINAL, rows)
    assert marked_wrongly.skill == review(ORIGINAL, game("3632", "1111", "1122"))[1].skill
    assert (marked_wrongly.codes_after, marked_wrongly.luck) == (0, None)
    assert (after.codes_before, after.best_guess, after.skill, after.luck) == (0, None, None, None)
    assert in_english(in_words("Ada", judged, True)).endswith(
        ". A wrong mark meant that no code fitted after row 2."
    )


@pytest.mark.parametrize(("repeats", "best"), [(True, row("1234")), (False, None)])
def test_a_forbidden_repeat_is_never_the_best_guess(repeats: bool, best: Row | None) -> None:
    rows = [(row("1234"), Feedback(4, 0)), *game("1235", "1235")]
    assert review(replace(ORIGINAL, repeat_guesses=repeats), rows)[1].best_guess == best


def test_a_board_above_the_limit_is_counted_but_not_searched() -> None:
    rows = game("12345", "11111")
    (within,) = review(Rules(pegs=5), rows)
    (above,) = review(Rules(pegs=5, colours=STANDARD_COLOURS[:9]), rows)
    assert within.best_guess is not None
    assert (above.codes_before, above.codes_after) == (9**5, 5 * 8**4)
    assert (above.best_guess, above.skill, above.luck) == (None, None, 73)


def by_brute_force(rules: Rules, rows: list[Clue]) -> Judgement:
    """The last row, judged straight from the manual's definitions."""
    *earlier, (guess, feedback) = rows
    anything = list(product(range(len(rules.colours)), repeat=rules.pegs))
    different = [each for each in anything if len(set(each)) == rules.pegs]
    legal = anything if rules.guess_duplicates else different
    codes = [
        code
        for code in (anything if rules.code_duplicates else different)
        if all(mark(code, tried) == told for tried, told in earlier)
    ]

    def left_by(tried: Row) -> list[int]:
        marks = [mark(code, tried) for code in codes]
        sizes = Counter(marks)
        return [0 if each.black == rules.pegs else sizes[each] for each in marks]

    def halvings(tried: Row) -> float:
        return math.log2(len(codes) ** 2 / sum(left_by(tried)))

    best = min(legal, key=lambda tried: sum(left_by(tried)))
    if len(codes) == 1:
        skill = 100 if guess == best else 0
    else:
        skill = min(100, math.floor(100 * halvings(guess) / halvings(best) + 1e-9))
    after = tuple(code for code in codes if mark(code, guess) == feedback)
    left = 0 if feedback.black == rules.pegs else len(after)
    rank = sum(100 if other > left else 50 if other == left else 0 for other in left_by(guess))
    return Judgement(
        guess,
        feedback,
        len(codes),
        len(after),
        best,
        skill,
        luck=math.floor(Fraction(rank, len(codes)) + Fraction(1, 2)),
        contradicts=tuple(
            at + 1 for at, (tried, told) in enumerate(earlier) if mark(tried, guess) != told
        ),
        remaining=after if len(after) <= FEW_CODES else (),
    )


@pytest.mark.parametrize(
    ("pegs", "colours", "code_duplicates", "guess_duplicates"),
    [
        (3, 2, True, True),
        (3, 5, True, True),
        (4, 3, True, True),
        (3, 5, False, True),
        (3, 6, False, False),
        (4, 4, False, False),
    ],
)
def test_reviews_agree_with_brute_force(
    pegs: int, colours: int, code_duplicates: bool, guess_duplicates: bool
) -> None:
    rules = Rules(
        pegs=pegs,
        colours=STANDARD_COLOURS[:colours],
        code_duplicates=code_duplicates,
        guess_duplicates=guess_duplicates,
    )
    rng = random.Random(pegs * colours)
    anything = list(product(range(colours), repeat=pegs))
    codes = [each for each in anything if code_duplicates or len(set(each)) == pegs]
    for code in rng.sample(codes, 5):
        # These guesses ignore the duplicate rules, as one at a real board may.
        rows = [(guess, mark(code, guess)) for guess in [*rng.sample(anything, 3), code]]
        expected = tuple(by_brute_force(rules, rows[: at + 1]) for at in range(len(rows)))
        assert review(rules, rows) == expected


def rated(skill: int | None, luck: int | None, before: int = 100, after: int = 20) -> Judgement:
    return Judgement(row("1234"), Feedback(0, 0), before, after, None, skill, luck, (), ())


def test_summing_up_skips_missing_figures_and_certain_feedback() -> None:
    assert sum_up([rated(80, 90), rated(None, 81), rated(100, 50, 1, 1)]) == (90, 86)
    assert sum_up([rated(None, None, 0, 0)]) == sum_up([]) == (None, None)


@pytest.mark.parametrize(
    ("judged", "cracked", "line"),
    [
        ([], False, "made no guesses."),
        ([rated(None, 100)], True, "cracked the code in 1 guess, with plenty of luck."),
        (
            [rated(100, 50), rated(100, 20)],
            True,
            "cracked the code in 2 guesses, with flawless play and a little bad luck.",
        ),
        (
            [rated(100, 50), rated(99, 50)],
            True,
            "cracked the code in 2 guesses, with sharp play and even luck.",
        ),
        (
            [rated(60, 50), rated(40, 70), rated(100, 60)],
            True,
            "cracked the code in 3 guesses, with loose play and a little luck. "
            "Row 2 is the one to look at again.",
        ),
        (
            [rated(90, 10), rated(60, 10, 20, 1)],
            False,
            "did not crack the code in 2 guesses, with decent play and plenty of bad luck. "
            "Only 1 code was left.",
        ),
    ],
)
def test_a_game_is_summed_up_in_words(judged: list[Judgement], cracked: bool, line: str) -> None:
    assert in_english(in_words("Ada", judged, cracked)) == f"Ada {line}"


@pytest.mark.parametrize(
    ("rank", "saved", "phrase"),
    [
        (40, 2.63, "plenty of luck"),
        (60, 1.5, "plenty of luck"),
        (90, 1.24, "a little luck"),
        (90, 0, "even luck"),
        (10, -0.4, "even luck"),
        (60, -0.5, "a little bad luck"),
        (50, -1.5, "plenty of bad luck"),
    ],
)
def test_the_words_follow_the_luck_in_guesses(rank: int, saved: float, phrase: str) -> None:
    assert in_english(in_words("Ada", [rated(100, rank)], True, saved)).endswith(f" and {phrase}.")
