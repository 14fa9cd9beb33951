"""Each ruling at the terminal, and how the tables show it."""

import re

import pytest

from tests.club import play, play_out, start, win


@pytest.fixture
def ruled(cli, file_desk):
    """A league with two Bens, a penalty, a disqualification and a playoff."""
    cli("player add Ben --club Saadi")
    start(file_desk, 4, format="swiss", rounds=1, top_cut=2)
    cli("player edit Cy --name Ben --namesake --club Hafez")
    play_out(file_desk)
    cli("tournament adjust cup Ada --points=-0.5 --reason late")
    cli("tournament disqualify cup Dara")
    cli("round next cup")
    win(file_desk, "cup/3", "Ada")


def test_the_standings_show_every_ruling_and_the_playoff_apart(cli, ruled):
    lines = [line.split() for line in cli("standings cup").stdout.splitlines()]
    assert lines[1][:9] == ["No.", "Player", "Club", "PO", "P", "W", "D", "L", "Pts"]
    assert lines[3][:10] == ["1", "#1", "Ada", "1-0", "1", "1", "0", "0", "0.5", "-0.5"]
    assert lines[6][:3] == ["4", "#4", "Dara!"]
    assert "penalty" in cli("standings cup --explain Ada").stdout


@pytest.mark.parametrize("ending", ["csv", "md", "html"])
def test_so_does_every_export(cli, ruled, tmp_path, ending):
    cli(f"standings cup -o {(file := tmp_path / f'out.{ending}')}")
    text = file.read_text("utf-8").lower().replace("−", "-").replace("\\", "")
    assert all(word in text for word in ("-0.5", "disqualified", "playoff"))


@pytest.mark.parametrize(
    "line", ["standings cup", "bracket cup", "match list cup", "tournament show cup", "log cup"]
)
def test_namesakes_are_told_apart_wherever_they_are_listed(cli, ruled, line):
    shown = cli(line).stdout
    assert "(Saadi)" in shown
    assert "(Hafez)" in shown


def test_a_correction_prints_its_warning_with_the_commands_to_type(cli, ruled):
    told = cli("tournament adjust cup Ada --points=-1 --dry-run").stdout
    assert "Warning: The playoff stands" in told
    assert "`round undo cup` and `round next cup`" in told


def test_slips_are_taken_back(cli, file_desk):
    start(file_desk, format="round-robin", wrong_feedback="award")
    play(file_desk, "cup/1", "RRBB", "RGGG")
    assert (
        "Ada is reinstated"
        in (cli("tournament withdraw cup Ada"), cli("tournament reinstate cup Ada"))[1].stdout
    )
    cli("move correct cup/1/1 --row 1 --reason seen", exits=2)
    told = cli("move correct cup/1/1 --row 1 --feedback 0,1 --as-given --reason seen").stdout
    assert "awarded to Ben, who scores 2" in told
    assert "`tournament decide cup NAME NAME...`" in cli("match result cup/1 Ada=2").stdout
    assert "Ben wins cup" in cli("tournament decide cup Ben Ada").stdout
    cli("tournament cancel cup")
    assert (cli.json("tournament list"), len(cli.json("tournament list --all"))) == ([], 1)
    cli("tournament reopen cup")
    assert "North" in cli("tournament edit-entry cup Ada --club North").stdout


def test_a_merge_asks_only_on_a_terminal(cli, monkeypatch):
    cli("player add Ada Adda Addda")
    cli("player merge Ada Adda")
    monkeypatch.setattr("tournament_cli.commands.players.sys", Terminal)
    assert "Merge Addda into Ada?" in cli("player merge Ada Addda", input="n\n", exits=1).output
    assert len(cli.json("player list")) == 2
    cli("player merge Ada Addda", input="y\n")
    assert len(cli.json("player list")) == 1


class Terminal:
    class stdin:
        isatty = staticmethod(lambda: True)


def test_a_long_name_is_cut_short_before_what_tells_it_from_a_namesakes(cli, file_desk, tmp_path):
    name = "Amirhossein Mohammadzadeh Esfahani"
    for club in "Saadi", "Hafez":
        file_desk.players.add(name, club=club, namesake=True)
    cli("tournament create cup")
    cli(f"tournament enter cup '{name} (Saadi)' '{name} (Hafez)'")
    cli("tournament start cup")
    cli(f"bracket cup -o {tmp_path / 'cup.svg'}")
    drawn = re.findall("<text.*?</text>", (tmp_path / "cup.svg").read_text("utf-8"), re.DOTALL)
    for shown in cli("bracket cup").stdout, "".join(drawn):
        assert "(Saadi)" in shown
        assert "(Hafez)" in shown


def test_an_erasure_says_where_the_entry_stays(cli, file_desk):
    start(file_desk)
    assert "`tournament withdraw cup NAME` with their number" in cli("player erase Ben").stdout
