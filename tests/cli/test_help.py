import re

import pytest
import typer
from tournament_cli.main import app


def command_lines(command, line=""):
    yield line
    for name, child in getattr(command, "commands", {}).items():
        yield from command_lines(child, f"{line} {name}".strip())


@pytest.mark.parametrize("line", list(command_lines(typer.main.get_command(app))))
def test_no_help_shows_a_type_or_a_range(cli, line):
    shown = cli(f"{line} --help").stdout
    assert "Usage" in shown
    assert re.findall(r"[<>{}]|\[\[|\.\.\.\]?\.\.\.", shown) == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("move guess", "move guess [OPTIONS] MATCH PEGS... "),
        ("move code", "move code [OPTIONS] MATCH [PEGS...] "),
        ("serve", "--host ADDRESS "),
        ("", "MASTERMIND_LANG"),
    ],
)
def test_help_names_what_is_to_be_typed(cli, line, words):
    assert words in " ".join(cli(f"{line} --help").stdout.split())


def test_a_range_that_help_leaves_out_is_still_enforced(cli):
    cli("replay --help")
    assert "--upto" in cli("replay cup/1 --upto -1", exits=2).stderr
