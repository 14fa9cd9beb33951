"""The Tab key, as each shell's script reports it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from tournament_cli.main import app
from typer.testing import CliRunner

from tests import programs
from tests.club import start, win

AWKWARD = ["Sara Karimi", "سارا کریمی", "علی\u200cرضا", "Dara O'Neil", 'Cy "$x" (`jr`)!']


def pressed(shell, **environment):
    environment["_MASTERMIND_COMPLETE"] = f"complete_{shell}"
    result = CliRunner().invoke(app, env=environment, catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return list(filter(None, result.stdout.splitlines()))


def in_bash(*typed):
    return pressed("bash", COMP_WORDS="\n".join(["mastermind", *typed]), COMP_CWORD=str(len(typed)))


def in_fish(line):
    return pressed(
        "fish", _TYPER_COMPLETE_ARGS=f"mastermind {line}", _TYPER_COMPLETE_FISH_ACTION="get-args"
    )


def offered(line):
    return [each.partition("\t")[0] for each in in_fish(line)]


@pytest.fixture
def hall(file_desk, db_file, monkeypatch):
    monkeypatch.setenv("MASTERMIND_DB", str(db_file))
    start(file_desk, 4, format="round-robin")
    win(file_desk, "cup/1", "Ada")
    file_desk.players.add(*AWKWARD, "Sarah", club="North [/x]")
    file_desk.tournaments.create("club")
    file_desk.tournaments.enter("club", *AWKWARD, "Sarah")
    file_desk.festivals.create("spring")
    file_desk.festivals.add("spring", "club")
    file_desk.seasons.create("year")
    return file_desk


@pytest.mark.usefixtures("hall")
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("tourn", ["tournament"]),
        ("--version move gu", ["guess"]),
        ("standings cup --expl", ["--explain"]),
        ("tournament start cup --seeding la", ["ladder"]),
        ("tournament show ", ["cup", "club"]),
        ("prizes ", ["cup", "club", "spring"]),
        ("festival show ", ["spring"]),
        ("season add ", ["year"]),
        ("season add year cl", ["club"]),
        ("tournament create ", []),
        ("tournament import a.jsonl --slug ", []),
        ("match correct cup/", ["cup/1"]),
        ("move guess cup/1", ["cup/1"]),
        ("replay ", ["cup/", "club/"]),
        ("move guess nowhere/", []),
        ("tournament withdraw cup ", ["Ada", "Ben", "Cy", "Dara"]),
        ("tournament check-in cup Ada ben ", ["Cy", "Dara"]),
        ("match forfeit cup/1 ", ["Ada", "Dara"]),
        ("match result cup/1 ", ["Ada=", "Dara="]),
        ("match result cup Ada=4 b", ["Ben="]),
        ("tournament create vase --format sw", ["swiss"]),
        ("standings cup --lang f", ["fa"]),
        ("round next cup --bye Ada --bye b", ["Ben"]),
        ("round next cup --bye=B", ["--bye=Ben"]),
        ("festival check-in spring sar", ["Sara Karimi", "Sarah"]),
        ("tournament enter cup Sara\\ ", ["Sara Karimi"]),
        ('player show "Sara ', ["Sara Karimi"]),
        ("player show سا", ["سارا کریمی"]),
        ("player add ", []),
        ("tournament enter-new cup ", []),
    ],
)
def test_what_is_offered(line, expected):
    assert offered(line) == expected


def test_open_matches_come_alone_and_with_their_players(hall):
    playable = [each for each in hall.matches.all("cup") if each.status == "ready"]
    expected = [f"{each.match}\t{' – '.join(each.players)}" for each in playable]
    assert expected
    assert in_fish("move guess ") == in_fish("record cup/") == expected


@pytest.mark.usefixtures("hall")
def test_bash_is_given_names_that_it_reads_back_whole():
    assert sorted(map(shlex.split, in_bash("tournament", "withdraw", "club", ""))) == sorted(
        [name] for name in [*AWKWARD, "Sarah"]
    )
    assert in_bash("player", "show", '"Sara K') == ["Sara Karimi"]
    [rest] = in_bash("player", "show", '"Cy ')
    assert rest.endswith('"\\!""')
    assert in_bash("player", "show", "'Dara O") == ["Dara O'\\''Neil"]


@pytest.mark.usefixtures("hall")
def test_zsh_and_powershell_are_given_names_in_quotation_marks():
    line = "mastermind player show Dara\\ "
    [script] = pressed("zsh", _TYPER_COMPLETE_ARGS=line)
    assert """offers=('Dara O'"'"'Neil:North [/x]')""" in script
    assert pressed(
        "powershell",
        _TYPER_COMPLETE_ARGS="mastermind player show 'Dara O",
        _TYPER_COMPLETE_WORD_TO_COMPLETE="'Dara O",
    ) == ["'Dara O''Neil':::North [/x]"]


@programs.not_on_windows("bash")
def test_the_flag_names_the_database_however_bash_splits_it(desk, database):
    desk.tournaments.create("cup")
    pieces = re.split("([=:@])", f"--db={database}")
    assert in_bash(*filter(None, pieces), "standings", "") == ["cup"]
    assert offered("standings ") == []


@pytest.mark.parametrize("kind", ["missing", "foreign", "older", "current"])
def test_a_database_is_left_as_it_is(kind, tmp_path, db_file, cli, monkeypatch):
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("MASTERMIND_DB", str(file := folder / "club.db"))
    if kind == "foreign":
        file.write_text("Not a database at all.")
    elif kind == "older":
        shutil.copy(Path(__file__).parents[1] / "fixtures" / "0.1" / "club.sqlite", file)
    elif kind == "current":
        cli("tournament create cup")
        shutil.copy(db_file, file)
    before = {each: each.read_bytes() for each in folder.iterdir()}
    assert offered("standings ") == (["cup"] if kind == "current" else [])
    assert offered("move guess ") == offered("tournament withdraw cup ") == []
    assert {each: each.read_bytes() for each in folder.iterdir()} == before


def test_namesakes_are_offered_by_their_labels_and_a_score_may_follow_the_shells_space(hall, cli):
    hall.players.add("Sarah", club="South", namesake=True)
    assert sorted(offered("tournament enter cup sarah")) == ["Sarah (North [/x])", "Sarah (South)"]
    assert "Ben beats Cy" in cli("match result cup Ben= 4 Cy= 5").output
