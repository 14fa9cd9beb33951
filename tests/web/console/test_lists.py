"""A list of each awkward kind goes from the console to round 1, by its buttons alone."""

from playwright.sync_api import expect

from tests.files.test_reading import book
from tests.files.workbooks import xls, xlsx

HEAD = "Name,School,Age group\n"
BOTH = [("Ida Roth", "Elm", "U10"), ("Jan Kurz", "Oak", "U10")]
CELLS = [HEAD.strip().split(","), *map(list, BOTH)]
LISTS = {
    "parents": ("Name,Pupil's name,School,Grade\nA,Ida Roth,Elm,U10\nB,Jan Kurz,Oak,u-10", []),
    "team": (
        "Name,Team,School,Category\nIda Roth,Owls,Elm,U10\nJan Kurz,Owls,Oak,U10",
        ["'School', which has"],
    ),
    "born": ("Name,School,Born\nIda Roth,Elm,1396/05/01\nJan Kurz,Oak,2018-12-31", []),
    "twice": (HEAD + "Ida Roth,Elm,U10\nJan Kurz,Oak,U10\nida roth,Elm,U10", ["leave this row"]),
    "slip": (HEAD + "Ida Roth,Elm School,U10\nJan Kurz,Oak,U10", ["One school"]),
    "hidden": (book([*CELLS, ["Old Boy", "Elm", "U8"]], hidden=[4]), ["Leave out"]),
    "xls": (xls(CELLS), []),
    "sheets": (
        xlsx(
            Elm=[["Name", "Class"], ["Ida Roth", "U10"]],
            Oak=[["Name", "Class"], ["Jan Kurz", "U10"]],
        ),
        ["name as the club"],
    ),
    "moved": (HEAD + "Ida Roth,Elm,U10\nJan Kurz,Oak,U10", ["The same person"]),
}


def test_each_list_reaches_round_1(desk, visit):
    desk.players.add("Eva Lang", club="Elm")
    page = visit("/console", "director")
    for slug, (content, answers) in LISTS.items():
        desk.festivals.create(slug, date="2027-03-14")
        desk.festivals.add_sections(slug, ["U8", "U10"])
        if slug == "moved":
            desk.players.edit("Jan Kurz", club="Ash")
        page.goto(f"/console/t/{slug}/people")
        raw = content.encode() if isinstance(content, str) else content
        page.set_input_files("#roster-file", {"name": "list", "mimeType": "", "buffer": raw})
        for answer in answers:
            page.locator("[data-answer]", has_text=answer).click()
        page.click("#roster-confirm button")
        expect(page.locator("#headcount")).to_contain_text("0 of 2")
        desk.festivals.start(slug)
        entrants = desk.tournaments.show(f"{slug}-u10").entrants
        assert [(e.name, e.club, e.category) for e in entrants] == BOTH, slug


def test_any_form_puts_its_question_and_goes_on_with_the_answer(desk, visit):
    desk.festivals.create("day")
    desk.festivals.add_sections("day", ["U8", "U10"])
    for name, category in ("Ida Roth", "U8"), ("Ida Rot", "U10"):
        desk.festivals.enter_new("day", name, category=category)
    page = visit(f"/console/players/{desk.players.find('Ida Roth').id}?q=rot", "director")
    page.click("#merge form.person button")
    page.get_by_role("button", name="Plays in U10").click()
    expect(page.locator("#dialog-body")).to_contain_text("withdraws their second entry")
    page.click("#dialog-yes")
    expect(page.locator("#told")).to_contain_text("Saved")
    (entry,) = desk.tournaments.roll("day").everyone
    assert (entry.name, entry.tournament) == ("Ida Roth", "day-u10")


def test_a_button_that_was_pressed_leaves_its_words_on_no_other_question(desk, visit):
    desk.players.add("Eva Lang", club="Elm")
    desk.tournaments.create("cup")
    page = visit("/console/t/cup/people", "director")
    page.fill("#roster-text", "Name\tSchool\nEva Lang\tOak\nIvy Lane\tAsh\nIvy Lane\tAsh")
    page.get_by_role("button", name="The same person").click()
    expect(page.locator("[data-answer]").first).to_have_text("Two people")
