"""A roster is reviewed row by row, and imported as it was settled."""

import pytest

from tournament.domain.errors import BadInput, Conflict
from tournament.files.previews import preview_roster
from tournament.files.rosters import read_roster

SHEET = b"""Name,School,Age group,Rating
Ali Rad,Saadi School,U8,
Ali Rad,Hafez,U10,
Reza Amini,Hafez,U10,high
Maryam Hoseini,Saadi Scool,U10,
Nima Zand,Hafez,U8,
Nima Zand,Hafez,U8,
Tara Jafari,Hafez,,
Dara Nouri,Hafez,U10,
Kian Shams,Hafez,U12,
"""


@pytest.fixture
def desk(file_desk):
    file_desk.festivals.create("day")
    file_desk.festivals.add_sections("day", ["U8", "U10"])
    file_desk.players.add("Maryam Hosseini", "Dara Nouri", club="Hafez", category="U8")
    return file_desk


def entries(desk, slug="day"):
    people = (each for school in desk.tournaments.roll(slug).clubs for each in school.players)
    return {(each.name, each.club, each.tournament) for each in people}


def test_what_a_review_calls_ready_is_what_is_imported(desk):
    seen = desk.rosters.review(preview_roster(SHEET), into="day")
    fates = "new undecided bad new new undecided no-section known no-section"
    assert " ".join(row.fate for row in seen.rows) == fates
    assert (seen.ready, seen.unplaced) == (False, {"U12": 1})
    assert [each["rows"] for each in seen.questions] == [[], [3, 7]]
    maryam = desk.players.find("Maryam Hosseini")

    mend = ["4.rating=800", "8.category=U8"]
    settled = {
        "update": True,
        "decide": ["3=new", f"5={maryam.reference}", "7=skip", "10=skip"],
        "respell": ["saadi scool=Saadi School"],
    }
    assert desk.rosters.review(preview_roster(SHEET, mend=mend), into="day", **settled).ready
    assert len(desk.players.all()) == 2
    desk.rosters.enter_festival("day", read_roster(SHEET, mend=mend), **settled)
    assert entries(desk) == {
        ("Ali Rad", "Saadi School", "day-u8"),
        ("Ali Rad", "Hafez", "day-u10"),
        ("Reza Amini", "Hafez", "day-u10"),
        ("Maryam Hosseini", "Saadi School", "day-u10"),
        ("Nima Zand", "Hafez", "day-u8"),
        ("Tara Jafari", "Hafez", "day-u8"),
        ("Dara Nouri", "Hafez", "day-u10"),
    }
    assert len(desk.players.all()) == 7


def test_a_review_knows_whom_a_drawn_section_keeps_and_refuses(desk):
    desk.festivals.enter("day", "Maryam Hosseini", "Dara Nouri", section="day-u10")
    for name in "Maryam Hosseini", "Dara Nouri":
        desk.festivals.move("day", name, "day-u8")
    desk.festivals.start("day")
    sheet = b"name,category\nDara Nouri,U10\nZed,U8\nYan,U10"
    stays, late, welcome = desk.rosters.review(preview_roster(sheet), into="day").rows
    assert (stays.fate, stays.section) == ("entered", "day-u8")
    assert (late.fate, welcome.fate) == ("bad", "new")
    assert "stays there" in stays.note
    assert late.fault == "U8 has started, and takes no more players."


def test_cells_with_no_headings_are_shown_and_read_by_their_letters():
    pasted = b"1\tIda\tRoth, Jr\tNorth\n2\tJan\tKurz\tSouth\n"
    preview = preview_roster(pasted)
    assert (preview.refusal.code, preview.sheet.top[1]) == (
        "no-header",
        ["1", "Ida", "Roth, Jr", "North"],
    )
    rows = read_roster(pasted, header_row=0, column=["name=B", "last name=C", "club=D"])
    assert [row[:3] for row in rows] == [(1, "Ida Roth, Jr", "North"), (2, "Jan Kurz", "South")]


def test_an_old_encoding_is_chosen_and_never_guessed():
    raw = "نام\nسارا\n".encode("cp1256")
    assert preview_roster(raw).refusal.code == "wrong-encoding"
    assert preview_roster(raw, encoding="cp1256").sheet.top == {1: ["نام"], 2: ["سارا"]}


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--decide 99=new", "nothing to import in row 99"),
        ("--decide 2=maybe", "ROW=@ID"),
        ("--mend 2.phone=1", "ROW.FIELD=TEXT"),
        ("--respell Saadi", "WRONG=RIGHT"),
    ],
)
def test_a_review_and_an_import_refuse_the_same_options(cli, saved, desk, option, cause):
    path = saved("name\nAda\n")
    for command in "review", "import":
        assert cause in cli(f"player {command} {path} {option}", exits=1).stderr


def test_the_terminal_says_which_option_settles_a_row(cli, saved, desk):
    told = " ".join(cli(f"player review {saved(SHEET)}").stdout.split())
    assert "Row 7: Nima Zand is in row 6 too." in told
    assert "Two people: --decide 3,7=new" in told


def test_a_newcomer_is_registered_and_entered_or_neither(desk):
    with pytest.raises(BadInput, match="No section takes"):
        desk.festivals.enter_new("day", "Zed", category="U12")
    desk.festivals.enter_new("day", "Zed", category="U8", checked_in=True)
    desk.tournaments.enter_new("day-u8", "Yan")
    assert desk.tournaments.roll("day").checked_in == 1
    desk.festivals.start("day")
    with pytest.raises(Conflict, match="has started"):
        desk.tournaments.enter_new("day-u8", "Xan")
    assert [each.name for each in desk.players.all()][2:] == ["Yan", "Zed"]
