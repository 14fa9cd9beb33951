"""A child in the wrong section, and latecomers, once play has begun."""

import pytest

from tests.club import play, play_out, refused, win
from tests.festival import roster, set_up, tables
from tests.files.test_series_archives import carry
from tournament import Desk, Pairing
from tournament.files.papers import Papers


@pytest.fixture
def desk(file_desk):
    """`u8 1` has won her first match, and `u8 2` is yet to play his."""
    set_up(file_desk, u8="swiss", u10="swiss", u12="single-elimination")
    file_desk.rosters.enter_festival("spring", roster(u8=4, u10=5, u12=4))
    file_desk.festivals.check_in("spring", everyone=True)
    file_desk.festivals.start("spring")
    win(file_desk, "u8/1", "u8 1")
    win(file_desk, "u12/1", "u12 1")
    return file_desk


def seats(desk, slug="u10"):
    return {(m.number, m.table, *sorted(m.players)) for m in desk.matches.all(slug)}


def test_a_child_who_is_moved_counts_once_and_in_the_new_section(desk, tmp_path):
    moved = desk.festivals.move("spring", "u8 1", "u10")
    assert "Their category is now U10." in moved.changes
    assert "u8 1 has no place in round 1" in moved.warnings[0]
    assert "rounds.repair(latecomers)" in moved.warnings[0]
    desk.rounds.repair("u10", latecomers=True)
    win(desk, "u10/3", "u10 5")
    for slug in "u8", "u10":
        play_out(desk, slug)
        desk.tournaments.finish(slug)

    roll = desk.tournaments.roll("spring")
    hers = [p.tournament for school in roll.clubs for p in school.players if p.name == "u8 1"]
    assert (roll.expected, roll.checked_in, hers) == (13, 13, ["u10"])
    assert desk.festivals.check_in("spring", ["u8 1"]).next == "13 of 13 have checked in."
    results = [r for row in desk.festivals.standings("spring").rows for r in row.results]
    assert [(r.tournament, r.points) for r in results if r.player == "u8 1"] == [("u10", 0)]
    prizes = desk.prizes.show("spring", top=9).prizes
    won = [(c.tournament, c.kind) for c in prizes for w in c.winners if w.player == "u8 1"]
    assert won == [("u10", "overall")]
    certificate = desk.group(Papers).certificates("spring", players=["u8 1"]).text
    assert 'dir="ltr">#6</small>' in certificate
    with Desk(tmp_path / "home.db") as home:
        carry(desk, home, "spring")
        assert home.tournaments.roll("spring").expected == 13
    desk.database.verify()


def test_a_move_shows_its_forfeit_first_and_can_follow_a_withdrawal_or_be_reversed(desk):
    trial = desk.festivals.move("spring", "u8 2", "u10", dry_run=True)
    assert "u8 4 beats u8 2 by forfeit." in trial.changes
    assert (trial.dry_run, desk.matches.show("u8/2").status) == (True, "ready")
    desk.tournaments.withdraw("u8", "u8 2")
    desk.festivals.add("spring", "u10", categories=["U9,U10"])
    with refused("which-category"):
        desk.festivals.move("spring", "u8 2", "u10")
    desk.festivals.move("spring", "u8 2", "u10", category="U9")
    desk.festivals.move("spring", "u8 2", "u8")
    sections = desk.festivals.show("spring").tournaments
    assert [(each.entered, each.checked_in) for each in sections] == [(4, 4), (5, 5), (4, 4)]


def test_a_section_that_takes_no_latecomer_says_why_and_nothing_changes(desk):
    with refused("entries-closed") as caught:
        desk.festivals.move("spring", "u8 2", "u12")
    assert str(caught.value) == (
        "u8 2 stays in u8, and cannot be moved to u12. u12 has started, and only Swiss rounds, "
        "an arena and solo play take late or returning players."
    )
    assert desk.matches.show("u8/2").status == "ready"


def test_latecomers_play_each_other_or_the_bye_and_no_match_changes(desk):
    printed = seats(desk)
    with refused("nobody-waiting"):
        desk.rounds.repair("u10", latecomers=True)
    for name in "Ada", "Ben":
        desk.festivals.enter_new("spring", name, category="U10")
    with refused("placed-twice"):
        desk.rounds.repair("u10", Pairing(pairs=[("Ada", "u10 1")]), latecomers=True)
    assert "u10 5 has the bye." in desk.rounds.repair("u10", latecomers=True).changes[0]
    desk.festivals.enter_new("spring", "Cy", category="U10")
    desk.rounds.repair("u10", latecomers=True)
    assert seats(desk) == printed | {(3, 7, "Ada", "Ben"), (4, 8, "Cy", "u10 5")}
    assert tables(desk)["u10"] == [3, 4, 7, 8]


@pytest.mark.parametrize("child", ["u8 2", "u12 2"])
def test_moving_back_restores_the_match_with_its_rows(desk, child):
    home = child.split()[0]
    play(desk, f"{home}/2", "BRBG", "RBGY")

    def tables():
        rows = [desk.reports.standings(slug).rows for slug in (home, "u10")]
        return rows, desk.matches.show(f"{home}/2"), desk.tournaments.roll("spring").clubs

    before = tables()
    desk.festivals.move("spring", child, "u10")
    assert desk.matches.show(f"{home}/2").forfeit
    desk.festivals.move("spring", child, home)
    assert tables() == before
    desk.database.verify()


def test_a_forfeit_stands_once_the_next_round_has_begun(desk):
    desk.festivals.move("spring", "u8 2", "u10")
    desk.rounds.next("u8")
    play_out(desk, "u8")
    desk.tournaments.amend("u8", rounds=3)
    desk.festivals.move("spring", "u8 2", "u8")
    assert desk.matches.show("u8/2").forfeit
    assert not desk.tournaments.show("u8").entrants[1].withdrawn


def test_moving_back_gives_her_the_category_that_she_had(desk):
    desk.festivals.add("spring", "u8", categories=["U7", "U8"])
    desk.tournaments.edit_entry("u8", "u8 2", category="U7")
    desk.festivals.move("spring", "u8 2", "u10")
    desk.festivals.move("spring", "u8 2", "u8")
    assert desk.tournaments.show("u8").entrants[1].category == "U7"
