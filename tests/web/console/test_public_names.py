"""What a site will call each player, and how a director changes it."""

import pytest

from tests.web.console.reading import page
from tests.web.hall import CUP, Hall
from tournament.files.archives import read_archive
from tournament.files.exports import Exports
from tournament.files.rosters import read_roster


def public(desk):
    return {each.name: each.public_name for each in desk.players.public_names("cup")}


def test_a_rosters_own_column_of_given_names_is_kept(desk):
    desk.tournaments.create("cup")
    roster = read_roster(b"Surname,First name\nvan Roth,Ida Marie\nKurz,Jan\n")
    desk.rosters.enter("cup", roster)
    desk.players.surnames_first("cup")
    assert list(public(desk).values()) == ["Ida Marie V.", "Jan K."]


@pytest.mark.parametrize(("undo", "shown"), [(True, "Ada L."), (False, "Lovelace A.")])
def test_the_order_of_a_name_travels_in_an_archive(desk, another_desk, undo, shown):
    desk.tournaments.create("cup")
    desk.tournaments.enter_new("cup", "Ada Lovelace")
    desk.players.surnames_first("cup", undo=undo)
    there = another_desk()
    there.archives.import_(read_archive(desk.group(Exports).archive("cup").content))
    assert public(there) == {"Ada Lovelace": shown}


def test_the_list_is_shown_first_and_a_school_with_surnames_first_is_turned_round(desk):
    hall = Hall(desk)
    desk.tournaments.create("cup")
    desk.players.add("Roth Ida", club="Saadi")
    desk.players.add("Kurz Jan")
    desk.players.add("Ada Lovelace", club="Hafez")
    desk.tournaments.enter("cup", "Roth Ida", "Kurz Jan", "Ada Lovelace")
    assert "site.zip" not in page(hall, "/console/t/cup/results?show=files").html
    asking = page(hall, "/console/t/cup/site").text
    assert "R. I." in asking
    assert "Which comes first" in asking

    for school in "saadi", "":
        hall.post("director", f"{CUP}/public-names/surnames-first", club=school)
    assert public(desk) == {"Roth Ida": "Ida R.", "Kurz Jan": "Jan K.", "Ada Lovelace": "A. L."}

    desk.players.edit("Ada Lovelace", public_name="Countess")
    assert public(desk)["Ada Lovelace"] == "Countess"
    desk.players.edit("Ada Lovelace", public_name="")
    hall.post(
        "director", f"{CUP}/public-names/surnames-first", club="Saadi", undo=True, overrule=True
    )
    assert public(desk) == {"Roth Ida": "Roth I.", "Kurz Jan": "Jan K.", "Ada Lovelace": "A. L."}


def test_a_public_name_travels_in_an_archive_and_goes_with_an_erasure(desk, another_desk, db_file):
    desk.tournaments.create("cup")
    desk.players.add("Ada Lovelace")
    desk.tournaments.enter("cup", "Ada Lovelace")
    desk.players.edit("Ada Lovelace", public_name="Countess")
    there = another_desk()
    there.archives.import_(desk.archives.export("cup"))
    assert public(there) == {"Ada Lovelace": "Countess"}
    desk.players.erase("Ada Lovelace")
    desk.close()
    assert b"Countess" not in db_file.read_bytes()


@pytest.mark.parametrize(
    ("roster", "shown"),
    [
        ("Surname and first name\nHarrington Lucy", "Lucy H."),
        ("نام خانوادگی و نام\nصادقی نیما", "نیما ص."),
        ("Surname,First name\nBrown,", "B."),
    ],
)
def test_what_a_roster_says_of_a_surname_counts(desk, roster, shown):
    desk.tournaments.create("cup")
    desk.rosters.enter("cup", read_roster(roster.encode()))
    desk.players.add("John SMITHSON")
    desk.tournaments.enter("cup", "John SMITHSON")
    desk.players.surnames_first("cup")
    assert set(public(desk).values()) == {shown, "John S."}
