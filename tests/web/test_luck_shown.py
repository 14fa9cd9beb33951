"""What people are told of luck: on a phone, in a replay and in the terminal."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.club import play, start
from tests.render.markup import parsed, pegs, rows, text, with_class
from tests.service.play.test_fair_scores import CAREFUL, CODE, FLUKE, SLOPPY
from tests.web.hall import Hall
from tournament.messages import in_english
from tournament.render.luck import fair_sums
from tournament.render.printouts import bracket_page, bracket_svg, round_sheets
from tournament.render.reader import DocumentReader
from tournament.render.rules_in_words import rules_in_words
from tournament.service.core.receipts.fair_scores import side_by_side
from tournament.service.play.reviews import Reviews
from tournament.web.site.publishing import Sites

MISSED = (CODE, "RBGY", "BGOG", "PRBG")


@pytest.fixture
def desk(file_desk):
    return file_desk


@pytest.fixture
def read(desk):
    hall = Hall(desk)
    return lambda path, who=None: parsed(hall.request("GET", path, headers=hall.bearer(who)).text)


def said(page):
    return [text(each) for each in with_class(page, "luck") if each.tag == "p"]


def luck_in(chart):
    return [float(row[1].replace("−", "-")) for row in rows(chart)]


@pytest.mark.parametrize(
    ("settings", "game", "to_ben", "to_ada"),
    [
        (
            {},
            CAREFUL,
            "You took 4 guesses, and luck saved you 1.2.",
            "Ben took 4 guesses, and luck saved them 1.2.",
        ),
        (
            {"scoring": "fair"},
            FLUKE,
            "You took 2 guesses, and luck saved you 3.75. "
            "With the luck taken out, your fair score is 5.75.",
            "Ben took 2 guesses, and luck saved them 3.75. "
            "With the luck taken out, their fair score is 5.75.",
        ),
        (
            {"max_guesses": 2, "unsolved_score": 9},
            (CODE, "GOPW", "RRRR"),
            "Your game counts as 9 guesses, and bad luck cost you 0.2.",
            "Ben’s game counts as 9 guesses, and bad luck cost them 0.2.",
        ),
        (
            {"max_guesses": 1},
            (CODE, "RRRR"),
            "Your game counts as 2 guesses, and luck made no difference.",
            "Ben’s game counts as 2 guesses, and luck made no difference.",
        ),
    ],
)
def test_a_phone_tells_of_luck_with_no_review(
    desk, read, monkeypatch, settings, game, to_ben, to_ada
):
    monkeypatch.delattr(Reviews, "review")
    start(desk, **settings)
    play(desk, "cup/1", *game)
    ben, ada = (read("/t/cup/play", who).find(".//*[@id='result']") for who in ("Ben", "Ada"))
    assert (said(ben), said(ada)) == ([to_ben], [to_ada])


def test_nothing_is_told_of_a_game_in_play_or_of_one_ended_by_a_ruling(desk, read):
    start(desk, scoring="fair")
    play(desk, "cup/1", *CAREFUL)
    assert desk.matches.show("cup/1").totals == [0, 5.24]
    desk.moves.undo("cup/1", reason="slip")
    match = desk.matches.show("cup/1", reveal=True)
    assert (match.totals, {row.luck_guesses for row in match.games[0].rows}) == (None, {None})
    for page in read("/t/cup/play", "Ben"), read("/t/cup/matches/1"):
        assert not with_class(page, "chart") + with_class(page, "luck")
    desk.moves.timeout("cup/1", "Ben")
    page = read("/t/cup/play", "Ben")
    assert "keeps its ordinary score" in said(page)[0]
    assert not with_class(page, "chart")


@pytest.mark.parametrize(("scoring", "places"), [("guesses", 1), ("fair", 2)])
def test_a_replays_figures_add_up(desk, read, scoring, places):
    start(desk, scoring=scoring)
    games = play(desk, "cup/1", *SLOPPY, *CAREFUL).match.games
    for game, shown in zip(games, with_class(read("/t/cup/matches/1"), "review"), strict=True):
        fair = round(game.fair_score, places)
        assert game.score + sum(luck_in(shown.find("table"))) == pytest.approx(fair)
        assert f"them {fair - game.score:.{places}f}. " in text(shown)
        assert (f"fair score is {fair:.{places}f}." in text(shown)) == (scoring == "fair")


def test_a_fair_result_shows_both_sums_and_one_scale(desk, read):
    start(desk, scoring="fair")
    play(desk, "cup/1", *FLUKE, *CAREFUL)
    phone, replay = read("/t/cup/play", "Ben"), read("/t/cup/matches/1")
    assert text(phone.find(".//*[@id='result']//b")) == "You lost your match against Ada."
    for page in phone, replay:
        assert text(with_class(page, "sums")[0]) == (
            "Ada: 4 guesses + 1.24 luck = 5.24 Ben: 2 guesses + 3.75 luck = 5.75 "
            "The lower fair score wins."
        )
        assert with_class(page, "lucky")[-1].get("style") == "width:13.7%"  # 1.02 beside 3.72


def test_fair_figures_side_by_side_have_as_many_places(desk):
    start(desk, scoring="fair")
    match = play(desk, "cup/1", *FLUKE, *CAREFUL).match
    level = replace(match, fair_score=[3.8, 3.804])
    assert in_english(fair_sums(level)[0]) == "Ada: 4 guesses − 0.200 bad luck = 3.800"
    assert in_english(replace(match, fair_score=[4, 5.5]).fair_result).endswith("4.00 to 5.50.")
    assert DocumentReader("fa").score(side_by_side([4, 5.5])) == "۴٫۰۰–۵٫۵۰"


def test_the_web_says_all_that_the_terminal_does(desk, read, cli):
    start(desk)
    play(desk, "cup/1", *FLUKE)
    play(desk, "cup/1", *MISSED, "BRBY 0,0", CODE, as_given=True)
    page, terminal = read("/t/cup/matches/1"), " ".join(cli("review cup/1").stdout.split())
    for words in (
        "Row 2 hit the code, but 1,372 codes were still possible. Had it missed, the best guess "
        "would have told more, so its skill is 95.",
        "Ben cracked the code in 2 guesses, with loose play and plenty of luck.",
        "Ben took 2 guesses, and luck saved them 3.8.",
        "Row 4 was wrongly marked; the review goes by what the breaker was told. From here on, no "
        "luck is counted.",
        "Left after row 3: BRBG",
    ):
        assert words in text(page)
        assert words in terminal
    assert "With the luck taken out, their fair score is 5.8." in terminal
    assert pegs(with_class(page, "judged")[0]) == ["RRRR", "RBGY", CODE, "RBGY"]


def test_a_site_without_reviews_still_has_the_luck(desk, tmp_path):
    start(desk)
    play(desk, "cup/1", *FLUKE)
    desk.group(Sites).publish("cup", tmp_path / "site")
    page = parsed((tmp_path / "site/matches/1.html").read_text("utf-8"))
    assert rows(with_class(page, "chart")[0]) == [["1", "0", ""], ["2", "+3.8", ""]]
    assert "luck saved them 3.8." in text(page)


@pytest.mark.parametrize("scoring", ["guesses", "fair-on-draws", "fair"])
def test_the_rule_that_is_told_is_the_one_in_force(desk, read, cli, scoring):
    start(desk, format="round-robin", scoring=scoring)
    view = desk.reports.bracket("cup")
    for told in (
        text(read("/t/cup/play", "Ada")),
        text(parsed(round_sheets(view)).find("body")),
        " ".join(map(in_english, rules_in_words(view.tournament.rules))),
    ):
        assert ("fewer guesses" in told or "lower total" in told) == (scoring != "fair")
        assert ("lower fair score wins" in told) == (scoring != "guesses")
    assert ("Write down every row" in round_sheets(view)) == (scoring != "guesses")

    play(desk, "cup/1", *SLOPPY, *CAREFUL)
    view, ada = desk.reports.bracket("cup"), "4" if scoring == "guesses" else "5.24"
    live = text(read("/t/cup?show=crosstables"))
    for table in bracket_page(view), bracket_svg(view), live, cli("bracket cup").stdout:
        assert ("fair scores" in table) == (scoring != "guesses")
        assert f"{ada}–" in table or f"{ada}:" in table


def test_the_demo_takes_a_scoring(cli):
    assert "their fair score is" in " ".join(cli("demo --players 2 --scoring fair").stdout.split())
    assert cli.json("match show demo/1")["fair_score"]


def test_a_phone_that_could_not_fetch_the_skill_tries_again(visit, desk):
    start(desk)
    phone = visit("/t/cup/play", "Ben")
    phone.clock.install()
    phone.route("**/t/cup/matches/1?*", lambda route: route.abort())
    play(desk, "cup/1", "RBGY", "RRRR")
    expect(phone.locator(".turns .pegs:not(:has(.hole))")).to_have_count(1)
    with phone.expect_event("requestfailed", lambda request: "/matches/1" in request.url):
        play(desk, "cup/1", "RBGY")
    phone.unroute_all()
    phone.clock.fast_forward(5000)
    figures = [str(row.skill) for row in desk.reviews.review("cup/1/1")[0].rows]
    expect(phone.locator("#chart .meter")).to_have_text(figures)


def test_a_phone_fetches_the_skill_and_six_pegs_fit_the_review(visit, desk):
    start(desk, pegs=6, colours=3)
    phone = visit("/t/cup/play?lang=fa", "Ben", viewport={"width": 320, "height": 568})
    play(desk, "cup/1", "RBGRBG", "RRRRRR", "RBGRBG")
    skill = phone.locator("#chart .meter")
    figures = [str(row.skill) for row in desk.reviews.review("cup/1/1")[0].rows]
    persian = [each.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")) for each in figures]
    expect(skill).to_have_text(persian)
    play(desk, "cup/1", "GGGGGG")
    expect(phone.locator("#chart")).to_have_count(0)

    for lang in "en", "fa":
        phone.goto(f"/t/cup/matches/1?lang={lang}")
        best = phone.locator(".best .pegs").first
        best.scroll_into_view_if_needed()
        expect(best).to_be_in_viewport(ratio=1)
        assert phone.evaluate("document.documentElement.scrollWidth") == 320
