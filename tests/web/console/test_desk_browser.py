"""The desk in Chromium: quick typing, a network that drops, and two people at once."""

import pytest
from playwright.sync_api import expect

from tests.club import play, play_out, start, win
from tests.web.fingers import settle
from tests.web.hall import until

pytestmark = pytest.mark.slow

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
TAP_TWICE = """async ([first, second]) => {
    document.querySelector(first).click();
    do await new Promise((wake) => setTimeout(wake, 5));
    while (document.body.classList.contains("sending"));
    document.querySelector(second).click();
}"""
PERSIAN = str.maketrans("0123456789RBGYWO", "۰۱۲۳۴۵۶۷۸۹۱۲۳۴۵۶")
SHEET = "BRBG\nRRBB\nRRGG\nBRBG\nRRYY\nGGGG\nRRYY\n"
"""Ada's code is cracked in 3, and her opponent's in 2."""


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture(params=["en", "fa"])
def lang(request):
    return request.param


def at_the_desk(visit, lang="en", who="scorekeeper", match=""):
    page = visit(f"/desk?t=cup&lang={lang}{match and f'&match={match}'}", who)
    page.wait_for_url("**rounds=*")
    expect(page.locator(":focus")).to_have_count(1)
    return page


def type_(page, keys):
    """With no pause, and on a Persian page in Persian digits."""
    if "lang=fa" not in page.url:
        return page.keyboard.type(keys)
    for key in keys.translate(PERSIAN):
        page.keyboard.press("Enter") if key == "\n" else page.keyboard.insert_text(key)
    return None


def cell(page, place, match=1):
    return page.locator(f".cell[data-match='cup/{match}'][data-place='{place}']")


def all_sent(page):
    until(lambda: "unsent:" not in page.evaluate("Object.keys(localStorage).join()"))


def guesses(desk, game=0):
    rows = desk.matches.show("cup/1").games[game].rows
    return ["".join(colour[0] for colour in row.guess).upper() for row in rows]


def scores(desk):
    return [match.score for match in desk.matches.all("cup")]


def test_slips_that_are_typed_at_any_speed_go_to_their_own_tables(visit, desk, lang):
    start(desk, 8, format="swiss")
    first, second = at_the_desk(visit, lang), at_the_desk(visit, lang, "director")
    first.context.set_offline(True)
    for page in first, second:
        type_(page, "1\n4\n6\n2\n5\n3\n4\n7\n2\n")
    expect(first.locator("[data-state=waiting]")).to_have_count(3)
    first.context.set_offline(False)
    for page in first, second:
        all_sent(page)
    assert scores(desk) == [[4, 6], [5, 3], None, [7, 2]]
    assert len(desk.matches.show("cup/1").games) == 2


def test_a_sheet_is_typed_down_its_lines_whatever_another_desk_has_filled(visit, desk):
    start(desk, 6, format="swiss")
    desk.matches.result("cup/2", dict(zip(desk.matches.show("cup/2").players, "53", strict=True)))
    page = at_the_desk(visit)
    type_(page, "1\n")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    type_(page, "4\n6\n5\n3\nx\n2\n")
    all_sent(page)
    assert scores(desk) == [[4, 6], [5, 3], [11, 2]]


def test_scores_for_a_table_that_is_not_there_go_nowhere(visit, desk):
    start(desk, 30, format="swiss")
    page = at_the_desk(visit)
    type_(page, "16\n4\n6\n")
    expect(page.locator("#told")).to_contain_text("This sheet has no such table")
    page.wait_for_selector("#found")
    page.keyboard.press("Escape")
    type_(page, "ada\n4\n6\n3\n5\n2\n")  # A name is looked up while the rest is typed.
    until(lambda: page.wait_for_timeout(20) or scores(desk)[2])
    assert scores(desk) == [[4, 6], None, [5, 2], *[None] * 12]


def test_a_second_copy_does_not_land_in_the_next_round(visit, desk):
    start(desk, 4, format="round-robin")
    page = at_the_desk(visit)
    type_(page, "1\n4\n6\n2\n5\n3\n")
    page.wait_for_selector("#next-sheet")
    type_(page, "2\n5\n3\n")
    all_sent(page)
    assert scores(desk).count(None) == 4
    page.click("#next-sheet")
    expect(page.locator("#results-sheet h2")).to_contain_text("Round 2")


def test_another_score_is_a_question_with_both_shown(visit, desk, lang):
    start(desk, 4, format="swiss")
    first, second = at_the_desk(visit, lang), at_the_desk(visit, lang)
    second.context.set_offline(True)
    type_(second, "1\n6\n4\n")
    type_(first, "1\n4\n6\n")
    all_sent(first)
    second.context.set_offline(False)
    lines = cell(second, 0).locator(".note p")
    expect(lines).to_have_count(4)
    assert lines.nth(1).inner_text() != lines.nth(2).inner_text()
    assert scores(desk)[0] == [4, 6]
    cell(second, 0).locator("button").nth(1).click()
    all_sent(second)
    assert scores(desk)[0] == [6, 4]
    expect(cell(first, 0).locator("input").first).to_have_value("6" if lang == "en" else "۶")


def test_two_desks_that_copy_one_score_sheet_store_it_once(visit, desk, lang):
    start(desk, 4, format="swiss")
    first, second = (at_the_desk(visit, lang, match=1) for _ in range(2))
    lost = []
    first.route("**/cells?*", lambda route: (lost.append(route.fetch()), route.abort()), times=2)
    for page in first, second:
        type_(page, SHEET)
        expect(page.locator("#find")).to_be_focused()
    for page in first, second:
        all_sent(page)
    assert (guesses(desk), guesses(desk, 1)) == (["RRBB", "RRGG", "BRBG"], ["GGGG", "RRYY"])
    assert (scores(desk)[0], len(lost)) == ([2, 3], 2)


def test_what_is_typed_offline_outlives_its_tab_and_shows_against_its_match(visit, desk, lang):
    start(desk, 4, format="swiss")
    page = at_the_desk(visit, lang, match=1)
    context, address = page.context, page.url
    context.route("**/cells?*", lambda route: route.abort())
    type_(page, "BRBG\nRRBB\nRR")
    page.reload()
    expect(cell(page, 101)).to_have_attribute("data-state", "waiting")
    expect(cell(page, 102).locator("input")).to_have_value("RR" if lang == "en" else "۱۱")

    with context.expect_page() as opened:
        page.evaluate("(link) => void open(link)", address.replace("match=1", "match=2"))
    page.goto("about:blank")  # To close it would close its whole browser.
    page = opened.value
    expect(page.locator("#outbox section")).to_have_count(3)
    expect(page.locator("#outbox a").first).to_contain_text("Ada")
    expect(page.locator(".cell[data-state=waiting]")).to_have_count(0)
    context.unroute("**/cells?*")
    expect(page.locator("#outbox section")).to_have_count(1)
    assert (guesses(desk), desk.matches.show("cup/2").games) == (["RRBB"], [])


def test_a_skipped_row_is_put_in_and_a_doubled_one_removed(visit, desk, lang):
    start(desk, 4, format="swiss")
    play(desk, "cup/1", "BRBG", "RRBB", "GGGG")
    page = at_the_desk(visit, lang, match=1)
    cell(page, 102).locator("input").select_text()
    type_(page, "RRGG\nGGGG\nGGGG\n")
    expect(cell(page, 102)).to_have_attribute("data-state", "refused")
    assert guesses(desk) == ["RRBB", "GGGG"]
    cell(page, 102).locator("button").nth(2).click()
    all_sent(page)
    assert guesses(desk) == ["RRBB", "RRGG", "GGGG", "GGGG"]

    other = at_the_desk(visit, lang, "director", match=1)
    for each in page, other:
        cell(each, 103).locator("input").fill("")
        each.keyboard.press("Enter")
        expect(cell(each, 103).locator("button")).to_have_count(2)
    cell(page, 103).locator("button").last.click()
    all_sent(page)
    with other.expect_response(lambda response: response.status == 422):
        cell(other, 103).locator("button").last.click()
    assert guesses(desk) == ["RRBB", "RRGG", "GGGG"]


def test_rows_behind_a_wrong_mark_wait_for_its_answer(visit, desk):
    start(desk)
    page = at_the_desk(visit, match=1)
    type_(page, "BRBG\nRBGY 1,2\nYYYY\n")
    expect(cell(page, 101)).to_contain_text("earns 0 black, 3 white")
    expect(cell(page, 102)).to_contain_text("waits for the cells before it")
    page.get_by_role("button", name="It stood so on the board").click()
    all_sent(page)
    expect(cell(page, 101)).to_contain_text("Wrongly marked 1 black, 2 white")


def test_a_table_and_a_second_enter_open_its_score_sheet_with_what_was_typed_ahead(visit, desk):
    start(desk, 4, format="swiss")
    page = at_the_desk(visit)
    type_(page, "1\n\n" + SHEET)
    until(lambda: page.wait_for_timeout(20) or desk.matches.show("cup/1").winner)
    assert scores(desk) == [[2, 3], None]


def test_a_whole_game_is_corrected_and_the_final_stands(visit, desk, lang):
    start(desk, 4)
    play(desk, "cup/1", "BRBG", "RRRR", "GGGG", "GGGG", "BRBG", "WWOO", "WWOO")
    win(desk, "cup/2", "Ben")
    final = play(desk, "cup/3", "NNNN", "PPPP").match
    page = at_the_desk(visit, lang, "director", match=1)
    page.click("#whole-game-1 summary")
    page.fill("#mend-1 [name=pegs]", "BRBY")
    page.fill("#mend-1 textarea", "YYYY\nRRRR\nGGGG\nBRBY")
    page.click("#mend-1 button")
    page.click("#dialog-yes")
    expect(page.locator("#told")).to_have_class("saved")
    assert guesses(desk) == ["YYYY", "RRRR", "GGGG", "BRBY"]
    assert desk.matches.show("cup/3") == final


def test_a_scorekeeper_cannot_change_a_round_that_the_next_was_paired_from(visit, desk, lang):
    start(desk, 4, format="swiss")
    page = at_the_desk(visit, lang)
    play_out(desk)
    desk.rounds.next("cup")
    before = scores(desk)
    type_(page, "1\n9\n8\n")
    expect(cell(page, 0).locator("button")).to_have_count(1)
    cell(page, 0).locator("button").click()
    all_sent(page)
    assert scores(desk) == before
    page.click(".opens")
    expect(page.locator("#fetch-the-director")).to_be_visible()


def test_time_that_two_desks_give_for_one_cause_is_given_once(visit, desk, lang):
    start(desk, breaker_minutes=8)
    play(desk, "cup/1", "BRBG")
    first, second = (at_the_desk(visit, lang, "director", match=1) for _ in range(2))
    for page in first, second:
        page.click("#ruling-give summary")
        page.click("#ruling-give button")
        page.wait_for_selector("#dialog-yes")
    for page in first, second:
        page.click("#dialog-yes")
        settle(page) if page is first else page.wait_for_selector("#dialog .answers")
    second.click("#dialog-no")
    assert desk.clocks.show("cup/1").players[1].seconds == 540


def test_a_tab_that_was_signed_out_takes_up_a_link_that_is_opened_later(visit, desk):
    start(desk)
    first = desk.tokens.create("director")
    page = visit(f"/desk#{first.token}")
    expect(page.locator("#find")).to_be_visible()
    desk.tokens.revoke(first.id)
    expect(page.locator("#dead-link")).to_be_visible()
    page.evaluate("(link) => void open(link)", f"/console#{desk.tokens.create('director').token}")
    expect(page.locator("#find")).to_be_visible()


def test_a_tablet_enters_a_line_by_leaving_it_and_keeps_to_its_tournament(visit, desk):
    start(desk)
    page = visit("/desk", "scorekeeper", **TABLET)
    page.wait_for_url("**t=cup*")
    start(desk, 2, "jug")
    for box, score in zip(cell(page, 0).locator("input").all(), "46", strict=True):
        box.tap()
        page.keyboard.type(score)
    page.tap("#find")
    expect(cell(page, 0)).to_contain_text("Ada wins")


def test_two_desks_that_mend_the_same_slip_take_back_one_row(visit, desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "RRRR", "GGGG")
    first, second = at_the_desk(visit, who="director", match=1), at_the_desk(visit, match=1)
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
    page = at_the_desk(visit, who="director", match=1)
    page.evaluate(TAP_TWICE, ["#clocks-pause button", "#clocks-resume button"])
    settle(page)
    assert [event.type for event in desk.history.log("cup/1")[1:]] == ["ClockPaused"]


def test_a_finals_half_typed_score_does_not_pass_to_another_player(visit, desk):
    start(desk, 4)
    win(desk, "cup/1", "Ada")
    win(desk, "cup/2", "Ben")
    page = at_the_desk(visit)
    cell(page, 0, match=3).get_by_label("Ada").fill("4")
    desk.matches.correct("cup/1", {"Ada": 6, "Dara": 3}, reason="slip")
    expect(cell(page, 0, match=3).get_by_label("Dara")).to_have_value("")
    expect(page.locator("#outbox")).to_contain_text("Ada v Ben")


def test_an_open_page_polls_with_its_etag_and_still_follows_a_change(visit, desk):
    start(desk)
    director = visit("/console/t/cup/people", "director")
    with director.expect_response(lambda response: response.status == 304):
        pass
    desk.players.edit("Ada", name="Augusta")
    expect(director.locator("main")).to_contain_text("Augusta")


def test_whoever_is_sought_by_name_gives_their_own_score_first(visit, desk, lang):
    start(desk, 4, format="swiss")
    first, second = desk.matches.all("cup")
    page = at_the_desk(visit, lang)
    page.keyboard.type(f"{first.players[1]}\n")
    page.keyboard.type("3\n8\n")
    until(lambda: scores(desk)[0])
    page.keyboard.type(f"{second.players[0]}\n2\n7\n")
    until(lambda: scores(desk)[1])
    assert scores(desk) == [[8, 3], [2, 7]]


def test_a_box_that_is_clicked_is_typed_over_and_the_question_says_what_would_follow(visit, desk):
    start(desk, 4, format="swiss")
    for match in desk.matches.all("cup"):
        desk.matches.result(match.match, zip(match.players, [3, 5], strict=True))
    page = at_the_desk(visit, who="director")
    desk.rounds.next("cup")
    cell(page, 0).locator("input").first.click()
    page.keyboard.type("9\n\n")
    expect(cell(page, 0).locator("input").first).to_have_value("9")
    expect(cell(page, 0)).to_contain_text("If yours takes its place: Round 2 was paired from")
    assert scores(desk)[0] == [3, 5]


def test_a_question_goes_when_another_desk_has_mended_the_record(visit, desk):
    start(desk, 2)
    for line in "BRBG", "YYYY", "YYYY", "RRGG":
        desk.moves.line("cup/1", line)
    page = at_the_desk(visit, match=1)
    cell(page, 102).locator("input").click()
    page.keyboard.type("RRGG\n")
    expect(cell(page, 102)).to_contain_text("Remove it, and move the later rows up")
    desk.moves.correct("cup/1/1", row=2, remove=True, reason="doubled")
    all_sent(page)
    expect(cell(page, 102)).not_to_contain_text("On record")
    assert guesses(desk) == ["YYYY", "RRGG"]
