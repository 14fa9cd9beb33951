"""Whose results count for a club or a season, and for how much."""

import pytest

from tests.club import names, play_out, ranks, refused, row_of, start, win
from tests.store.sql import as_released
from tournament import Desk, Pairing


@pytest.fixture
def desk(file_desk):
    """Each child is a club of one, with the child's own name."""
    for name in names(8):
        file_desk.players.add(name, club=name)
    return file_desk


def earned(desk, **options):
    return {row.club: row.points for row in desk.clubs.standings("cup", **options).rows}


def to_the_end(desk, absent=None):
    while desk.tournaments.show("cup").status == "running":
        for match in desk.matches.all("cup", open_only=True):
            if absent in match.players and match.status == "ready":
                desk.matches.forfeit(match.match, absent)
        play_out(desk)
        if desk.tournaments.show("cup").status == "running":
            desk.rounds.next("cup")


def test_a_bye_wins_nothing_for_a_child_who_never_comes(desk):
    start(desk, 5, format="swiss")
    play_out(desk)
    assert (row_of(desk, "Elif").points, row_of(desk, "Elif").place) == (1, 3)
    assert earned(desk)["Elif"] == 0
    to_the_end(desk, absent="Elif")
    hers = row_of(desk, "Elif")
    assert (hers.points, hers.place, hers.rank, hers.no_show) == (0, None, 5, True)
    last = desk.clubs.standings("cup").rows[-1]
    assert (last.club, last.points, last.place) == ("Elif", 0, None)


def test_an_earlier_releases_standings_stay_and_its_club_table_is_worked_out_afresh(desk, db_file):
    start(desk, 5, format="swiss")
    to_the_end(desk, absent="Elif")
    as_released(db_file, "TournamentStarted", 3, "ranks_everyone")
    with Desk(db_file) as later:
        assert (row_of(later, "Elif").points, row_of(later, "Elif").no_show) == (1, False)
        assert earned(later)["Elif"] == 0


def test_a_no_show_shares_no_place_with_one_who_was_beaten(desk):
    start(desk, 4)
    to_the_end(desk, absent="Dara")
    assert earned(desk, places="10,8,6,5") == {"Ada": 10, "Ben": 8, "Cy": 6, "Dara": 0}


@pytest.mark.parametrize("how", ["forfeit", "marked absent"])
def test_a_no_show_is_last_in_line_for_the_bye(desk, how):
    start(desk, 7, format="swiss")
    if how == "forfeit":
        desk.matches.forfeit("cup/3", "Femi")
    else:
        desk.rounds.repair("cup", Pairing(absent=["Femi"]))
    play_out(desk)
    desk.rounds.next("cup")
    assert row_of(desk, "Femi").byes == 0
    assert desk.matches.all("cup", round=2, player="Femi")


@pytest.mark.parametrize(
    ("players", "settings", "points"),
    [
        (5, {}, [3, 2, 1, 1, 0]),
        (8, {"points": "3,1,0"}, [9, 6, 3, 3, 0, 0, 0, 0]),
        (4, {"third_place": True}, [2, 1, 0.5, 0]),
        (8, {"format": "double-elimination"}, [3, 2, 1.5, 1, 0.5, 0.5, 0, 0]),
        (6, {"format": "round-robin", "top_cut": 4}, [8, 7, 6, 6, 1, 0]),
    ],
)
def test_a_knockout_scores_by_place(desk, players, settings, points):
    start(desk, players, **settings)
    to_the_end(desk)
    assert list(map(earned(desk).get, ranks(desk))) == points


def test_a_champion_with_a_bye_earns_more_than_a_runner_up_without(desk):
    start(desk, 5)
    for match, winner in (1, "Elif"), (2, "Elif"), (3, "Ben"), (4, "Ben"):
        win(desk, f"cup/{match}", winner)
    assert list(earned(desk).items())[:2] == [("Ben", 3), ("Elif", 2)]


def test_the_playoffs_winner_earns_more_than_the_leagues(desk):
    start(desk, 4, format="round-robin", top_cut=2)
    play_out(desk)
    desk.rounds.next("cup")
    win(desk, "cup/7", "Ben")
    assert earned(desk) == {"Ben": 5, "Ada": 4, "Cy": 1, "Dara": 0}


@pytest.mark.parametrize("top_cut", [None, 2])
def test_a_category_is_ranked_across_groups_by_the_share_of_the_points(desk, top_cut):
    start(desk, 7, format="round-robin", groups=2, top_cut=top_cut)
    for child in "Elif", "Femi":
        desk.tournaments.edit_entry("cup", child, category="U8")
    to_the_end(desk)
    assert [(row_of(desk, child).group, row_of(desk, child).won) for child in ("Elif", "Femi")] == [
        *(("A", 0), ("B", 1))
    ]
    (contest,) = (each for each in desk.prizes.show("cup").prizes if each.category)
    assert [(each.place, each.player) for each in contest.winners] == [(1, "Femi"), (2, "Elif")]
    assert ranks(desk, category="U8") == {"Femi": 1, "Elif": 2}


@pytest.mark.parametrize("scoring", ["guesses", "fair"])
def test_a_withdrawal_does_not_decide_a_round_robin(desk, scoring):
    start(desk, 4, format="round-robin", scoring=scoring)
    for scores in (
        *({"Ada": 1, "Dara": 9}, {"Ada": 5, "Ben": 5}),
        *({"Ada": 5, "Cy": 6}, {"Ben": 4, "Cy": 7}),
    ):
        desk.matches.result("cup", scores)
    desk.tournaments.withdraw("cup", "Dara")
    assert list(ranks(desk))[:2] == ["Ben", "Ada"]
    terms = desk.reports.explain("cup", "Ada").tiebreaks[0].terms
    assert [term.opponent for term in terms if not term.counted] == ["Dara"]


def test_a_cycle_that_both_leaders_played_counts_though_the_next_is_forfeited(desk):
    start(desk, 3, format="round-robin", cycles=2)
    for match in desk.matches.all("cup"):
        if "Cy" not in match.players:
            desk.matches.result(match.match, {"Ada": 5, "Ben": 5})
        elif match.round <= 3:
            (leader,) = set(match.players) - {"Cy"}
            desk.matches.result(match.match, {leader: 4 if leader == "Ben" else 5, "Cy": 9})
    desk.tournaments.withdraw("cup", "Cy")
    assert ranks(desk) == {"Ben": 1, "Ada": 2, "Cy": 3}


def test_finalists_who_both_forfeit_are_second_in_the_standings_as_on_the_prize_list(desk):
    start(desk, 4)
    win(desk, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    desk.matches.forfeit("cup/3", "Ada", "Ben")
    won = {each.player: each.place for each in desk.prizes.show("cup").prizes[0].winners}
    assert won == ranks(desk) == {"Ada": 2, "Ben": 2, "Cy": 3, "Dara": 3}


def test_one_who_has_no_place_is_in_no_tie(desk):
    start(desk, 4)
    desk.matches.forfeit("cup/1", "Dara")
    desk.matches.forfeit("cup/2", "Cy")
    with refused("not-placed"):
        desk.tournaments.decide("cup", "Cy", "Dara")
