"""What the desk shows, and what it is answered, without a browser."""

import json

import pytest

from tests import festival
from tests.club import play, play_out, start, win
from tests.render.markup import parsed, pegs, text, with_class
from tests.web.console import reading
from tests.web.hall import Hall
from tournament.messages import Hint, command, option
from tournament.service.core.access.declarations import USE_CASES
from tournament.web.console.controls import ConsoleReader


@pytest.fixture
def hall(desk):
    return Hall(desk)


@pytest.fixture
def read(hall):
    def read(query="", who="director", status=200):
        return parsed(reading.page(hall, f"/desk?{query}", who, status).html)

    return read


def by_id(page, id):
    return page.find(f".//*[@id='{id}']")


def form(page, use_case):
    return page.find(f".//form[@data-use-case='{use_case}']")


def filled(form):
    """What it would send untouched."""
    boxes = {
        e.get("name"): e.get("value") for e in form.iter("input") if e.get("type") != "checkbox"
    }
    chosen = {e.get("name"): e.find("option[@selected]") for e in form.iter("select")}
    return boxes | {name: text(option) for name, option in chosen.items() if option is not None}


def send(hall, form, who="director", status=200, **fields):
    sends = json.loads(form.get("data-sends", "{}"))
    answer = hall.post(who, form.get("data-url"), status=status, **sends | fields)
    return text(parsed(f"<div>{answer['html']}</div>")) if status == 200 else answer["detail"]


def found(page):
    """The matches listed, and whether Enter opens the first."""
    listed = by_id(page, "found")
    matches = [item.get("id")[6:] for item in listed if item.get("id").startswith("match-")]
    return matches, "data-sure" in listed.attrib


def test_a_search_puts_the_name_that_fits_best_first_and_guesses_at_none(desk, read):
    start(desk, 4, format="swiss")
    desk.players.edit("Ada", name="Adam Müller")
    desk.players.edit("Ben", name="Ada Łukasz")
    assert found(read("find=Ada")) == (["cup-2", "cup-1"], True)
    assert found(read("find=ad")) == (["cup-1", "cup-2"], False)
    for typed in "lukasz", "lukasz+ADA", "adalukasz", "Łuk":
        assert found(read(f"find={typed}")) == (["cup-2"], True)
    assert found(read("find=zed")) == ([], False)


def test_a_search_means_the_match_in_hand_or_else_the_latest(desk, read):
    start(desk, 4, format="swiss")
    play_out(desk)
    desk.rounds.next("cup")
    assert found(read("find=ada")) == found(read("find=1")) == (["cup-3", "cup-1"], True)
    assert found(read("find=%231")) == (["cup-1"], True)
    assert found(read("find=۴")) == (["cup-4"], True)  # There is no such table.
    assert found(read("find=ada&rounds=cup~~1")) == (["cup-1", "cup-3"], True)
    play_out(desk)
    assert found(read("t=cup&find=ada")) == (["cup-3", "cup-1"], True)
    assert text(by_id(read("match=3&t=cup"), "score-sheet").find("h2")) == "Table 1 Round 2 Match 3"


def test_a_festival_has_one_desk_for_all_its_sections(desk, hall, read):
    festival.set_up(desk)
    desk.rosters.enter_festival("spring", festival.roster(u8=4, u10=4))
    desk.festivals.start("spring")
    assert read().get("data-slug") == "spring"
    start(desk)
    assert [text(tile.find("h2")) for tile in by_id(read(), "desks")] == ["cup", "Spring Day"]

    keeper = desk.tokens.create("scorekeeper", tournament="spring")
    lines = [each.get("data-match") for each in with_class(read(who=keeper), "table-line")]
    assert lines == ["u8/1", "u8/2", "u10/1", "u10/2"]
    assert found(read("find=%232", keeper)) == (["u8-2", "u10-2"], False)
    page = read(f"find={desk.matches.show('u10/2').table}", keeper)
    assert found(page) == (["u10-2"], True)
    query = by_id(page, "found").find(".//a").get("href").partition("?")[2]
    for opened in read(query, keeper), read("t=u10&match=2", keeper):
        assert "/u10/matches/2/scores" in form(opened, "cells.scores").get("data-url")
    read("t=cup", keeper, 403)
    read("t=spring&section=cup&match=1", keeper, 404)


def test_an_empty_desk_says_why(desk, read):
    desk.tournaments.create("jug")
    assert "until the director makes the draw" in text(read("t=jug"))
    desk.tournaments.cancel("jug")
    assert "has been cancelled" in text(read("t=jug&match=1"))
    start(desk, 4, format="swiss")
    play_out(desk)
    assert "pairs the next round" in text(read("t=cup", "scorekeeper"))
    desk.tournaments.finish("cup")
    assert "Play is over" in text(read("t=cup"))


def test_rulings_on_time_begin_with_the_player_to_move_and_ask_first(desk, hall, read):
    start(desk, breaker_minutes=8)
    play(desk, "cup/1", "BRBG")
    page = read("match=1")
    for use_case in "moves.timeout", "clocks.give":
        assert filled(form(page, use_case))["player"] == "Ben"
        assert "data-preview" in form(page, use_case).attrib
    assert "Ada loses Ben loses" in text(form(page, "matches.forfeit"))
    assert "who forfeit" in send(hall, form(page, "matches.forfeit"), status=422)
    seq = hall.seq
    told = send(hall, form(page, "clocks.give"), player="2", seconds="۹۰", dry_run=True)
    assert (told, hall.seq) == ("Ben is given 90 seconds.", seq)


def test_a_score_sheet_has_the_games_that_must_still_be_played(desk, hall, read):
    def games(query=""):
        page = read(f"t=cup&match=1{query}")
        return [(game.get("id"), text(game.find(".//p"))[:3]) for game in by_id(page, "games")]

    start(desk)
    assert games() == [("game-1", "Ben"), ("game-2", "Ada")]
    assert games("&first=2") == [("game-1", "Ada"), ("game-2", "Ben")]
    play(desk, "cup/1", "BRBG", "RRRR", "BRBG")
    line = form(read("match=1"), "cells.scores")
    assert filled(line) == {"scores.1": "", "scores.2": "2"}
    level = "Level at 2 guesses each, so two more games are played"
    assert level in send(hall, line, scores={"1": "2", "2": "2"})
    assert len(games()) == 4

    send(hall, line, scores={"1": "2,3", "2": "2,x"})
    correct = form(read("t=cup&match=1"), "matches.correct")
    assert filled(correct) == {"scores.1": "2,3", "scores.2": "2,x", "reason": ""}
    told = send(hall, correct, scores={"1": "2", "2": "3"}, reason="Misread", dry_run=True)
    assert "The rows recorded in Match 1 no longer count" in told


def test_a_scorekeeper_checks_their_code_and_takes_back_their_result(desk, hall, read):
    start(desk, 4)
    hall.post("scorekeeper", "lines", line="BRBG")
    assert form(read("match=1"), "moves.own_code") is None
    page = read("match=1", "scorekeeper")
    assert (pegs(page), filled(form(page, "cells.row"))) == (["????"], {"pegs": ""})
    shown = hall.get(form(page, "moves.own_code").get("data-url"), "scorekeeper")
    assert pegs(parsed(f"<div>{shown['html']}</div>")) == ["BRBG"]
    send(hall, form(page, "matches.take_back"), "scorekeeper")

    result = form(read("match=1", "scorekeeper"), "cells.scores")
    send(hall, result, "scorekeeper", scores={"1": 4, "4": 5})
    asked = send(hall, result, "scorekeeper", 422, scores={"1": 5, "4": 4})
    assert "On record: Ada 4, Dara 5" in asked
    assert "You typed: Ada 5, Dara 4" in asked
    take_back = form(read("match=1", "scorekeeper"), "matches.take_back")
    win(desk, "cup/2", "Ben")
    play(desk, "cup/3", "BRBG")
    assert send(hall, take_back, "scorekeeper", 409).endswith("has begun. Ask the director.")
    page = read("match=1", "scorekeeper")
    assert form(page, "matches.take_back") is None


def test_the_desk_says_what_holds_a_clock(desk, hall, read):
    start(desk, breaker_minutes=8, maker_minutes=3)
    for player in "Ada", "Ben":
        desk.clocks.ready("cup/1", player)
    page, stops = read("match=1"), "An entry at the desk stops the clock"
    assert stops in text(by_id(page, "clock-state"))
    assert stops in send(hall, form(page, "cells.row"), pegs="BRBG")
    assert stops not in send(hall, form(page, "cells.row"), pegs="RRRR", row=1)
    assert "Not paused" in text(by_id(page, "hall-clocks"))

    send(hall, form(page, "clocks.pause"))
    assert "outage" in filled(form(page, "clocks.pause_hall"))
    send(hall, form(page, "clocks.pause_hall"), outage="۴۵")
    assert desk.history.log("cup")[-1].data["outage"] == 45
    assert "Every clock in cup is paused" in text(read(who="scorekeeper"))
    assert "It does not run yet" in send(hall, form(read("match=1"), "clocks.resume"))
    page = read("match=1")
    assert form(page, "clocks.resume") is None
    send(hall, form(page, "clocks.resume_hall"))
    assert "is paused" not in text(read("match=1"))


def test_a_score_sheet_is_printed_blank_and_read_in(desk, hall, read):
    start(desk, 4)
    page = read()
    assert b"Dara" in hall.download("director", form(page, "exports.round_sheets").get("data-url"))
    url = form(page, "sheets.import_").get("data-url")
    sheet = b"player,guesses,opponent,opponent guesses\nAda,4,Dara,x\n"
    trial = hall.upload("director", f"{url}&dry_run=true", sheet)["html"]
    assert "Would record 1 match. Ada v Dara: Ada wins" in text(parsed(f"<div>{trial}</div>"))
    assert "Recorded 1 match." in hall.upload("director", url, sheet)["html"]
    assert desk.matches.show("cup/1").winner == "Ada"


def test_a_scorekeeper_is_offered_all_that_they_may_do_to_a_match(desk, hall, read):
    start(desk, 4, breaker_minutes=8)
    hall.post("scorekeeper", "lines", line="BRBG")
    shown = {each.get("data-use-case") for each in read("t=cup&match=1", "scorekeeper").iter()}
    theirs = {
        name
        for name, use_case in USE_CASES.items()
        if use_case.within == "match" and "scorekeeper" in use_case.roles
    }
    assert theirs - shown == {"moves.code", "moves.guess", "moves.line", "matches.result"}


@pytest.mark.parametrize(
    ("pointer", "name"),
    [
        (option("as_given"), "“As it stood on the board”"),
        (option("as_given", False), None),
        (option("scores"), "the boxes for the scores"),
        (option("dry_run"), None),
        (command("moves.undo"), "“Undo the last move”"),
        (command("moves.code"), None),
        (command("moves.correct", "as_given"), "“Correct it” with “As it stood on the board”"),
        (command("moves.undo", "dry_run"), None),
    ],
)
def test_a_way_out_is_named_only_if_the_page_has_it(pointer, name):
    assert ConsoleReader("en").say(Hint("{how}", pointer)) == (name or "")


def test_a_control_is_named_in_persian_with_persian_quotes():
    assert ConsoleReader("fa").say(command("moves.undo")) == "«پس گرفتن آخرین حرکت»"
