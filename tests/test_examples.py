"""The manual's examples are run, and the checks on them are shown to be able to fail."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests import club
from tests.examples import ROOT, blocks, check, examples
from tournament import Desk

PAGES = [
    page.relative_to(ROOT).as_posix()
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if blocks(page, "console")
]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


@pytest.fixture
def follow(cli, file_desk):
    def run(block, cli=cli):
        for line, shown in examples(block):
            check(line, shown, cli, file_desk)

    return run


def test_the_pages_are_found():
    assert {"README.md", "docs/running.md"} <= set(PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_each_command_prints_what_is_shown_or_does_what_it_says(follow, page):
    Path("entries.csv").write_text(blocks("docs/festivals.md", "csv")[0])
    for block in blocks(page, "console"):
        follow(block)


@pytest.mark.parametrize(
    ("block", "fault"),
    [
        ("$ mastermind player list\n", "changes nothing"),
        ("$ mastermind player list\n  \n", "changes nothing"),
        ("$ mastermind player add Ada\nRegistered Ben\n", "does not print"),
        ("$ mastermind player add Adam\nRegistered Ada\n", "does not print"),
        ("$ ls\n", "Only mastermind"),
        ("mastermind player list\n", "No command prints"),
    ],
)
def test_an_example_that_is_wrong_or_unchecked_fails(follow, block, fault):
    with pytest.raises(AssertionError, match=fault):
        follow(block)


@pytest.mark.parametrize(
    ("said", "done", "fault"),
    [
        ("player add Cy --club North", "player add Cy", "no trace of --club North"),
        ("player add Cy", "player add Cy Dara", "no trace of Cy"),
        ("tournament amend cup --pegs 5", "tournament amend cup --games 4 --max-guesses 5", "pegs"),
        ("tournament start cup", "tournament cancel cup", "nothing of the kind 'start'"),
        ("tournament create jan", "tournament create feb", "no trace of jan"),
        ("tournament check-in cup -o a.html", "tournament check-in cup -o b.html", "a.html"),
        ("certificates cup -o a.html", "tournament check-in cup -o a.html", "a.html lacks"),
    ],
)
def test_a_command_that_does_something_else_fails(cli, follow, said, done, fault):
    for line in ("player add Ada Ben", "tournament create cup", "tournament enter cup Ada Ben"):
        cli(line)
    with pytest.raises(AssertionError, match=f"shows no output, and .*{fault}"):
        follow(f"$ mastermind {said}\n", cli=lambda _: cli(done))


def test_the_python_example_runs():
    names = {}
    exec("".join(blocks("docs/python.md", "python")), names)
    assert names["receipt"].tournament == "cup"


def test_the_follower_tells_each_result_once_and_begins_again_after_a_restore(db_file, tmp_path):
    names, told = {"__name__": "follower"}, []
    exec("".join(blocks("docs/feed.md", "python")), names)
    with Desk(db_file) as desk:
        club.start(desk, 4)
        club.win(desk, "cup/1", "Ada")
        desk.database.backup(tmp_path / "backup.db")
        names["follow"](desk, told.append, wait=False)
        club.win(desk, "cup/2", "Cy")
        names["follow"](desk, told.append, wait=False)
        desk.database.restore(tmp_path / "backup.db")
    with Desk(db_file) as desk:
        names["follow"](desk, told.append, wait=False)
    first, second = "cup/1: Ada beats Dara, 4 guesses to 5.", "cup/2: Cy beats Ben, 4 guesses to 5."
    assert told == [first, second, first]


@pytest.mark.slow
def test_the_follower_has_printed_whatever_its_cursor_is_past():
    with Desk("club.db") as desk:
        club.start(desk, 4)
        club.win(desk, "cup/1", "Ada")
        end = desk.feed.events().cursor
    command = [sys.executable, "-c", "".join(blocks("docs/feed.md", "python"))]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=buffered) as follower:
        for _ in range(600):
            time.sleep(0.1)
            with suppress(OSError):
                if Path("cursor.txt").read_text() == end:
                    break
        follower.kill()
        assert b"cup/1: Ada beats Dara" in follower.stdout.read()


def test_the_example_rules_file_is_read(cli):
    Path("club.toml").write_text("".join(blocks("docs/rules.md", "toml")))
    assert cli.json("rules show club.toml")["max_guesses"] == 12
