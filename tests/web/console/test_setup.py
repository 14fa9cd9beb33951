"""The first page, Today, Settings and the practice event."""

import re
from dataclasses import fields
from datetime import date

import pytest
from playwright.sync_api import expect

from tests import club, festival
from tests.web.console import reading
from tests.web.hall import Hall
from tournament import Refusal
from tournament.domain.occasion import Occasion
from tournament.domain.rules import Rules
from tournament.domain.settings import resolve
from tournament.messages import Reader
from tournament.messages.language import LANGUAGES
from tournament.practice import Practice
from tournament.service.console.calendar import Calendar
from tournament.service.console.drafts import Drafts
from tournament.service.console.today import Today
from tournament.web.console.setting_words import SETTING_BOXES


@pytest.fixture
def page(desk):
    hall = Hall(desk)
    return lambda path, who="director": " ".join(
        reading.page(hall, f"/console{path}", who).html.split()
    )


@pytest.fixture
def today(desk, page):
    """The day's state, once its page has been seen to offer that."""

    def of(slug="cup"):
        day = desk.group(Today).of(slug).day
        assert f'id="today" data-task="{day.task}"' in page(f"/t/{slug}")
        assert day.task == "add-sections" or 'id="next"' in page(f"/t/{slug}?lang=fa")
        return day

    return of


def draws(day):
    return [(draw.sections, draw.players, draw.checked_in) for draw in day.draws]


def test_a_tournaments_day_step_by_step(desk, today, page):
    desk.tournaments.create("cup", format="swiss", rounds=7, breaker_minutes=5)
    assert today().task == "add-people"
    desk.players.add(*club.names(5))
    desk.tournaments.enter("cup", *club.names(5))
    assert (today().task, today().draws) == ("mend-settings", [])
    assert "“Save the settings” with “Number of rounds”" in page("/t/cup")
    desk.tournaments.amend("cup", rounds=2)
    desk.tournaments.check_in("cup", ["Ada", "Ben"])
    assert (today().task, draws(today())) == ("check-in", [(["cup"], 5, False)])
    desk.tournaments.check_in("cup", ["Cy", "Dara"])
    assert (today().task, draws(today())) == ("start", [(["cup"], 4, True), (["cup"], 5, False)])
    assert "4 players will need up to 2 rounds and 2 tables." in page("/t/cup")
    desk.rounds.start("cup", checked_in=True)
    assert today().task == "wall"
    club.win(desk, "cup/1", "Ada")
    desk.clocks.pause_hall("cup")
    assert (today().task, today().tables_out) == ("results", [2])
    assert 'data-use-case="clocks.resume_hall"' in page("/t/cup")
    club.play_out(desk)
    assert today().task == "pair"
    desk.rounds.next("cup")
    assert (today().task, today().round, today().matches) == ("wall", 2, 2)
    club.play_out(desk)
    assert (today().task, today().names) == ("settle-tie", ["Ben", "Cy"])
    desk.tournaments.decide("cup", "Cy", "Ben")
    assert (today().task, today().names) == ("prizes", ["Ada"])
    desk.tournaments.cancel("cup")
    assert today().task == "reopen"


def test_a_festival_starts_the_sections_that_are_ready_and_pairs_each_by_itself(desk, today):
    desk.festivals.create("day")
    assert today("day").task == "add-sections"
    desk.festivals.add_sections("day", ["U8", "U10", "U12"], format="swiss")
    assert today("day").task == "add-people"
    desk.rosters.enter_festival("day", festival.roster(u8=5, u10=4))
    everyone = (["day-u8", "day-u10"], 9, False)
    assert (today("day").task, draws(today("day"))) == ("check-in", [everyone])
    desk.festivals.check_in("day", ["u8 1", "u8 2", "u8 3", "u8 4", "u10 1"])
    assert (today("day").task, draws(today("day"))) == ("start", [(["day-u8"], 4, True), everyone])
    desk.festivals.start("day")
    assert (today("day").task, today("day").tables_out) == ("wall", [1, 2, 3, 4])
    club.play_out(desk, "day-u10")
    assert (today("day").task, today("day").slug) == ("pair", "day-u10")
    for section in "day-u8", "day-u10":
        desk.tournaments.finish(section)
    assert today("day").task in ("settle-tie", "prizes")


def test_the_first_page_lists_the_current_first_and_sections_within_their_festival(desk, page):
    club.start(desk, slug="old")
    club.play_out(desk, "old")
    club.start(desk)
    festival.set_up(desk)
    desk.tournaments.create("slip", name="<b>")
    desk.tournaments.cancel("slip")
    desk.seasons.create("year")
    desk.seasons.add("year", "old")
    assert re.findall('id="event-(.*?)"', page("")) == ["cup", "spring", "year", "old", "slip"]
    assert "&lt;b&gt;" in page("")
    assert re.findall('id="event-(.*?)"', page("", "cup's director")) == ["cup"]
    assert [*desk.group(Calendar).could_join("year")] == ["cup", "u8", "u10"]
    assert [*desk.group(Calendar).could_join("spring")] == ["cup", "old"]
    assert 'id="remove-old"' in page("/t/year")
    for slug, use_case in ("year", "seasons.cancel"), ("spring", "festivals.add_sections"):
        assert f'data-use-case="{use_case}"' in page(f"/t/{slug}/settings")


def test_every_setting_has_a_box_whose_text_reads_back(desk, page):
    keys = {field.name for field in fields(Rules)}
    forms = page("/new/tournament") + page("/new/tournament?format=round-robin")
    assert keys == SETTING_BOXES.keys() <= set(re.findall('name="(.*?)"', forms))
    for lang in LANGUAGES:
        drafts = desk.speaking_to(Reader(lang)).group(Drafts)
        for preset in desk.presets.all():
            draft = drafts.new({"rules": preset.name, "maker_minutes": "2.5"})
            assert resolve({key: each.text for key, each in draft.settings.items()}) == draft.rules
    assert "“Pegs in a code” must be a whole number" in page("/new/tournament?pegs=9")


@pytest.mark.parametrize("format", ["swiss", "round-robin", "single-elimination"])
def test_what_is_shown_as_locked_is_what_is_refused(desk, format):
    club.start(desk, 6, format=format, **{} if "single" in format else {"top_cut": 2})
    changes = {"rounds": 4, "top_cut": 4, "third_place": True, "first_table": 9, "cycles": 2}
    for key, each in desk.group(Drafts).of("cup", {}).settings.items():
        if value := (changes | {"pegs": 5, "avoid_same_club": True}).get(key):
            try:
                desk.tournaments.amend("cup", dry_run=True, **{key: value})
            except Refusal:
                assert each.locked, key
            else:
                assert not each.locked, key


def test_a_date_is_read_as_it_is_shown_or_spoken():
    shown = [Reader(lang).say(date(2027, 3, 14)) for lang in LANGUAGES]
    for typed in *shown, "۲۳/۱۲/۱۴۰۵", "٢٣ اسفندماه ١٤٠٥", "۱۴ مارس ۲۰۲۷", "23 esfand 1405":
        assert Occasion().edited(typed, None, None).date == "2027-03-14"
    for typed in "۲۳ اسفند ۲۰۲۷", "14 March 1405", "۳۰ اسفند ۱۴۰۵":
        with pytest.raises(Refusal, match="is not a date"):
            Occasion().edited(typed, None, None)


def test_a_practice_is_played_by_robots_and_leaves_nothing_but_what_is_real(desk, page):
    club.start(desk, slug="practice")  # A real one, by that name.
    desk.festivals.create("day")
    hall = Hall(desk)
    assert hall.post("director", "/api/practice/day/discard", status=409)["code"] == "not-practice"
    slug = hall.post("director", "/api/practice?lang=fa")["slug"]
    assert desk.group(Practice).begin().slug == slug == "practice-2"
    assert ("tag practice" in page(f"/t/{slug}-u8"), "tag practice" in page("/t/practice")) == (
        True,
        False,
    )
    section = f"{slug}-u8"
    desk.festivals.enter(slug, "Ada", "Ben", section=section)
    desk.tournaments.create("cup")
    desk.festivals.add(slug, "cup")
    desk.festivals.start(slug, [section])
    club.play(desk, f"{section}/1", "code RRBB", "RBGY")

    told = hall.post("director", f"/api/practice/{slug}/play")
    assert told["changes"] == ["The robots played 3 matches."]
    left = desk.matches.all(section, open_only=True)
    assert [{"Ada", "Ben"} & set(match.players) for match in left] == [{"Ada"}, {"Ben"}]

    hall.post("director", f"/api/practice/{slug}/discard")
    assert {player.name for player in desk.players.all()} == {"Ada", "Ben"}
    assert {each.slug for each in desk.group(Calendar).all()} == {"practice", "day", "cup"}
    assert desk.tournaments.show("cup").status == "open"
    desk.database.verify()


def test_a_form_follows_what_is_typed_and_sends_only_that(desk, visit):
    page = visit("/console/new/tournament?lang=en", "director")
    page.fill("#name", "جام زمستان")
    page.fill("#expected", "۲۴")
    expect(page.locator("#outlook")).to_contain_text("5 rounds and 12 tables")
    page.click("#more-settings summary")
    page.fill("#setting-rounds", "3")
    page.check("#format-round-robin")
    page.select_option("#preset", "super")
    expect(page.locator("#setting-pegs")).to_have_value("5")
    page.click("#tournaments-create > button")
    page.click("#tabs a[href*=settings]")
    page.click("#more-settings summary")
    page.fill("#setting-max_guesses", "8")
    page.select_option("#setting-tiebreaks-1", "")
    page.click("#tournaments-amend > button")
    expect(page.locator("#told")).to_contain_text("Saved")
    tiebreaks = "head-to-head,sonneborn-berger"
    assert desk.tournaments.rules("جام-زمستان") == resolve(
        {"format": "round-robin", "pegs": 5, "max_guesses": 8, "tiebreaks": tiebreaks}
    )


def test_robots_are_never_among_real_players(desk):
    club.start(desk)
    club.play_out(desk)
    before = desk.players.all(), desk.players.ladder(), desk.database.info().players
    practice = desk.group(Practice)
    practice.begin()
    desk.festivals.enter("practice", "Ada", section="practice-u8")
    desk.festivals.start("practice")
    for section in "practice-u8", "practice-u10":
        club.play_out(desk, section)
        desk.tournaments.finish(section)
    assert (desk.players.all(), desk.players.ladder(), desk.database.info().players) == before

    desk.tournaments.create("real")
    desk.seasons.create("year")
    with club.refused("robot"):
        desk.tournaments.enter("real", "Robot Ben")
    with club.refused("robot"):
        desk.players.merge("Ben", "Robot Ben")
    with club.refused("practice"):
        desk.seasons.add("year", "practice-u10")
    desk.festivals.cancel("practice")
    assert desk.players.all() == before[0]
    desk.database.verify()
