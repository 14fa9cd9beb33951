"""What ends something is tried first, and a try changes nothing and gives nothing away."""

import json

import pytest
from freezegun import freeze_time
from playwright.sync_api import expect

from tests import club, festival
from tests.web.console.reading import Director, Shown
from tests.web.hall import CODE, CUP, Hall
from tournament.service.people.rosters.rosters import Entry


def tried(director, form, **fields):
    assert "data-preview" in form
    return Shown(director.send(form, dry_run=True, **fields).json()["html"]).text


@pytest.mark.parametrize(("path", "body"), [("timeout", {"player": "Ben"}), ("timeout-claim", {})])
def test_a_game_that_only_a_dry_run_ends_keeps_its_code(desk, path, body):
    with freeze_time("2026-03-01 18:00", real_asyncio=True, ignore=["_pytest"]) as time:
        club.start(desk, breaker_minutes=1, maker_minutes=1)
        hall = Hall(desk)
        hall.post("Ada", "ready")
        hall.post("Ben", "ready")
        hall.post("Ada", "code", pegs=CODE)
        time.tick(61)

        hall.post("Ben", path, **body, dry_run=True, status=403)
        trial = hall.post("scorekeeper", path, **body, dry_run=True)
        assert (trial["game"]["score"], trial["tried_at"]) == (11, hall.seq)
        assert "green" not in json.dumps(trial)
        assert hall.post("scorekeeper", path, **body)["game"]["code"] == CODE


@pytest.mark.parametrize(
    ("group", "tab", "out"),
    [("festivals", "/settings", "u8 leaves the festival"), ("seasons", "", "u8 no longer counts")],
)
def test_a_series_is_cancelled_reopened_or_parted_after_a_dry_run(desk, cli, group, tab, out):
    series, director = getattr(desk, group), Director(desk)
    desk.tournaments.create("u8")
    series.create("day", name="Big Day")
    series.add("day", "u8")

    def form(id, tab="/settings"):
        return director.open(f"/console/t/day{tab}")[id]

    assert tried(director, form("remove-u8", tab)).startswith(out)
    assert tried(director, form(f"{group}-cancel")).startswith(
        ("Big Day leaves the lists", "Big Day and its sections leave")
    )
    assert "nothing was stored" in cli(f"{series.KIND} cancel day --dry-run").stdout
    assert len(desk.history.log("day")) == 2
    director.send(form(f"{group}-cancel"))
    assert tried(director, form(f"{group}-reopen")).startswith("Big Day returns")
    assert series.show("day").status == "cancelled"


def test_fewer_rounds_are_not_saved_without_word_that_they_end_the_day(desk):
    club.start(desk, 4, format="swiss", rounds=3)
    director = Director(desk)
    form = director.open("/console/t/cup/settings")["tournaments-amend"]
    assert "now ends" not in tried(director, form, rounds=2)
    assert "The tournament now ends with round 1." in tried(director, form, rounds=1)


def test_time_is_given_in_a_dry_run_and_no_pause_is_taken_for_one(desk, cli):
    club.start(desk, breaker_minutes=1, maker_minutes=1)
    before = desk.tournaments.show("cup").seq
    assert "nothing was stored" in cli("match clock cup/1 --give 30 --dry-run").stdout
    assert "goes only with" in cli("match clock cup --pause --give 30 --dry-run", exits=1).output
    assert desk.tournaments.show("cup").seq == before


def test_a_roster_warns_of_latecomers_who_have_no_seat(desk, cli, tmp_path):
    festival.set_up(desk)
    desk.rosters.enter_festival("spring", festival.roster(u8=4))
    desk.festivals.start("spring")
    (warning,) = desk.rosters.enter("u8", [Entry(2, "Zed")], dry_run=True).warnings
    assert warning.startswith("Zed has no place in round 1")

    (roster := tmp_path / "late.csv").write_text("name,category\nZed,U8")
    told = cli(f"festival enter spring --file {roster} --dry-run").stdout
    assert "Warning: Zed has no place in round 1" in told
    path = "/api/festivals/spring/imports/roster?wording=console"
    assert "Zed has no place" in Hall(desk).upload("director", path, roster.read_bytes())["html"]


def test_what_comes_just_after_the_last_dry_run_is_shown_before_it_is_acted_on(visit, desk):
    desk.players.add("Ada", "Ben", "Zed")
    desk.tournaments.create("cup", format="swiss", rounds=1)
    desk.tournaments.enter("cup", "Ada", "Ben")
    page = visit("/console/t/cup/rounds", "director")

    def overtake(route):
        if not route.request.post_data_json.get("dry_run"):
            desk.tournaments.enter("cup", "Zed")
        route.continue_()

    page.route(f"**{CUP}/start?*", overtake)
    page.click("#rounds-start button")
    page.click("#dialog-yes")
    expect(page.locator("#dialog-changed")).to_be_visible()
    expect(page.locator("#dialog-body")).to_contain_text("Zed")
    assert desk.tournaments.show("cup").status == "open"
    page.click("#dialog-yes")
    expect(page.locator("#due-play")).to_be_visible()
