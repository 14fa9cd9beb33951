"""The pages on people: who is offered what, and a list and a queue in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.console.reading import page
from tests.web.hall import Hall, answer

PEOPLE = "/console/t/cup/people"
IN_ONE_BREATH = """(names) => {
    const box = document.getElementById("arrivals");
    for (box.value of names) box.form.requestSubmit();
}"""


@pytest.fixture
def hall(desk):
    desk.players.add("Adam Bell", "Sara Rad", "Sara Zand", "<i>Cy</i>", club="North")
    desk.players.add("Old Friend")
    desk.tournaments.create("cup", format="swiss", rounds=2)
    desk.tournaments.enter("cup", "Adam Bell", "Sara Rad", "Sara Zand", "<i>Cy</i>")
    return Hall(desk)


def offered(hall, path, who="director"):
    shown = page(hall, path, who)
    assert "<i>" not in shown.html
    return {form["data-use-case"] for form in shown.having("data-use-case")}


def test_a_scorekeeper_has_check_in_alone(hall):
    assert offered(hall, PEOPLE, "scorekeeper") == {"tournaments.check_in"}
    assert "Old Friend" not in page(hall, f"{PEOPLE}?q=old", "scorekeeper").html
    assert offered(hall, f"{PEOPLE}?q=old") == {"tournaments.enter", "tournaments.enter_new"}
    for path in f"{PEOPLE}/1", "/console/players":
        page(hall, path, "scorekeeper", 403)


def test_enter_means_one_person_by_whole_words_or_a_number(hall):
    def meant(typed):
        return re.findall(r'meant" id="person-cup-(\d)', page(hall, f"{PEOPLE}?q={typed}").html)

    assert list(map(meant, ["adam", "zand sara", "۲"])) == [["1"], ["3"], ["2"]]
    assert not any(map(meant, ["ada", "sara", "north"]))
    assert "school-in" in page(hall, f"{PEOPLE}?q=north").html
    assert "school-in" not in page(hall, f"{PEOPLE}?q=sara").html


def test_a_latecomer_is_offered_a_seat_and_a_leaver_a_way_back(hall):
    hall.desk.rounds.start("cup")
    assert "rounds.repair" not in offered(hall, PEOPLE)
    hall.post("director", "/api/tournaments/cup/enter-new", name="Zed")
    assert "rounds.repair" not in offered(hall, PEOPLE)
    path = "/api/tournaments/cup/enter-new?wording=console"
    seat, school = hall.post("director", path, name="Yan", club="North School")["answer"][
        "warnings"
    ]
    assert "“Seat the latecomers”" in seat
    assert "counted as two clubs" in school
    assert "rounds.repair" in offered(hall, PEOPLE)
    names = "withdraw", "adjust", "disqualify", "edit_entry", "keep_apart"
    rulings = {f"tournaments.{each}" for each in names}
    assert offered(hall, f"{PEOPLE}/4") == {*rulings, "players.edit", "tokens.deal"}
    hall.desk.tournaments.withdraw("cup", "4")
    assert {"tournaments.reinstate", "tournaments.enter"} < offered(hall, f"{PEOPLE}/4")


def test_the_register_leads_to_a_merge_and_an_erasure(hall):
    (link,) = re.findall(r"/console/players/\w{10}", page(hall, "/console/players?q=cy").html)
    assert offered(hall, f"{link}?q=old") == {
        f"players.{each}" for each in ("edit", "merge", "split", "erase")
    }
    assert "once a tournament has finished" in page(hall, "/console/players/ladder").html


def test_a_sections_receipt_has_its_title_and_undamaged_names(hall):
    hall.desk.festivals.create("day")
    hall.desk.festivals.add_sections("day", ["زیر ۸"])
    for action, body in (
        ("enter-new", {"name": "مریم", "category": "زیر 8"}),
        ("check-in", {"players": ["مریم"]}),
    ):
        url = f"/api/festivals/day/{action}?lang=fa&wording=console"
        told = answer(hall.request("POST", url, headers=hall.bearer("director"), json=body), 200)
        assert re.search("\u2068زیر ۸\u2069: .*\u2068مریم\u2069", told["html"])


def test_from_a_pasted_list_to_a_queue_at_the_door(desk, visit):
    desk.festivals.create("day")
    director = visit("/console/t/day/people", "director")
    director.fill("#roster-text", "Ada Okri\tU8\nBen Rad\tU10\nBen Rad\tU8\nCy Zand\tU8")
    director.select_option('[name="column:name"]', "name=A")
    director.get_by_role("button", name="There are no headings").click()
    expect(director.locator("#no-sections")).to_be_visible()
    director.select_option('[name="column:category"]', "category=B")
    director.click("#sections-for-all button")
    director.get_by_role("button", name="Two people").click()
    expect(director.locator("#roster-confirm")).to_have_text("Add these 4 players")
    assert desk.players.all() == []
    director.click("#roster-confirm button")

    expect(director.locator("#headcount")).to_have_text("0 of 4 have checked in.")
    director.evaluate(IN_ONE_BREATH, ["ada", "ben", "cy"])
    expect(director.locator("#headcount")).to_have_text("2 of 4 have checked in.")
    expect(director.locator("#missed button")).to_have_text("ben")

    director.fill("#arrivals", "Zed")
    director.fill("#someone-new [name=category]", "U10")
    director.click("#someone-new button")
    expect(director.locator("#headcount")).to_have_text("3 of 5 have checked in.")
