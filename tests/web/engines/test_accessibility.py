"""axe-core finds nothing serious or critical on any page, in either language."""

from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests import club
from tests.web.console.reading import Director
from tests.web.console.teacher import LAPTOP
from tests.web.console.test_every_use_case import BY_TYPING, a_busy_club, kind_of
from tests.web.engines.audit import Audit
from tests.web.fingers import PHONE, settle, tap
from tests.web.hall import Hall, served
from tests.web.walks import WALKS
from tournament import Sites
from tournament.render import printouts

LINKS = "links => links.map((link) => new URL(link.getAttribute('href'), location.href).href)"
DEALT = ["festivals/spring/cards", "tokens/spectator/poster"]
GO = "address => import('/static/console/page.js').then(({ go }) => go(address))"
ASKING = "form:valid:is([data-preview], [data-confirm]) button:enabled:visible"
PAPERS = [
    "tournaments/cup/exports/round.html",
    "tournaments/cup/exports/check-in.html",
    "tournaments/cup/exports/standings.html",
    "tournaments/knockout/exports/bracket.html",
    "tournaments/knockout/matches/1/exports/replay.html",
    "tournaments/league/exports/bracket.html",
    "tournaments/league/exports/certificates.html",
    "tournaments/league/exports/prizes.html",
    "tournaments/league/exports/report.html",
    "festivals/spring/exports/report.html",
    "festivals/spring/exports/standings.html",
    "seasons/club/exports/standings.html",
    "exports/ladder.html",
    "tournaments/district/exports/qualifiers.html",
]


@pytest.fixture(params=["en", "fa"])
def audit(request):
    yield (audit := Audit(request.param))
    assert not audit.report(), audit.report()


@pytest.fixture
def busy(desk):
    """The console's busy club, with what only spectators and papers show."""
    with ThreadPoolExecutor() as aside:  # Playwright has this thread's event loop.
        aside.submit(a_busy_club, Director(desk)).result()
    club.start(desk, 6, "knockout", format="double-elimination", scoring="fair")
    club.play(desk, "knockout/1", "BRBG", "RBGY", "OOPP", "BRBG", "WWNN", "RRRR", "WWNN")
    desk.moves.correct("knockout/1/1", "RBGG", row=1, reason="slip")
    club.play(desk, "knockout/2", "BRBG", "RBGY")
    club.start(desk, 3, "league", format="round-robin")
    club.play_out(desk, "league")
    desk.seasons.add("club", "league")
    desk.festivals.start("spring")
    desk.tournaments.create("district")
    desk.finals.promote("district", heats=["league"], top=2)


def address_of(url):
    parts = urlsplit(url)
    query = "&".join(f"{key}={value}" for key, value in parse_qsl(parts.query) if key != "lang")
    return f"{parts.path}?{query}"


def crawl(page, go, starts, kind):
    """Opens one page of each `kind` that links lead to. It passes over a kind that is false."""
    waiting, seen = [address_of(start) for start in starts], set()
    while waiting:
        address = waiting.pop(0)
        if kind(address) and kind(address) not in seen:
            seen.add(kind(address))
            go(address)
            waiting += map(address_of, page.locator("main a[href]").evaluate_all(LINKS))
            yield address


def public_kind(address):
    """Of each tournament's entrants and matches, the first will do."""
    path, _, query = address.partition("?")
    last = path.rpartition("/")[2]
    if "practice" in path or "projector" in path or (last.isdigit() and last != "1"):
        return None
    return path, dict(parse_qsl(query)).get("show")


def console_kind(address):
    return address.startswith(("/console", "/desk")) and kind_of(address)


def test_the_audit_finds_a_fault_that_is_planted(browser):
    audit = Audit("en")
    with browser.new_page() as page:
        page.set_content('<html lang="en"><details><summary>More</summary><button></button>')
        audit.if_new(page, "here")
    assert "button-name" in audit.report()


def test_the_public_pages(visit, busy, audit):
    page = visit("/", **PHONE)

    def go(address):
        page.goto(f"{address}&lang={audit.lang}")

    starts = ["/", "/t/nowhere", "/t/old-tournaments"]
    opened = set()
    for address in crawl(page, go, starts, public_kind):
        opened.add(address.partition("?")[0])
        audit.if_new(page, address)
    assert {"/player", "/t/knockout/matches/1", "/t/cup/players/1", "/t/club"} <= opened
    for address in "/t/cup?find=a", "/t/cup?find=zzz", "/t/spring?find=u8":
        go(address)
        audit(page, address)
    go("/t/knockout/matches/1?")
    page.locator("[type=range]").first.press("ArrowLeft")
    audit(page, "a replay, stepped back")


def test_every_slide_of_the_projector(visit, busy, audit):
    page = visit("/", viewport=LAPTOP)
    for slug in "cup", "knockout", "league", "spring", "winter":
        page.goto(f"/t/{slug}/projector?lang={audit.lang}")
        page.keyboard.press(" ")
        for number in range(1, int(page.get_attribute(".slide", "data-pages")) + 1):
            expect(page.locator(f"#slide-{number}")).to_be_visible()
            audit(page, f"{slug}'s slide {number}")
            page.keyboard.press("PageDown")


@pytest.mark.parametrize("walk", WALKS)
def test_the_phone_in_every_state(visit, desk, audit, walk):
    page = None
    for state in walk(desk):
        page = page or visit(f"/t/cup/play?lang={audit.lang}", "Ada", **PHONE)
        expect(page.locator("#phone")).to_have_attribute("data-state", state)
        if page.is_visible("#go-on"):
            expect(page.locator("#go-on")).to_be_enabled()
            audit(page, f"the ending before {state}")
            page.tap("#go-on")
        audit(page, state)


def test_a_small_phone_with_a_long_board_a_refusal_and_no_service(visit, desk, audit):
    club.start(desk, guess_duplicates=False, code_duplicates=False)
    club.play(desk, "cup/1", "BRNG", *(f"RBG{last}" for last in "YOPNW"), "OPNW", "OPNY", "OPNR")
    small = PHONE | {"viewport": {"width": 320, "height": 568}}
    page = visit(f"/t/cup/play?lang={audit.lang}", "Ben", **small)
    tap(page, "RRRR")
    page.tap("#send")
    expect(page.locator("#message.refused")).to_be_visible()
    settle(page)
    audit(page, "a refused row")
    desk.moves.correct("cup/1/1", "WBGY", row=1, reason="slip")
    expect(page.locator("#correction")).to_be_visible()
    audit(page, "a correction")
    page.route("**/*live=1*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#offline")).to_be_visible()
    audit(page, "no service")
    page.goto(f"/t/cup/play?lang={audit.lang}&dead#mm_dead")
    expect(page.locator("main")).not_to_be_empty()
    audit(page, "a dead link")


@pytest.fixture
def console(browser, desk, busy, audit):
    """A private service's, which has the most to show."""
    hall = Hall(desk.serving("http://127.0.0.1:8000", backs_up=True), private=True)
    with served(hall.app) as client, browser.new_context(base_url=str(client.base_url)) as laptop:
        page = laptop.new_page()
        page.goto(f"/console?lang={audit.lang}#{hall.token('director').token}")
        page.wait_for_selector("main.console")
        yield page


def test_the_consoles_pages_and_what_their_forms_ask_first(console, audit):
    page, asked = console, set()
    starts = ["/console", *BY_TYPING]
    for address in crawl(page, lambda to: page.evaluate(GO, to), starts, console_kind):
        audit.if_new(page, address)
        for button in page.locator(ASKING).element_handles():
            name = button.evaluate("button => button.form.dataset.useCase")
            if name not in asked:
                asked.add(name)
                button.click()
                page.wait_for_selector("#dialog:not([hidden]), #told.refused")
                audit(page, f"what {name} says first")
                page.keyboard.press("Escape")
                settle(page)
    assert len(asked) > 5, asked


def test_a_list_being_read_a_paper_on_show_and_a_shut_door(console, audit):
    console.evaluate(GO, "/console/t/spring/people")
    console.locator("details:has(#roster-text)").evaluate_all("all => all.map((x) => x.open = 1)")
    console.fill("#roster-text", "name,category\nZed,U10\nAdda,U8\nNemo,U99\nZed,U10")
    expect(console.get_by_role("cell", name="Zed").first).to_be_visible()
    audit(console, "a list that is being read")
    console.evaluate(GO, "/console/t/league/results?show=prizes")
    console.click("#exports-certificates button")
    expect(console.locator("#paper")).to_be_visible()
    audit(console, "a paper on show")
    console.context.clear_cookies()
    console.goto(f"/t/cup?lang={audit.lang}")
    expect(console.locator("#shut")).to_be_visible()
    audit(console, "a private service's door")


def test_every_printout(browser, desk, busy, audit, monkeypatch):
    printed, render = {"paper.html"}, printouts._render  # The others extend that one.
    monkeypatch.setattr(
        printouts, "_render", lambda name, *a, **kw: printed.add(name) or render(name, *a, **kw)
    )
    hall = Hall(desk, private=True)
    with served(hall.app) as client, browser.new_page() as page:
        client.headers, client.params = hall.bearer("director"), {"lang": audit.lang}
        for paper in PAPERS + DEALT:
            response = client.request("POST" if paper in DEALT else "GET", f"/api/{paper}")
            page.set_content(response.raise_for_status().text)
            audit(page, paper)
    templates = (files("tournament.render") / "templates/printouts").iterdir()
    unseen = {each.name for each in templates} - printed
    assert unseen == {"bracket.svg", "score-sheet.html"}  # A drawing, and a part of round.html.


def test_a_published_site(browser, desk, busy, audit, tmp_path):
    desk.group(Sites).publish("club", site := tmp_path / "site", lang=audit.lang)
    with browser.new_page(**PHONE) as page:
        page.goto((site / "index.html").as_uri())
        audit(page, "index.html")
