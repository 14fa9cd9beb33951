"""The pages in Chromium, against a server on loopback."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.club import names, play, start
from tests.web.fingers import PHONE, enter, expect_rows, settle, tap
from tests.web.hall import Hall
from tournament.files.papers import cards as cards_of
from tournament.render.printouts import Card, replay_page, round_sheets, token_cards


@pytest.fixture
def desk(file_desk):
    return file_desk


def test_two_phones_play_a_match_while_a_spectator_follows(visit, desk):
    start(desk, guess_duplicates=False, code_duplicates=False)
    ada, ben = visit("/t/cup/play", "Ada", **PHONE), visit("/t/cup/play?lang=fa", "Ben", **PHONE)
    spectator = visit("/t/cup")
    spectator.focus("#to-projector")

    tap(ada, "BRNG")
    ada.tap("#send")
    expect(ada.locator(".secret .pegs")).to_be_hidden()
    ada.tap(".secret summary")
    expect(ada.locator(".secret .pegs")).to_have_text("BRNG")

    # A refused row is explained in the player's language, and kept for mending.
    tap(ben, "RBGG")
    ben.tap("#send")
    expect(ben.locator("#message")).to_contain_text("تکرار رنگ در حدس")
    settle(ben)
    ben.tap("[data-hole='3']")
    tap(ben, "Y")

    # A double tap.
    ben.locator("#send").evaluate("button => { button.click(); button.click(); }")
    for page, row in (ada, "RBGY"), (ben, "۱۲۳۴"), (spectator, "RBGY"):
        expect_rows(page, row)
    expect(ben.get_by_role("img", name="۰ سیاه، ۳ سفید")).to_be_visible()
    expect(ada.locator(".secret .pegs")).to_be_visible()

    # The first try never arrives; the second is stored, but its answer is lost.
    keys = []

    def drop(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) == 2:
            route.fetch()
        route.abort() if len(keys) <= 2 else route.continue_()

    ben.route("**/guesses?*", drop)
    tap(ben, "OPNW")
    ben.tap("#send")
    expect_rows(ben, "۱۲۳۴", "۵۶۷۸")
    settle(ben)
    assert keys == keys[:1] * 3
    expect(ben.locator("#message")).to_be_empty()

    tap(ben, "BRNG")
    ben.tap("#send")
    for page in ada, ben:
        page.tap("#go-on")
    expect(ben.locator("#entry")).to_have_attribute("data-move", "code")
    tap(ben, "WOYP")
    ben.tap("#send")

    # By keyboard, with an update arriving when the row is half entered.
    expect(ada.locator("#entry")).to_have_attribute("data-move", "guess")
    ada.focus("[data-key=R]")
    ada.keyboard.type("wo")
    desk.players.edit("Ben", name="Benyamin")
    desk.tournaments.amend("cup", name="Winter Cup")
    expect(ada.locator("#match")).to_contain_text("Benyamin")
    expect(ada.locator("[data-key=R]")).to_be_focused()
    enter(ada, "4p")

    expect(ada.locator("#outlook")).to_contain_text("Ada wins, 1 guess to 3.")
    expect(spectator.locator(".heading")).to_contain_text("won by Ada")
    expect(spectator.locator("#to-projector")).to_be_focused()
    assert [len(game.rows) for game in desk.history.replay("cup/1")] == [3, 1]


def test_the_clock_starts_when_both_are_ready_and_a_timeout_can_be_claimed(visit, desk):
    start(desk, maker_minutes=0.01, breaker_minutes=8)
    desk.clocks.ready("cup/1", "Ada")
    ben = visit("/t/cup/play", "Ben", **PHONE)
    expect(ben.locator(".dial")).to_have_text(["0:01", "8:00"])
    expect(ben.locator("#claim")).to_be_hidden()
    ben.tap("#ready")
    expect(ben.locator("#claim")).to_be_visible()
    settle(ben)
    ben.tap("#claim")
    expect(ben.locator("#result")).to_contain_text("Ada ran out of time.")
    assert desk.matches.show("cup/1").games[0].out_of_time == "Ada"


def test_a_replay_steps_with_its_review_and_holds_its_place_during_play(visit, desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "RBGY", "OOPP", "BRBG")
    page = visit("/t/cup/matches/1")
    page.get_by_label("One row back").click()
    page.get_by_label("Rows shown").press("ArrowLeft")
    play(desk, "cup/1", "WWWW", "NNNN")
    expect_rows(page, "RBGY", "NNNN")
    expect(page.locator("#game-1 .review .pegs:visible")).to_have_count(1)
    expect(page.locator("#game-1 .code .pegs")).to_be_hidden()


@pytest.mark.parametrize(("lang", "guesses"), [("en", 12), ("fa", 30)])
def test_a_score_sheet_prints_on_one_side_of_a4(browser, desk, lang, guesses):
    wordiest = {"name": "Cup " * 50, "rules": "bulls-and-cows", "scoring": "fair-on-draws"}
    start(desk, pegs=6, max_guesses=guesses, **wordiest)
    desk.players.edit("Ada", name="محمدرضا شجریان‌پور " * 10)
    with browser.new_page() as page:
        page.set_content(round_sheets(desk.reports.bracket("cup"), None, lang))
        pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 3


SPILLING = """() => [...document.querySelectorAll("article")].flatMap((card) => {
    const edge = card.getBoundingClientRect().bottom;
    const outside = (part) => part.getBoundingClientRect().bottom > edge;
    const cut = (part) => part.scrollHeight > part.clientHeight + 1;
    return [...card.children].filter((part) => outside(part) || cut(part)).map((p) => p.outerHTML);
})"""


def test_nothing_leaves_its_card_or_is_cut_off(browser):
    link = "http://192.168.100.200:8000/t/%s/play?lang=fa#mm_" + "W" * 43
    name = "Maximiliana Alexandra Featherstonehaugh-Cholmondeley"
    cards = [
        Card(name, 12, link % "u8", "St Bartholomew and All Angels Primary School", "Under 8"),
        Card("W" * 200, 4096, link % ("%D8%B2" * 40), "M" * 200, "W" * 200),
        Card("محمدرضا شجریان‌پور " * 10, 1, link % "u8", "دبستان شهید " * 15, "زیر ۸ " * 30),
    ]
    with browser.new_page() as page:
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 703, "height": 1000})
        for lang in "en", "fa":
            page.set_content(token_cards("Cup " * 50, cards, lang))
            assert page.evaluate(SPILLING) == []
            expect(page.locator("h2").first).to_contain_text(name)


HALL = "http://192.168.100.200:8000"
SLUG = "جام-بهار"  # Escaped in a link, it makes a dense code.
PLACES = """cards => cards.map((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return [card.querySelector("h2 bdi").textContent, [left, top, right, bottom]];
})"""
SHARPNESS = 1.5  # 144 dots to the inch, which is less than any printer has.


def test_each_cards_code_leads_to_the_child_whose_name_it_bears(browser, desk):
    start(desk, 9, SLUG)
    dealt = desk.tokens.deal(SLUG, url=HALL)
    links = {new.player: new.link.replace("#", "?lang=fa#") for new in dealt}
    a4 = {"viewport": {"width": 703, "height": 1000}, "device_scale_factor": SHARPNESS}
    with browser.new_page(**a4) as page:
        page.emulate_media(media="print")
        page.set_content(cards_of(desk.tournaments.roll(SLUG), dealt, "fa").content.decode())
        sheets = Image.open(io.BytesIO(page.screenshot(full_page=True)))
        places = page.locator("article").evaluate_all(PLACES)

    assert sorted(name for name, _ in places) == sorted(names(9))
    for name, box in places:
        (code,) = zxingcpp.read_barcodes(sheets.crop([edge * SHARPNESS for edge in box]))
        assert code.text == links[name]
        assert code.text.startswith(f"{HALL}/t/")
        assert desk.play.seat(code.text.partition("#")[2]).player == name


@pytest.mark.parametrize(
    ("path", "who", "lost"),
    [
        ("/t/cup", None, "place.js"),
        ("/t/cup", None, "hall.css"),
        ("/t/cup/play", "Ada", "play.js"),
        ("/console", "director", "place.js"),
    ],
)
def test_a_page_that_loses_the_network_as_it_loads_says_so_and_loads_again(
    visit, desk, path, who, lost
):
    start(desk)
    page = visit("/")
    page.clock.install()
    page.route(re.compile(f"/healthz|/{lost}"), lambda route: route.abort())
    page.goto(f"{path}#{Hall(desk).token(who).token}" if who else path)
    if lost.endswith(".js"):  # Otherwise its stream is up, and takes the notice down.
        expect(page.get_by_text("No connection")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: "healthz" in request.url):
        page.clock.fast_forward(3000)

    page.unroute_all()
    with page.expect_response(f"**/{lost}") as again:
        page.clock.fast_forward(3000)
    assert again.value.ok
    expect(page.locator("main")).to_contain_text(re.compile("cup|You play Ben"))
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_a_browser_that_is_too_old_is_told_so_and_still_shows_a_public_page(visit, desk):
    start(desk)
    page = visit("/t/cup")
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script("delete Promise.allSettled")
    page.route("**/spectate.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    expect(page.get_by_text("too old to keep the page up to date")).to_be_visible()
    expect(page.locator("main")).to_contain_text("Ada")
    page.goto("/t/cup/play")
    expect(page.get_by_text("too old for this page")).to_be_visible()


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_a_replay_of_30_rows_prints_on_one_side(browser, desk, lang):
    start(desk, pegs=6, max_guesses=30, repeat_guesses=True)
    play(desk, "cup/1", "WWWWWW", *["RRBBGG"] * 30)
    games, rules = desk.history.replay("cup/1"), desk.tournaments.rules("cup")
    with browser.new_page() as page:
        page.set_content(replay_page("Cup " * 30, games, rules, lang))
        pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
