import re
import sys

import pytest
from rich.cells import cell_len
from rich.console import Console
from tournament_cli.views.tables import Rows

from tests.club import play, play_out, start
from tournament.messages.terms import TERMS
from tournament.render.labels import ABBREVIATIONS


@pytest.fixture(autouse=True)
def _in_persian(monkeypatch):
    monkeypatch.setenv("MASTERMIND_LANG", "fa")


@pytest.mark.parametrize("format", ["double-elimination", "round-robin", "swiss"])
def test_tables_have_no_english_and_fit_80_columns(cli, file_desk, format):
    start(file_desk, 5, format=format)
    play_out(file_desk)
    names = {player.name for player in file_desk.players.all()}
    views = ["player list", "player show Ada", "player ladder", "tournament list", "stats cup"]
    for view in [*views, "match list cup", "standings cup", "bracket cup"]:
        shown = cli(view).stdout
        shown = re.sub("@[0-9a-z]{10}", "", shown)  # An id is the same in every language.
        assert set(re.findall("[A-Za-z]+", shown)) <= {*names, "cup"}, shown
        assert not re.search("[0-9]", re.sub("(#|cup/)[0-9]+", "", shown)), shown
        assert max(map(cell_len, shown.splitlines())) <= 80, shown


def test_what_is_typed_back_and_json_keep_their_digits(cli, file_desk, monkeypatch):
    start(file_desk)
    play(file_desk, "cup/1", "BRBG", "RBGY", "BRBG")
    assert re.search("cup/1 +فینال +۱ +Ada #1 +Ben #2", cli("match list cup").stdout)
    assert "رمز با ۲ حدس کشف شد." in cli("replay cup/1/1").stdout
    in_persian = cli("standings cup --json").stdout
    monkeypatch.delenv("MASTERMIND_LANG")
    assert cli("standings cup --json").stdout == in_persian


def test_a_setting_keeps_its_own_name_beside_the_persian(cli):
    shown = cli("rules show classic").stdout
    assert re.search("repeat_guesses +[^a-z]*حدس[^a-z]* +بله", shown)
    assert "R  قرمز" in shown


def test_every_tiebreak_can_be_translated():
    assert list(ABBREVIATIONS) == TERMS["tie-break"].split()


def test_our_own_usage_errors_are_persian(cli):
    assert "دو نام لازم است." in cli("round next cup --pair Ada", exits=2).stderr


def test_each_line_of_a_persian_cell_is_fenced_on_a_screen(monkeypatch):
    screen = Console(width=16, force_terminal=True, color_system=None)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with screen.capture() as drawn:
        screen.print(Rows(["~نام", ">امتیاز"], [["مریم احمدی نژاد", 1.5]]))
    assert drawn.get().replace("\u200e\u200f", "<").replace("\u200f\u200e", ">").splitlines() == [
        "<نام>       <امتیاز>",
        "────────────────",
        "<مریم >        ۱٫۵",
        "<احمدی >",
        "<نژاد>",
    ]


@pytest.mark.parametrize("line", ["player add Ada", "rules list", "round next cup --pair Ada"])
def test_an_unknown_language_is_refused_in_english(cli, file_desk, monkeypatch, line):
    monkeypatch.setenv("MASTERMIND_LANG", "klingon")
    refused = cli(line, exits=1)
    assert refused.output == "MASTERMIND_LANG is 'klingon', but the languages are en and fa.\n"
    assert file_desk.players.all() == []
    assert "Usage" in cli(f"{line} Ben --help").stdout
