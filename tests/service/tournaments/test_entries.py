"""An entry's club, rating and category belong to its tournament."""

from collections import Counter
from pathlib import Path

import pytest

from tests.club import play_out, ranks, refused, start
from tests.store.sql import run
from tournament.service.people.rosters.rosters import Entry


@pytest.fixture
def season(desk):
    """Ada has won `sep`, and `oct` is under way."""
    desk.players.add("Ada", club="Northolt", category="U12", rating=1234)
    desk.players.add("Ben", "Cy", club="West", category="U12")
    for slug in "sep", "oct":
        start(desk, 3, slug, format="round-robin")
    play_out(desk, "sep")
    return desk


def entry(desk, slug):
    ada = desk.tournaments.show(slug).entrants[0]
    return ada.club, ada.rating, ada.category


EDITS = {
    "edit": lambda desk: desk.players.edit("Ada", club="South", category="U14"),
    "roster": lambda desk: desk.rosters.register(
        [Entry(1, "Ada", "South", None, "U14")], update=True
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_reaches_only_the_tournaments_that_have_not_finished(season, edit):
    finished, running = (season.reports.standings(slug, category="U12") for slug in ("sep", "oct"))
    EDITS[edit](season)
    assert season.reports.standings("sep", category="U12") == finished
    assert entry(season, "oct") == ("South", 1234, "U14")
    assert season.history.log("oct")[-1].text == "Ada is now entered as: South, rating 1234, U14."
    assert season.reports.standings("oct", category="U12", as_of=running.seq) == running
    season.database.verify()


def test_an_edit_says_where_it_reached_and_leaves_an_entrys_other_details(season):
    season.tournaments.edit_entry("oct", "Ada", category="Open")
    edited = season.players.edit("Ada", club="South")
    assert (edited.changed_in, edited.kept_in, edited.category) == (["oct"], ["sep"], "U12")
    assert entry(season, "oct") == ("South", 1234, "Open")
    assert season.players.edit("Ada", name="Ada L").changed_in == []


def test_one_entry_of_a_finished_tournament_is_mended_in_its_log(season):
    before = season.reports.standings("sep")
    trial = season.tournaments.edit_entry("sep", "Ada", category="U14", rating="", dry_run=True)
    assert trial.changes == ["Ada is now entered as: Northolt, U14."]
    assert season.reports.standings("sep") == before

    season.tournaments.edit_entry("sep", "Ada", category="U14", reason="wrong form")
    assert ranks(season, "sep", category="U12") == {"Ben": 1, "Cy": 2}
    assert ranks(season, "sep", category="U12", as_of=before.seq)["Ada"] == 1
    assert season.history.log("sep")[-1].reason == "wrong form"
    assert season.players.find("Ada").category == "U12"
    assert season.tournaments.edit_entry("sep", "Ada", category="U14").first_seq is None


def test_seeding_goes_by_the_entrys_rating(season):
    season.tournaments.create("nov")
    season.tournaments.enter("nov", "Ada", "Ben")
    season.tournaments.edit_entry("nov", "Ben", rating=2000)
    season.rounds.start("nov", seeding="rating")
    assert season.matches.show("nov/1").players == ["Ben", "Ada"]


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE entry_details SET category = 'U14' WHERE entrant = 1",
        "UPDATE entry_details SET salt = NULL, club = NULL WHERE entrant = 1",
        "DELETE FROM entry_details WHERE entrant = 1",
    ],
)
def test_verify_finds_details_that_were_changed_outside_the_log(season, database, tampering):
    run(database, tampering)
    with refused("unsound-log") as caught:
        season.database.verify()
    assert "entrant 1" in str(caught.value)


def test_erasing_keeps_only_what_a_table_goes_by(season, database):
    season.tournaments.edit_entry("sep", "Ada", club="Southwold", category="Hers alone")
    season.players.erase("Ada")
    kept = run(database, "SELECT salt, club, rating, category FROM entry_details WHERE entrant = 1")
    in_sep, in_oct = (None, "Southwold", None, None), (None, "Northolt", None, "U12")
    assert Counter(map(tuple, kept)) == {in_sep: 1, in_oct: 1, (None,) * 4: 1}


def test_erasing_removes_every_detail_that_was_ever_held_and_rewrites_no_event(season, database):
    season.tournaments.edit_entry("sep", "Ada", club="Southwold")
    heads = season.database.info().tournaments
    assert season.players.erase("Ada", keep_club=False)
    assert season.database.verify() == heads
    assert entry(season, "sep") == (None, None, None)
    assert set(run(database, "SELECT salt, club FROM entry_details WHERE entrant = 1")) == {
        (None, None)
    }
    told = str([season.history.log("sep"), season.archives.export("sep")])
    assert "Northolt" not in told
    assert "Southwold" not in told
    with refused("player-erased"):
        season.tournaments.edit_entry("sep", "1", club="Northolt")
    if "://" not in database:
        assert not any(b"Northolt" in file.read_bytes() for file in Path(database).parent.iterdir())
