"""The desk in Chromium: quick typing, a slow network, and two people at once."""

import pytest
from playwright.sync_api import expect

from tests.club import play, start, win
from tests.web.fingers import enter, settle

pytestmark = pytest.mark.slow

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
SCORES = "#boards .score input"
TAP_TWICE = """async ([first, second]) => {
    document.querySelector(first).click();
    do await new Promise((wake) => setTimeout(wake, 5));
    while (document.body.classList.contains("sending"));
    document.querySelector(second).click();
}"""


def form(use_case):
    return f"[data-use-case='{use_case}']"


def seated(visit, who="scorekeeper", lang="en"):
    page = visit(f"/desk?t=cup&match=1&lang={lang}", who)
    # Scores can be entered only between games.
    page.wait_for_selector("#line")
    scores = page.locator(SCORES)
    expect(scores.first if scores.count() else page.locator("#line")).to_be_focused()
    page.focus("#line")
    return page


def poll(page):
    """As it would by itself within two seconds."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def glance(page):
    """Long enough to have read what has just come."""
    page.wait_for_timeout(800)


def guesses(desk):
    rows = desk.matches.show("cup/1").games[0].rows
    return ["".join(colour[0] for colour in row.guess).upper() for row in rows]


def test_a_scorekeeper_enters_rows_and_results_by_keyboard(visit, desk):
    start(desk, 4)
    page = visit("/desk", "scorekeeper")
    expect(page.locator("#find")).to_be_focused()
    page.keyboard.type("dara\n")
    expect(page.locator(SCORES).first).to_be_focused()
    page.focus("#line")
    enter(page, "BRBG")
    expect(page.locator("#lines")).to_contain_text("Row 1 of game 1")

    # Play elsewhere leaves a half-typed row alone, and plain /desk stays where it began.
    page.keyboard.type("RB")
    win(desk, "cup/2", "Ben")
    start(desk, 2, "jug")
    poll(page)
    expect(page.locator("#match-cup-2")).to_have_count(0)
    enter(page, "GY 1,2")
    expect(page.locator("#told")).to_contain_text("earns 0 black, 3 white")
    page.check("#as-given input")
    page.press("#line", "Enter")
    expect(page.locator("#games")).to_contain_text("Wrongly marked 1 black, 2 white")
    enter(page, "BRBG")

    page.locator(form("matches.result")).get_by_label("Ada").focus()
    enter(page, "x")
    expect(page.locator("#told")).to_contain_text("Dara beats Ada, 2 guesses to 11.")
    expect(page.locator("#find")).to_be_focused()
    page.keyboard.type("1\n5")  # Without waiting for the match to open.
    expect(page.locator("#sitting")).to_have_attribute("data-match", "cup/3")
    expect(page.locator(form("matches.result")).get_by_label("Dara")).to_have_value("5")
    page.keyboard.type("\n3\n")
    expect(page.locator("#told")).to_contain_text("Ben beats Dara, 3 guesses to 5.")


def test_a_desk_that_has_entered_a_row_opens_the_next_match_at_its_rows(visit, desk):
    start(desk, 4)
    page = seated(visit)
    enter(page, "BRBG")
    page.keyboard.press("Escape")
    page.keyboard.type("ben\nBR")
    expect(page.locator("#sitting")).to_have_attribute("data-match", "cup/2")
    expect(page.locator("#line")).to_have_value("BR")
    expect(page.locator("#line")).to_be_focused()


def test_a_tab_that_was_signed_out_takes_up_a_link_that_is_opened_later(visit, desk):
    start(desk)
    first = desk.tokens.create("director")
    page = visit(f"/desk#{first.token}")
    expect(page.locator("#find")).to_be_visible()
    desk.tokens.revoke(first.id)
    poll(page)
    expect(page.locator("#dead-link")).to_be_visible()
    page.evaluate("(link) => void open(link)", f"/console#{desk.tokens.create('director').token}")
    expect(page.locator("#find")).to_be_visible()


def test_plain_desk_keeps_to_its_tournament_and_a_tablet_has_the_search_on_top(visit, desk):
    start(desk)
    page = visit("/desk?match=1", "scorekeeper", **TABLET)
    page.wait_for_url("**/desk?match=1&t=cup")
    assert page.locator("#find").bounding_box()["y"] < page.locator("#sitting").bounding_box()["y"]
    start(desk, 2, "jug")
    win(desk, "cup/1", "Ben")
    expect(page.locator("#awaited")).to_contain_text("Ben wins")


def test_rows_typed_ahead_wait_in_sight_through_another_match_and_a_reload(visit, desk):
    start(desk, 4)
    page = seated(visit)
    page.route("**/lines?*", lambda route: route.abort())
    page.keyboard.type("BRBG\nRRBB\nRRGG\n")
    page.click("#match-cup-2 a")
    expect(page.locator("#sitting")).to_have_attribute("data-match", "cup/2")
    page.reload()
    expect(page.locator("#outbox .waiting bdi")).to_have_text(["BRBG", "RRBB", "RRGG"])
    page.unroute("**/lines?*")
    expect(page.locator("#outbox")).to_be_empty()
    assert (guesses(desk), desk.matches.show("cup/2").games) == (["RRBB", "RRGG"], [])


def test_rows_behind_a_refused_one_are_kept_and_take_no_tick_from_an_earlier_one(visit, desk):
    start(desk)
    play(desk, "cup/1", "BRBG")
    page, held = seated(visit), []
    page.route("**/lines?*", lambda route: held.append(route), times=1)
    page.check("#as-given input")
    page.locator("#line").press_sequentially("RRRR 0,0\nGGGG 0,0\nYYYY\nBB")
    held[0].continue_()
    expect(page.locator("#outbox .held bdi")).to_have_text(["GGGG 0,0", "YYYY", "BB"])
    expect(page.locator("#line")).to_have_value("GGGG 0,0")
    page.fill("#line", "GGGG 1,0")
    for following in "YYYY", "BB":
        page.keyboard.press("Enter")
        expect(page.locator("#line")).to_have_value(following)
    enter(page, "BBBB")
    expect(page.locator("#outbox")).to_be_empty()
    assert guesses(desk) == ["RRRR", "GGGG", "YYYY", "BBBB"]


def test_a_row_begun_as_a_code_does_not_land_as_a_guess_and_can_be_mended(visit, desk):
    start(desk)
    page = seated(visit)
    page.keyboard.type("RRBB")
    play(desk, "cup/1", "RRBB")
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_have_class("refused")
    assert guesses(desk) == []
    page.keyboard.press("Backspace")
    enter(page, "G")
    expect(page.locator("#lines")).to_contain_text("Row 2 of game 1")
    assert guesses(desk) == ["RRBG"]


def test_a_row_typed_ahead_is_not_doubled_if_the_other_desk_enters_it(visit, desk):
    start(desk)
    play(desk, "cup/1", "BRBG")
    page, held = seated(visit), []
    page.route("**/lines?*", lambda route: held.append((route, route.fetch())), times=1)
    page.keyboard.type("RRBB\nRRGG\n")
    while not held:
        page.wait_for_timeout(20)
    play(desk.signed("Nora"), "cup/1", "RRGG")
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator("#told")).to_contain_text("By Nora")
    assert guesses(desk) == ["RRBB", "RRGG"]


@pytest.mark.parametrize(("lang", "typed"), [("en", "rrgg 2,0"), ("fa", "r 1 ۳، ۳")])
def test_a_row_that_the_other_desk_entered_a_while_ago_is_held_back_once(visit, desk, lang, typed):
    start(desk)
    play(desk, "cup/1", "BRBG")
    page = seated(visit, lang=lang)
    play(desk, "cup/1", "RRGG")
    poll(page)
    expect(page.locator("#games .turns .pegs")).to_have_count(1)
    glance(page)
    enter(page, typed)
    expect(page.locator("#told.refused")).to_contain_text("Ben")
    glance(page)
    enter(page, "")
    expect(page.locator("#games .turns .pegs")).to_have_count(2)


def test_two_desks_that_mend_the_same_slip_take_back_one_row(visit, desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "RRRR", "GGGG")
    first, second = seated(visit, "director"), seated(visit)
    for page in first, second:
        page.click("#ruling-undo summary")
        page.fill("#moves-undo [name=reason]", "slip")
    for page in first, second:
        page.click("#moves-undo button")
        expect(page.locator("#dialog-body")).to_contain_text("Row 2 of game 1 is undone.")
    for page, mood in (first, "saved"), (second, "refused"):
        page.click("#dialog-yes")
        expect(page.locator("#told")).to_have_class(mood)
    expect(second.locator("#told")).to_contain_text("By a director")
    assert guesses(desk) == ["RRRR"]


def test_a_second_tap_that_lands_just_after_the_answer_does_nothing(visit, desk):
    start(desk, breaker_minutes=8)
    page = seated(visit, "director")
    page.evaluate(TAP_TWICE, ["#clocks-pause button", "#clocks-resume button"])
    settle(page)
    assert [event.type for event in desk.history.log("cup/1")[1:]] == ["ClockPaused"]


def test_a_director_taps_a_row_and_the_finals_scores_do_not_pass_to_another_player(visit, desk):
    start(desk, 4)
    play(desk, "cup/1", "BRBG", "RRRR", "GGGG", "BRBG", "WWOO", "RRRR", "WWOO")
    win(desk, "cup/2", "Ben")
    keeper, director = visit("/desk?match=3", "scorekeeper"), visit("/desk?match=1", "director")
    keeper.locator(form("matches.result")).get_by_label("Ada").fill("4")

    director.get_by_label("Correct row 1 of game 1").click()
    expect(director.locator("#right-pegs")).to_be_focused()
    enter(director, "BRBG")
    expect(director.locator("#dialog-body")).to_contain_text("Match 3 is Dara v Ben.")
    director.keyboard.press("Enter")
    expect(director.locator("#right-pegs")).to_have_count(0)

    poll(keeper)
    expect(keeper.locator(form("matches.result")).get_by_label("Dara")).to_have_value("")
