"""The main things that people do, in Chromium, Firefox and WebKit alike."""

import pytest
from selenium.webdriver.common.keys import Keys

from tests.club import play, start
from tests.web.engines.device import LAPTOP, eventually
from tests.web.hall import Hall
from tournament.web import gate

WHERE = """const place = document.querySelector(arguments[0]);
const { left, top } = place.getBoundingClientRect();
return [[left, top], [(place.closest(".live-boards") || place).scrollLeft, scrollY]];"""


@pytest.fixture
def private():
    return False


@pytest.fixture
def hall(desk, private):
    return Hall(desk, private=private)


def tap(phone, letters):
    phone.press(*(f"[data-key={letter}]" for letter in letters))


def send(phone, letters):
    tap(phone, letters)
    phone.press("#send")


def pegs(device, selector=".turns .pegs:not(:has(.hole))"):
    return ["".join(text.split()) for text in device.texts(selector)]


def sees_rows(device, *rows):
    eventually(lambda: pegs(device) == list(rows), f"the rows are {rows}")


def guesses_made(desk):
    return [len(game.rows) for game in desk.history.replay("cup/1")]


def test_two_phones_play_a_match_while_a_spectator_follows(device, desk):
    start(desk, guess_duplicates=False, code_duplicates=False)
    ada, ben = device("/t/cup/play?lang=en", "Ada"), device("/t/cup/play?lang=fa", "Ben")
    spectator = device("/t/cup?lang=en")

    send(ada, "BRNG")
    ada.sees(".secret summary")
    assert pegs(ada, ".secret .pegs") == []
    ada.press(".secret summary")
    eventually(lambda: pegs(ada, ".secret .pegs") == ["BRNG"], "her code shows")

    send(ben, "RBGG")
    ben.sees("#message", "تکرار رنگ در حدس")
    ben.press("[data-hole='3']")
    ben.driver.refresh()  # The rest of the row is kept.
    send(ben, "Y")
    for each, row in (ada, "RBGY"), (ben, "۱۲۳۴"), (spectator, "RBGY"):
        sees_rows(each, row)

    send(ben, "BRNG")
    for phone in ada, ben:
        phone.press("#go-on")
    send(ben, "WOYP")
    ada.sees("#entry[data-move=guess]")
    ada.type("[data-key=R]", "wo4p" + Keys.ENTER)
    ada.sees("#result", "You won the tournament!")
    spectator.sees(".heading", "won by")
    assert guesses_made(desk) == [2, 1]
    for each in ada, ben, spectator:
        assert each.run("return document.body.scrollWidth <= innerWidth")


def test_a_phone_wakes_to_what_it_missed_with_its_row_still_in_hand(device, desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "RRRR")
    ben = device("/t/cup/play?lang=en", "Ben")
    tap(ben, "GG")
    with ben.asleep():
        desk.moves.correct("cup/1/1", "BBBB", row=1, reason="slip")
    sees_rows(ben, "BBBB")
    ben.sees("#correction", "was corrected.")
    ben.loses("#offline")
    send(ben, "YY")
    sees_rows(ben, "BBBB", "GGYY")
    play(desk, "cup/1", "WWWW")  # It is listening again, too.
    sees_rows(ben, "BBBB", "GGYY", "WWWW")


def test_a_row_sent_with_no_service_is_played_once_when_it_is_back(device, desk):
    start(desk, repeat_guesses=True)
    play(desk, "cup/1", "BRBG", "RRRR")
    ben = device("/t/cup/play?lang=en", "Ben")
    spectator = device("/t/cup?lang=en")
    for each in ben, spectator:
        sees_rows(each, "RRRR")
        each.line.cut()
        each.sees("#offline")
    send(ben, "GGYY")
    ben.sees("body.sending")
    assert guesses_made(desk) == [1]
    for each in ben, spectator:
        each.line.mend()
        sees_rows(each, "RRRR", "GGYY")
        each.loses("#offline")
    ben.loses("body.sending")
    assert guesses_made(desk) == [2]


@pytest.mark.parametrize(
    ("query", "place", "playing"),
    [
        ("lang=en", "#standings", []),
        ("lang=en&show=boards", "#board-4", [2, 4, 5]),
        ("lang=fa", "#board-4", [2, 4, 5]),
    ],
    ids=["under-the-boards", "down-the-boards", "along-the-boards"],
)
def test_a_reader_keeps_their_place_as_boards_come_and_go(device, desk, query, place, playing):
    start(desk, 20, format="swiss")
    for number in playing:
        play(desk, f"cup/{number}", "NOPW")
    reader = device(f"/t/cup?{query}", size=(390, 500))
    reader.run("document.querySelector(arguments[0]).scrollIntoView({ inline: 'start' })", place)
    corner, _ = reader.run(WHERE, place)

    def stays_with(boards):
        eventually(lambda: len(reader.texts(".live-board")) == boards, f"there are {boards} boards")
        on_screen, scrolled = reader.run(WHERE, place)
        assert on_screen == pytest.approx(corner, abs=2)
        return scrolled

    play(desk, "cup/3", "NOPW")
    further = stays_with(len(playing) + 1)
    desk.matches.forfeit("cup/3", "Cy")
    assert stays_with(len(playing)) != further, "Nothing moved, so this tested nothing."


@pytest.mark.parametrize("private", [True])
def test_a_spectator_link_leaves_a_cookie_that_lasts_as_long_as_the_link(device, desk, monkeypatch):
    monkeypatch.setattr(gate, "RECHECK", 0)
    start(desk)
    parent = device("/t/cup?lang=en")
    parent.sees("#shut")

    # A scanner opens the link from elsewhere.
    link = desk.tokens.spectator_link(url=parent.line.url, page="/t/cup")
    parent.driver.get(f"data:text/html,<a href='{link.link.replace('#', '%23')}'>Open</a>")
    parent.press("a")
    parent.sees("#standings, #trees", "Ada")
    (cookie,) = (e for e in parent.driver.get_cookies() if e["name"].startswith("mastermind-pass"))
    assert cookie["httpOnly"]

    parent.open("/t/cup/matches/1")
    play(desk, "cup/1", "BRBG", "RRRR")
    sees_rows(parent, "RRRR")

    desk.tokens.revoke(link.id)
    with parent.asleep():
        play(desk, "cup/1", "GGGG")
    parent.sees("#shut")


def test_a_short_day_at_the_console(device, desk, tmp_path):
    sara, ali = "سارا احمدی", "علی رضایی"
    (roster := tmp_path / "ثبت‌نام.csv").write_text(f"نام\n{sara}\n{ali}\n", "utf-8")
    laptop = device("/console?lang=fa", "director", LAPTOP)
    laptop.press("#new-tournament", "#format-single-elimination")
    laptop.type("#name", "Cup" + Keys.ENTER)
    laptop.press("#main-action a.primary")
    laptop.sees("#roster-text")
    laptop.choose("#roster-file", roster)
    laptop.press("#roster-confirm button")
    laptop.sees("#roll", ali)
    laptop.press("#all-in button", "#dialog-yes")
    laptop.loses("body.sending")

    laptop.press("#tabs a")
    laptop.sees("#today[data-task=start]")
    begin = "#main-action .primary"
    for answer, status in ("#dialog-no", "open"), ("#dialog-yes", "running"):
        laptop.press(begin)
        laptop.sees("#dialog-body", sara)
        laptop.press(answer)
        laptop.loses("body.sending")
        (cup,) = desk.tournaments.all()
        assert cup.status == status

    laptop.press("#tabs a[href*='/desk']")
    laptop.press(".opens")
    for place, row in zip(
        (100, 101, 102, 200, 201), ("2123", "1111", "2123", "5566", "5566"), strict=True
    ):
        laptop.type(f"[data-place='{place}'] input", row + Keys.ENTER)
    laptop.loses("#games .empty")
    assert desk.tournaments.show(cup.slug).winners == [sara]

    laptop.press("#tabs a[href*='/results']", "#show-prizes", "#exports-certificates button")
    laptop.sees("#paper iframe")
    paper = "return document.querySelector('#paper iframe').contentDocument"
    assert all(words in laptop.run(f"{paper}.body.innerText") for words in (sara, "مقام اول"))
    assert laptop.run(f"{paper}.styleSheets.length") > 0
    laptop.press("#paper-close")
    laptop.loses("#paper")
