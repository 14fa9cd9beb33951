"""What a newcomer tries first names the way that exists."""

import pytest
from tournament_cli.signposts import _OUR_WORDS, _WAYS
from tournament_cli.wording import COMMANDS, worded

from tests.club import start

PDF = "write an .html file, open it in a browser, and print it or save it as PDF"


@pytest.mark.parametrize(
    ("line", "exits", "way"),
    [
        ("export", 2, "`standings SLUG -o FILE`"),
        ("import pupils.xlsx", 2, "`player import`"),
        ("bracket create", 1, "`tournament start SLUG`"),
        ("bracket create cup", 2, "`tournament start SLUG`"),
        ("tournament delete cup", 2, "`tournament cancel SLUG`"),
        ("tournament add cup Ada", 2, "`tournament enter SLUG NAME...`"),
        ("create tournament", 2, "Try `tournament create SLUG`."),
        ("players", 2, "Try `player list`."),
        ("player delete Ada", 2, "Try `player remove NAME` or `player erase NAME`."),
        ("tournament results cup", 2, "Try `standings SLUG`."),
        ("standings show cup", 2, "Try `standings SLUG`."),
        ("undo", 2, "Try `round undo SLUG` or `move undo MATCH`."),
        ("match undo cup/1", 2, "`match take-back MATCH`"),
        ("match no-show cup/1 Ada", 2, "Try `match forfeit MATCH"),
        ("round pair cup", 2, "`round next SLUG`"),
        ("tournament entrants cup", 2, "Try `tournament show SLUG`."),
        ("tournament create vase --swiss", 2, "Try `--format swiss`."),
        ("player add Zed --school North", 2, "Try `--club`."),
        ("help", 2, "--help"),
        ("standings cup --db club.db", 2, "--db goes before the command"),
        ("player show Sara Karimi", 2, "quotation marks"),
        ("standings cup -o results.pdf", 1, PDF),
        ("certificates cup --output=all.PDF", 1, PDF),
        ("standings cup --format pdf", 1, PDF),
        ("standings cup --pdf", 2, PDF),
        ("export cup -o results.pdf", 2, PDF),
        ("sheet export cup -o games.pdf", 1, "`sheet print SLUG`"),
        ("tournament strat", 2, "Did you mean 'start'?"),
        ("tournament enter cup Zed", 1, "To register one, use `player add`."),
    ],
)
def test_the_way_is_named(cli, file_desk, line, exits, way):
    file_desk.tournaments.create("cup")
    result = cli(line, exits=exits)
    assert way in result.stderr
    assert result.stdout == ""


def test_a_tournament_may_be_called_by_a_verb(cli, file_desk):
    start(file_desk, slug="new")
    assert "Ada" in cli("bracket new").stdout


def test_another_bad_ending_is_not_told_of_pdf(cli):
    assert "PDF" not in cli("standings cup -o results.txt", exits=1).stderr


def test_an_archive_under_a_documents_name_is_written_with_a_warning(cli, file_desk, tmp_path):
    start(file_desk)
    assert "`standings cup -o FILE`" in cli(f"tournament export cup -o {tmp_path}/a.xlsx").stderr
    assert cli(f"tournament export cup -o {tmp_path}/a.jsonl").stderr == ""


def test_every_signpost_leads_to_a_command(cli):
    assert all(map(worded, _WAYS.values()))
    cli("--help")
    ours = {"open", "serve", *(word for line in COMMANDS.values() for word in line.split()[:2])}
    assert set(" ".join(_OUR_WORDS.values()).split()) <= ours
