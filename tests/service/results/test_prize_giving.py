"""What is read out and signed: ties, spellings, rulings, and a school's place after an erasure."""

from functools import partial

import pytest

from tests.club import play_out, start, win
from tests.festival import set_up
from tests.files.test_series_archives import carry
from tests.render.markup import parsed, text
from tournament import Desk
from tournament.domain.people import club_names
from tournament.files.exports import Exports
from tournament.files.papers import Papers
from tournament.messages import Message, Reader, in_english
from tournament.render.reader import DocumentReader
from tournament.service.core.runs import runs
from tournament.service.people.rosters.rosters import Entry

CHILDREN = [
    ("Ada", "OAK SCHOOL", "u8"),
    ("Ben", "Hill", "u8"),
    ("Cy", "Elm", "U7"),
    ("Dara", "oak school", "u8"),
    ("Elif", "Hill", "U7"),
    ("Femi", "Elm", "U7"),
    ("Gil", "Oak School", "U12"),
    ("Hana", "Hill", "U12"),
]


@pytest.fixture
def desk(file_desk):
    """Ada, Ben and Cy share first place in u8, and Gil has won u12. So Oak School leads."""
    set_up(file_desk, u8="swiss", u12="single-elimination")
    file_desk.tournaments.amend("u8", rounds=1)
    file_desk.festivals.add("spring", "u8", categories=["U7,U8"])
    rows = [Entry(row, name, club, None, age) for row, (name, club, age) in enumerate(CHILDREN, 2)]
    file_desk.rosters.enter_festival("spring", rows)
    file_desk.festivals.start("spring")
    play_out(file_desk, "u8")
    play_out(file_desk, "u12")
    return file_desk


def paper(desk, name, slug="spring"):
    return text(parsed(getattr(desk.group(Papers), name)(slug).text).find(".//body"))


def clubs(desk):
    return [(row.rank, row.club, row.points) for row in desk.festivals.standings("spring").rows]


def test_the_advice_on_a_tie_names_all_whom_a_decision_ranks_and_a_paper_gives_none(desk):
    (tie,) = next(c.ties for c in desk.prizes.show("spring").prizes if c.category == "U8")
    assert tie.startswith("A tie: Ada and Ben share place 1. Overall they are level with Cy too")
    assert "a lot among Ada, Ben and Cy, use" in tie
    assert "A tie: Ada and Ben share place 1." in paper(desk, "prizes")
    for name in "prizes", "report":
        for advice in "tournament decide", "To settle":
            assert advice not in paper(desk, name)


def test_papers_have_one_spelling_and_an_entry_keeps_its_own(desk):
    papers = [paper(desk, name) for name in ("prizes", "certificates", "report", "check_in")]
    papers.append(desk.group(Exports).standings("u8", "html").text)
    for each in papers:
        assert "Oak School" in each
        for other in "OAK SCHOOL", "oak school", "Category u8":
            assert other not in each
    assert desk.clubs.standings("u8").rows[-1].club == "Oak School"
    ada = desk.tournaments.show("u8").entrants[0]
    assert (ada.club, ada.category, ada.shown_category) == ("OAK SCHOOL", "u8", "U8")
    desk.tournaments.edit_entry("u12", "Gil", club="Oak school")
    assert desk.reports.standings("u8").rows[0].club == "Oak school"
    assert list(club_names(["حكيم", "حكيم", "حکیم"]).values()) == ["حکیم"]


@pytest.mark.parametrize("child", ["Ada", "Gil"])
def test_an_erasure_changes_no_table_or_prize_and_shows_no_club(desk, child):
    def places():
        prizes = desk.prizes.show("spring").prizes
        return [(c.title, [(w.place, w.number or w.club) for w in c.winners]) for c in prizes]

    def of_the_age_group():
        return [(r.rank, r.points) for r in desk.festivals.standings("spring", category="U8").rows]

    before = clubs(desk), places(), of_the_age_group()
    assert desk.erasures.erase(child).warnings == []
    assert (clubs(desk), places(), of_the_age_group()) == before

    sections = [desk.tournaments.show(slug) for slug in ("u8", "u12")]
    seen = [entrant for section in sections for entrant in section.entrants]
    seen += [row for section in sections for row in desk.reports.standings(section.slug).rows]
    seen += [winner for each in desk.prizes.show("spring").prizes for winner in each.winners]
    assert {each.club for each in seen if "Erased" in each.label} == {None}
    (school,) = (
        school
        for school in desk.tournaments.roll("spring").clubs
        if any("Erased" in each.label for each in school.players)
    )
    assert school.club is None
    oak = desk.festivals.standings("spring").rows[0]
    assert [(r.player, r.number) for r in oak.results if "rased" in r.player] == [
        ("An erased player", None)
    ]


def test_an_erasure_without_the_club_says_that_it_costs_a_school_its_place(desk):
    before, erase = clubs(desk), partial(desk.erasures.erase, keep_club=False)
    trial = erase("Gil", dry_run=True)
    assert "falls" not in trial.warnings[0]
    assert (trial.club_tables, clubs(desk)) == (["spring"], before)
    assert erase("Femi", dry_run=True).warnings == []
    erase("Gil")
    (foretold,) = erase("Ada", dry_run=True).warnings
    assert "In Spring Day, OAK SCHOOL falls from place 1 to place 3." in foretold
    assert "`keep_club`" in foretold
    (told,) = erase("Ada").warnings
    assert told.startswith("This has changed the club table of Spring Day")
    assert clubs(desk)[-1][::2] == (3, 0)


def test_a_club_that_is_kept_travels_but_never_comes_back_to_one_erased_in_full(desk, tmp_path):
    before = clubs(desk)
    with Desk(tmp_path / "strict.db") as strict, Desk(tmp_path / "home.db") as home:
        carry(desk, strict, "spring")
        strict.players.erase("Gil", keep_club=False)
        desk.tournaments.edit_entry("u12", "Gil", rating=1234)
        assert desk.erasures.erase("Gil").warnings == []
        for copy in strict, home:
            carry(desk, copy, "spring")
        for each, club in (desk, "Oak School"), (home, "Oak School"), (strict, None):
            gil = each.archives.export("u12").entrants[0]
            assert (gil.name, gil.club, gil.rating) == (None, club, None)
            each.database.verify()
        assert clubs(desk) == clubs(home) == before


def test_the_report_tells_a_repair_in_one_sentence_and_what_a_correction_replaced(file_desk):
    start(file_desk, 6, format="swiss")
    file_desk.rounds.repair("cup")
    win(file_desk, "cup/4", "Ada")
    file_desk.matches.correct("cup/4", {"Ada": 6, "Dara": 3}, reason="wrong box")
    file_desk.matches.reset("cup/4", reason="played again")
    report = paper(file_desk, "report", "cup")
    assert "Round 1 is paired afresh, in place of 3 matches that had not begun." in report
    assert "is cancelled" not in report
    assert "3 guesses to 6. The result had been: Ada beats Dara, 4 guesses to 5." in report
    assert "is void. The result had been: Dara beats Ada, 3 guesses to 6." in report


def test_figures_and_sentences_are_written_as_a_teacher_would():
    figures = map(DocumentReader().number, (2.625, -0.125, 1.005, -0.001, 3))
    assert list(figures) == ["2.63", "−0.13", "1.01", "0", "3"]
    assert Reader().say(runs([*range(1, 10), 11, 12])) == "1 to 9, 11 and 12"
    assert (
        in_english(Message("Entered {players}.", players=["M. King Jr."])) == "Entered M. King Jr."
    )
