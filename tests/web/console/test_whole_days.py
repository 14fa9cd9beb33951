"""From `mastermind open` to the certificates, in Persian, with the usual mishaps on the way."""

import pytest
import xlsxwriter
from playwright.sync_api import expect

from tests.web.console.teacher import LAPTOP, TABLET, Teacher, opened
from tournament import Desk

pytestmark = pytest.mark.slow

JUNIORS = ["سارا احمدی", "علی رضایی", "مینا کریمی", "رضا موسوی", "نیلوفر صادقی"]
SENIORS = ["آرش نادری", "بهار کاظمی", "کیان شریفی"]
LATECOMER = "یاسمن بهرامی"


def sign_up_sheet(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["نام", "مدرسه", "رده"])
        for row, name in enumerate(JUNIORS + SENIORS, 1):
            group = "کودکان" if name in JUNIORS else "نوجوانان"
            sheet.write_row(row, 0, [name, ("دبستان سرو", "دبستان بهار")[row % 2], group])
    return path


def open_match(teacher, typed):
    teacher.go("desk")
    teacher.press(f".table-line:has-text('{typed}') .opens")
    expect(teacher("#score-sheet")).to_contain_text(typed)


def enter_result(teacher, player, first="۴", second="۶"):
    teacher.go("desk")
    scores = teacher(f".table-line:not(.finished):has-text('{player}') input")
    scores.first.fill(first)
    scores.last.fill(second)
    scores.last.press("Enter")
    expect(teacher("#told")).to_contain_text(player)


def play_out(teacher, desk, slug):
    """The first-named player wins each."""
    while ready := [m for m in desk.matches.all(slug, open_only=True) if m.status == "ready"]:
        enter_result(teacher, ready[0].players[0])


def test_a_festival(browser, db_file, tmp_path):
    with opened(db_file) as link, Desk(db_file) as desk:
        teacher = Teacher(browser, link, viewport=LAPTOP)
        teacher.press("#new-festival")
        teacher.type("#name", "جشنوارهٔ بهار", "Enter")
        expect(teacher("#today")).to_be_visible()
        teacher.go("people")
        teacher("#roster-file").set_input_files(sign_up_sheet(tmp_path / "ثبت‌نام.xlsx"))
        teacher.press("#sections-for-all button")
        expect(teacher("#sections-for-all")).to_be_hidden()
        teacher.press("#roster-confirm button")
        expect(teacher("#roll")).to_contain_text(SENIORS[-1])
        *early, missing = JUNIORS
        for name in early + SENIORS:
            teacher.type("#arrivals", name, "Enter")
            expect(teacher("#last-in")).to_contain_text(name)

        teacher.today("start")
        assert missing in teacher.confirm("#main-action .primary")
        expect(teacher("#today")).to_have_attribute("data-task", "wall")
        with teacher.page.expect_popup() as wall:
            teacher.press("#main-action .primary")
        expect(wall.value.locator("main")).to_contain_text(JUNIORS[0])
        wall.value.close()
        (festival,) = desk.festivals.all()
        juniors, seniors = (section.slug for section in festival.tournaments)

        # One child is late, and another was never on the list. A third goes home.
        teacher.go("people")
        teacher.type("#arrivals", missing, "Enter")
        expect(teacher(f"#unseated-{juniors}")).to_contain_text(missing)
        teacher.type("#arrivals", LATECOMER)
        teacher.type("#someone-new [name=category]", "کودکان", "Enter")
        expect(teacher(f"#unseated-{juniors}")).to_contain_text(LATECOMER)
        assert LATECOMER in teacher.confirm(f"#repair-{juniors} button")
        teacher.type("#arrivals", SENIORS[1])
        teacher.press(f"#roll a:has-text('{SENIORS[1]}')", "#leaving summary")
        assert SENIORS[1] in teacher.confirm("#leaving button")
        expect(teacher("#return")).to_be_visible()
        teacher.press("#where .family a")

        # A result is typed the wrong way round.
        wronged = desk.matches.show(f"{juniors}/{desk.matches.all(juniors)[0].number}")
        enter_result(teacher, wronged.players[0], "۶", "۴")
        open_match(teacher, wronged.players[0])
        teacher.press("#ruling-correct summary")
        for box, text in zip(teacher("#ruling-correct input").all(), "۴۶", strict=False):
            box.fill(text)
        teacher.type("#ruling-correct [name=reason]", "جابه‌جا نوشته شد")
        teacher.confirm("#ruling-correct button")
        expect(teacher("#told")).to_contain_text(wronged.players[0])
        assert desk.matches.show(wronged.match).winner == wronged.players[0]

        for slug in juniors, seniors:
            play_out(teacher, desk, slug)
            while desk.tournaments.show(slug).next_step == "next-round":
                teacher.press("#tabs a")
                teacher.confirm(f"#next-{slug} button")
                expect(teacher(f"#section-{slug}")).not_to_have_attribute("data-task", "pair")
                play_out(teacher, desk, slug)

        assert desk.festivals.show(festival.slug).status == "finished"
        teacher.go("results")
        teacher.press("#show-prizes")
        certificates = teacher.paper("#exports-certificates button")
        assert all(name in certificates for name in (*JUNIORS, LATECOMER, "مقام اول"))
        assert "جابه‌جا نوشته شد" in teacher.paper("#exports-report button")
        assert desk.database.verify()


def test_a_knockout(browser, db_file):
    with opened(db_file) as link, Desk(db_file) as desk:
        teacher = Teacher(browser, link, viewport=TABLET, has_touch=True)
        teacher.press("#new-tournament", "#format-single-elimination")
        teacher.type("#name", "جام زمستان", "Enter")
        expect(teacher("#today")).to_have_attribute("data-task", "add-people")
        teacher.press("#main-action .primary")
        teacher.type("#roster-text", "\n".join(JUNIORS[:4]))
        teacher.press("#roster-confirm button")
        teacher.confirm("#all-in button")
        teacher.today("start")
        teacher.confirm("#main-action .primary")
        expect(teacher("#today")).to_have_attribute("data-task", "wall")
        (slug,) = (each.slug for each in desk.tournaments.all())
        sara, ali, mina, reza = JUNIORS[:4]

        # One semi-final is typed row by row, with a slip, and the other is level at first.
        open_match(teacher, sara)
        teacher.type("#games input >> nth=0", "2123", "Enter")
        for row in "1111", "2244", "2123", "5566", "5566":
            teacher.type(":focus", row, "Enter")
        expect(teacher("#games .empty")).to_have_count(0)
        enter_result(teacher, ali, "۵", "۵")
        assert desk.matches.show(f"{slug}/2").status == "playing"
        enter_result(teacher, ali, "۵،۷", "۵،۳")

        # The slip is found once the final has begun, and mending it leaves the final alone.
        open_match(teacher, mina)
        teacher.type("#games input >> nth=0", "1234", "Enter")
        expect(teacher("#games .filled")).to_have_count(1)
        teacher.type("#find", reza, "Enter")
        expect(teacher("#score-sheet")).to_contain_text(reza)
        teacher.type("[data-place='102'] input", "2233", "Enter")
        teacher.press("[data-place='102'] .note button >> nth=1")
        expect(teacher("[data-place='102'] .note")).to_be_empty()
        assert desk.history.replay(f"{slug}/1/1")[0].rows[1].guess[-1] == "green"
        assert desk.matches.show(f"{slug}/3").status == "playing"

        # A finalist has to leave.
        teacher.go("people")
        teacher.press(f"#roll a:has-text('{mina}')", "#leaving summary")
        assert sara in teacher.confirm("#leaving button")
        teacher.press("#tabs a")
        expect(teacher("#today")).to_contain_text(sara)
        teacher.go("results")
        teacher.press("#show-prizes")
        certificates = teacher.paper("#exports-certificates button")
        assert all(name in certificates for name in (*JUNIORS[:4], "مقام اول"))
        assert desk.tournaments.show(slug).winners == [sara]
