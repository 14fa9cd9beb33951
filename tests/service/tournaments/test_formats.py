import pytest

from tests.club import names, play_out, ranks, refused, start, win
from tournament import Pairing


@pytest.fixture
def desk(file_desk):
    return file_desk


def pairs(desk, **filters):
    return ["{}-{}".format(*m.entrants) for m in desk.matches.all("cup", **filters)]


def test_one_and_two_meet_last(desk):
    start(desk, 8)
    assert pairs(desk, round=1) == ["1-8", "4-5", "2-7", "3-6"]
    assert [match.table for match in desk.matches.all("cup")] == [1, 2, 3, 4, 1, 3, 1]


def test_byes_go_to_the_top_seeds_and_make_no_match(desk):
    start(desk, 5)
    assert pairs(desk) == ["4-5", "1-None", "2-3", "None-None"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [1, 2, 3, 3, 5, 5, 5, 5]),
        ({"third_place": True}, [1, 2, 3, 4, 5, 5, 5, 5]),
        ({"format": "double-elimination"}, [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_a_knockout_ranks_by_the_round_of_going_out(desk, settings, expected):
    start(desk, 8, **settings)
    play_out(desk)
    assert ranks(desk) == dict(zip(names(8), expected, strict=True))
    assert desk.tournaments.show("cup").winners == ["Ada"]


def test_three_players_need_no_match_for_third_place(desk):
    start(desk, 3, third_place=True)
    play_out(desk)
    assert (len(pairs(desk)), ranks(desk)["Cy"]) == (2, 3)


@pytest.mark.parametrize("players", [2, 3, 5, 6, 7, 9, 12, 17])
def test_no_loser_is_stuck_opposite_a_bye(desk, players):
    start(desk, players, format="double-elimination")
    play_out(desk)
    assert [m.status for m in desk.matches.all("cup")] == ["finished"] * (2 * players - 2)
    assert [row.lost for row in desk.reports.standings("cup").rows] == [0] + [2] * (players - 1)


def test_a_second_final_is_played_only_if_the_unbeaten_player_loses_the_first(desk):
    start(desk, 2, format="double-elimination")
    win(desk, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    assert desk.matches.all("cup", open_only=True)[0].players == ["Ada", "Ben"]
    desk.matches.correct("cup/2", {"Ada": 3, "Ben": 6}, reason="swapped")
    assert len(pairs(desk)) == 2
    assert desk.tournaments.show("cup").status == "finished"
    with refused("match-not-held"):
        desk.moves.code("cup/3", "RRRR")


def test_losers_drop_away_from_those_they_have_met(desk):
    start(desk, 32, format="double-elimination")
    play_out(desk)
    early = [m for m in desk.matches.all("cup") if m.bracket == "winners" or m.round <= 4]
    meetings = [frozenset(m.players) for m in early if m.bracket != "final"]
    assert len(set(meetings)) == len(meetings)


def test_a_drop_out_leaves_no_hole_in_the_losers_bracket(desk):
    start(desk, 6, format="double-elimination")
    desk.tournaments.withdraw("cup", "Ben")
    desk.matches.forfeit("cup/1", "Dara", "Elif")
    play_out(desk)
    assert desk.matches.all("cup", open_only=True) == []
    assert desk.tournaments.show("cup").winners == ["Ada"]


def test_a_round_robin_follows_the_berger_table(desk):
    start(desk, 6, format="round-robin")
    assert " ".join(pairs(desk)) == "1-6 2-5 3-4 6-4 5-3 1-2 2-6 3-1 4-5 6-5 1-4 2-3 3-6 4-2 5-1"


def test_a_second_cycle_swaps_who_is_first_and_sitting_out_scores_nothing(desk):
    start(desk, 3, format="round-robin", cycles=2, points="3,1,0")
    assert pairs(desk) == ["2-3", "1-2", "3-1", "3-2", "2-1", "1-3"]
    play_out(desk)
    assert [(r.points, r.byes) for r in desk.reports.standings("cup").rows] == [
        *((12, 0), (6, 0), (0, 0))
    ]


def test_groups_are_snake_seeded_and_kept_apart_in_the_playoff(desk):
    start(desk, 12, format="round-robin", groups=3, top_cut=6)
    groups = "".join(e.group for e in desk.tournaments.show("cup").entrants)
    assert groups == "ABCCBAABCCBA"
    play_out(desk)
    assert desk.tournaments.show("cup").status == "running"
    desk.rounds.next("cup")
    opening = [m for m in desk.matches.all("cup", round=1) if m.bracket == "playoff"]
    assert [len({groups[n - 1] for n in match.entrants}) for match in opening] == [2, 2]
    play_out(desk)
    assert sorted(ranks(desk).values()) == [1, 2, 3, 3, 5, 5, 7, 7, 7, 10, 10, 10]


def test_a_tie_across_the_line_is_a_question(desk):
    start(desk, 4, format="round-robin", top_cut=2)
    for match in desk.matches.all("cup"):
        desk.matches.result(match.match, {p: 4 if p == "Ada" else 5 for p in match.players})
    with refused("tie-at-the-cut") as refusal:
        desk.rounds.next("cup")
    assert "Ben, Cy and Dara are level, and the playoff has room for only 1" in str(refusal.value)
    desk.tournaments.decide("cup", "Cy", "Dara")
    desk.rounds.next("cup")
    assert pairs(desk, open_only=True) == ["1-3"]
    desk.rounds.undo("cup")
    desk.tournaments.decide("cup", "Cy", "Dara", undo=True)
    with refused("cannot-qualify"):
        desk.rounds.next("cup", qualify=["Cy", "Dara"])
    desk.rounds.next("cup", qualify=["Dara"])
    assert pairs(desk, open_only=True) == ["1-4"]


def test_swiss_round_one_is_top_half_against_bottom_half(desk):
    start(desk, 7, format="swiss")
    assert pairs(desk) == ["1-4", "2-5", "3-6"]
    top = desk.reports.standings("cup").rows[0]
    assert (top.player, top.points, top.byes, top.played, top.games) == ("Gil", 1, 1, 0, 0)
    assert desk.tournaments.rules("cup").rounds == 3


@pytest.mark.parametrize(("players", "rounds"), [(6, 4), (6, 5), (8, 7), (5, 5), (7, 7)])
def test_a_small_swiss_plays_every_round_without_a_rematch_or_a_second_bye(desk, players, rounds):
    start(desk, players, format="swiss", rounds=rounds)
    for _ in range(rounds - 1):
        play_out(desk)
        desk.rounds.next("cup")
    meetings = {frozenset(match.players) for match in desk.matches.all("cup")}
    assert len(meetings) == rounds * (players // 2)
    assert {len(meeting) for meeting in meetings} == {2}
    assert {row.byes for row in desk.reports.standings("cup").rows} == {players % 2}


def test_a_swiss_cannot_be_longer_than_its_field_allows(desk):
    with refused("too-many-rounds"):
        start(desk, 4, format="swiss", rounds=4)


def test_a_round_is_not_paired_twice_nor_with_a_match_running(desk):
    start(desk, 4, format="swiss")
    with refused("already-started"):
        desk.rounds.start("cup")
    with refused("round-unfinished"):
        desk.rounds.next("cup")
    assert len(pairs(desk)) == 2


def test_the_directors_places_stand_and_the_rest_are_paired(desk):
    start(desk, 7, format="swiss")
    play_out(desk)
    overrides = Pairing(pairs=[("Femi", "Ada")], bye="Ben", half_byes=["Cy"], absent=["Dara"])
    desk.rounds.next("cup", overrides)
    assert [set(m.players) for m in desk.matches.all("cup", round=2)] == [
        *({"Femi", "Ada"}, {"Elif", "Gil"})
    ]
    points = {row.player: row.points for row in desk.reports.standings("cup").rows}
    assert (points["Ben"], points["Cy"], points["Dara"]) == (2, 1.5, 0)


@pytest.mark.parametrize(
    ("overrides", "code"),
    [
        (Pairing(pairs=[("Ada", "Cy")]), "rematch"),
        (Pairing(pairs=[("Ada", "Ada")]), "placed-twice"),
        (Pairing(pairs=[("Ada", "Ben")], absent=["Ben"]), "placed-twice"),
        (Pairing(bye="Ada"), "second-bye"),
        (Pairing(absent=["Ada", "Cy"]), "no-legal-pairing"),
        (Pairing(absent=["Ada", "Ben", "Cy"]), "too-few-players"),
    ],
)
def test_overrides_that_cannot_be_met_are_refused(desk, overrides, code):
    start(desk, 4, format="swiss")
    play_out(desk)
    with refused(code):
        desk.rounds.next("cup", overrides)


def test_club_mates_are_kept_apart_if_asked(desk):
    desk.players.add("Ada", "Cy", club="North")
    start(desk, 4, format="swiss", avoid_same_club=True)
    assert "1-3" not in pairs(desk)


def test_seeding_by_rating_by_ladder_and_by_lot(desk):
    start(desk, 4, slug="earlier", format="round-robin")
    play_out(desk, "earlier")
    desk.players.edit("Cy", rating=1700)
    desk.players.edit("Ben", rating=0)

    def seeded(seeding):
        desk.tournaments.create(seeding)
        desk.tournaments.enter(seeding, "Dara", "Cy", "Ben", "Ada")
        desk.rounds.start(seeding, seeding=seeding)
        return [
            e.name for e in sorted(desk.tournaments.show(seeding).entrants, key=lambda e: e.seed)
        ]

    assert seeded("rating") == ["Cy", "Ben", "Dara", "Ada"]
    assert seeded("ladder") == ["Ada", "Ben", "Cy", "Dara"]
    drawn = seeded("random")
    (stored,) = (e.data["seeds"] for e in desk.history.log("random") if e.type == "PlayersSeeded")
    assert stored == drawn
