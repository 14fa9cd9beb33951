"""The pages of festivals and seasons, and what the other pages say of them."""

import pytest
from playwright.sync_api import expect

from tests.club import NAMES, play, play_out, start, win
from tests.render.markup import parsed, rows, text, with_class
from tests.web.console.reading import page
from tests.web.hall import Hall
from tests.web.test_hall_browser import CUT_OFF, PROJECTOR
from tournament.service.live.watching import Watching
from tournament.web.screens import registry


@pytest.fixture
def desk(file_desk):
    """Ada to Dara are in u8, and Elif to Hana in u10. They are from Oak and Elm by turns."""
    desk = file_desk
    with desk.batch() as batch:
        for at, name in enumerate(NAMES):
            batch.players.add(name, club=["Oak", "Elm"][at % 2], category=["U8", "U10"][at // 4])
        batch.festivals.create("spring", name="Spring Day", date="2027-03-14", venue="Town Hall")
        batch.festivals.amend("spring", best=1)
        for age in 8, 10:
            batch.tournaments.create(f"u{age}", name=f"Under {age}", format="swiss", rounds=2)
            batch.festivals.add("spring", f"u{age}")
        batch.festivals.enter("spring", *NAMES)
    return desk


@pytest.fixture
def read(desk):
    hall = Hall(desk)

    def read(path, status=200, token=None):
        headers = {"Authorization": f"Bearer {token.token}"} if token else {}
        response = hall.request("GET", path, headers=headers)
        assert response.status_code == status
        return parsed(response.text).find(".//main")

    return read


def said(page, name):
    return [text(each) for each in with_class(page, name)]


def paths(element):
    return [link.get("href").partition("?")[0] for link in element.iter("a")]


def cycle(read):
    """Each slide's kind, with its section if it has one."""
    slides, pages = [], 1
    while len(slides) < pages:
        (slide,) = with_class(read(f"/t/spring/projector?page={len(slides) + 1}"), "slide")
        kind, pages = slide.get("class")[6:-6], int(slide.get("data-pages"))
        slides.append(f"{kind} {slide.get('data-section')}".strip())
    return slides


def test_a_festivals_page_follows_its_day(read, desk):
    assert said(read("/t/spring"), "occasion") == ["14 March 2027 — Town Hall"]
    desk.festivals.check_in("spring", NAMES[:-1])
    desk.festivals.start("spring", checked_in=True)
    win(desk, "u8/1", "Ada")
    win(desk, "u8/2", "Ben")
    page = read("/t/SPRING")
    assert said(page, "waiting") == [  # With no word of the desk's buttons.
        "Waiting for round 2 to be paired.",
        "Waiting for the result from table 3.",
    ]
    assert said(page, "leaders")[0] == "1 Ada Points: 1 1 Ben Points: 1"
    (clubs,) = with_class(page, "clubs")
    assert rows(clubs)[-2] == ["1", "Elm", "1", "Ben (Under 8) 1"]
    assert paths(clubs) == ["/t/u8/players/2", "/t/u8/players/1"]

    (found,) = with_class(read("/t/spring?find=elm"), "found")
    assert list(map(text, found)) == [
        "Ben Elm Under 8",
        "Dara Elm Under 8",
        "Femi Elm Table 3 Under 10",
        "Hana Elm Go to the desk Under 10",
    ]
    assert "should go to the desk" in text(read(paths(found)[-1]))
    desk.festivals.check_in("spring", ["Hana"])
    assert "Joined after this round" in text(read("/t/u10/players/4"))

    read("/t/spring?page=2", 404)
    desk.festivals.cancel("spring")
    assert "This festival has been cancelled." in text(read("/t/spring/projector", 404))


def test_a_moved_childs_old_page_leads_to_the_new(read, desk):
    desk.festivals.move("spring", "Ada", "u10")
    page = read("/t/u8/players/1")
    assert "Has been moved to Under 10." in text(page)
    assert paths(page) == ["/t/u10/players/5"]
    desk.tournaments.create("u12")
    desk.festivals.add("spring", "u12")
    read("/t/u8/players/1")
    desk.festivals.move("spring", "Ada", "u12")
    assert paths(read("/t/u8/players/1")) == ["/t/u12/players/1"]


def test_sections_join_and_leave_the_cycle(read, desk):
    assert cycle(read) == ["names", "sections"]
    desk.festivals.start("spring", ["u8"])
    play(desk, "u8/1", "RRBB")
    assert cycle(read) == ["names", "boards u8", "sections"]
    desk.matches.forfeit("u8/1", "Cy")
    desk.festivals.start("spring")
    (names,) = with_class(read("/t/spring/projector"), "postings")
    assert list(map(text, names))[3:5] == ["Dara Under 8 Table 2", "Elif Under 10 Table 3"]
    play_out(desk, "u8")
    desk.tournaments.finish("u8")
    desk.tournaments.cancel("u10")
    assert cycle(read) == ["sections", "standings u8", "clubs"]


def test_a_child_who_is_moved_after_the_pairing_is_on_the_wall_once_and_is_told(read, desk):
    hall = Hall(desk)
    card = desk.tokens.create(player="Ada", tournament="u8").token
    desk.festivals.start("spring")
    desk.festivals.move("spring", "Ada", "u10")
    (names,) = with_class(read("/t/spring/projector"), "postings")
    assert sum(text(line).startswith("Ada") for line in names) == 1
    seat = hall.request("GET", "/api/me", headers={"Authorization": f"Bearer {card}"}).json()
    assert (seat["state"], seat["moved_to"]["slug"]) == ("moved", "u10")
    assert "8 players" in page(hall, "/console").text


def test_those_who_wait_in_a_double_elimination_are_in_the_list_of_names(read, desk):
    start(desk, 4, format="double-elimination")
    win(desk, "cup/1", "Ada")
    (names,) = with_class(read("/t/cup/projector"), "postings")
    assert [text(line) for line in names if "Waiting" in text(line)] == [
        "1 Ada Waiting",
        "4 Dara Waiting",
    ]


def test_today_names_a_child_who_is_alone_and_a_career_names_its_festival(desk):
    for name in "Ben", "Cy", "Dara":
        desk.festivals.move("spring", name, "u10")
    today = page(Hall(desk), "/console/t/spring").text
    assert "Ada is alone in Under 8" in today
    assert "0 of 8" in today
    (appearance,) = desk.players.career("Ada").tournaments
    assert (appearance.festival, str(appearance.date)) == ("Spring Day", "2027-03-14")


def test_a_seasons_table_marks_what_is_dropped_and_is_cut_by_category(read, desk):
    desk.seasons.create("club", best=1)
    assert "The table begins when" in text(read("/t/club"))
    for slug, players in ("jan", 2), ("feb", 5):
        start(desk, players, slug)
        play_out(desk, slug)
    desk.seasons.add("club", "jan", "feb", "u8")
    page = read("/t/club")
    (table,) = with_class(page, "season")
    assert rows(table)[-5] == ["1 Ada Oak 3", "(1)", "3"]
    assert "It counts once it is finished." in text(page)
    (table,) = with_class(read("/t/club?category=u10"), "season")
    assert rows(table)[-1] == ["1 Elif Oak 0", "–", "0"]
    assert "Nobody in that category" in text(read("/t/club?category=U99"))
    assert paths(*with_class(read("/t/u8"), "series")) == ["/t/spring", "/t/club"]
    assert paths(read("/")) == ["/t/club", "/t/spring", "/t/u8", "/t/u10", "/t/feb", "/t/jan"]


def test_a_guess_costs_only_the_screen_with_its_board(desk, open_screen, renderings, monkeypatch):
    desk.festivals.start("spring")
    for match in "u8/1", "u10/1":
        play(desk, match, "RRBB")
    with (
        open_screen("/t/spring") as page,
        open_screen("/t/spring/projector?page=2") as other_slide,
        open_screen("/t/spring/projector?section=u8&boards=1") as other_board,
        open_screen("/t/spring/projector?section=u10&boards=1") as board,
    ):
        for screen in page, other_slide, other_board, board:
            screen()
        renderings.clear()
        for work in "overview", "tables":
            monkeypatch.setattr(Watching, work, lambda *_: renderings.append("the field"))
        for left in 9, 8:
            play(desk, "u10/1", "GGYY")
            assert "/t/u10/matches/1" in board(f"{left} guesses left")[-1]
        assert renderings == ["festival-projector.html"] * 2


def test_open_pages_follow_every_log(desk, open_screen):
    desk.seasons.create("club")
    with (
        open_screen("/t/spring") as festival,
        open_screen("/t/club") as season,
        open_screen("/t/u8") as section,
    ):
        section("Town Hall")
        desk.festivals.amend("spring", venue="The Gym")
        section("The Gym")
        desk.seasons.add("club", "u8")
        section("/t/club")
        desk.festivals.start("spring")
        play_out(desk, "u8")
        win(desk, "u10/1", "Gil")
        festival("/t/u10/players/3")
        desk.tournaments.finish("u8")
        season("/t/u8/players/1")
        desk.players.edit("Ada", name="Zoë")
        assert "Ada" not in festival("Zoë")[-1] + season("Zoë")[-1]
        desk.seasons.cancel("club")
        season("gone")


def test_the_projector_plays_a_sections_boards_and_turns_to_a_pairing(visit, desk, monkeypatch):
    monkeypatch.setitem(registry._PACES, "spectators", registry.Pace(0.05, 9))
    desk.festivals.start("spring")
    play(desk, "u10/1", "RRBB")
    page = visit("/t/spring/projector?page=2", **PROJECTOR)
    play(desk, "u10/1", "GGYY")
    expect(page.locator(".live-board")).to_contain_text("9 guesses left")
    play_out(desk, "u8")
    desk.rounds.next("u8")
    page.keyboard.press("PageDown")
    expect(page.locator("h2")).to_have_text("Where to sit")
    assert page.evaluate(CUT_OFF) == []
