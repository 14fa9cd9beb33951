"""The public pages and the projector, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.club import names, play, play_out, start, win
from tests.web.fingers import PHONE
from tournament.service.tournaments.rounds import Pairing
from tournament.web.screens import registry

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
CORNERS = "boards => boards.map((board) => [board.offsetLeft, board.offsetTop])"

# Every text that is clipped by something around it, or that is off the screen.
CUT_OFF = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const range = document.createRange(), cut = [];
    while (walker.nextNode()) {
        range.selectNode(walker.currentNode);
        const text = range.getBoundingClientRect();
        for (let up = walker.currentNode.parentElement; up && text.width; up = up.parentElement) {
            if (up.tagName !== "MAIN" && getComputedStyle(up).overflowX === "visible") continue;
            const box = up.getBoundingClientRect();
            const over = [box.left - text.left, text.right - box.right, text.bottom - box.bottom];
            if (Math.max(...over) > 1) cut.push(walker.currentNode.data);
        }
    }
    return cut;
}"""


@pytest.fixture
def desk(file_desk, monkeypatch):
    monkeypatch.setitem(registry._PACES, "spectators", registry.Pace(0.05, 9))
    return file_desk


def test_a_parent_finds_a_child_and_follows_them(visit, desk):
    start(desk, 100, format="swiss")
    desk.players.edit("Ada", name="Zoë Müller")
    for number in range(1, 6):
        play(desk, f"cup/{number}", "NOPW")
    page = visit("/t/cup", **PHONE)
    assert page.evaluate("document.documentElement.scrollHeight") < 3 * 844
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.type("#find", "zoe mu")
    expect(page.locator(".found li")).to_have_text(["1 Zoë Müller Table 1"])
    win(desk, "cup/9", "Player 9")
    desk.players.edit("Ben", name="Zoe Munro")
    expect(page.locator(".found li")).to_have_count(2)
    expect(page.locator("#find")).to_be_focused()
    expect(page.locator("#find")).to_have_value("zoe mu")
    assert "find=zoe+mu" in page.get_attribute("a[hreflang]", "href")

    page.click("text=Zoë Müller")
    expect(page.locator("#situation")).to_contain_text("Playing at table 1.")
    expect(page.locator("#my-match")).to_be_hidden()
    desk.matches.forfeit("cup/1", "Player 51")
    expect(page.locator("#results")).to_contain_text("Won forfeit")

    page.goto("/t/cup/players/1?lang=en")
    desk.tournaments.cancel("cup", reason="rain")
    expect(page.locator("h1")).to_have_text("This tournament has been cancelled.")
    page.wait_for_load_state()
    desk.tournaments.reopen("cup", reason="sun")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".tag.running")).to_be_visible()

    page.route("**/*live=1*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator(".tag.running")).to_be_hidden()


def test_the_search_needs_no_script(visit, desk):
    start(desk, 4)
    page = visit("/t/cup?lang=fa", java_script_enabled=False)
    page.fill("#find", "dara")
    page.press("#find", "Enter")
    expect(page.locator(".found li")).to_have_text(["۴ Dara میز ۱"])


def test_a_players_own_device_leads_back_to_their_match(visit, desk):
    start(desk, 10, format="swiss")
    for number in range(1, 6):
        play(desk, f"cup/{number}", "NOPW")
    phone = visit("/t/cup/play", "Ada", **PHONE)
    phone.wait_for_selector("[data-entrant]")
    assert "#" not in phone.url
    phone.goto("/t/cup/players/2")
    expect(phone.locator("#my-match")).to_be_hidden()

    phone.goto("/t/cup?page=2")
    expect(phone.locator(".live-board")).to_have_count(1)
    desk.matches.forfeit("cup/5", "Elif")
    expect(phone.locator(".live-board")).to_have_count(4)  # The second page is no more.

    phone.goto("/t/cup/players/1")
    assert "mm_" not in phone.content() + phone.url
    phone.tap("#my-match")
    phone.wait_for_url("**/t/cup/play?lang=en")
    phone.wait_for_selector("[data-entrant]")


@pytest.mark.parametrize("lang", ["en", "fa"])
def test_nothing_on_the_projector_is_cut_off(visit, desk, lang):
    desk.players.add(*names(28), club="Saint Bartholomew’s Primary School")
    start(desk, 28, format="swiss", pegs=6, name="The Spring Championship of the Schools " * 2)
    desk.players.edit("Ada", name="Wolfeschlegelsteinhausen " * 8)
    desk.players.edit("Ben", name="محمدرضا شجریان‌پور حسین‌زاده")
    play_out(desk)
    desk.tournaments.withdraw("cup", "Cy")
    desk.tournaments.disqualify("cup", "Dara", reason="why")
    desk.rounds.next("cup", Pairing(half_byes=["Elif", "Femi"]))
    for match in desk.matches.all("cup")[14:18]:
        play(desk, match.match, "RBGYOP", *["RRBBGG"] * 7)
    page = visit(f"/t/cup/projector?lang={lang}", **PROJECTOR)
    kinds = set()
    for number in range(1, int(page.get_attribute(".slide", "data-pages")) + 1):
        kinds.add(page.get_attribute(f"#slide-{number}", "class"))
        assert page.evaluate(CUT_OFF) == [], number
        page.keyboard.press("PageDown")
    assert len(kinds) == 5


def test_a_slide_stays_as_it_is_and_a_pairing_comes_next(visit, desk):
    start(desk, 10, format="swiss")
    for number in range(1, 6):
        play(desk, f"cup/{number}", "NOPW")
    page = visit("/t/cup/projector?page=2", **PROJECTOR)
    page.keyboard.press(" ")
    boards = page.locator(".live-board")
    places = boards.evaluate_all(CORNERS)
    footer = page.inner_text("footer")
    for match in desk.matches.all("cup"):
        desk.matches.forfeit(match.match, match.players[1])
    expect(boards.last).to_contain_text("wins by forfeit")
    assert boards.evaluate_all(CORNERS) == places
    assert (boards.first.get_attribute("id"), page.inner_text("footer")) == ("board-1", footer)

    desk.rounds.next("cup")
    page.keyboard.press("PageDown")
    expect(page.locator("#slide-1.names-slide")).to_be_visible()
    expect(page.locator("h2")).to_have_text("Round 2")


def test_a_shared_tablet_keeps_nothing_of_the_last_child(visit, desk):
    start(desk, 2)
    tablet = visit("/t/cup/play", "Ada", **PHONE)
    desk.moves.code("cup/1", "BRBG")
    expect(tablet.locator("[data-entrant]")).to_have_attribute("data-entrant", "1")

    ben = desk.tokens.create(player="Ben", tournament="cup").token
    tablet.goto("/t/cup")
    tablet.goto(f"/t/cup/play#{ben}")
    expect(tablet.locator("[data-entrant]")).to_have_attribute("data-entrant", "2")
    tablet.go_back()
    tablet.go_back()
    expect(tablet.locator("[data-entrant]")).to_have_attribute("data-entrant", "2")

    tablet.locator(".sign-out").first.tap()
    expect(tablet.locator("[data-entrant]")).to_have_count(0)
    tablet.wait_for_load_state()
    assert "mm_" not in tablet.evaluate("JSON.stringify([localStorage, sessionStorage, location])")
