"""Two desks on one match, and one double tap."""

import pytest

from tests import club
from tests.web.hall import CODE, CUP, Hall

LEVEL = {"Ada": 5, "Cy": 5}
OTHER_TABLE = f"{CUP}/matches/2"


@pytest.fixture
def hall(file_desk):
    """Ada v Cy is match 1, and Ben v Dara match 2."""
    club.start(file_desk, 4, format="swiss", games=4, breaker_minutes=8, maker_minutes=3)
    return Hall(file_desk)


@pytest.mark.parametrize(
    ("before", "path", "body", "told"),
    [
        (["BRBG"], "timeout", {"player": "Cy"}, "Cy is out of time."),
        (["BRBG", "RRRR", "GGGG"], "undo", {"reason": "slip"}, "Row 2 of game 1 is undone."),
        ([], "result", {"scores": LEVEL}, "Ada cracks the code in 5 guesses."),
        (["BRBG"], "lines", {"line": "RRRR"}, "Cy guesses row 1. 1 black, 0 white."),
        ([], "clock/time", {"seconds": 10, "player": "Cy"}, "Cy is given 10 seconds."),
        ([], "clock/pause", {}, "The clock of cup/1 is paused."),
        ([], f"{CUP}/clocks/pause", {"outage": 60}, "Every clock in cup is paused"),
        ([], f"{CUP}/rounds/repair", {}, "Round 1 is paired."),
        ([], f"{CUP}/amend", {"name": "Vase"}, "Amended cup."),
    ],
)
def test_a_write_sent_twice_from_one_view_is_stored_once(hall, before, path, body, told):
    for line in before:
        hall.desk.moves.line("cup/1", line)
    seen = hall.seq
    first = hall.post("cup's director", path, expected_seq=seen, key="tap", **body)
    stored = hall.seq
    second = hall.post("director", path, expected_seq=seen, status=409, **body)
    assert second["code"] == "changed-meanwhile"
    assert second["fields"]["actor"] == hall.token("cup's director").id
    assert "By a director: " in second["detail"]
    assert told in second["detail"]
    again = hall.post("cup's director", path, expected_seq=seen, status=409, **body)
    assert "By you" in again["detail"]
    for retried_with in seen, stored:
        assert (
            hall.post("cup's director", path, expected_seq=retried_with, key="tap", **body) == first
        )
    assert hall.seq == stored


def test_play_at_other_tables_and_saying_ready_are_no_conflict(hall):
    seen = hall.seq
    hall.post("Ben", f"{OTHER_TABLE}/code", pegs=CODE, expected_seq=seen)
    hall.post("Ada", "ready", expected_seq=seen)
    hall.post("Ada", "code", pegs=CODE, expected_seq=seen)
    hall.post("Cy", "ready", expected_seq=seen)
    hall.post("director", f"{CUP}/withdraw", player="Dara", expected_seq=seen)
    stale = hall.post("Cy", "guesses", pegs=CODE, expected_seq=seen, status=409)
    assert "By Ada: Ada sets the code" in stale["detail"]


def test_the_command_line_is_named_by_its_actor(hall):
    seen = hall.seq
    hall.desk.tournaments.withdraw("cup", "Dara")
    sheet = "player,guesses,opponent,opponent_guesses\nAda,4,Cy,5"
    path = f"{CUP}/imports/sheet?expected_seq={seen}"
    assert "By sam: Dara withdraws." in hall.upload("director", path, sheet, status=409)["detail"]


def test_an_event_that_the_log_does_not_have_is_a_conflict(hall):
    hall.post("director", "clock/resume", expected_seq=hall.seq + 1, status=409)


def test_every_write_to_a_tournament_takes_it(hall):
    schema = hall.get("/openapi.json")
    for path, item in schema["paths"].items():
        is_of_its_log = path.startswith("/api/tournaments/{slug}") and "public-names" not in path
        if is_of_its_log and (post := item.get("post")):
            body = str(post["requestBody"]["content"])
            models = [
                m for name, m in schema["components"]["schemas"].items() if f"/{name}'" in body
            ]
            assert "expected_seq" in str([post["parameters"], models]), path


def test_a_write_that_needs_no_body_takes_none_or_an_empty_one(hall):
    def status(**body):
        ready = f"{CUP}/matches/1/ready"
        return hall.request("POST", ready, headers=hall.bearer("Ada"), **body).status_code

    assert [status(), status(json={}), status(json={"redy": 1})] == [200, 200, 422]
