"""A heading is read by its meaning, and two that could mean one thing are a question."""

import pytest

from tests.club import refused
from tests.files.workbooks import xls, xlsx
from tournament.files.rosters import ROSTER, read_roster
from tournament.files.sheets import read_sheet
from tournament.messages import in_english

MEANINGS = {
    "name": "Child's full name|3. Name of pupil*|StudentName|What is your child’s name?"
    "|Name (child)|نام و نام‌خانوادگی دانش‌آموز|اسامی بازیکنان|First and last name",
    "first name": "Player's First Name|Forename(s)|Name (first)|first_name|نام کوچک",
    "last name": "Pupil surname|Family name|نام خانوادگی بازیکن",
    "club": "Name of school|Which school will your child represent?|Club (if any)|نام دبستان"
    "|فرزند شما در کدام مدرسه است؟",
    "category": "Grade|Year group|School year|What grade is your child in at school?|پایهٔ تحصیلی"
    "|ردهٔ سنی|Age category",
    "born": "D.O.B.|Child's date of birth (dd/mm/yyyy)|Year of birth|تاریخ تولد",
    "rating": "Club rating|ELO",
    "label": "Father's name|نام پدر",
    None: "Parent's name|Name of guardian|Class teacher|School address|Student ID|Username|Email"
    "|Does your child attend a club?|Place of birth|کد مدرسه|نام مادر|شماره تماس پدر|Age|Pupil 12",
}


@pytest.mark.parametrize("field", MEANINGS)
def test_what_a_heading_means(field):
    headings = MEANINGS[field].split("|")
    assert {each: ROSTER.column(each) for each in headings} == dict.fromkeys(headings, field)


def read(text, **options):
    return read_roster(text.encode(), **options)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Student name\nEva Lang,Tom Berg",
        "Name,Child's first name,Child's last name\nEva Lang,Tom,Berg",
        "Name,First name,Last name\nEva Lang,Tom,Berg",
        "First name,Last name,Name of player\nEva,Lang,Tom Berg",
        "نام,نام خانوادگی,نام دانش آموز\nEva,Lang,Tom Berg",
        "Full name,Name of son/daughter\nEva Lang,Tom Berg",
        "Parent name,Name\nEva Lang,Tom Berg",
        "Pupil name,Surname\nTom,Berg",
        "نام,نام خانوادگی بازیکن\nTom,Berg",
    ],
)
def test_the_child_is_entered_and_not_the_parent(text):
    assert [entry.name for entry in read(text)] == ["Tom Berg"]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Name,Team,School\nTom,Owls,Elm", ["club=Team", "club=School", "club="]),
        ("Name,Player\nEva,Tom", ["name=Name", "name=Player"]),
        ("Your name,Who are you signing up?\nEva,Tom", ["name=Your name", "name=B"]),
        ("Full name,Name of little one\nEva,Tom", ["name=Full name", "name=Name of little one"]),
        ("Name,Sunday school\nTom,Elm", ["club=Sunday school", "club="]),
        ("Name,Grade,Section\nTom,4,Open", ["category=Grade", "category=Section", "category="]),
    ],
)
def test_a_field_with_no_clear_column_is_asked_about(text, answers):
    with refused("column-twice") as caught:
        read(text)
    (question,) = caught.value.fields["questions"]
    assert [each["value"][0] for each in question["answers"]] == answers
    assert all(read(text, column=[answer]) for answer in answers)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Team,School,Age group\nTom,,Elm,U8",
        "Name,Club,School,Age group\nTom,Elm,Elm,U8",
        "Name,School,Grade,Class,Age group\nTom,Elm,2,2B,U8",
    ],
)
def test_a_rival_that_is_empty_the_same_or_weaker_is_no_question(text):
    assert read(text)[0][1:5] == ("Tom", "Elm", None, "U8")


@pytest.mark.parametrize("first", ["Deelnemers", "Spring Cup", "Class 3B", "Who is coming:"])
def test_a_first_line_that_is_unlike_the_names_below_is_asked_about(file_desk, first):
    roster = read(f"{first}\nTom Berg\nEva Lang")
    with refused("bad-rows"):
        file_desk.rosters.register(roster)
    assert len(file_desk.rosters.register(roster, decide=["1=skip"]).added) == 2


@pytest.mark.parametrize("names", ["Tom|Eva|Cat", "Tom Berg|Eva", "Pupil 1|Pupil 2", "Tom"])
def test_an_ordinary_list_is_not(file_desk, names):
    assert len(file_desk.rosters.register(read(names.replace("|", "\n"))).added) == len(
        names.split("|")
    )


def test_columns_chosen_by_letter_leave_the_first_row_in_doubt():
    text = "Kind,Stufe\nTom,U8"
    with refused("no-header") as caught:
        read(text, column=["name=A"])
    assert [a.value for a in caught.value.questions[0].answers] == [1, 0]
    assert len(read(text, column=["name=A"], header_row=1)) == 1
    assert [entry.name for entry in read("Deelnemers\nTom", header_row=1)] == ["Tom"]


def test_every_sheet_of_a_workbook_is_one_list(cli, tmp_path):
    path = tmp_path / "classes.xlsx"
    sheets = {"3A": [["Name"], ["Tom"], ["Eva"]], "4B": [["No", "Pupil"], [1, "Tom"]]}
    path.write_bytes(xlsx(**sheets, Spare=[["Name"]], Notes=[["Bring a pen"]]))
    refusal = cli(f"player import {path}", exits=1).stderr
    assert "--all-worksheets" in refusal
    assert "--worksheet 4B" in refusal
    refusal = cli(f"player import {path} --all-worksheets", exits=1).stderr
    assert "Row 202: Tom is in row 102 too." in refusal
    assert "Row 203 is row 3 of '4B'" in refusal
    added = cli.json(f"player import {path} --worksheet-as category --decide 202=new")["added"]
    assert [(p["name"], p["category"]) for p in added] == [
        ("Tom", "3A"),
        ("Eva", "3A"),
        ("Tom", "4B"),
    ]


def test_an_xls_keeps_its_merged_cells_errors_and_hidden_rows(file_desk):
    rows = [["نام", "School", "Rating"], ["سارا", "Elm", 900], ["Tom"], ["Eva", "Oak"]]
    roster = read_roster(xls(rows, merged=[(2, 3)], hidden=[4]))
    assert [e[1:4] for e in roster] == [
        ("سارا", "Elm", "900"),
        ("Tom", "Elm", None),
        ("Eva", "Oak", None),
    ]
    with refused("bad-rows") as caught:
        file_desk.rosters.register(roster)
    assert list(caught.value.fields["faults"]) == [4]
    assert "#REF!" in in_english(read_roster(xls(rows, errors=[3]))[1].fault)
    (result,) = read_sheet(
        xls([["player", "guesses", "opponent", "opponent_guesses"], ["A", 4, "B", 5]])
    ).results
    assert result.scores == ("4", "5")
    with refused("unreadable-file"):
        read_roster(xls(rows)[:1500])
