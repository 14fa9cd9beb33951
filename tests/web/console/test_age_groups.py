"""From the sign-up list to the prizes, a child stays in the age group that was meant."""

import pytest

from tests import festival
from tests.web.console.reading import Director, Shown

SHEET = b"name,category\nAda,Minis\nBen,minis\nCy,U10\nDara,"


@pytest.fixture
def director(desk):
    festival.set_up(desk, u8="round-robin", u10="round-robin")
    return Director(desk)


def test_another_name_for_an_age_group_is_read_as_the_sections_own(desk, director):
    def review(query=""):
        path = f"/api/imports/roster/review?into=spring&wording=console{query}"
        return Shown(director.hall.upload("director", path, SHEET)["html"])

    asked = review()
    same, _ = asked.having("name", "respell:Minis")
    assert asked["mend-5-category"] in asked.having("data-prefix")
    assert asked.having("value", "U10")
    choices = f"&respell={same['value']}&mend=5.category=U10"
    settled = review(choices)
    assert "checked" in settled.having("name", "respell:Minis")[0]
    director.hall.upload("director", settled["roster-confirm"]["data-url"] + choices, SHEET)
    assert [p.category for p in desk.tournaments.roll("spring").everyone] == [
        *("U8", "U8", "U10", "U10")
    ]
    assert desk.festivals.show("spring").tournaments[0].categories == ["U8"]


def test_a_move_offers_only_the_new_sections_age_groups_with_the_commonest_chosen(desk, director):
    desk.rosters.enter_festival("spring", festival.roster(u8=2, u10=2))
    desk.festivals.add("spring", "u10", categories=["U9,U10"])
    shown = director.open("/console/t/u8/people/1")
    (chosen,) = shown.having("selected")
    assert '<option value="U8">U8' not in shown.html
    moved = director.send(shown["move-to-u10"], category=chosen["value"]).json()["answer"]
    assert desk.tournaments.show("u10").entrants[-1].category == "U10"
    assert moved["warnings"] == []


def test_today_opens_the_tie_itself_and_then_the_prizes(desk, director):
    def main_page():
        return director.open(director.open("/console/t/spring")["next"]["href"])

    desk.rosters.enter_festival("spring", festival.roster(u8=2))
    desk.festivals.start("spring")
    for page in "", "/settings":
        link = director.open(f"/console/t/spring{page}")["finish-u8"]
        assert director.open(link["href"])[link["data-lands"]]
    desk.matches.result("u8/1", {"u8 1": 4, "u8 2": 4})
    assert main_page()["back"]["href"].startswith("/console/t/spring/results?show=prizes")
    desk.tournaments.decide("u8", "u8 2", "u8 1", reason="lot")
    assert main_page()["exports-certificates"]
