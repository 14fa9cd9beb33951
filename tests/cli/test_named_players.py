"""No option that names a player drops one."""

import pytest
import typer
from tournament_cli.help import NAMING_A_PLAYER
from tournament_cli.main import app

from tests.club import start


def options(command, line=""):
    for parameter in command.params:
        if parameter.param_type_name == "option":
            arguments = [p for p in command.params if p.param_type_name == "argument"]
            needed = (p for p in command.params if p.required and p not in arguments)
            yield (
                line + " x" * len(arguments) + "".join(f" {p.opts[0]} x" for p in needed),
                parameter,
            )
    for name, child in getattr(command, "commands", {}).items():
        yield from options(child, f"{line} {name}".strip())


OPTIONS = list(options(typer.main.get_command(app)))
ONE_PLAYER = [
    (line, each.opts[0])
    for line, each in OPTIONS
    if each.metavar in NAMING_A_PLAYER and not each.multiple
]


def test_every_option_for_a_name_says_whether_it_is_a_players():
    others = {each.opts[0] for _, each in OPTIONS if "NAME" in (each.metavar or "").split()}
    assert others <= {"--actor", "--encoding", "--format", "--worksheet"}
    assert {flag for _, flag in ONE_PLAYER} >= {"--bye", "--explain", "--first-maker", "--player"}


@pytest.mark.parametrize(("line", "flag"), ONE_PLAYER)
def test_an_option_for_one_player_is_refused_a_second(cli, line, flag):
    assert f"{flag} takes one player" in cli(f"{line} {flag} Ada {flag}=Ben", exits=1).stderr


def test_several_byes_are_pointed_to_half_byes_and_absences(cli):
    cli("player add Ada Ben Cy Dara Elif")
    cli("tournament create cup --format round-robin --format swiss")
    cli("tournament enter cup Ada Ben Cy Dara Elif")
    said = cli("tournament start cup --bye Ada --bye Ben --bye Cy", exits=1).stderr
    assert "--half-bye or --absent" in said
    assert "'' is not entered" in cli("tournament start cup --bye ''", exits=1).stderr
    cli("tournament start cup --bye Ada --half-bye Ben --half-bye Cy")
    assert [set(match["players"]) for match in cli.json("match list cup")] == [{"Dara", "Elif"}]


@pytest.mark.parametrize(
    "rest", ["cup/1 --pause", "cup/1 --resume", "cup/1", "cup --pause --give 9"]
)
def test_a_clock_takes_a_player_only_to_give_them_time(cli, file_desk, rest):
    start(file_desk, breaker_minutes=5)
    assert "--player goes only" in cli(f"match clock {rest} --player Ada", exits=1).stderr


def test_a_first_maker_named_too_late_is_refused(cli, file_desk):
    start(file_desk)
    cli("record cup/1 --first-maker Ben", input="BRBG\nRRRR\n")
    said = cli("record cup/1 --first-maker Ada", input="GGGG\n", exits=1).stderr
    assert "Ben made the first code" in said
    assert "not entered" in cli("record cup/1 --first-maker Zed", input="GGGG\n", exits=1).stderr
