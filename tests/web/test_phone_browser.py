"""The phone in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.club import play, start
from tests.web.fingers import PHONE, expect_rows, settle, tap
from tests.web.walks import WALKS

UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 568, "height": 320}
STORED = "JSON.stringify([{ ...sessionStorage }, { ...localStorage }])"
ROWS_IN_SIGHT = """() => {
    const sheet = document.getElementById("sheet").getBoundingClientRect();
    return [...document.querySelectorAll("#board .turn")].map((row) => {
        const box = (selector) => row.querySelector(selector).getBoundingClientRect();
        const [pegs, marks] = [box(".pegs"), box(".marks")];
        return marks.top < pegs.bottom && pegs.top >= sheet.top && pegs.bottom <= sheet.bottom;
    });
}"""


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.mark.parametrize("walk", WALKS)
def test_an_open_page_follows_every_state(visit, desk, walk):
    page = None
    for state in walk(desk):
        page = page or visit("/t/cup/play", "Ada", **PHONE)
        expect(page.locator("#phone")).to_have_attribute("data-state", state)
        if page.is_visible("#go-on"):
            page.tap("#go-on")
        expect(page.locator("#status")).to_be_in_viewport(ratio=1)


def test_rows_and_endings_outlive_a_reload(visit, desk):
    start(desk, max_guesses=2)
    ada, ben = (visit("/t/cup/play", who, **PHONE) for who in ("Ada", "Ben"))
    tap(ada, "BR")
    ada.reload()
    expect(ada.locator(".holes")).to_have_text("B R")
    tap(ada, "BG")
    ada.tap("#send")
    expect(ada.locator("#phone")).to_have_attribute("data-state", "opponent-guess")
    settle(ada)
    assert "blue" not in ada.evaluate(STORED)

    # One guess never arrives, and the next is stored but not answered.
    keys = []
    ben.on("request", lambda sent: keys.append(sent.headers.get("idempotency-key")))
    for letters, lose in ("RRRR", lambda route: None), ("GGGG", lambda route: route.fetch()):
        ben.route("**/guesses?*", lose, times=1)
        tap(ben, letters)
        ben.tap("#send")
        if letters == "GGGG":
            expect(ada.locator("#result")).to_be_visible()
        with ben.expect_response("**/guesses?*"):
            ben.reload()
        settle(ben)
        expect(ben.locator("#message")).to_be_empty()
    first, again, second, once_more = filter(None, keys)
    assert first == again != second == once_more

    expect(ben.locator("#result")).to_contain_text("You have no guesses left.")
    for page in ada, ben:
        expect_rows(page, "RRRR", "GGGG")
        expect(page.locator("#ending .code .pegs")).to_have_text("BRBG")
    ben.keyboard.type("wwww")
    ben.tap("#go-on")
    ben.reload()
    expect(ben.locator("#status")).to_contain_text("Choose your secret code")
    expect(ben.locator("#entry")).to_be_visible()
    expect(ben.locator(".holes")).to_have_text("")
    play(desk, "cup/1", "WWNN")
    expect(ada.locator("#phone")).to_have_attribute("data-state", "guess")
    expect(ada.locator("#entry")).to_be_hidden()
    play(desk, "cup/1", "WWNN")
    expect_rows(ada, "WWNN")
    expect(ada.locator("#result")).to_contain_text("You won the tournament!")


def test_a_pause_a_correction_and_a_timeout_are_told_while_they_hold(visit, desk):
    start(desk, breaker_minutes=0.03)
    play(desk, "cup/1", "BRBG", "RRRR")
    desk.clocks.ready("cup/1", "Ben")
    ada, ben = (visit("/t/cup/play", who, **PHONE) for who in ("Ada", "Ben"))

    def pause_first(route):
        desk.clocks.pause_hall("cup")
        route.continue_()

    ben.route("**/guesses?*", pause_first, times=1)
    tap(ben, "GGGG")
    ben.tap("#send")
    expect(ben.locator("#status")).to_contain_text("paused")
    settle(ben)
    desk.clocks.resume_hall("cup")
    expect(ben.locator(".holes")).to_have_text("G G G G")
    expect(ben.locator("body")).not_to_contain_text("paused")

    desk.moves.correct("cup/1/1", "BBBB", row=1, reason="slip")
    for page in ada, ben:
        expect(page.locator("#correction")).to_contain_text("Row 1 was corrected.")
        expect(page.locator(".turn.corrected")).to_be_in_viewport()
        page.tap("#noted")
        expect(page.locator("#correction")).to_be_hidden()
    desk.matches.set_table("cup/1", 7)
    for page in ada, ben:
        expect(page.locator("#correction")).to_contain_text("Go to table 7.")
        page.tap("#noted")
    for page in ada, ben:
        page.tap("#ready")
    expect(ben.locator("#status .sure")).to_be_visible()
    expect(ben.locator("#claim")).to_have_count(0)
    ada.tap("#claim")
    expect(ada.locator("#result")).to_contain_text("Ben ran out of time.")
    expect(ben.locator("#result")).to_contain_text("Your time ran out.")


def test_a_small_phone_shows_the_latest_rows_and_whole_names(visit, desk):
    start(desk, pegs=5, max_guesses=12)
    play(desk, "cup/1", "BRBGY", *["RRGGB"] * 8)
    pages = [visit("/t/cup/play", who, **PHONE | {"viewport": UPRIGHT}) for who in ("Ada", "Ben")]
    desk.players.edit("Ada", name="Adelheid Wolfeschlegelsteinhausen-Bergerdorff")
    for page in pages:
        expect(page.locator("#match")).to_contain_text("Adelheid")
    for rows, size in enumerate([UPRIGHT, SIDEWAYS], 9):
        for page in pages:
            page.set_viewport_size(size)
        play(desk, "cup/1", "RRGGB")
        for page in pages:
            expect(page.locator("#board .turn")).to_have_count(rows)
            assert all(page.evaluate(ROWS_IN_SIGHT)[-5:])
            assert page.locator("#who").evaluate("who => who.scrollWidth <= who.clientWidth")
        expect(pages[1].locator("#entry")).to_be_in_viewport(ratio=1)
