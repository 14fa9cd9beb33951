from collections import Counter, defaultdict
from itertools import combinations

import pytest

from tests.club import start
from tournament.domain.draw.formats.round_robin import berger


def longest_run_is_two(pairs):
    sides = defaultdict(str)
    for first, second in pairs:
        sides[first] += "m"
        sides[second] += "b"
    return not any("mmm" in side or "bbb" in side for side in sides.values())


@pytest.mark.parametrize("cycles", range(1, 11))
def test_everyone_meets_once_a_cycle_and_nobody_has_one_side_three_times_running(cycles):
    for players in range(2, 25):
        pairs = [pair for round_ in berger(range(players), cycles) for pair in round_]
        assert longest_run_is_two(pairs), players
        met = Counter(tuple(sorted(pair)) for pair in pairs)
        assert met == dict.fromkeys(combinations(range(players), 2), cycles)


@pytest.mark.parametrize("players", [4, 6])
def test_a_double_round_robin_swaps_the_last_two_rounds_of_its_first_cycle(players):
    *early, last_but_one, last = table = list(berger(range(players), 1))
    returns = [[(second, first) for first, second in round_] for round_ in table]
    assert list(berger(range(players), 2)) == [*early, last, last_but_one, *returns]


def test_groups_of_different_sizes_each_take_turns(file_desk):
    start(file_desk, 9, format="round-robin", groups=2, cycles=3)
    assert longest_run_is_two(match.players for match in file_desk.matches.all("cup"))
