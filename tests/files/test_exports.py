import csv
import io
import json
import subprocess
import sys

import pytest

from tests.club import play, start
from tests.files.workbooks import parts_of, tables
from tournament.files.exports import Exports

NAMES = ["=1+1", "مریم احمدی", "<b>|*Cy*"]


@pytest.fixture
def league(file_desk):
    file_desk.players.add(*NAMES)
    file_desk.tournaments.create("cup", format="round-robin")
    file_desk.tournaments.enter("cup", *NAMES)
    file_desk.rounds.start("cup")
    file_desk.matches.result("cup", {NAMES[0]: 4, NAMES[1]: 6})
    play(file_desk, "cup/1", "YONP")
    return file_desk.tournaments.show("cup")


def test_csv_is_plain_on_a_pipe_and_marked_for_excel_in_a_file(cli, league, tmp_path):
    text = cli("standings cup --format csv").stdout
    first, *_, last = csv.DictReader(io.StringIO(text))
    assert (first["rank"], first["player"], first["points"]) == ("1", "'=1+1", "1")
    assert (last["player"], last["common-guess-difference"]) == (NAMES[1], "-2")
    cli(f"standings cup -o {tmp_path / 'out.CSV'}")
    assert (tmp_path / "out.CSV").read_bytes() == text.replace("\n", "\r\n").encode("utf-8-sig")


def test_xlsx_has_real_numbers_text_names_and_no_secret(cli, league, tmp_path):
    path = tmp_path / "out.xlsx"
    cli(f"standings cup -o {path}")
    sheets = tables(path.read_bytes())
    assert sheets["Standings"][1][:5] == [1, "=1+1", 1, 1, 1]
    assert [len(sheets[name]) for name in ("Matches", "Games")] == [4, 4]
    assert league.head in sheets["About"][1]
    xml = "".join(parts_of(path.read_bytes()).values())
    assert 'state="frozen"' in xml
    assert "<f>" not in xml
    assert "yellow" not in xml


def test_markdown_keeps_names_as_text_and_leaves_out_the_head(cli, league):
    text = cli("standings cup --format md").stdout
    assert r"| &lt;b&gt;\|\*Cy\* |" in text
    assert league.head not in text


def test_json_is_the_same_in_a_file(cli, league, tmp_path):
    cli(f"standings cup -o {tmp_path / 'out.json'}")
    assert json.loads((tmp_path / "out.json").read_bytes()) == cli.json("standings cup")


@pytest.mark.parametrize(
    ("command", "name", "mark"),
    [
        ("standings cup", "out.html", "<html"),
        ("bracket cup", "out.html", "<html"),
        ("bracket cup", "out.svg", "<svg"),
        ("replay cup/1", "out.html", "<html"),
        ("sheet print cup", "out.html", "<html"),
    ],
)
def test_printouts_come_in_either_language(cli, league, tmp_path, command, name, mark):
    pages = []
    for lang in "en", "fa":
        cli(f"{command} --lang {lang} -o {tmp_path / name}")
        pages.append((tmp_path / name).read_text("utf-8"))
    assert pages[0] != pages[1]
    assert all(mark in page and NAMES[1] in page for page in pages)


def test_a_document_says_what_it_is_and_what_to_call_it(file_desk, league):
    exports = file_desk.group(Exports)
    documents = [
        exports.standings("CUP", "md"),
        exports.bracket("cup", "svg"),
        exports.replay("cup/1/1"),
        exports.round_sheets("cup", round=2),
        exports.score_sheet("CUP", "tsv"),
        exports.archive("cup", reveal=True),
    ]
    assert {each.filename: each.media_type.partition(";")[0] for each in documents} == {
        "cup-standings.md": "text/markdown",
        "cup-bracket.svg": "image/svg+xml",
        "cup-1-1-replay.html": "text/html",
        "cup-round-2.html": "text/html",
        "cup-games.tsv": "text/tab-separated-values",
        "cup.jsonl": "application/x-ndjson",
    }


def test_an_exported_sheet_says_whether_it_holds_anything(cli, file_desk, tmp_path):
    start(file_desk)
    line = f"sheet export cup -o {tmp_path / 'out.xlsx'}"
    assert "No game is finished yet" in cli(line).stdout
    play(file_desk, "cup/1", "RRRR", "RRRR")
    assert "Any game in play is left out" in cli(line).stdout


@pytest.mark.parametrize(
    "line",
    ["standings cup --format csv", "sheet export cup -o {sheet}", "sheet import cup {sheet}"],
)
def test_english_csv_needs_no_templates_workbook_writer_or_catalogue(
    cli, league, db_file, tmp_path, line
):
    sheet = tmp_path / "out.csv"
    cli(f"sheet export cup -o {sheet}")
    python = [sys.executable, "-X", "importtime", "-m", "tournament_cli", "--db", db_file]
    ran = subprocess.run(
        [*python, *line.format(sheet=sheet).split()], capture_output=True, text=True, check=True
    )
    imported = {entry.rpartition("|")[2].strip() for entry in ran.stderr.splitlines()}
    assert imported & {"typer", "jinja2", "xlsxwriter", "babel.messages"} == {"typer"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("standings cup --format xlsx", "-o"),
        ("standings cup --format pdf", "--format is"),
        ("standings cup --format csv -o {folder}/out.xlsx", "ending"),
        ("standings cup --explain 1 -o {folder}/out.csv", "--explain"),
        ("bracket cup -o {folder}/out.pdf", ".html or .svg"),
        ("sheet export cup -o {folder}/missing/out.csv", "folder"),
        ("tournament export cup --reveal -o {folder}/club.db", "the database itself"),
    ],
)
def test_a_refused_export_writes_nothing(cli, league, tmp_path, line, cause):
    assert cause in cli(line.format(folder=tmp_path), exits=1).stderr
    assert all(path.name.startswith("club.db") for path in tmp_path.iterdir())
