"""Those who have not come are left out of the draw, and can still join a Swiss."""

import pytest

from tests.club import names, refused
from tournament.service.people.rosters.rosters import Entry


def expecting(desk, players=5, **settings):
    for at, name in enumerate(names(players)):
        desk.players.add(name, club=["North", "South School"][at % 2], category="U8")
    desk.tournaments.create("cup", **settings)
    desk.tournaments.enter("cup", *names(players))


def started_without_elif(desk, **settings):
    expecting(desk, **settings)
    desk.tournaments.check_in("cup", names(4))
    return desk.rounds.start("cup", checked_in=True)


def here(desk):
    roll = desk.tournaments.roll("cup")
    return {each.name for club in roll.clubs for each in club.players if each.checked_in}


def drawn(desk):
    return {player for match in desk.matches.all("cup") for player in match.players if player}


def test_check_in_is_by_name_by_school_or_of_everyone_and_can_be_undone(file_desk):
    expecting(file_desk)
    check_in = file_desk.tournaments.check_in
    assert check_in("cup", ["ada"]).next == "1 of 5 have checked in."
    assert check_in("cup", ["Ada"]).last_seq is None
    check_in("cup", clubs=["SOUTHSCHOOL"])
    assert here(file_desk) == {"Ada", "Ben", "Dara"}
    check_in("cup", ["Ben"], undo=True)
    assert here(file_desk) == {"Ada", "Dara"}
    check_in("cup", everyone=True)
    assert here(file_desk) == set(names(5))


@pytest.mark.parametrize(
    ("code", "asked"),
    [
        ("unknown-entrant", {"players": ["Ada", "Bem"]}),
        ("unknown-club", {"players": ["Ada"], "clubs": ["Nort"]}),
        ("nobody-named", {}),
    ],
)
def test_one_slip_checks_nobody_in(file_desk, code, asked):
    expecting(file_desk)
    with refused(code):
        file_desk.tournaments.check_in("cup", **asked)
    assert here(file_desk) == set()


@pytest.mark.parametrize("format", ["swiss", "round-robin", "single-elimination"])
def test_absentees_are_in_neither_the_draw_nor_the_standings(file_desk, format):
    receipt = started_without_elif(file_desk, format=format)
    assert "Not checked in, and left out of the draw: Elif." in receipt.changes
    assert drawn(file_desk) == set(names(4))
    assert len(file_desk.reports.standings("cup").rows) == 4
    assert [each.name for each in file_desk.tournaments.show("cup").left_out] == ["Elif"]


def test_a_plain_start_draws_everyone(file_desk):
    expecting(file_desk, 4)
    file_desk.tournaments.check_in("cup", ["Ada"])
    with refused("too-few-players"):
        file_desk.rounds.start("cup", checked_in=True)
    file_desk.rounds.start("cup")
    assert drawn(file_desk) == set(names(4))


@pytest.mark.parametrize("how", ["check_in", "enter", "reinstate"])
def test_a_latecomer_joins_a_swiss_with_the_details_of_their_entry(desk, how):
    started_without_elif(desk, format="swiss")
    desk.tournaments.edit_entry("cup", "Elif", category="U10")
    receipt = getattr(desk.tournaments, how)("cup", ["Elif"] if how == "check_in" else "Elif")
    shown = desk.tournaments.show("cup")
    elif_ = shown.entrants[-1]
    assert (elif_.name, elif_.category, elif_.checked_in, elif_.seed) == ("Elif", "U10", True, 5)
    assert shown.left_out == []
    assert "Nobody is free to play them" in receipt.warnings[0]
    desk.database.verify()


def test_a_knockout_takes_a_latecomer_only_once_its_draw_is_taken_back(file_desk):
    started_without_elif(file_desk)
    with refused("entries-closed"):
        file_desk.tournaments.check_in("cup", ["Elif"])
    file_desk.rounds.undo("cup")
    assert (file_desk.tournaments.show("cup").entered, here(file_desk)) == (5, set(names(4)))
    file_desk.tournaments.check_in("cup", ["Elif"])
    file_desk.rounds.start("cup", checked_in=True)
    assert drawn(file_desk) == set(names(5))


def test_one_who_is_in_the_draw_withdraws_rather_than_checks_out(file_desk):
    started_without_elif(file_desk, format="swiss")
    with refused("already-started"):
        file_desk.tournaments.check_in("cup", ["Ada"], undo=True)


def test_reading_the_roster_again_brings_no_absentee_back(file_desk):
    started_without_elif(file_desk, format="swiss")
    report = file_desk.rosters.enter("cup", [Entry(2, "Elif"), Entry(3, "Zed")])
    assert report.entered == ["Zed"]


def test_an_absentee_has_an_entry_until_they_withdraw(file_desk):
    started_without_elif(file_desk, format="swiss")
    assert file_desk.players.merge("Ada", "Elif", dry_run=True).withdrawn_from == ["cup"]
    with refused("not-entered"):
        file_desk.tournaments.disqualify("cup", "Elif", reason="late")
    file_desk.tournaments.withdraw("cup", "Elif")
    file_desk.players.merge("Ada", "Elif")
    assert file_desk.tournaments.roll("cup").expected == 4
    assert not any(row.withdrawn for row in file_desk.reports.standings("cup").rows)
