"""A club's hour and a class's, from the console alone, in Persian, with several phones."""

import pytest
from playwright.sync_api import expect

from tests.club import secret_of
from tests.web.console.teacher import LAPTOP, Teacher, opened
from tests.web.console.test_whole_days import JUNIORS, SENIORS, enter_result
from tests.web.fingers import PHONE, settle
from tournament import Desk

pytestmark = pytest.mark.slow


def scan(browser, teacher, name):
    phone = browser.new_context(locale="fa-IR", **PHONE).new_page()
    phone.on("pageerror", teacher.faults.append)
    phone.goto(teacher("#invitation-link").inner_text())
    phone.fill("#name", name)
    phone.press("#name", "Enter")
    expect(phone.locator("#asked")).to_contain_text(name)
    return phone


def send(phone, colours):
    settle(phone)
    for colour in colours:
        phone.locator(f"[data-colour={colour}]:visible").tap()
    phone.locator("#send:visible").tap()


def create(teacher, name, format, **boxes):
    teacher.press("#new-tournament", f"input[value={format}]")
    expect(teacher("[name=extra_pairs]")).to_have_count(0)
    for box, value in boxes.items():
        teacher.type(f"[name={box}]", value)
    teacher.type("#name", name, "Enter")
    teacher.press("[data-use-case='joining.open'] button")


def test_an_arena(browser, db_file):
    with opened(db_file) as link, Desk(db_file) as desk:
        teacher = Teacher(browser, link, viewport=LAPTOP)
        create(teacher, "باشگاه", "arena", boards="۱")
        with teacher.page.expect_popup() as popup:
            teacher.press("#go-wall")
        wall = popup.value
        expect(wall.locator("#invitation svg")).to_be_visible()
        *_, third, fourth = (scan(browser, teacher, name) for name in JUNIORS[:4])
        expect(teacher("#applicants .person")).to_have_count(4)
        teacher.press("#admit-all button")
        teacher.today("start")
        teacher.confirm("#main-action .primary")
        expect(wall.locator("#arena .line")).to_contain_text(JUNIORS[2])

        third.tap("#warm-up")
        send(third, ["red"] * 4)
        expect(third.locator(".turns:visible .turn")).to_have_count(1)
        fourth.tap("#break")
        expect(fourth.locator("#phone")).to_have_attribute("data-state", "on-a-break")
        enter_result(teacher, JUNIORS[0])
        expect(wall.locator("#arena .seats")).to_contain_text(JUNIORS[2])
        expect(third.locator("[data-move=warm-up]")).to_be_hidden()
        expect(third.locator("#match")).to_contain_text(JUNIORS[2])

        teacher.today("results")
        teacher.confirm("[id^=time-up] button")
        enter_result(teacher, JUNIORS[2], "۳")
        teacher.today("prizes")
        teacher.press("[data-use-case='seasons.repeat'] button")
        expect(teacher("#today")).to_have_attribute("data-task", "check-in")
        teacher.go("people")
        assert [len(desk.tournaments.show(t.slug).entrants) for t in desk.tournaments.all()] == [
            4,
            4,
        ]


def test_a_class_against_the_program(browser, db_file):
    with opened(db_file) as link, Desk(db_file) as desk:
        teacher = Teacher(browser, link, viewport=LAPTOP)
        create(teacher, "کلاس پنجم", "solo", games="۱")
        invitation = teacher("#invitation-link").inner_text()
        first, second = (scan(browser, teacher, name) for name in SENIORS[:2])
        teacher.press("#admit-all button")
        teacher.today("start")
        teacher.confirm("#main-action .primary")

        # One closes the tab and scans again. Another's tablet goes flat, and she takes a spare.
        expect(first.locator("#send")).to_be_visible()
        first.goto(invitation)
        first.tap("#returning a")
        teacher.go("join")
        spare = scan(browser, teacher, SENIORS[1])
        teacher.press(".person [data-use-case='joining.admit'] button")
        teacher("#dialog-body button").first.click()
        expect(spare.locator("#send")).to_be_visible()
        expect(second.locator("#send")).to_be_hidden()

        code = secret_of(desk, first.locator("#match").get_attribute("data-match"))
        miss = ["blue" if code[0] == "red" else "red", *["white"] * 3]
        for row, colours in enumerate([miss, miss, code], 1):
            expect(first.locator("#entry")).to_have_attribute("data-row", str(row))
            send(first, colours)
        first.tap("#go-on")
        first.tap("#progress")
        expect(first.locator("#habit")).to_contain_text("تکرار")

        teacher.today("watch")
        teacher.confirm("[id^=time-up] button")
        teacher.today("prizes")
        expect(teacher("#today")).to_contain_text(SENIORS[0])
        teacher.press("#go-lesson")
        with teacher.page.expect_popup() as popup:
            teacher.press("#lesson-repeating a")
        expect(popup.value.locator(".position .turn")).to_have_count(2)
        expect(popup.value.locator("main")).not_to_contain_text(SENIORS[0])
