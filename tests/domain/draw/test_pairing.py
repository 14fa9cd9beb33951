import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import pytest

from tournament.domain.draw.formats import pairing as pairing_module
from tournament.domain.draw.formats.pairing import Contender, Pairing, pair

Result = Callable[[int, int], float]


def players(
    *points: float,
    met: Iterable[tuple[int, int]] = (),
    byes: Iterable[int] = (),
    first_codes: Sequence[int] = (),
    clubs: str = "",
) -> list[Contender]:
    """Entrants 1, 2, 3… on the given points. In `clubs`, a letter is a club and a dash none."""
    meetings = [set(meeting) for meeting in met]
    return [
        Contender(
            entrant=index + 1,
            points=score,
            met=frozenset(o for m in meetings if index + 1 in m for o in m - {index + 1}),
            first_codes=first_codes[index] if first_codes else 0,
            had_bye=index + 1 in byes,
            club=clubs[index].strip("-") or None if clubs else None,
        )
        for index, score in enumerate(points)
    ]


def paired(pool: list[Contender], rounds_after: int = 0, first_round: bool = False) -> Pairing:
    pairing = pair(pool, first_round=first_round, rounds_after=rounds_after, field=pool)
    assert pairing is not None
    return pairing


def after(field: list[Contender], pairing: Pairing, result: Result) -> list[Contender]:
    """The field, best first, once a pairing has been checked for legality and played."""
    by_number = {player.entrant: player for player in field}
    seated = []
    if pairing.bye is not None:
        resting = by_number.pop(pairing.bye)
        assert not resting.had_bye
        seated.append(replace(resting, points=resting.points + 1, had_bye=True))
    for first, second in pairing.pairs:
        taken = result(first, second)
        for own, other, points, code in ((first, second, taken, 1), (second, first, 1 - taken, -1)):
            was = by_number.pop(own)
            assert other not in was.met
            met, codes = was.met | {other}, was.first_codes + code
            seated.append(replace(was, points=was.points + points, met=met, first_codes=codes))
    assert not by_number
    return sorted(seated, key=lambda player: (-player.points, player.entrant))


def by_chance(seed: int) -> Result:
    dice = random.Random(seed)
    return lambda first, second: dice.choice([0, 0.5, 1])


def all_drawn(first: int, second: int) -> float:
    return 0.5


def play(field: list[Contender], rounds: int, result: Result) -> list[Contender]:
    for number in range(1, rounds + 1):
        field = after(field, paired(field, rounds - number, number == 1), result)
    return field


def every_pairing(pool: list[Contender]) -> Iterator[Pairing]:
    if not pool:
        yield Pairing((), None)
    elif len(pool) % 2:
        for resting in pool:
            if not resting.had_bye:
                others = [player for player in pool if player is not resting]
                yield from (replace(p, bye=resting.entrant) for p in every_pairing(others))
    else:
        first, *others = pool
        for second in others:
            if second.entrant not in first.met:
                for rest in every_pairing([player for player in others if player is not second]):
                    yield Pairing(((first.entrant, second.entrant), *rest.pairs), None)


def can_play(field: list[Contender], rounds: int) -> bool:
    return not rounds or any(
        can_play(after(field, pairing, all_drawn), rounds - 1) for pairing in every_pairing(field)
    )


def flaws(pool: list[Contender], pairing: Pairing) -> tuple[float, ...]:
    """What the rules hold against a pairing, weightiest first."""
    by_number = {player.entrant: player for player in pool}
    tables = [(by_number[a], by_number[b]) for a, b in pairing.pairs]
    codes = [sorted((a.first_codes, b.first_codes)) for a, b in tables]
    return (
        -list(by_number).index(pairing.bye) if pairing.bye else 0,
        sum((a.points - b.points) ** 2 for a, b in tables),
        sum(a.club is not None and a.club == b.club for a, b in tables),
        sum((fewer + 1) ** 2 + (more - 1) ** 2 for fewer, more in codes),
    )


@pytest.mark.parametrize("size", [2, 16, 200])
def test_round_one_is_top_half_against_bottom_half(size: int) -> None:
    half = size // 2
    expected = tuple((seed, seed + half) for seed in range(1, half + 1))
    assert paired(players(*[0] * size), 1, first_round=True) == Pairing(expected, None)


def test_round_one_keeps_club_mates_apart() -> None:
    assert paired(players(0, 0, 0, 0, clubs="A-A-"), 2, first_round=True).pairs == ((1, 4), (2, 3))


def test_players_without_a_club_are_not_club_mates() -> None:
    assert paired(players(0, 0, 0, 0, clubs="-A-B")).pairs == ((1, 3), (2, 4))


def test_equal_scores_matter_more_than_clubs() -> None:
    assert paired(players(1, 1, 0.5, 0.5, clubs="AABB")).pairs == ((1, 2), (3, 4))


def test_clubs_matter_more_than_first_codes() -> None:
    pool = players(1, 1, 1, 1, first_codes=[-1, -1, 1, 1], clubs="AB-A", met=[(1, 3)])
    assert paired(pool).pairs == ((1, 2), (4, 3))


def test_first_codes_matter_more_than_the_ideal_opponent() -> None:
    assert paired(players(1, 1, 1, 1, first_codes=[1, -1, 1, -1])).pairs == ((4, 1), (2, 3))


def test_the_last_of_an_odd_score_group_meets_the_best_of_the_next() -> None:
    assert paired(players(1, 1, 1, 0, 0, 0)).pairs == ((1, 2), (3, 4), (5, 6))


def test_the_bye_goes_to_the_lowest_player_who_has_not_had_one() -> None:
    assert paired(players(2, 1, 1, 1, 1, byes=[5])).bye == 4


def test_the_bye_moves_up_when_it_would_force_a_rematch() -> None:
    assert paired(players(1, 1, 0, met=[(1, 2)])) == Pairing(((1, 3),), 2)


def test_a_pool_of_one_or_none() -> None:
    assert paired(players(0), 1) == Pairing((), 1)
    assert paired([], 1) == Pairing((), None)


@pytest.mark.parametrize(
    "pool",
    [
        players(1, 0, met=[(1, 2)]),
        players(3, 1, 1, 1, met=[(1, 2), (1, 3), (1, 4)]),
        players(1, 1, 1, byes=[1, 2, 3]),
    ],
)
@pytest.mark.parametrize("rounds_after", [0, 1])
def test_no_pairing_rather_than_a_rematch_or_a_second_bye(
    pool: list[Contender], rounds_after: int
) -> None:
    assert pair(pool, first_round=False, rounds_after=rounds_after, field=pool) is None


def test_a_large_pool_looks_further_afield_when_it_must() -> None:
    pool = players(*[0] * 200, met=[(1, other) for other in range(2, 200)])
    assert paired(pool).pairs[0] == (1, 200)


def six_after_two_rounds() -> list[Contender]:
    """Pairing 1-4, 2-5 and 3-6 next would leave two triangles, which make no round."""
    return players(2, 1, 0, 2, 1, 0, met=[(1, 5), (1, 6), (2, 4), (2, 6), (3, 4), (3, 5)])


def test_equal_scores_give_way_to_keep_the_next_round_open() -> None:
    pool = sorted(six_after_two_rounds(), key=lambda player: -player.points)
    assert paired(pool).pairs == ((1, 4), (2, 5), (3, 6))
    assert can_play(after(pool, paired(pool, rounds_after=1), all_drawn), 1)


def test_looking_ahead_counts_players_outside_the_pool() -> None:
    # 5 and 6 are absent, and can only meet 1 and 2 next round, which needs 3 v 4 kept back.
    field = players(1, 1, 0, 0, 0, 0, met=[(5, 6), (3, 5), (4, 5), (3, 6), (4, 6)])
    assert paired(field[:4], rounds_after=1).pairs == ((1, 2), (3, 4))
    pairing = pair(field[:4], first_round=False, rounds_after=1, field=field)
    assert pairing is not None
    assert (3, 4) not in pairing.pairs


@pytest.mark.parametrize(
    ("size", "rounds", "tournaments"),
    [(3, 3, 5), (5, 5, 20), (6, 4, 30), (6, 5, 30), (8, 7, 20), (12, 11, 5), (13, 13, 3)],
)
def test_every_announced_round_is_paired(size: int, rounds: int, tournaments: int) -> None:
    for seed in range(tournaments):
        field = play(players(*[0] * size), rounds, by_chance(seed))
        assert all(len(player.met) + player.had_bye == rounds for player in field)


@pytest.mark.parametrize("clubs", ["A" * 7 + "B" * 7, "AB" * 9, "A" * 9 + "B" * 11])
def test_two_clubs_kept_apart_can_still_all_meet(clubs: str) -> None:
    # Two odd clubs are the trap: once their members have all met across, no round is left.
    field = play(players(*[0] * len(clubs), clubs=clubs), len(clubs) - 1, all_drawn)
    assert all(len(player.met) == len(clubs) - 1 for player in field)


def test_the_plan_is_used_when_no_favourite_pairing_will_do(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setattr(pairing_module, "_PAIRINGS_TRIED", 0)
    for size in (9, 10):
        field = play(players(*[0] * size), 9, by_chance(size))
        assert all(len(player.met) + player.had_bye == 9 for player in field)


@pytest.mark.parametrize("seed", range(60))
def test_the_pairing_is_the_best_of_those_that_keep_the_most_rounds(seed: int) -> None:
    dice = random.Random(seed)
    size = dice.randint(5, 8)
    pool = players(
        *sorted((dice.randrange(5) / 2 for _ in range(size)), reverse=True),
        met=[meeting for meeting in combinations(range(1, size + 1), 2) if dice.random() < 0.35],
        byes=dice.sample(range(1, size + 1), 2),
        first_codes=[dice.randint(-2, 2) for _ in range(size)],
        clubs="".join(dice.choices("AB-", k=size)),
    )

    def judged(pairing: Pairing | None) -> tuple[float, ...] | None:
        if pairing is None:
            return None
        field = after(pool, pairing, all_drawn)
        return (sum(not can_play(field, rounds) for rounds in (1, 2)), *flaws(pool, pairing))

    best = min(filter(None, map(judged, every_pairing(pool))), default=None)
    assert judged(pair(pool, first_round=False, rounds_after=2, field=pool)) == best


def test_a_large_field_stays_level_in_scores_and_first_codes() -> None:
    field = play(players(*[0] * 301), 5, by_chance(1))
    assert max(abs(player.first_codes) for player in field) <= 2
    points = {player.entrant: player.points for player in field}
    uneven = sum(points[a] != points[b] for a, b in paired(field).pairs)
    assert uneven < len(set(points.values()))


def test_the_order_of_the_field_does_not_change_the_pairing() -> None:
    pool = play(players(*[0] * 12), 6, by_chance(3))
    assert pair(pool, first_round=False, rounds_after=5, field=pool[::-1]) == paired(pool, 5)
