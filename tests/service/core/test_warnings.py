"""A correction says what it has undermined, and how to put that right."""

import pytest

from tests.club import play, play_out, players_of, start, win


def reverse(desk, match, **options):
    shown = desk.matches.show(match)
    scores = {player: 6 if player == shown.winner else 3 for player in shown.players}
    return desk.matches.correct(match, scores, reason="slip", **options).warnings


@pytest.fixture
def swiss(file_desk):
    start(file_desk, 6, format="swiss")
    play_out(file_desk)
    assert reverse(file_desk, "cup/1", dry_run=True) == []
    file_desk.rounds.next("cup")
    return file_desk


def test_a_result_that_a_round_was_paired_from(swiss):
    assert swiss.matches.correct("cup/1", {"Ada": 1, "Dara": 9}, reason="slip").warnings == []
    assert reverse(swiss, "cup/1", dry_run=True) == [
        "Round 2 was paired from the earlier result, and stands. To pair round 2 afresh, use "
        "`rounds.repair()`."
    ]
    play(swiss, "cup/4", "RRRR")
    assert "those who have not begun round 2" in reverse(swiss, "cup/1", dry_run=True)[0]
    play(swiss, "cup/5", "RRRR")
    assert "clear cup/4 and cup/5 with `matches.reset()`" in reverse(swiss, "cup/1")[0]


def test_reopening_it_warns_once(swiss):
    assert "Round 2 was paired" in swiss.matches.reset("cup/1", reason="slip").warnings[0]
    assert win(swiss, "cup/1", "Ada").warnings == []


@pytest.fixture
def playoff(file_desk):
    start(file_desk, 3, format="round-robin", top_cut=2)
    play_out(file_desk)
    file_desk.rounds.next("cup")
    return file_desk


def between(desk, *players):
    return next(m.match for m in desk.matches.all("cup") if set(m.players) == set(players))


def test_a_finalist_who_no_longer_qualifies(playoff):
    (warning,) = reverse(playoff, between(playoff, "Ben", "Cy"))
    assert "Ben would no longer qualify. Cy would now qualify." in warning
    assert "`rounds.undo()`, then `rounds.next()`" in warning
    playoff.rounds.undo("cup")
    playoff.rounds.next("cup")
    assert players_of(playoff, "cup/5") == ["Ada", "Cy"]


def test_a_penalty_can_undermine_a_playoff_that_has_been_played(playoff):
    assert win(playoff, "cup/4", "Ben").warnings == []
    assert playoff.tournaments.adjust("cup", "Cy", 0.5).warnings == []
    assert "clear cup/4" in playoff.tournaments.adjust("cup", "Ben", -1).warnings[0]


def test_a_playoff_with_the_right_players_in_the_wrong_order(playoff):
    assert "was seeded from" in reverse(playoff, between(playoff, "Ada", "Ben"))[0]


def test_leaving_a_playoff_undermines_nothing(playoff):
    assert playoff.tournaments.withdraw("cup", "Ben").warnings == []
    assert playoff.tournaments.adjust("cup", "Ada", 1).warnings == []


def test_a_playoff_that_reopening_brings_back(playoff):
    playoff.tournaments.finish("cup")
    assert "Ada would no longer" in playoff.tournaments.adjust("cup", "Ada", -5).warnings[0]
    assert "Ada would no longer" in playoff.tournaments.reopen("cup").warnings[0]


def test_rulings_that_fall_away_with_the_draw(file_desk):
    start(file_desk, 3, format="round-robin")
    file_desk.tournaments.adjust("cup", "Ben", -1)
    assert "rulings on Ben fall away" in file_desk.rounds.undo("cup").warnings[0]
