import csv
import io
import json

import pytest
from python_calamine import load_workbook

from tests.club import play
from tests.files.workbooks import parts_of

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
    assert (last["player"], last["guess-difference"]) == (NAMES[1], "-2")
    cli(f"standings cup -o {tmp_path / 'out.CSV'}")
    assert (tmp_path / "out.CSV").read_bytes() == text.replace("\n", "\r\n").encode("utf-8-sig")


def test_xlsx_has_real_numbers_text_names_and_no_secret(cli, league, tmp_path):
    path = tmp_path / "out.xlsx"
    cli(f"standings cup -o {path}")
    with load_workbook(path) as book:
        sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    assert sheets["Standings"][1][:5] == [1, "=1+1", "", 1, 1]
    assert [len(sheets[name]) for name in ("Matches", "Games")] == [4, 4]
    assert league.head in sheets["About"][1]
    xml = "".join(parts_of(path.read_bytes()).values())
    assert 'state="frozen"' in xml
    assert "<f>" not in xml
    assert "yellow" not in xml


def test_markdown_keeps_names_as_text_and_carries_the_head(cli, league):
    text = cli("standings cup --format md").stdout
    assert r"| &lt;b&gt;\|\*Cy\* |" in text
    assert f"cup:{league.head}" in text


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
