"""Phones, the wall and the desk together, when the network drops or the director steps in."""

import pytest
from playwright.sync_api import expect

from tests import festival
from tests.club import play, play_out, start, win
from tests.web.fingers import PHONE, tap
from tests.web.hall import Hall, served
from tournament import Desk
from tournament.messages import Message, Reader

pytestmark = pytest.mark.slow


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture(params=["en", "fa"])
def lang(request):
    return request.param


def says(locator, lang, sentence):
    expect(locator).to_contain_text(Reader(lang).say(Message(sentence)))
    expect(locator).to_be_visible()


@pytest.mark.parametrize("claimed", [False, True])
def test_a_late_row_is_kept_and_accepted_with_one_tap(visit, desk, lang, claimed):
    start(desk, breaker_minutes=0.08)
    play(desk, "cup/1", "BRBG")
    ada, ben = (visit(f"/t/cup/play?lang={lang}", who, **PHONE) for who in ("Ada", "Ben"))
    today = visit(f"/console/t/cup?lang={lang}", "director")
    keeper = visit(f"/desk?t=cup&lang={lang}", "scorekeeper")
    for page in ada, ben:
        page.tap("#ready")
    ben.route("**/guesses?*", lambda route: route.abort())
    tap(ben, "RRGG")
    ben.tap("#send")
    truth = "Your row has not arrived yet, and your clock may be running. Put your hand up."
    says(ben.locator("#on-its-way"), lang, truth)
    expect(ada.locator("#claim")).to_be_visible()
    if claimed:
        ada.tap("#claim")
        expect(ada.locator("#ending")).to_be_visible()
        ben.wait_for_selector("#ending", state="attached")
        expect(ben.locator(".turn.code:visible")).to_have_count(0)

    ben.unroute("**/guesses?*")
    says(
        ben.locator("#status"), lang, "Your row arrived after your time ran out. It has been kept."
    )
    expect(ben.locator(".turn.code")).to_have_count(0)
    says(keeper.locator("#late-cup-1"), lang, "Fetch the director.")
    today.click("#late-cup-1-accept button")

    expect(ben.locator("#board .turn")).to_have_count(1)
    says(ben.locator("#correction"), lang, "The director has accepted the late move.")
    ben.tap("#noted")
    expect(ben.locator("#ready")).to_be_visible()
    expect(keeper.locator("#late-cup-1")).to_have_count(0)
    assert desk.matches.show("cup/1").games[0].status == "playing"
    assert desk.database.verify()


def test_a_child_is_told_of_a_new_result_and_a_new_pairing(visit, desk, lang):
    start(desk, 6, format="swiss")
    play_out(desk)
    desk.rounds.next("cup")
    phone = visit(f"/t/cup/play?lang={lang}", "Ada", **PHONE)
    phone.wait_for_selector("#entry, #dock")
    ada, other = desk.matches.show("cup/1").players
    desk.matches.correct("cup/1", {ada: 9, other: 2}, reason="slip")
    says(phone.locator("#correction"), lang, "A result of yours was corrected.")
    phone.tap("#noted")
    desk.rounds.undo("cup", reason="slip")
    desk.rounds.next("cup")
    new = "Your pairing has changed. Look at who you play, and where."
    says(phone.locator("#correction"), lang, new)


def test_a_phone_says_whose_chart_it_is_and_what_to_look_at_again(visit, desk):
    start(desk)
    phone = visit("/t/cup/play", "Ada", **PHONE)
    play(desk, "cup/1", "BRBG", "RRRR", "RRRR", "BRBG")
    expect(phone.locator("#chart caption")).to_contain_text("The guesses of Ben.")
    expect(phone.locator("#chart")).to_contain_text("is the one to look at again")


def test_a_festival_has_one_pause_and_says_which_sections_it_holds(visit, desk, lang):
    festival.set_up(desk)
    for slug in "u8", "u10":
        desk.tournaments.amend(slug, breaker_minutes=5)
    desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    desk.festivals.start("spring")
    desk.clocks.pause_hall("u10")
    director = visit(f"/desk?t=spring&lang={lang}", "director")
    keeper = visit(f"/desk?t=spring&lang={lang}", "scorekeeper")
    expect(keeper.locator("#hall-paused")).not_to_contain_text("Spring Day")
    director.click("#hall-clocks summary")
    director.click("#hall-clocks button")
    expect(keeper.locator("#hall-paused")).to_contain_text("Spring Day")
    director.wait_for_timeout(800)  # Or it is taken for a double tap.
    director.click("#hall-paused button")
    expect(keeper.locator("#hall-paused")).to_have_count(0)
    assert not any(desk.clocks.show(f"{slug}/1").hall_paused for slug in ("u8", "u10"))


@pytest.mark.parametrize("page", [1, 2, 3])
def test_after_a_pairing_the_wall_shows_every_name_before_anything_else(visit, desk, page):
    festival.set_up(desk, u8="swiss", u10="swiss")
    desk.rosters.enter_festival("spring", festival.roster(u8=40, u10=20))
    desk.festivals.start("spring")
    for slug in "u8", "u10":
        play_out(desk, slug)
    wall = visit("/healthz")
    wall.clock.install()
    wall.goto(f"/t/spring/projector?page={page}")
    for slug in "u8", "u10":
        desk.rounds.next(slug)
    for shown in "1", "2", "3", "":
        wall.clock.run_for(12_000)
        expect(wall.locator(".slide")).to_have_attribute("data-of-names", shown)


def test_the_first_child_out_of_eight_is_fifth(visit, desk):
    start(desk, 8)
    phone = visit("/t/cup/play", "Hana", **PHONE)
    win(desk, "cup/1", "Ada")
    expect(phone.locator("#standing")).to_contain_text("Place: 5 of 8")


def test_a_phone_keeps_its_card_and_its_row_while_a_second_computer_takes_over(
    browser, desk, tmp_path
):
    start(desk)
    play(desk, "cup/1", "BRBG")
    card = desk.tokens.create(player="Ben", tournament="cup").token
    desk.database.backup(tmp_path / "stick.db")
    with served(Hall(desk, private=True).app) as client:
        address, phone = client.base_url, browser.new_page(**PHONE)
        phone.goto(f"{address}/t/cup/play#{card}")
        tap(phone, "RRGG")
    phone.tap("#send")
    with Desk(tmp_path / "second.db") as second:
        second.database.upgrade()
        with served(Hall(second, private=True).app, address.port):
            phone.wait_for_selector(".notice:visible")
            second.database.go_back((tmp_path / "stick.db").read_bytes())
            expect(phone.locator("#board .turn")).to_have_count(1)
            phone.close()
