"""One day's sections: entered, checked in and started as one."""

from datetime import date

import pytest
from sqlalchemy import text

from tests.club import play_out, refused, start
from tests.festival import roster, set_up, tables
from tournament import Refusal
from tournament.messages import Reader
from tournament.service.core.names import Names
from tournament.service.people.rosters.rosters import Entry
from tournament.store import listings


def entered(desk, slug):
    return [each.name for each in desk.tournaments.show(slug).entrants]


def waiting(desk):
    return {each.slug: each.waiting_for for each in desk.festivals.show("spring").tournaments}


def test_each_row_goes_to_its_categorys_section(desk):
    set_up(desk)
    desk.festivals.add("spring", "u8", categories=["U7,u8"])
    rows = [Entry(2, "Ada", category="u7"), Entry(3, "Ben", category="U۱۰")]
    report = desk.rosters.enter_festival("spring", [*rows, Entry(4, "Cy", category="U8")])
    assert report.sections == {"u8": 2, "u10": 1}
    assert (entered(desk, "u8"), entered(desk, "u10")) == (["Ada", "Cy"], ["Ben"])


def test_a_row_that_fits_no_section_is_refused_with_the_other_bad_rows(file_desk):
    set_up(file_desk)
    rows = [
        Entry(2, "Ada", category="U8"),
        Entry(3, "Ben", category="U14"),
        Entry(4, "Cy", rating="high", category="U8"),
        Entry(5, "Dara"),
    ]
    with refused("bad-rows") as caught:
        file_desk.rosters.enter_festival("spring", rows)
    assert caught.value.fields["faults"].keys() == {3, 4, 5}
    assert file_desk.players.all() == []


def test_a_section_that_is_closed_leaves_the_others_as_they_were(file_desk):
    set_up(file_desk, u8="swiss", u10="single-elimination")
    file_desk.rosters.enter_festival("spring", roster(u8=4, u10=4))
    file_desk.festivals.start("spring")
    with refused("entries-closed"):
        file_desk.rosters.enter_festival("spring", roster(u8=5, u10=5))
    assert len(file_desk.players.all()) == 8


def test_an_entry_has_this_years_details_and_a_bare_name_the_registers(file_desk):
    set_up(file_desk)
    file_desk.players.add("Ada", "Ben", club="North", category="U8")
    file_desk.rosters.enter_festival("spring", [Entry(2, "Ada", category="U10"), Entry(3, "Ben")])
    (ada,) = file_desk.tournaments.show("u10").entrants
    assert (ada.club, ada.category) == ("North", "U10")
    assert file_desk.players.find("Ada").category == "U10"
    assert entered(file_desk, "u8") == ["Ben"]


def test_a_child_moves_with_their_check_in_and_the_roster_does_not_move_them_back(desk):
    set_up(desk)
    desk.rosters.enter_festival("spring", roster(u8=3, u10=2))
    desk.festivals.check_in("spring", ["u8 1"])
    desk.tokens.deal("u8")
    assert "Their card is for u8." in desk.festivals.move("spring", "u8 1", "U10").warnings[0]
    report = desk.rosters.enter_festival("spring", roster(u8=3, u10=2))
    assert report.entered == []
    assert "u8 1 is already in u10, and stays there." in report.notes[0]
    moved = desk.tournaments.show("u10").entrants[-1]
    assert (moved.name, moved.club, moved.checked_in) == ("u8 1", "South", True)
    desk.festivals.move("spring", "u8 1", "u8", category="U7")
    assert desk.tournaments.show("u8").entrants[-1].category == "U7"
    desk.festivals.start("spring")
    desk.database.verify()


def test_names_are_entered_by_category_or_where_the_director_says(file_desk):
    set_up(file_desk)
    file_desk.players.add("Ada", category="U8")
    file_desk.players.add("Ben")
    with refused("no-section"):
        file_desk.festivals.enter("spring", "Ada", "Ben")
    file_desk.festivals.enter("spring", "Ada")
    with refused("in-another-section"):
        file_desk.festivals.enter("spring", "Ada", section="u10")
    file_desk.festivals.enter("spring", "Ben", section="u10")
    assert (entered(file_desk, "u8"), entered(file_desk, "u10")) == (["Ada"], ["Ben"])


def test_namesakes_in_two_sections_are_not_taken_for_one_another(file_desk):
    set_up(file_desk)
    rows = [Entry(2, "Ali", "North", None, "U8"), Entry(3, "Ali", "South", None, "U10")]
    file_desk.rosters.enter_festival("spring", rows, namesakes=True)
    with refused("ambiguous-player"):
        file_desk.festivals.check_in("spring", ["Ali"])
    file_desk.festivals.check_in("spring", ["Ali (South)"])
    assert [each.checked_in for each in file_desk.festivals.show("spring").tournaments] == [0, 1]


def test_all_sections_start_or_none_does(desk):
    set_up(desk, u8="swiss", u10="swiss", u12="swiss")
    desk.rosters.enter_festival("spring", roster(u8=4, u10=4))
    desk.festivals.check_in("spring", ["u8 1", "u8 2", "u8 3", "u10 1"])
    with refused("too-few-players") as caught:
        desk.festivals.start("spring", checked_in=True)
    assert "u10 cannot start" in str(caught.value)
    desk.festivals.check_in("spring", ["u10 2"])
    trial = desk.festivals.start("spring", checked_in=True, dry_run=True)
    assert desk.festivals.show("spring").status == "open"
    done = desk.festivals.start("spring", checked_in=True)
    assert done.changes == trial.changes
    assert done.warnings == ["Not started, as nobody is entered: u12."]
    assert tables(desk) == {"u8": [1], "u10": [2], "u12": []}


def test_it_says_what_each_section_is_waiting_for(file_desk):
    set_up(file_desk, u8="swiss", u10="single-elimination", u12="swiss", u14="swiss", u16="swiss")
    file_desk.rosters.enter_festival("spring", roster(u8=4, u10=2, u12=4, u14=3))
    file_desk.festivals.start("spring", ["u8", "u10", "u12"])
    file_desk.festivals.check_in("spring", ["u14 1"])
    play_out(file_desk, "u8")
    play_out(file_desk, "u10")
    assert waiting(file_desk) == {
        "u8": "Waiting for round 2 to be paired. Use `rounds.next()`.",
        "u10": "Finished. First: u10 1.",
        "u12": "Waiting for results from tables 4 and 5.",
        "u14": "Waiting for 2 more to check in, and for the start.",
        "u16": "Waiting for players.",
    }


def test_a_category_has_one_section_and_a_section_one_festival(file_desk):
    set_up(file_desk)
    with refused("category-taken"):
        file_desk.festivals.add("spring", "u10", categories=["u8"])
    file_desk.festivals.create("autumn")
    with refused("in-another-festival"):
        file_desk.festivals.add("autumn", "u8")
    file_desk.festivals.cancel("spring")
    file_desk.tournaments.reopen("u8")
    file_desk.festivals.add("autumn", "u8")
    assert [each.slug for each in file_desk.festivals.all()] == ["autumn"]
    with refused("series-cancelled"):
        file_desk.festivals.start("spring")
    with refused("in-another-festival"):
        file_desk.festivals.reopen("spring")
    file_desk.festivals.remove("autumn", "u8")
    file_desk.festivals.reopen("spring")
    assert file_desk.tournaments.show("u8").festival == "spring"


def test_a_slug_is_of_one_kind(file_desk):
    set_up(file_desk)
    start(file_desk)
    for create in file_desk.tournaments.create, file_desk.seasons.create:
        with refused("slug-taken"):
            create("Spring")
    with refused("unknown-tournament") as caught:
        file_desk.rounds.start("spring")
    assert "spring is a festival" in str(caught.value)
    with refused("unknown-festival"):
        file_desk.festivals.show("cup")
    assert [each.slug for each in file_desk.tournaments.all()] == ["u8", "u10", "cup"]


def test_its_own_facts_are_in_its_own_log(file_desk):
    set_up(file_desk)
    file_desk.festivals.amend("spring", best=4, reason="as in the notice")
    assert file_desk.festivals.amend("spring", best="۴").changes == ["Nothing has changed."]
    log = file_desk.history.log("spring", after=2)
    assert [(event.text, event.reason) for event in log] == [
        ("u10 is in spring, and takes U10.", None),
        ("Amended spring.", "as in the notice"),
    ]


@pytest.mark.parametrize("typed", ["2027-03-14", "2027/3/14", "1405/12/23", "۱۴۰۵/۱۲/۲۳"])
def test_a_section_has_its_festivals_date_in_either_calendar(file_desk, typed):
    set_up(file_desk)
    file_desk.festivals.amend("spring", date=typed, venue="Town Hall")
    file_desk.tournaments.amend("u8", venue="Room 2")
    shown = file_desk.tournaments.show("u8")
    assert (shown.date, shown.venue) == (date(2027, 3, 14), "Room 2")
    assert [Reader(lang).say(shown.date) for lang in ("en", "fa")] == [
        "14 March 2027",
        "۲۳ اسفند ۱۴۰۵",
    ]


@pytest.mark.parametrize(
    ("code", "given"),
    [
        *(("bad-date", {"date": day}) for day in ("14/03/2027", "2027-02-30", "1405/12/30")),
        *(("bad-best", {"best": best}) for best in (0, "three", "2.5")),
        *(("bad-places", {"places": p}) for p in ("5,8", "10,x", "0", "inf", "3,-1")),
    ],
)
def test_a_bad_setting_creates_nothing(file_desk, code, given):
    with refused(code):
        file_desk.festivals.create("spring", **given)
    assert file_desk.festivals.all() == []


def test_sections_are_made_from_age_groups_all_or_none(file_desk):
    festivals = file_desk.festivals
    day = festivals.create(name="جشنوارهٔ بهار ۱۴۰۵").slug
    assert day == "جشنواره-بهار-1405"
    with pytest.raises(Refusal, match="pegs must be"):
        festivals.add_sections(day, ["U8"], pegs=99)
    assert file_desk.tournaments.all() == []

    festivals.add_sections(day, ["زیر ۸، U10", "u10+"], rules="original", format="swiss")
    again = festivals.add_sections(day, ["زیر 8", "★"])
    assert again.warnings == ["There is already a section for زیر 8."]
    sections = festivals.show(day).tournaments
    assert [(s.slug.removeprefix(day), s.name, s.categories) for s in sections] == [
        ("-زیر-8", "زیر ۸", ["زیر ۸"]),
        ("-u10", "U10", ["U10"]),
        ("-u10-2", "u10+", ["u10+"]),
        ("-section", "★", ["★"]),
    ]
    (rules,) = {file_desk.tournaments.rules(section.slug) for section in sections}
    assert (rules.format, len(rules.colours)) == ("swiss", 6)


def test_a_slug_is_made_from_a_name(file_desk):
    names = (
        "St Mary’s Cup!",
        "st marys cup",
        "🏆",
        "x" * 200,
        "The long and winding road to the top",
    )
    assert [file_desk.tournaments.create(name=name).tournament for name in names] == [
        "st-marys-cup",
        "st-marys-cup-2",
        "tournament",
        "x" * 32,
        "the-long-and-winding-road-to-the",
    ]
    with pytest.raises(Refusal, match="Give the season a name"):
        file_desk.seasons.create()


def test_a_festival_does_not_wait_for_a_section_that_nobody_entered(desk):
    set_up(desk, u8="single-elimination", u10="swiss")
    desk.rosters.enter_festival("spring", roster(u8=2))
    desk.festivals.start("spring")
    assert desk.festivals.show("spring").status == "running"
    desk.matches.result("u8/1", {"u8 1": 4, "u8 2": 6})
    assert desk.festivals.show("spring").status == "finished"


def test_a_name_is_looked_for_only_in_its_own_section(file_desk, monkeypatch):
    set_up(file_desk, u8="swiss", u10="swiss", u12="swiss")
    file_desk.rosters.enter_festival("spring", roster(u8=2, u10=2, u12=2))
    file_desk.players.add("Twice")
    file_desk.players.merge("u12 1", "Twice")
    asked, find = [], Names.find
    monkeypatch.setattr(Names, "find", lambda it, name: asked.append(it.slug) or find(it, name))
    file_desk.festivals.check_in("spring", ["U10 1", "Twice"])
    assert asked == ["u10", "u12"]
    assert [each.checked_in for each in file_desk.festivals.show("spring").tournaments] == [0, 1, 1]


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_whatever_locks_every_section_takes_the_registers_lock_first(desk, monkeypatch):
    """Or else two of them, going through the sections in different orders, deadlock."""
    set_up(desk)
    desk.rosters.enter_festival("spring", roster(u8=2, u10=2))
    mine = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
    taken, called = [], listings.called

    def noting(transaction, slug, *, lock=False):
        if lock:
            taken.append(transaction.orm.scalar(text(mine)))
        return called(transaction, slug, lock=lock)

    monkeypatch.setattr(listings, "called", noting)
    desk.tokens.deal("spring")
    desk.tokens.create(tournament="spring", player="u8 1")
    with refused("slug-taken"):
        desk.tournaments.create("spring")
    assert taken == [1] * 6


def test_a_cancelled_festival_takes_its_sections_out_of_the_season_and_the_ladder(desk):
    set_up(desk, u8="round-robin", u10="round-robin", u12="swiss")
    desk.tournaments.cancel("u12")
    desk.rosters.enter_festival("spring", roster(u8=2, u10=2))
    desk.festivals.start("spring")
    desk.seasons.create("year")
    for slug in "u8", "u10":
        play_out(desk, slug)
        desk.seasons.add("year", slug)

    def counted():
        return desk.seasons.standings("year").rows, desk.players.ladder()

    before = counted()
    assert list(map(len, before)) == [4, 4]
    assert "Cancelled u10." in desk.festivals.cancel("spring", dry_run=True).changes
    assert counted() == before
    desk.festivals.cancel("spring")
    assert (counted(), desk.tournaments.all()) == (([], []), [])
    desk.festivals.reopen("spring")
    assert counted() == before
    assert [each.slug for each in desk.tournaments.all()] == ["u8", "u10"]
    desk.database.verify()
