import random
from dataclasses import replace
from itertools import permutations, product

import pytest

from benchmarks.review import guesses_needed, play
from tournament.analysis.players import STRATEGIES, random_code
from tournament.domain.errors import Conflict
from tournament.domain.play.palette import STANDARD_COLOURS
from tournament.domain.play.pegs import Feedback, mark
from tournament.domain.rules import Rules

ORIGINAL = Rules(colours=STANDARD_COLOURS[:6])
TINY = Rules(pegs=3, colours=STANDARD_COLOURS[:2], max_guesses=30, repeat_guesses=False)
LONG = Rules(max_guesses=30, repeat_guesses=False)
BOARDS = {
    "tiny": TINY,
    "classic": LONG,
    "different-in-the-code": replace(LONG, code_duplicates=False),
    "all-different": replace(LONG, code_duplicates=False, guess_duplicates=False),
    "largest": replace(LONG, pegs=6, colours=STANDARD_COLOURS),
}


@pytest.mark.parametrize(
    ("name", "total", "most"), [("knuth", 5801, 5), ("expected-size", 5696, 6)]
)
def test_the_searching_players_reach_the_published_totals(name: str, total: int, most: int) -> None:
    needed = guesses_needed(ORIGINAL, STRATEGIES[name])
    assert (needed.total(), sum(needed.elements()), max(needed)) == (1296, total, most)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("name", STRATEGIES)
def test_every_player_cracks_the_code_with_legal_guesses(name: str, board: str) -> None:
    rules = BOARDS[board]
    for seed in range(1 if board == "largest" else 8):
        rows = play(rules, STRATEGIES[name], random.Random(seed))
        guesses = [guess for guess, _ in rows]
        assert rows[-1][1] == Feedback(rules.pegs, 0)
        assert len(set(guesses)) == len(guesses)
        assert rules.guess_duplicates or all(len(set(guess)) == rules.pegs for guess in guesses)


@pytest.mark.parametrize(("name", "slips"), [("careless", True), ("consistent", False)])
def test_only_the_careless_player_overlooks_rows(name: str, slips: bool) -> None:
    games = [play(ORIGINAL, STRATEGIES[name], random.Random(seed)) for seed in range(20)]
    assert slips == any(
        mark(guess, tried) != told
        for rows in games
        for at, (guess, _) in enumerate(rows)
        for tried, told in rows[:at]
    )


@pytest.mark.parametrize("name", ["careless", "consistent"])
def test_the_seed_decides_the_game(name: str) -> None:
    first, again, other = (play(LONG, STRATEGIES[name], random.Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", STRATEGIES)
def test_wrong_marks_do_not_stop_a_player_while_a_legal_guess_is_left(name: str) -> None:
    *rows, (unplayed, _) = used_up = [(row, Feedback(0, 0)) for row in product(range(2), repeat=3)]
    strategy, rng = STRATEGIES[name], random.Random(0)
    assert strategy(TINY, rows, rng) == unplayed
    assert strategy(replace(TINY, repeat_guesses=True), used_up, rng) in dict(used_up)
    with pytest.raises(Conflict, match="Every row has been guessed"):
        strategy(TINY, used_up, rng)


@pytest.mark.parametrize("duplicates", [True, False])
def test_random_codes_are_all_the_legal_ones_and_no_others(duplicates: bool) -> None:
    rules = Rules(pegs=3, colours=STANDARD_COLOURS[:3], code_duplicates=duplicates)
    rng = random.Random(0)
    legal = product(range(3), repeat=3) if duplicates else permutations(range(3))
    assert {random_code(rules, rng) for _ in range(500)} == set(legal)
