import random
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from tournament.domain.rules import Rules
from tournament.domain.setting_kinds import Points
from tournament.domain.standings.explanation import Calculation, Term
from tournament.domain.standings.league import League
from tournament.domain.standings.ranking import rank, separated_by
from tournament.domain.standings.scorecard import Encounter, Kind, Scorecard, Verdict
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.messages import in_english

UNPLAYED: dict[str, Kind] = {"bye": "bye", "half": "half-bye", "absent": "absent"}


def league(
    *rounds: str, by: str = "", swiss: bool = True, points: tuple[float, ...] = (1, 0.5, 0)
) -> League:
    """Rounds written as `1 v 2 8:10, 3 v 4 +:-, 5 bye`, in guesses or forfeit signs.

    A match is two games, of which one was not cracked if the total is 15 or more.
    """
    rules = Rules(tiebreaks=tuple(by.split()), points=Points(*points))
    worth = dict(zip(("won", "drawn", "lost"), points, strict=True))
    awarded = {"bye": worth["won"], "half": worth["drawn"], "absent": 0}

    def side(number: int, opponent: int, own: str, other: str) -> Encounter:
        verdict: Verdict
        if own in "+-":
            verdict = "won" if own == "+" else "lost"
            return Encounter(number, "forfeit", worth[verdict], opponent, verdict)
        used, against = int(own), int(other)
        verdict = "won" if used < against else "lost" if used > against else "drawn"
        figures = (used, against, 2, 1 if used >= 15 else 2)
        return Encounter(number, "played", worth[verdict], opponent, verdict, *figures)

    cards = defaultdict(list)
    for number, lines in enumerate(rounds, 1):
        for line in lines.split(", "):
            match line.replace(":", " ").split():
                case [a, "v", b, first, second]:
                    cards[int(a)].append(side(number, int(b), first, second))
                    cards[int(b)].append(side(number, int(a), second, first))
                case [a, kind]:
                    cards[int(a)].append(Encounter(number, UNPLAYED[kind], awarded[kind]))
    scorecards = {n: Scorecard(n, n, tuple(encounters)) for n, encounters in cards.items()}
    return League(scorecards, rules, len(rounds) if swiss else None)


def calculations(league: League) -> dict[int, Calculation]:
    """Each player's working of the league's last tie-break, by entrant."""
    placings = sorted(rank(league), key=lambda placing: placing.entrant)
    return {p.entrant: p.tiebreaks[league.rules.tiebreaks[-1]] for p in placings}


def worded(calculation: Calculation) -> tuple[Term, ...]:
    return tuple(replace(term, note=in_english(term.note)) for term in calculation.terms)


def figures(league: League) -> list[float | None]:
    return [calculation.value for calculation in calculations(league).values()]


def order(league: League) -> list[tuple[int, int]]:
    return [(placing.rank, placing.entrant) for placing in rank(league)]


# Points: 2, 3, 0.5, 0.5.
FOUR = ("1 v 4 8:16, 2 v 3 9:10", "1 v 3 9:12, 2 v 4 10:12", "1 v 2 11:10, 3 v 4 10:10")
# Points: 2.5, 2, 1, 1, 1. Player 4's absence at the end makes them worth 1.5 to others.
FIVE = (
    "1 v 3 8:9, 2 v 4 +:-, 5 bye",
    "1 v 2 9:9, 4 v 5 8:9, 3 half",
    "1 v 5 8:9, 2 v 3 9:9, 4 absent",
)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("guess-difference", [10, 4, -4, -10]),
        ("guess-difference-cut1", [2, 2, -4, -10]),
        ("average-guesses", [28 / 6, 29 / 6, 32 / 6, 38 / 6]),
        ("buchholz", [4, 3, 5.5, 5.5]),
        ("buchholz-cut1", [3.5, 2.5, 5, 5]),
        ("sonneborn-berger", [1, 3, 0.25, 0.25]),
        ("head-to-head", [None, None, 0.5, 0.5]),
        ("head-to-head-sweep", [None, None, 0, 0]),
        ("wins", [2, 3, 0, 0]),
        ("codes-cracked", [6, 6, 6, 5]),
        ("seed", [1, 2, 3, 4]),
    ],
)
def test_figures_when_every_match_was_played(name: str, expected: list[float | None]) -> None:
    assert figures(league(*FOUR, by=name)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("buchholz", [1 + 2 + 1, 1.5 + 2.5 + 1, 2.5 + 1 + 2, 1 + 1 + 1, 1 + 1.5 + 2.5]),
        ("buchholz-cut1", [2 + 1, 1.5 + 2.5, 2.5 + 2, 1 + 1, 1.5 + 2.5]),
        ("sonneborn-berger", [1 + 1 + 1, 1.5 + 1.25 + 0.5, 0.5 + 1, 1, 1]),
        ("guess-difference", [2, 0, -1, 1, -2]),
        ("average-guesses", [25 / 6, 4.5, 4.5, 4, 4.5]),
    ],
)
def test_figures_with_unplayed_rounds(name: str, expected: list[float]) -> None:
    assert figures(league(*FIVE, by=name)) == expected


def test_the_working_says_where_each_figure_came_from() -> None:
    assert worded(calculations(league(*FIVE, by="buchholz-cut1"))[5]) == (
        Term(1, None, 1, "bye: dummy holds the player's own 1", counted=False),
        Term(2, 4, 1.5, "1 adjusted to 1.5 for rounds missed at the end"),
        Term(3, 1, 2.5, ""),
    )
    assert worded(calculations(league(*FIVE, by="sonneborn-berger"))[2])[:2] == (
        Term(1, 4, 1.5, "1.5 × 1 (forfeit: dummy capped at 1.5)"),
        Term(2, 1, 1.25, "2.5 × 0.5"),
    )


@pytest.mark.parametrize(
    ("last_round", "adjusted"),
    [
        ("1 absent", 1),
        ("1 half", 1),
        ("1 v 2 -:+", 0.5),
        ("1 v 2 +:-", 1),
        ("1 v 2 9:8", 0),
        ("1 bye", 1),
        ("2 bye", 0),  # Player 1's match is still in play.
    ],
)
def test_an_absence_counts_as_a_draw_only_if_the_player_never_came_back(
    last_round: str, adjusted: float
) -> None:
    assert league("1 absent, 2 bye", last_round).adjusted_points[1] == adjusted


def test_a_bye_is_capped_at_a_draw_in_every_round() -> None:
    swiss = league("1 bye, 2 absent", "1 v 2 8:9", by="buchholz", points=(3, 1, 0))
    assert worded(calculations(swiss)[1])[0] == Term(1, None, 2, "bye: dummy capped at 2")


def test_cut_one_drops_a_round_skipped_by_choice_before_a_lower_opponent() -> None:
    terms = calculations(league("1 v 2 8:9", "1 half, 2 v 3 9:8", by="buchholz-cut1"))[1].terms
    assert [(term.value, term.counted) for term in terms] == [(0, True), (1, False)]


def test_a_round_robin_forfeit_is_against_the_real_opponent() -> None:
    rounds = ("1 v 2 +:-", "2 v 3 8:9", "2 v 4 8:9")
    assert figures(league(*rounds, by="sonneborn-berger", swiss=False))[0] == 2


def test_a_forfeit_never_looks_like_a_brilliant_zero() -> None:
    table = league("1 v 2 +:-, 3 v 4 20:22, 5 v 6 8:9", by="average-guesses")
    assert order(table)[:3] == [(1, 5), (2, 3), (3, 1)]
    assert figures(table)[0] is None


def test_head_to_head_needs_all_the_tied_players_to_have_met() -> None:
    assert figures(league("1 v 2 8:9, 3 v 4 8:9", "2 v 4 8:9", by="head-to-head")) == [None] * 4


@pytest.mark.parametrize(("swiss", "expected"), [(True, [None, None]), (False, [0, 1])])
def test_a_forfeit_is_a_meeting_only_in_a_round_robin(swiss: bool, expected: list[float]) -> None:
    table = league("1 v 2 -:+", "1 v 3 8:9", by="head-to-head", swiss=swiss)
    assert figures(table)[:2] == expected


# 1, 2 and 3 end on two points each; 3 beat the other two, who did not meet.
SWEPT = ("1 v 3 9:8, 2 v 4 8:9", "2 v 3 9:8, 1 v 4 8:9", "1 v 5 8:9, 2 v 6 8:9")


def test_a_sweep_needs_no_meeting_among_the_others() -> None:
    assert order(league(*SWEPT, by="head-to-head-sweep"))[:3] == [(1, 3), (2, 1), (2, 2)]


def test_a_player_who_lost_to_all_the_others_tied_goes_last() -> None:
    table = league("1 v 2 9:8", "1 v 3 9:8", "1 v 4 8:9", by="head-to-head-sweep")
    assert order(table)[:3] == [(1, 2), (1, 3), (3, 1)]


@pytest.mark.parametrize(
    ("later", "expected"), [(["1 v 2 9:8"], [0, 0]), (["1 v 2 9:9", "2 v 3 8:9"], [1, -1])]
)
def test_a_sweep_weighs_every_cycle(later: list[str], expected: list[float]) -> None:
    table = league("1 v 2 8:9", *later, by="head-to-head-sweep", swiss=False)
    assert figures(table)[:2] == expected


# Each beat one of the others, and 3 is alone on guess difference.
CIRCLE = ("1 v 2 9:8", "2 v 3 12:8", "3 v 1 9:8", "1 v 4 8:9, 2 v 5 8:12, 3 v 6 8:9")


def test_head_to_head_is_among_those_whom_earlier_tiebreaks_left_level() -> None:
    table = league(*CIRCLE, by="guess-difference head-to-head", swiss=False)
    assert order(table)[:3] == [(1, 3), (2, 2), (3, 1)]


def test_a_tiebreak_is_not_applied_again_to_a_smaller_tie() -> None:
    table = league(*CIRCLE, by="head-to-head guess-difference", swiss=False)
    assert order(table)[:3] == [(1, 3), (2, 1), (2, 2)]


def test_level_players_share_a_rank_and_are_listed_by_seed() -> None:
    table = league("4 v 1 8:9, 3 v 2 9:9", by="guess-difference")
    assert order(table) == [(1, 4), (2, 2), (2, 3), (4, 1)]


def test_separated_by_names_the_first_rule_that_differs() -> None:
    table = league(*FOUR, by="buchholz guess-difference seed")
    partings = [separated_by(a, b, table) for a, b in pairwise(rank(table))]
    assert partings == ["points", "points", "guess-difference"]


def test_sums_that_differ_only_by_float_error_tie() -> None:
    # 1 and 2 each meet opponents on 0.1, 0.2 and 0.3, in opposite orders.
    def card(entrant: int, points: float, *opponents: int) -> Scorecard:
        matches = (Encounter(n, "played", points, o) for n, o in enumerate(opponents, 1))
        return Scorecard(entrant, entrant, tuple(matches))

    cards = [card(1, 1, 3, 4, 5), card(2, 1, 5, 4, 3)]
    cards += [card(3, 0.05, 1, 2), card(4, 0.1, 1, 2), card(5, 0.15, 1, 2)]
    table = League({c.entrant: c for c in cards}, Rules(tiebreaks=("buchholz",)), None)
    assert order(table)[:2] == [(1, 1), (1, 2)]


@pytest.mark.parametrize("name", TIEBREAKS)
def test_everyone_is_level_before_the_first_result(name: str) -> None:
    cards = {entrant: Scorecard(entrant, entrant, ()) for entrant in (1, 2)}
    table = League(cards, Rules(tiebreaks=(name,)), 0)
    assert order(table) == [(1, 1), (2 if name == "seed" else 1, 2)]


@pytest.mark.parametrize("seed", range(30))
def test_ranks_reasons_and_workings_agree(seed: int) -> None:
    dice = random.Random(seed)
    results = ["8:9", "9:8", "9:9", "8:16", "+:-", "-:+", "-:-"]
    matches = [f"{a} v {b} {dice.choice(results)}" for a, b in combinations(range(1, 8), 2)]
    names = dice.sample(sorted(TIEBREAKS), 3)
    table = league(*dice.sample(matches, 12), by=" ".join(names), swiss=bool(seed % 2))

    placings = rank(table)
    for a, b in combinations(placings, 2):
        reason = separated_by(a, b, table)
        assert (reason is None) == (a.rank == b.rank)
        if reason in names:
            assert a.tiebreaks[reason].merit > b.tiebreaks[reason].merit
    for name in set(names) - {"average-guesses", "points-a-match", "head-to-head-sweep", "seed"}:
        for calculation in (placing.tiebreaks[name] for placing in placings):
            assert sum(term.value for term in calculation.terms if term.counted) == (
                calculation.value or 0
            )
