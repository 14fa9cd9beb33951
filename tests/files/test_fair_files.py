"""Fair scores in exports, and what becomes of them on the way back in."""

import csv
import io

import pytest

from tests.club import play, start
from tests.files.workbooks import tables
from tests.service.play.test_fair_scores import CAREFUL, FLUKE
from tournament.files.exports import Exports
from tournament.files.sheets import read_sheet


def test_the_fair_average_comes_last_and_only_where_there_is_luck(file_desk):
    start(file_desk, format="round-robin", cycles=2)

    def exported(format):
        return file_desk.group(Exports).standings("cup", format).content

    def table():
        return list(csv.reader(io.StringIO(exported("csv").decode("utf-8-sig"))))

    file_desk.matches.result("cup/2", {"Ada": 4, "Ben": 6})
    released = table()[0]
    assert b"fair" not in exported("csv") + exported("md") + exported("html")
    play(file_desk, "cup/1", *FLUKE, *CAREFUL)
    header, *players = table()
    assert header == [*released, "average_fair_score"]
    assert {row[1]: row[-1] for row in players} == {"Ada": "4.62", "Ben": "5.88"}


@pytest.mark.parametrize(
    ("settings", "heading"),
    [
        ({}, None),
        ({"tiebreaks": "fair-score"}, "Fair score"),
        ({"scoring": "fair", "tiebreaks": "wins"}, "Average fair score"),
    ],
)
def test_people_see_fair_scores_only_where_they_count(file_desk, settings, heading):
    start(file_desk, format="round-robin", **settings)
    ben, ada = (game.fair_score for game in play(file_desk, "cup/1", *FLUKE, *CAREFUL).match.games)
    exports = file_desk.group(Exports)
    for format in "md", "html":
        assert exports.standings("cup", format).text.count("5.75") == bool(heading)
    sheets = tables(exports.standings("cup", "xlsx").content)
    fair = {name: [h for h in rows[0] if "fair" in h.lower()] for name, rows in sheets.items()}
    if heading:
        assert fair["Standings"] == [heading]
        assert [row[-1] for row in sheets["Games"]] == ["Fair score", ben, ada]
        assert sheets["Matches"][1][-2:] == [ada, ben]
    else:
        assert not any(fair.values())


def test_a_score_sheet_keeps_the_winner_and_scores_alone_go_by_guesses(file_desk, saved):
    for slug in "cup", "rows", "scores":
        start(file_desk, slug=slug, format="round-robin", cycles=2, scoring="fair")
    played = [play(file_desk, f"cup/{n}", *FLUKE, *CAREFUL).match for n in (1, 2)]
    exports = file_desk.group(Exports)

    def load(slug, document):
        return file_desk.sheets.import_(slug, read_sheet(saved(document.content))).matches

    again = load("rows", exports.score_sheet("cup", "csv"))
    assert [(m.winner, m.fair_score) for m in again] == [(m.winner, m.fair_score) for m in played]
    again = load("scores", exports.standings("cup", "xlsx"))
    assert [(m.score, m.fair_score) for m in again] == [(m.score, None) for m in played]
