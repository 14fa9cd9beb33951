"""From a file for the schools to a seeded final, from the console alone, in Persian."""

import pytest
from playwright.sync_api import expect

from tests.heats import entered, finish, overturn
from tests.web.console.teacher import LAPTOP, Teacher, opened
from tournament import Desk
from tournament.files.archives import read_archive
from tournament.files.exports import Exports

pytestmark = pytest.mark.slow

_SCHOOLS = "سرو بهار نرگس آفتاب باران دریا البرز کارون یاس شقایق سپیدار ارغوان"
SCHOOLS = _SCHOOLS.split()
GIVEN = ["سارا", "نیلوفر", "محمدحسین", "کیان"]
NAMESAKE = "علی رضایی"


def play_the_heat(desk, school, template):
    slug = desk.archives.import_(read_archive(template), name=school).tournament
    names = [f"{given} {school}ی" for given in GIVEN]
    names[0] = NAMESAKE if school in SCHOOLS[:2] else names[0]
    desk.players.add(*names)
    desk.tournaments.enter(slug, *names)
    desk.rounds.start(slug)
    finish(desk, slug, {2, 3} if school == SCHOOLS[2] else ())
    return slug


def answer(teacher, text):
    teacher(f"#dialog-body button:has-text('{text}')").first.click()


def test_twelve_schools(browser, db_file, another_desk, tmp_path):
    def saved(school):
        (file := tmp_path / f"{school}.jsonl").write_bytes(
            desks[school].group(Exports).archive(slugs[school]).content
        )
        return file

    with opened(db_file) as link, Desk(db_file) as desk:
        desk.tournaments.create("final", name="منطقه", format="round-robin", tiebreaks="wins")
        teacher = Teacher(browser, link, viewport=LAPTOP)
        teacher.press("#current a", "#go-heats")
        with teacher.page.expect_download() as download:
            teacher.press("#template button")
        download.value.save_as(template := tmp_path / "template.jsonl")
        desks = {school: another_desk() for school in SCHOOLS}
        slugs = {school: play_the_heat(desks[school], school, template) for school in SCHOOLS}

        teacher("#archive-files").set_input_files(list(map(saved, SCHOOLS)))
        while not teacher("#dialog .brought").count():
            teacher("#dialog .brought, #dialog-body button").first.wait_for()
            if teacher("#dialog-body button").count():
                teacher("#dialog-body button").nth(1).click()  # Another person.
        teacher("#dialog-no").click()
        teacher.press("#every-heat", "#finals-promote button")
        answer(teacher, GIVEN[2])
        teacher("#dialog-yes").click()
        expect(teacher("#today")).to_have_attribute("data-task", "check-in")
        assert (len(entered(desk)), entered(desk).count(NAMESAKE)) == (24, 2)

        overturn(desks[late := SCHOOLS[3]], slugs[late], 3, 2)
        teacher.go("heats")
        teacher("#archive-files").set_input_files(saved(late))
        expect(teacher("#dialog-body .warning")).to_contain_text(f"{GIVEN[2]} {late}ی")
        teacher("#dialog-yes").click()
        teacher.today("check-in")
        teacher.confirm("#bring-into-line button")
        expect(teacher("#doubts")).to_be_hidden()

        teacher.go("heats")
        ill = f"{GIVEN[0]} {SCHOOLS[4]}ی"
        assert f"{GIVEN[2]} {SCHOOLS[4]}ی" in teacher.confirm(f".person:has-text('{ill}') button")
        assert NAMESAKE in teacher.paper("#letters button")
        teacher.today("check-in")
        teacher.confirm("#draw-everyone button")
        expect(teacher("#today")).to_have_attribute("data-task", "wall")

        finalists = sorted(desk.tournaments.show("final").entrants, key=lambda each: each.seed)
        assert [each.origin.place for each in finalists] == [1] * 11 + [2] * 12 + [3]
        assert {f"{GIVEN[2]} {school}ی" for school in SCHOOLS[2:5]} < set(entered(desk))
        desk.database.verify()


def test_a_school_brings_in_the_districts_file(browser, db_file, another_desk, tmp_path):
    (district := another_desk()).tournaments.create("model", format="swiss", max_guesses=12)
    (file := tmp_path / "heats.jsonl").write_bytes(
        district.group(Exports).template("model").content
    )
    with opened(db_file) as link, Desk(db_file) as desk:
        teacher = Teacher(browser, link, viewport=LAPTOP)
        teacher("#archive-files").set_input_files(file)
        teacher("#dialog-typed").fill("دبستان سرو")
        teacher("#dialog-typed").press("Enter")
        teacher("#dialog-yes").click()
        expect(teacher("#today")).to_have_attribute("data-task", "add-people")
        (heat,) = desk.tournaments.all()
        assert (heat.name, heat.rules.max_guesses) == ("دبستان سرو", 12)
