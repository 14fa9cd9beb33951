"""What is clear goes in without a word. What is doubtful stores nothing, and is asked."""

import random
from datetime import date

import pytest
from freezegun import freeze_time

from tests import festival
from tests.club import play_out, refused, start
from tests.files.test_reading import book
from tournament.domain.age_groups import category_key
from tournament.domain.birth_dates import possible_dates
from tournament.domain.questions import Undecided
from tournament.files.archives import archive_bytes, read_archive
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet
from tournament.messages import in_english
from tournament.service.people.rosters.review import ImportPreview, SheetView
from tournament.service.people.rosters.rosters import Entry
from tournament.store.database import Database

FATHERS = "name,نام پدر,school,category", "Ali,Reza,Elm,U10", "Ali,Omid,Elm,U10", "Eva,Max,Elm,U10"


@pytest.fixture
def desk(file_desk):
    file_desk.tournaments.create("cup", format="swiss")
    return file_desk


def roster(*rows):
    header = [] if rows[0].startswith("name") else ["name,school,category"]
    return read_roster("\n".join([*header, *rows]).encode())


def entries(desk, slug="cup"):
    return [(e.label, e.club, e.category) for e in desk.tournaments.show(slug).entrants]


def questions(use_case, *arguments, **options):
    with pytest.raises(Undecided) as caught:
        use_case(*arguments, **options)
    return caught.value.questions


def test_rows_of_one_kind_are_one_question_and_nothing_is_stored(desk):
    desk.players.add("Ida", "Jan", "Lia", club="Elm", category="U10")
    rows = roster("Ida,Oak,U10", "Jan,Unattached,U10", "Lia,Elm,U8", "Max,Oak,U8")
    (asked,) = questions(desk.rosters.enter, "cup", rows)
    assert (asked.rows, asked.answers[1].value, len(asked.parts)) == ([2, 3, 4], ["2-4=new"], 3)
    assert (entries(desk), desk.players.find("Max")) == ([], None)

    desk.rosters.enter("cup", rows, decide=["2=new", "3-4=same"])
    assert entries(desk) == [
        *(("Ida", "Oak", "U10"), ("Jan", None, "U10"), ("Lia", "Elm", "U8"), ("Max", "Oak", "U8"))
    ]
    assert len(desk.players.all()) == 5
    again = desk.rosters.enter("cup", rows)
    assert (again.entered, again.added, again.updated, again.notes) == ([], [], [], [])


@pytest.mark.parametrize("namesakes", [False, True])
def test_a_child_who_is_a_year_older_moves_up_and_last_years_entry_stays(desk, namesakes):
    desk.players.add("Ada", club="Elm", category="U8")
    start(desk, slug="old")
    report = desk.rosters.enter("cup", roster("Ada,Elm,Under 10"), namesakes=namesakes)
    assert (report.added, report.notes, entries(desk)) == ([], [], [("Ada", "Elm", "Under 10")])
    assert entries(desk, "old")[0] == ("Ada", "Elm", "U8")


def test_a_roster_brings_an_entry_up_to_date_but_never_undoes_a_correction(desk):
    desk.players.add("Ida", club="Elm", category="U8")
    desk.tournaments.enter("cup", "Ida")
    desk.rosters.enter("cup", roster("Ida,Elm,U10"))
    assert entries(desk) == [("Ida", "Elm", "U10")]
    desk.tournaments.edit_entry("cup", "Ida", club="Oak", category="U12")
    desk.rosters.enter("cup", roster("Ida,Elm,U10"))
    assert entries(desk) == [("Ida", "Oak", "U12")]


def test_a_year_on_two_namesakes_of_one_school_are_not_swapped(desk):
    desk.rosters.register(roster("Ali,Elm,U8", "Ali,Elm,U10"), namesakes=True)
    younger = desk.players.find("Ali (U8)")
    rows = roster("Ali,Elm,U10", "Ali,Elm,U12")
    (asked,) = questions(desk.rosters.enter, "cup", rows)
    assert asked.rows == [2]
    desk.rosters.enter("cup", rows, decide=[f"2={younger.reference}"])
    assert desk.players.find("Ali (U10)").id == younger.id
    assert len(desk.players.all()) == 2


@pytest.mark.parametrize("answer", [{"decide": ["3=new"]}, {"namesakes": True}])
def test_a_fathers_name_tells_two_children_apart_wherever_they_go(desk, another_desk, answer):
    (asked,) = questions(desk.rosters.enter, "cup", roster(*FATHERS))
    assert "نام پدر (Omid here, Reza there)" in in_english(asked.details[0])
    desk.rosters.enter("cup", roster(*FATHERS), **answer)
    labels = ["Ali (Reza)", "Ali (Omid)", "Eva"]
    assert [label for label, *_ in entries(desk)] == labels
    assert desk.tournaments.show("cup").entrants[2].tag is None
    assert desk.rosters.enter("cup", roster(FATHERS[0], *FATHERS[:0:-1])).added == []

    elsewhere = another_desk()
    elsewhere.archives.import_(read_archive(archive_bytes(desk.archives.export("cup"))))
    assert [label for label, *_ in entries(elsewhere)] == labels
    desk.players.erase("Ali (Omid)")
    assert b"Omid" not in archive_bytes(desk.archives.export("cup"))


def test_any_plain_cell_can_be_the_label_and_with_none_they_are_numbered(desk):
    rows = "name,school,House,Phone", "Ali,Elm,Red,0912345", "Ali,Elm,Blue,0912999"
    (asked,) = questions(desk.rosters.register, roster(*rows))
    assert [each.value for each in asked.answers if each.field == "column"] == [["label=House"]]
    labelled = read_roster("\n".join(rows).encode(), column=["label=House"])
    assert [p.tag for p in desk.rosters.register(labelled, dry_run=True).added] == ["Red", "Blue"]
    assert desk.rosters.enter("cup", roster(*rows), decide=["3=new"]).entered == [
        "Ali (1)",
        "Ali (2)",
    ]
    assert desk.rosters.enter("cup", roster(*rows)).added == []
    desk.players.edit("Ali (2)", label="tall")
    assert entries(desk)[1][0] == "Ali (tall)"


def test_a_school_that_is_spelt_in_two_ways_is_asked_about(desk):
    rows = roster("Ida,Elm School,", "Jan,Elm School,", "Lia,Elm,", "Max,Elm Road,", "Noa,Oak,")
    (asked,) = questions(desk.rosters.enter, "cup", rows)
    one, _, two = (answer.value for answer in asked.answers)
    assert len(desk.rosters.enter("cup", rows, respell=two, dry_run=True).entered) == 5
    desk.rosters.enter("cup", rows, respell=one)
    assert [club for _, club, _ in entries(desk)] == [*["Elm School"] * 3, "Elm Road", "Oak"]


@pytest.mark.parametrize(
    "none", ["None", "no school", "(Unattached)", "N/A", "آزاد", "Home-schooled"]
)
def test_having_no_school_is_not_a_school(desk, none):
    assert desk.rosters.register(roster(f"Ida,{none},")).added[0].club is None
    desk.players.add("Ada", club=none)
    desk.players.add("Ben", club="Elm")
    start(desk, slug="duel")
    play_out(desk, "duel")
    assert [row.club for row in desk.clubs.standings("duel").rows] == ["Elm"]


def test_which_spellings_are_one_age_group():
    same = "U10|Under 10|u-10|U 10s|under-10's|Under ten|زیر ۱۰ سال|زیر ده سال|زير10"
    assert set(map(category_key, same.split("|"))) == {"u10"}
    others = "U1", "U100", "U10 Girls", "Up10", "10", "U12"
    assert len({*map(category_key, others), "u10"}) == len(others) + 1


def test_sections_take_any_spelling_and_are_listed_by_age(desk):
    desk.festivals.create("day")
    desk.festivals.add_sections("day", ["Open", "U12", "under 10", "U10"])
    desk.festivals.add_sections("day", ["زیر ۸ سال", "u-12"])
    done = desk.rosters.enter_festival("day", roster("Ida,,U10", "Jan,,u-10", "Lia,,U8"))
    assert sorted(done.sections.values()) == [1, 2]
    names = [each.name for each in desk.festivals.show("day").tournaments]
    assert names == ["زیر ۸ سال", "under 10", "U12", "Open"]


@pytest.mark.parametrize("cell", ["2026-08-10", "08-Oct", "10/8/2026", "Aug-10", "46244"])
def test_an_age_group_that_became_a_date_is_asked_about(desk, cell):
    (asked,) = questions(desk.rosters.register, roster(f"Ida,,{cell}"))
    (ida,) = desk.rosters.register(roster(f"Ida,,{cell}"), respell=asked.answers[0].value).added
    assert ida.category == "8-10"


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["2017-06-15 00:00:00", "15 June 2017", "June 15th, 2017", "15-Jun-17", "42901"], None),
        (["۱۳۹۶/۰۳/۲۵", "13960325", "25/3/1396", "۲۵ خرداد ۱۳۹۶", "96/3/25"], None),
        (["15/6/2017", "3/4/2017"], [date(2017, 4, 3)]),
        (["6/15/17", "3/4/17"], [date(2017, 3, 4)]),
        (["3/4/2017"], [date(2017, 4, 3), date(2017, 3, 4)]),
        (["soon", "31/31/2017", "2030-01-01"], []),
    ],
)
def test_how_a_date_of_birth_may_be_written(cells, meant):
    dates = possible_dates(cells, date(2027, 1, 1))
    for cell in cells[-1:] if meant else cells:
        assert set(dates[cell]) == set([date(2017, 6, 15)] if meant is None else meant), cell


def born(*dates):
    return roster("name,date of birth", *(f"Kid {n},{day}" for n, day in enumerate(dates)))


@freeze_time("2026-12-20")
def test_dates_of_birth_go_into_the_events_age_groups_and_are_not_stored(desk, db_file):
    festival.set_up(desk)
    rows = born("2019-01-01", "2018-12-31", "1395/10/12", "3/4/2018")
    (asked,) = questions(desk.rosters.enter_festival, "spring", rows)
    assert [each.value for each in asked.answers] == ["2025-12-31", "2026-12-31"]
    desk.festivals.amend("spring", date="2027-03-14")
    earlier = desk.rosters.enter_festival("spring", rows, age_on="2026-09-01", dry_run=True)
    assert earlier.sections == {"u8": 2, "u10": 2}
    assert desk.rosters.enter_festival("spring", rows).sections == {"u8": 1, "u10": 3}
    assert b"2018-12-31" not in archive_bytes(desk.archives.export("spring"))
    for cell, options, cause in [
        ("2016-12-31", {}, "too old for any section"),
        ("1397", {}, "more than one age group"),
        ("3/4/2018", {"age_on": "2026-03-20"}, "more than one age group"),
    ]:
        with refused("bad-rows") as caught:
            desk.rosters.enter_festival("spring", roster("name,dob", f"Zed,{cell}"), **options)
        assert cause in str(caught.value)
    (asked,) = questions(
        desk.rosters.enter_festival, "spring", roster("name,dob,category", "Zed,2016-05-05,U8")
    )
    assert asked.rows == [2]
    desk.rosters.enter(
        "cup", born("2020-01-01", "2001-01-01"), age_groups=["U8"], age_on="2027-01-01"
    )
    assert [category for *_, category in entries(desk)] == ["U8", None]


def test_hidden_rows_are_asked_about_in_a_roster_and_in_a_sheet(desk):
    rows = read_roster(book([["name"], ["Ada"], ["Ada"], ["Ben"], ["Cy"]], hidden=[3, 5]))
    (asked,) = questions(desk.rosters.enter, "cup", rows)
    assert asked.rows == [3, 5]
    assert desk.rosters.enter("cup", rows, decide=["3=skip", "5=keep"]).entered == [
        "Ada",
        "Ben",
        "Cy",
    ]
    desk.rounds.start("cup")
    header = ["player", "guesses", "opponent", "opponent_guesses"]
    sheet = read_sheet(book([header, ["Ada", 4, "Ben", 5]], hidden=[2]))
    assert questions(desk.sheets.import_, "cup", sheet)[0].rows == [2]
    assert desk.sheets.import_("cup", sheet, decide=["2=skip"]).matches == []
    assert len(desk.sheets.import_("cup", sheet, decide=["2=keep"]).matches) == 1


def test_a_name_that_cannot_be_seen_is_refused_and_an_escape_is_never_printed(cli, desk, saved):
    for name in "\u3164", "\u2800 \uffa0", "\u00ad\u0301":
        with refused("empty"):
            desk.players.add(name)
    path = saved("name,club,\x1b[1m\nAda\x1b[2J,\x1b]0;x\x07,\n\u3164,Elm,\n")
    shown = cli(f"player review {path}").stdout
    assert "Row 3: The name is empty." in shown
    assert "\x1b" not in shown + cli(f"player import {path}", exits=1).stderr


def test_a_limit_is_refused_before_any_lock(desk, monkeypatch):
    festival.set_up(desk)
    monkeypatch.delattr(Database, "writing")
    crowd = [Entry(row, f"Kid {row}", category=("U8", "Under 8")[row % 2]) for row in range(4097)]
    with refused("field-full"):
        desk.rosters.enter_festival("spring", crowd)
    with refused("series-full"):
        desk.festivals.add_sections("spring", [f"Class {n}" for n in range(501)])


def test_a_terminal_asks_and_carries_on(cli, desk, saved, monkeypatch):
    monkeypatch.setattr("tournament_cli.asking.can_ask", lambda _: True)
    desk.players.add("Ida", "Jan", club="Elm")
    path = saved("name,Team,School\nIda,Owls,Oak\nJan,Owls,Oak")
    line = f"tournament enter cup --file {path}"
    cli(line, input="2\n5\n", exits=1)
    assert entries(desk) == []
    cli(line, input="\n9\n۲\n4\n1\n2\n")
    assert sorted((p.name, p.club) for p in desk.players.all()) == [
        ("Ida", "Oak"),
        ("Jan", "Elm"),
        ("Jan", "Oak"),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_answered_the_questions_end_and_a_second_import_adds_nobody(desk, seed):
    rng = random.Random(seed)
    festival.set_up(desk)

    def some_rows():
        cells = ["Ali", "Ida", "Maryam Rad", "Mariam Rad"], ["Elm", "Oak", ""], ["U8", "U10"]
        return roster(*(",".join(map(rng.choice, cells)) for _ in range(6)))

    def settled(use_case, *arguments):
        decide = []
        for _ in range(12):
            try:
                return use_case(*arguments, decide=decide), decide
            except Undecided as refusal:
                asked = refusal.questions[0]
                decide += rng.choice(rng.choice([asked, *asked.parts]).answers).value
        raise AssertionError(f"It still asks after {decide}.")

    settled(desk.rosters.register, some_rows())
    rows = some_rows()
    report, decide = settled(desk.rosters.enter_festival, "spring", rows)
    everyone = desk.tournaments.roll("spring").everyone
    assert len({each.id for each in everyone}) == len(everyone) == len(report.entered)
    assert not any("@" in each.label for each in everyone)
    seen = desk.rosters.review(
        ImportPreview(SheetView(), rows),
        into="spring",
        decide=[d for d in decide if "new" not in d],
    )
    assert "new" not in {row.fate for row in seen.rows}


@pytest.fixture
def a_year_on(desk):
    """Ida and Jan played in U8 last year, and Lia has just been registered."""
    for year in 2026, 2027:
        desk.festivals.create(f"f{year}", date=f"{year}-03-14")
        desk.festivals.add_sections(f"f{year}", ["U8", "U10"])
    desk.rosters.enter_festival("f2026", roster("Ida,Elm,U8", "Jan,Elm,U8"))
    desk.players.add("Lia", club="Elm", category="U8")
    return desk


def test_last_years_age_group_chooses_no_section(a_year_on):
    desk, rows = a_year_on, roster("Ida,Elm,", "Jan,Elm,", "Lia,Elm,")
    (asked,) = questions(desk.rosters.enter_festival, "f2027", rows)
    assert asked.rows == [2, 3]
    (asked,) = questions(desk.festivals.enter, "f2027", "Ida")
    assert [each.value for each in asked.answers] == ["U8", "U10"]
    with refused("which-category"):
        desk.festivals.enter("f2027", "Ida", "Lia")

    desk.festivals.enter("f2027", "Ida", category="U10")
    desk.rosters.enter_festival("f2027", rows, decide=["3=keep"])
    assert [name for name, *_ in entries(desk, "f2027-u8")] == ["Jan", "Lia"]


def test_last_years_child_may_be_either_of_two_namesakes(a_year_on):
    rows = roster("name,father,school,category", "Ida,Reza,Elm,U10", "Ida,Omid,Elm,U8")
    asked = questions(a_year_on.rosters.enter_festival, "f2027", rows)
    assert any("@" in str(answer.value) for each in asked for answer in each.answers)


def test_a_name_with_a_far_age_group_and_no_school_is_a_question(a_year_on):
    assert questions(a_year_on.rosters.enter, "cup", roster("Ida,,U14"))


def test_a_namesake_on_another_classs_list_is_not_lost(desk):
    desk.rosters.enter("cup", roster(FATHERS[0], FATHERS[1]))
    assert entries(desk)[0][0] == "Ali"
    second = roster(FATHERS[0], FATHERS[2])
    assert questions(desk.rosters.enter, "cup", second)
    desk.rosters.enter("cup", second, decide=["2=new"])
    assert [name for name, *_ in entries(desk)] == ["Ali (Reza)", "Ali (Omid)"]


def test_a_list_that_is_read_again_brings_back_nobody_who_withdrew_before_the_draw(desk):
    desk.rosters.enter("cup", rows := roster("Ida,Elm,U8", "Jan,Elm,U8"))
    desk.tournaments.withdraw("cup", "Jan")
    assert "Jan has withdrawn" in desk.rosters.enter("cup", rows).notes[0]
    assert entries(desk) == [("Ida", "Elm", "U8")]


@pytest.mark.parametrize(
    "name", ["Poppy and Theo Hall", "TBC", "Finn Ray (withdrawn)", "علی و رضا"]
)
def test_a_cell_that_is_not_one_players_name_is_a_question(desk, name):
    (asked,) = questions(
        desk.rosters.enter, "cup", roster("Sandy Anderson,Elm,U8", f"{name},Elm,U8")
    )
    assert asked.rows == [3]


def test_cells_as_parents_fill_them_in(desk):
    desk.rosters.enter(
        "cup",
        roster(
            "Ida,Elm,Under 10 (born 2017 or later)", "Jan,ditto,U10", "Lia,n/a - home educated,〃"
        ),
    )
    assert entries(desk) == [("Ida", "Elm", "U10"), ("Jan", "Elm", "U10"), ("Lia", None, "U10")]
    assert possible_dates(["2026-06-05"], date(2027, 1, 5)) == {"2026-06-05": []}


def test_a_title_makes_no_new_person(desk):
    desk.players.add("فاطمه حسینی", club="Elm")
    assert questions(desk.rosters.enter, "cup", roster("سیده فاطمه حسینی,Elm,U8"))


def test_a_merge_says_which_match_it_forfeits(desk):
    desk.players.add("Will", "Jan", "Lia", "William")
    desk.tournaments.enter("cup", "Will", "Jan", "Lia", "William")
    desk.rounds.start("cup")
    assert "forfeit" in " ".join(desk.players.merge("Will", "William", dry_run=True).changes)
