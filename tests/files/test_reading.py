"""Nothing in a file is misread, or passed over without a word."""

import csv
import io
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from tests.club import refused, start
from tests.files.workbooks import ods, ods_cell, ods_row, parts_of, xlsx, zipped
from tournament import Desk
from tournament.files.archives import read_archive
from tournament.files.cells import guarded, unguarded
from tournament.files.rosters import read_roster
from tournament.files.sheets import read_sheet
from tournament.files.writing import Grid, as_csv
from tournament.messages import Reader, in_english

RESULTS = "player;guesses;opponent;opponent_guesses\n"


def read(content, *column):
    return read_roster(content.encode() if isinstance(content, str) else content, column=[*column])


def told(rows):
    return rows.reading.view(Reader())


def book(rows, merged=(), hidden=(), errors=()):
    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as workbook:
        workbook.add_worksheet("Empty")
        sheet = workbook.add_worksheet("Entries")
        for cells in merged:
            sheet.merge_range(cells, "")
        for row, values in enumerate(rows):
            sheet.write_row(row, 0, values)
        for row in hidden:
            sheet.set_row(row - 1, options={"hidden": True})
        for cell, error in errors:
            sheet.write_formula(cell, "=A99", None, error)
    return packed.getvalue()


def ods_with(attributes, text):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Name,First name\nRoth,Ida", "Ida Roth"),
        ("Name,First name\nIda Roth,Idchen", "Ida Roth"),
        ("First name,Last name\nBYE,BYE\nIda,Roth", "Ida Roth"),
        ("Name,First name\nIda Roth,Ida", "Ida Roth"),
        ("Full name,First name\nIda Roth,Idchen", "Ida Roth"),
        ("Name,Surname\nIda,Roth", "Ida Roth"),
        ('Name,Surname\n"Roth, Ida",Roth', "Roth, Ida"),
        (
            "| Name | Club |\n|:--|--:|\n| **Ida\\_R \\| &amp;** | North |\nAnything else?",
            "Ida_R | &",
        ),
        ("| Name |\n|---|\n| Ida Roth |", "Ida Roth"),
        ("-----\nIda Roth\nBYE", "Ida Roth"),
    ],
)
def test_a_name_is_read_whole(content, name):
    assert read(content)[0].name == name


@pytest.mark.parametrize("school", ["نام مدرسه", "آموزشگاه", "دبستان"])
def test_a_persian_school_list_is_read(school):
    (entry,) = read(f"ردیف,نام دانش‌آموز,{school},پایه\n۱,سارا,سعدی,سوم\n۲,استراحت,,")
    assert entry[1:5] == ("سارا", "سعدی", None, "سوم")


def test_all_that_is_passed_over_is_told(cli, saved):
    path = saved(
        "Cup\nNo,Pupil,Club,\n---,---,---\n1,Ida,#N/A,paid\n2,,\nNo,Pupil,Club\n3,(Bye 1),\n"
        "4,Guess Who?,North\n,Total,2\n"
    )
    assert "Row 8: Guess Who?" in cli(f"player import {path}", exits=1).stderr
    path = f"{path} --decide 8=keep"
    done = cli.json(f"player import {path} --dry-run")
    assert [(p["name"], p["club"]) for p in done["added"]] == [
        ("Ida", None),
        ("Guess Who?", "North"),
    ]
    assert [tuple(column.values()) for column in done["reading"]["columns"]] == [
        *(("A", "No", None), ("B", "Pupil", "name"), ("C", "Club", "club"), ("D", None, None))
    ]
    skipped = {"title": [1], "rule": [3], "empty": [5], "header": [6], "bye": [7], "total": [9]}
    assert done["reading"]["skipped_rows"] == skipped
    assert done["reading"]["doubtful_rows"] == {"not-available": [4], "question-mark": [8]}
    said = cli(f"player import {path}").stdout
    assert "Columns read: 'Pupil' as name and 'Club' as club." in said
    assert "Columns passed over: 'No' and D (no heading)." in said
    assert "Passed over 1 row with BYE in place of a player (row 7)." in said


def test_a_clean_file_adds_one_line(cli, saved):
    path = saved("name,club\nAda,North\n")
    said = cli(f"player import {path}").stdout.splitlines()
    assert said[:-1] == ["Columns read: name and club.", "Registered 1 player: Ada."]


def test_any_heading_can_be_named(cli, saved):
    path = saved("Name (fa),Name (en),Schule,Elo\nآیدا,Ida,Nord,high\n")
    refusal = cli(f"player import {path} --column name=A", exits=1).stderr
    assert "Columns read: 'Name (fa)' as name and 'Elo' as rating." in refusal
    assert "--column" in refusal
    options = "--column 'name=name (EN)' --column club=Schule --column rating="
    (ida,) = cli.json(f"player import {path} {options}")["added"]
    assert (ida["name"], ida["club"], ida["rating"]) == ("Ida", "Nord", None)


def test_a_sheets_headings_can_be_named():
    named = ["player=A", "guesses=B", "opponent=C", "opponent_guesses=D"]
    (result,) = read_sheet(b"A,B,C,D\nAda,4,Ben,5", column=named).results
    assert (result.players, result.scores) == (("Ada", "Ben"), ("4", "5"))
    (move,) = read_sheet(b"match,game,code,Tipp\n1,1,BRBG,RBGY", column=["guess=Tipp"]).moves
    assert move.guess == "RBGY"
    with refused("unknown-field"):
        read_sheet(b"A,B\n1,2", column=["player=A", "code=B"])


@pytest.mark.parametrize(
    ("column", "code", "cause"),
    [
        ([], "no-header", "`column=name=HEADER`"),
        (["age=Kind"], "unknown-field", "name, first_name, last_name"),
        (["name"], "unknown-field", "FIELD=HEADER"),
        (["name=Child"], "missing-column", "headed 'Child'. Row 1 has: Kind and Ort"),
        (["name=Kind", "club=Town"], "missing-column", "headed 'Town'"),
        (["name=Kind", "name=Ort"], "column-twice", "given for name"),
        (["name=Kind", "club=Kind"], "column-twice", "name and club"),
    ],
)
def test_a_wrong_choice_of_column_is_refused(column, code, cause):
    with refused(code) as caught:
        read("Kind,Ort\nIda,Nord\n", *column)
    assert cause in str(caught.value)


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?"])
def test_an_error_cell_is_a_fault_in_any_format(error):
    failed = 'table:formula="of:=A9" office:value-type="string" office:string-value=""'
    for content in (
        f"name\nIda\n{error}",
        f"Ida\nJan\n{error}",
        book([["name"], ["Ida"]], errors=[("A3", error)]),
        ods(ods_row(ods_cell("name")), ods_row(ods_cell("Ida")), ods_row(ods_with(failed, error))),
    ):
        *good, bad = read(content)
        assert (bad.row, good[-1].fault) == (3, None)
        assert f"error {error}" in in_english(bad.fault)


def test_a_guess_that_is_an_error_or_was_never_worked_out_does_not_vanish(file_desk):
    start(file_desk)
    rows = [["match", "game", "code", "guess"], [1, 1, "BRBG", "RBGY"], [], [None] * 3 + ["BRBG"]]
    failed = book(rows, errors=[("D3", "#REF!")])
    parts = {
        name: xml.replace(' t="e"', "").replace("<v>#REF!</v>", "<v/>")
        for name, xml in parts_of(failed).items()
    }
    for content, cause in (failed, "#REF!"), (zipped(parts), "no result"):
        with refused("bad-rows") as caught:
            file_desk.sheets.import_("cup", read_sheet(content))
        assert cause in caught.value.fields["faults"][3]
        assert caught.value.fields["columns"]["guess"] == "guess"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("???? ?????", "lost letters"),
        ("عل? محمد?", "lost letters"),
        ("M\ufffdller", "lost letters"),
        ("Müller".encode().decode("cp1252"), "wrong encoding"),
        ("سارا کریمی".encode().decode("cp1256"), "wrong encoding"),
        ("#####", "too narrow"),
        ("#WERT!", "error"),
    ],
)
def test_damaged_text_is_a_fault_as_a_name_or_a_club(cell, cause):
    assert all(
        cause in in_english(entry.fault) for entry in read(f"name,club\n{cell},N\nIda,{cell}")
    )


def test_unusual_names_are_not_taken_for_damage():
    names = ["SÃO João", "Åsa Öberg", "Ñuño", "عطا طاعتی", "Anna Bye", "#1 Fan", "Ada (?)", "李雷"]
    assert [(e.name, e.fault) for e in read("\n".join(names))] == [(n, None) for n in names]


def test_merged_cells_and_hidden_rows_in_xlsx():
    rows = [["name", "club"], ["Group A"], ["Ida", "North"], ["Jan"], [], ["Lia", "South"]]
    roster = read(book(rows, merged=["A2:B2", "B3:B5", "A4:A5"], hidden=[6]))
    assert [entry[1:3] for entry in roster] == [
        ("Ida", "North"),
        ("Jan", "North"),
        ("Lia", "South"),
    ]
    assert (told(roster).skipped_rows, told(roster).doubtful_rows) == (
        {"title": [2]},
        {"hidden": [6]},
    )


def test_merged_cells_and_hidden_rows_in_ods():
    def spanning(text):
        return ods_with('office:value-type="string" table:number-rows-spanned="2"', text)

    covered = "<table:covered-table-cell/>"
    hidden = ods_row(ods_cell("Jan"), covered).replace(" ", ' table:visibility="collapse" ', 1)
    header = ods_row(ods_cell("name"), ods_cell("club"))
    roster = read(ods(header, ods_row(ods_cell("Ida"), spanning("North")), hidden))
    assert [entry[1:3] for entry in roster] == [("Ida", "North"), ("Jan", "North")]
    assert told(roster).doubtful_rows == {"hidden": [3]}


def test_a_merged_name_is_never_two_players():
    rows = [["name", "club", "phone"], ["Ida", "North", 1], [None, None, 2], [None, "South"]]
    ida, second = roster = read(book(rows, merged=["A2:A4"]))
    assert (ida.fault, second.row, told(roster).skipped_rows) == (None, 4, {"merged": [3]})
    assert "merged" in in_english(second.fault)


def test_other_worksheets_are_named():
    roster = read(xlsx(Notes=[["Bring a pen"]], Blank=[], Entries=[["name"], ["Ida"]]))
    assert (told(roster).worksheet, told(roster).skipped_worksheets) == ("Entries", ["Notes"])


def test_a_results_sheet_tells_the_rows_that_it_leaves(file_desk):
    start(file_desk, 4, format="swiss")
    rows = "Ada;باخت فنی;Cy;\nBen;;Dara;\nBen;4;BYE;\nCy;;Ada;forfeit\n"
    done = file_desk.sheets.import_("cup", read_sheet((RESULTS + rows).encode()))
    assert [(match.winner, match.forfeit) for match in done.matches] == [("Cy", True)]
    assert done.reading.skipped_rows == {"no-scores": [3], "bye": [4], "repeat": [5]}


def test_pairs_that_became_numbers_are_read_unless_they_are_ambiguous(file_desk):
    start(file_desk, games=4, max_guesses=10)

    def load(content, *decide):
        return file_desk.sheets.import_("cup", read_sheet(content), decide=decide, dry_run=True)

    def scores(cell):
        return xlsx(S=[RESULTS.strip().split(";"), ["Ada", 5.4, "Ben", cell]])

    done = load(scores(6.5))
    assert (done.matches[0].score, done.reading.doubtful_rows) == ([9, 11], {"decimal": [2]})
    assert load(scores("6,1"), "2=keep").matches[0].score == [9, 7]
    for cell, cause in (
        ("6,1", "`decide=2=keep`"),
        (6.1, "both 6,1 and 6,10"),
        ("2026-05-06", "the date"),
    ):
        with refused("bad-rows") as caught:
            load(scores(cell))
        assert cause in str(caught.value)
    marks = [[1, 1, "BRBG", "RBGY", 0.3], [1, 1, "BRBG", "BRBG", 4]]
    done = load(xlsx(S=[["match", "game", "code", "guess", "feedback"], *marks]))
    assert (len(done.matches), done.reading.doubtful_rows) == (1, {"decimal": [2, 3]})


def test_a_refused_file_leaves_no_database(tmp_path):
    with Desk(tmp_path / "new.db") as desk:
        with refused("bad-rows"):
            desk.rosters.register(read("name,rating\nIda,high"))
        with refused("no-database"):
            desk.rosters.enter("cup", read("Ida"))
        with refused("no-database"):
            desk.sheets.import_("cup", read_sheet((RESULTS + "Ada;4;Ben;5").encode()))
    assert not list(tmp_path.iterdir())


@given(st.text("a1'\" =+-@,;\t", max_size=8))
def test_no_separator_finds_a_formula_and_the_text_reads_back(text):
    assert unguarded(guarded(text)) == text
    for ours in ",\t":
        written = as_csv(Grid(["name", "club"], [[text, text]]), ours)
        for theirs in ",;\t":
            cells = [c for row in csv.reader(io.StringIO(written), delimiter=theirs) for c in row]
            assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells)


def test_a_guarded_name_is_imported_as_it_was():
    written = as_csv(Grid(["name", "club"], [["a;=1+1", "b, @c"]]))
    assert written.splitlines()[1] == "a;'=1+1,\"b,' @c\""
    assert read(written)[0][1:3] == ("a;=1+1", "b, @c")


@pytest.mark.parametrize(
    ("reader", "start_", "piece", "code"),
    [
        (read_archive, b"", b"x" * 999 + b"\n", "not-an-archive"),
        (read_roster, b"name,club\n", b"," * 100, "file-too-large"),
        (read_roster, b"name,club\n", b"," * 97 + b'"\n"', "file-too-large"),
    ],
    ids=["no archive", "commas", "commas over many lines"],
)
def test_the_wrong_file_is_refused_in_little_memory(reader, start_, piece, code):
    content = start_ + piece * 20_000
    tracemalloc.start()
    try:
        with refused(code):
            reader(content)
        assert tracemalloc.get_traced_memory()[1] < 12_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("rows", "names", "doubted"),
    [
        ("Ida Roth,Ida\nJan Kurz,Jan\nSand,Lia", ["Ida Roth", "Jan Kurz", "Lia Sand"], []),
        ("Roth,Ida\nvan Dijk,Jan", ["Ida Roth", "Jan van Dijk"], []),
        ("Ida Roth,Ida\nRobert Smith,Bob", ["Ida Roth", "Robert Smith"], []),
        ("Robert Smith,Bob", ["Robert Smith"], ["2=keep"]),
        ("علی پور,علی\nکریمی,سارا", ["علی علی پور", "سارا کریمی"], ["2=surname"]),
    ],
)
def test_name_beside_first_name_is_judged_row_by_row(file_desk, rows, names, doubted):
    roster = read_roster(f"Name,First name\n{rows}".encode())
    if doubted:
        with refused("bad-rows"):
            file_desk.rosters.register(roster)
    report = file_desk.rosters.register(roster, decide=doubted)
    assert [player.name for player in report.added] == names


def test_a_long_row_with_no_quotation_mark_is_not_blamed_on_one():
    with refused("file-too-large") as caught:
        read_roster(b"," * 200_000)
    assert "quotation" not in str(caught.value)


@pytest.mark.parametrize("footer", ["Total,1 player,", ",Total 1,", "جمع,۱ نفر,"])
def test_a_total_is_nobody_whichever_column_it_is_in(footer):
    roster = read_roster(f"No,Name,Club\n1,Ida Roth,Total\n{footer}".encode())
    assert [(entry.name, entry.club) for entry in roster] == [("Ida Roth", "Total")]


def test_a_column_can_be_chosen_by_its_letter():
    sheet = b"Table,Player 1,Score,Player 2,Score\n1,Ada,4,Ben,5"
    (result,) = read_sheet(sheet, column=["opponent_guesses=E"]).results
    assert result.scores == ("4", "5")
    (entry,) = read_roster(b"Name,,Club\nIda,Roth,North", column=["last name=B"])
    assert entry.name == "Ida Roth"
