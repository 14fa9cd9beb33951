"""Papers that somebody who has never seen the program can read."""

import re

import pytest

from tests import festival
from tests.club import play, play_out, start
from tests.files.workbooks import parts_of, tables, worksheets
from tests.service.play.test_fair_scores import CAREFUL, FLUKE
from tournament.domain.standings.tiebreaks import TIEBREAKS
from tournament.files.exports import Exports
from tournament.files.papers import Papers
from tournament.files.rosters import read_roster
from tournament.messages import Reader
from tournament.messages.language import LANGUAGES
from tournament.render.labels import TIEBREAK_MEANINGS


@pytest.fixture
def exports(file_desk):
    start(file_desk, format="round-robin", tiebreaks="buchholz,average-guesses")
    file_desk.tournaments.amend("cup", name="=Cup", venue="=Town *Hall*", date="2026-03-14")
    play(file_desk, "cup/1", *FLUKE, *CAREFUL)
    return file_desk.group(Exports)


def test_every_tiebreak_has_a_meaning():
    assert TIEBREAK_MEANINGS.keys() == TIEBREAKS.keys()


def test_each_paper_has_its_occasion_headings_and_legend(exports):
    book = exports.standings("cup", "xlsx").content
    assert tables(book)["Standings"][0] == [
        *("Rank", "Player", "Points", "Played", "Won", "Drawn", "Lost"),
        *("Guesses", "Guesses against", "Buchholz", "Average guesses"),
    ]
    assert "<f>" not in "".join(parts_of(book).values())
    pages = [exports.standings("cup", format).text.replace("\\", "") for format in ("md", "html")]
    for paper in *pages, str(worksheets(book)["Standings"]):
        for words in (
            *("=Cup", "Final standings", "=Town *Hall*", "2026"),
            "tie-breaks, in order: Buchholz, Average guesses.",
            "Buchholz: the opponents’ points added up",
        ):
            assert words in paper
        assert "Byes" not in paper


def test_a_persian_date_is_kept_apart_from_a_latin_venue(file_desk, exports):
    book = file_desk.speaking_to(Reader("fa")).group(Exports).standings("cup", "xlsx").content
    assert "*Hall*،\u200f ۲۳" in parts_of(book)["xl/sharedStrings.xml"]


def test_a_sections_papers_name_its_festival(file_desk):
    festival.set_up(file_desk)
    file_desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    file_desk.festivals.start("spring")
    exports, papers = file_desk.group(Exports), file_desk.group(Papers)
    for paper in exports.standings("u8", "md"), exports.bracket("u8", "html"), papers.prizes("u8"):
        assert "Spring Day" in paper.text


def test_only_the_about_sheet_has_the_hash(file_desk, exports):
    head = file_desk.tournaments.show("cup").head
    papers = [exports.bracket("cup", format) for format in ("html", "svg")]
    papers += [exports.standings("cup", format) for format in ("html", "md")]
    assert [each.filename for each in papers if head in each.text] == []
    sheets = worksheets(exports.standings("cup", "xlsx").content)
    assert [name for name, rows in sheets.items() if head in str(rows)] == ["About"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_titles_and_legends_are_not_read_back_as_players(file_desk, exports, lang):
    theirs = file_desk.speaking_to(Reader(lang)).group(Exports)
    for book in theirs.standings("cup", "xlsx").content, theirs.ladder("xlsx").content:
        roster = read_roster(book, worksheet=next(iter(worksheets(book))))
        assert sorted(entry.name for entry in roster) == ["Ada", "Ben"]


def test_a_knockout_says_that_it_is_not_ranked_by_points(file_desk):
    start(file_desk, 4, format="single-elimination")
    page = file_desk.group(Exports).standings("cup", "md").text
    assert "Standings — Provisional" in page
    assert "ranked by how far they got" in page
    assert page.count("| still in |") == 4


def test_luck_has_one_column_of_guesses_saved(cli, exports):
    review = cli("review cup/1/1").stdout
    assert re.search(r"Skill\s+Luck\s*\n", review)
    assert sum(map(float, re.findall(r" ([+-]\d\.\d) *\n", review))) == pytest.approx(3.8)
    assert "+3.75" in cli("stats cup").stdout


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_title_that_holds_a_name_is_not_defaced(file_desk, lang):
    file_desk.players.add("Ada", "Ben", category="زیر ۸ سال")
    start(file_desk, 4, format="round-robin", name="جام")
    play_out(file_desk)
    report = file_desk.speaking_to(Reader(lang)).group(Papers).report("cup").text
    assert "زیر ۸ سال" in report
    assert "\ufffd" not in report
