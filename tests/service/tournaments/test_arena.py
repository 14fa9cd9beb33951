"""No rounds: whoever is free plays."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from tests.club import names, play, ranks, refused, row_of, seated, start, win


def arena(desk, players, **settings):
    return start(desk, players, format="arena", **settings)


def line(desk):
    waiting = (each for each in desk.tournaments.show("cup").entrants if each.in_line)
    return [each.label for each in sorted(waiting, key=lambda each: each.in_line)]


def match_of(desk, player):
    (match,) = (m for m in desk.matches.all("cup", open_only=True) if player in m.players)
    return match.match


def beat(desk, winner):
    return win(desk, match_of(desk, winner), winner)


def test_a_result_seats_the_next_two_in_the_same_command(desk):
    arena(desk, 6, boards=2)
    assert (seated(desk), line(desk)) == ({1: {"Ada", "Ben"}, 2: {"Cy", "Dara"}}, ["Elif", "Femi"])

    receipt = beat(desk, "Cy")

    assert (seated(desk), line(desk)) == ({1: {"Ada", "Ben"}, 2: {"Elif", "Femi"}}, ["Cy", "Dara"])
    stored = [e.type for e in desk.history.log("cup") if e.seq >= receipt.first_seq]
    assert {"MatchFinished", "MatchScheduled"} <= set(stored)
    assert any("Elif" in change and "Femi" in change for change in receipt.changes)


def test_two_who_have_just_met_wait_for_others_and_then_winners_meet(file_desk):
    arena(file_desk, 4)
    beat(file_desk, "Ada")
    assert line(file_desk) == ["Ada", "Ben"]
    beat(file_desk, "Dara")
    assert sorted(map(sorted, seated(file_desk).values())) == [["Ada", "Dara"], ["Ben", "Cy"]]


def test_two_alone_are_not_paired_again_until_a_third_comes(file_desk):
    arena(file_desk, 2)
    assert "until another player comes" in beat(file_desk, "Ada").next
    assert file_desk.tournaments.show("cup").status == "running"
    file_desk.tournaments.enter_new("cup", "Zed")
    assert list(seated(file_desk).values()) == [{"Ben", "Zed"}]


@pytest.mark.parametrize(("players", "boards"), [(24, 6), (24, 12), (7, 3), (5, 1), (3, 1)])
def test_over_an_hour_everybody_plays_about_as_often_and_nobody_twice_running(
    file_desk, players, boards
):
    rng = random.Random(players)
    arena(file_desk, players, boards=boards)
    for _ in range(60):
        ready = file_desk.matches.all("cup", open_only=True)
        assert 1 <= len(ready) <= boards
        assert max(Counter(player for m in ready for player in m.players).values()) == 1
        assert {match.table for match in ready} <= set(range(1, boards + 1))
        assert len(ready) == boards or len(line(file_desk)) <= 2
        match = rng.choice(ready[:2])  # The longest running are the likeliest to end.
        win(file_desk, match.match, rng.choice(match.players))

    matches = file_desk.matches.all("cup")
    opponents = [
        [next(iter(set(m.players) - {name})) for m in matches if name in m.players]
        for name in names(players)
    ]
    assert all(one != next_ for each in opponents for one, next_ in pairwise(each))
    played = sorted(map(len, opponents))
    assert played[-1] - played[0] <= max(2, played[-1] // 4)
    if players == 24:
        assert sum(len(each) - len(set(each)) for each in opponents) <= 4
    file_desk.database.verify()


def test_a_correction_changes_the_table_and_unseats_nobody(desk):
    arena(desk, 5, boards=2)
    beat(desk, "Ada")
    before = seated(desk), line(desk)
    desk.matches.correct("cup/1", {"Ada": 6, "Ben": 4}, reason="a slip")
    assert (seated(desk), line(desk)) == before
    assert ranks(desk)["Ben"] == 1


def test_a_match_that_is_reopened_waits_until_both_are_free(file_desk):
    arena(file_desk, 3)
    beat(file_desk, "Ada")
    before = seated(file_desk)
    file_desk.matches.reset("cup/1", reason="the wrong table")
    assert (seated(file_desk), file_desk.matches.show("cup/1").status) == (before, "queued")
    win(file_desk, "cup/2", "Cy")
    assert list(seated(file_desk).values()) == [{"Ada", "Ben"}]
    assert file_desk.matches.show("cup/1").status == "ready"


@pytest.mark.parametrize("leave", ["take_break", "withdraw"])
def test_leaving_forfeits_nothing_and_the_opponent_plays_next(desk, leave):
    arena(desk, 5, boards=1)
    getattr(desk.tournaments, leave)("cup", "Ada")
    assert seated(desk) == {1: {"Ben", "Cy"}}
    assert [(row_of(desk, each).points, row_of(desk, each).played) for each in names(2)] == [
        (0, 0),
        (0, 0),
    ]
    assert "Ada" not in line(desk)

    if leave == "withdraw":
        desk.tournaments.enter("cup", "Ada")
    else:
        desk.tournaments.take_break("cup", "Ada", back=True)
    assert line(desk) == ["Dara", "Elif", "Ada"]
    desk.database.verify()


def test_a_break_waits_for_a_match_that_has_begun(file_desk):
    arena(file_desk, 3)
    play(file_desk, "cup/1", "RRRR")
    file_desk.tournaments.take_break("cup", "Ada")
    play(file_desk, "cup/1", "RRRR", "BBBB", "BBBB")
    assert row_of(file_desk, "Ada").played == 1
    assert list(seated(file_desk).values()) == [{"Ben", "Cy"}]


def test_a_paper_result_that_comes_after_a_break_was_taken_still_counts(file_desk):
    arena(file_desk, 4, boards=1)
    file_desk.tournaments.take_break("cup", "Ada")
    file_desk.matches.result("cup/1", {"Ada": 4, "Ben": 5})
    assert row_of(file_desk, "Ada").points == 1
    assert seated(file_desk) == {1: {"Ben", "Cy"}}
    file_desk.database.verify()


def test_breaks_are_for_an_arena_alone(file_desk):
    start(file_desk, 4, format="swiss")
    with refused("not-an-arena"):
        file_desk.tournaments.take_break("cup", "Ada")


def test_a_finish_lets_the_matches_in_play_end_and_pairs_nobody(desk):
    arena(desk, 6, boards=2)
    assert "played to their end" in desk.tournaments.finish("cup").changes[0]
    with refused("already-finishing"):
        desk.tournaments.finish("cup")
    assert beat(desk, "Ada").next_step == "play"
    assert seated(desk) == {2: {"Cy", "Dara"}}
    assert beat(desk, "Cy").next_step == "finished"
    assert row_of(desk, "Elif").place is None

    desk.tournaments.reopen("cup")
    assert {"Elif", "Femi"} in seated(desk).values()
    assert "played to their end" not in str(desk.tournaments.finish("cup", now=True).changes)
    assert desk.tournaments.show("cup").status == "finished"
    desk.database.verify()


def test_of_two_on_equal_points_the_one_with_fewer_matches_is_ahead(file_desk):
    arena(file_desk, 3)
    beat(file_desk, "Ada")
    beat(file_desk, "Ben")
    rows = file_desk.reports.standings("cup").rows[:2]
    assert [(row.rank, row.points, row.played) for row in rows] == [(1, 1, 1), (2, 1, 2)]


@pytest.mark.parametrize("format", ["arena", "swiss"])
def test_those_kept_apart_do_not_meet_while_there_is_another_way(file_desk, format):
    file_desk.players.add(*names(6))
    file_desk.tournaments.create("cup", format=format, rounds=3 if format == "swiss" else None)
    file_desk.tournaments.enter("cup", *names(6))
    file_desk.tournaments.keep_apart("cup", "Ada", "Ben", "Dara")
    file_desk.rounds.start("cup")
    for _ in range(9):
        if not seated(file_desk):
            file_desk.rounds.next("cup")
        match = file_desk.matches.all("cup", open_only=True)[0]
        win(file_desk, match.match, min(match.players))
    assert all(len({"Ada", "Ben", "Dara"} & {*m.players}) < 2 for m in file_desk.matches.all("cup"))


@pytest.mark.parametrize("format", ["arena", "swiss"])
def test_they_meet_if_nothing_else_is_possible(file_desk, format):
    file_desk.players.add("Ada", "Ben")
    file_desk.tournaments.create("cup", format=format)
    file_desk.tournaments.enter("cup", "Ada", "Ben")
    file_desk.tournaments.keep_apart("cup", "Ada", "Ben")
    file_desk.rounds.start("cup")
    assert seated(file_desk) == {1: {"Ada", "Ben"}}


def test_a_fixed_draw_cannot_keep_players_apart(file_desk):
    start(file_desk, 4, format="round-robin")
    with refused("pairs-are-fixed"):
        file_desk.tournaments.keep_apart("cup", "Ada", "Ben")
