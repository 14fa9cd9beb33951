import json
import re

import pytest

from tests import club
from tests.web.hall import CODE, CUP, MATCH, Hall, answer
from tournament import Desk
from tournament.web.guard import MAX_BODY
from tournament.web.signins import MAX_FAILURES


@pytest.fixture
def hall(file_desk):
    """Ada v Dara is match 1, and Ben v Cy match 2."""
    club.start(file_desk, 4)
    return Hall(file_desk)


@pytest.fixture(scope="module")
def in_play(tmp_path_factory):
    """The same hall with Ada's code set, shared by the tests that change nothing."""
    with Desk(tmp_path_factory.mktemp("hall") / "club.db") as desk:
        club.start(desk, 4)
        desk.moves.code("cup/1", CODE)
        yield Hall(desk)


@pytest.mark.parametrize(
    ("who", "path", "body", "status", "code"),
    [
        (None, "guesses", {"pegs": "RRRR"}, 401, "no-token"),
        (None, "guesses", {"pegs": 7}, 401, "no-token"),
        ("Ben", "guesses", {"pegs": "RRRR"}, 403, "not-your-match"),
        ("Ben", "guesses", {"pegs": 7}, 403, "not-your-match"),
        ("Ada", "guesses", {"pegs": "RRRR"}, 403, "not-your-move"),
        ("Ada", "guesses", {"pegs": "RR"}, 403, "not-your-move"),
        ("Dara", "code", {"pegs": "RRRR"}, 403, "not-your-move"),
        ("Dara", "guesses", {"pegs": "RRRR", "feedback": "0,0"}, 403, "wrong-role"),
        ("Dara", "guesses", {"pegs": "RRRR", "as_given": True}, 403, "wrong-role"),
        ("Dara", "guesses", {"pegs": "RRRR", "dry_run": True}, 403, "wrong-role"),
        ("Ben", f"{CUP}/matches/2/code", {"pegs": "RRRR", "first_maker": "Cy"}, 403, "wrong-role"),
        ("scorekeeper", "undo", {"reason": "slip", "cascade": True}, 403, "wrong-role"),
        ("director", "/api/tournaments/vase/finish", {}, 404, "unknown-tournament"),
        ("director", f"{CUP}/matches/9/code", {"pegs": "RRRR"}, 404, "unknown-match"),
        ("Ada", "code", {"pegs": "RRRR"}, 409, "game-in-play"),
        ("Ada", "guesses", {"pegs": "RRRR", "game": 2}, 409, "stale-move"),
        ("Dara", "guesses", {"pegs": "RRRR", "row": 2}, 409, "stale-move"),
        ("Cy", f"{CUP}/matches/2/guesses", {"pegs": "RRRR"}, 409, "no-code-yet"),
        ("Dara", "ready", {}, 409, "untimed"),
        ("Dara", "guesses", {"pegs": "RRR"}, 422, "wrong-length"),
        ("Dara", "guesses", {"pegs": 7}, 422, "malformed"),
        ("director", "reset", {"reason": "slip", "dryrun": True}, 422, "malformed"),
        ("director", "reset", {"reason": "x" * MAX_BODY}, 413, "too-large"),
    ],
)
def test_a_refusal_has_its_status_and_stores_nothing(in_play, who, path, body, status, code):
    seq = in_play.seq
    assert in_play.post(who, path, status=status, **body)["code"] == code
    assert in_play.seq == seq


def test_a_token_for_one_tournament_serves_in_no_other(hall):
    club.start(hall.desk, slug="vase")
    elsewhere = hall.post("Ada", "/api/tournaments/vase/matches/1/code", pegs=CODE, status=403)
    assert elsewhere["code"] == "wrong-tournament"


def test_a_live_code_reaches_only_its_maker(hall, caplog):
    shown = [
        hall.post("Ada", "code", pegs=CODE, colour=CODE, status=422),
        hall.post("Ada", "code", pegs=[CODE], status=422),
        hall.post("Ada", "code", pegs=CODE),
        hall.post("Dara", "guesses", pegs=CODE, key="win")["changes"],
    ]
    cracked = hall.seq
    shown += [
        hall.post("director", "undo", reason="wrong board"),
        hall.post("Dara", "guesses", pegs=CODE, key="win"),
        *(hall.get("/api/me", who) for who in ("Dara", "Ben", "director")),
        *(hall.get(path) for path in (MATCH, f"{CUP}/log", f"{MATCH}/games/1?as_of={cracked}")),
    ]
    assert json.dumps(CODE) not in json.dumps(shown) + caplog.text
    assert hall.get("/api/me", "Ada")["code"] == CODE


def test_bad_tokens_are_slowed_but_lock_out_no_good_one(hall):
    def sign_in():
        headers = {"Authorization": "Bearer guess"}
        return hall.request("POST", f"{MATCH}/code", headers=headers, json={"pegs": CODE})

    for _ in range(MAX_FAILURES):
        assert sign_in().headers["www-authenticate"] == "Bearer"
    slowed = sign_in()
    answer(slowed, 429)
    assert int(slowed.headers["retry-after"]) > 0
    answer(hall.request("GET", "/api/me", headers={"Authorization": "Bearer guess"}), 429)
    hall.post("Ada", "code", pegs=CODE)
    hall.get("/api/me", "Dara")


def test_a_body_of_undeclared_length_is_limited_too(in_play):
    async def chunks():
        for _ in range(3):
            yield b" " * (MAX_BODY // 2)

    answer(
        in_play.request("POST", f"{MATCH}/code", headers=in_play.bearer("Ada"), content=chunks()),
        413,
    )


def test_no_input_crashes_the_service(desk):
    club.start(desk)
    hall = Hall(desk)
    headers = hall.bearer("director") | {"Content-Type": "application/json"}
    responses = []
    for odd in "%00", "%ED%A0%80", "9" * 30, "-1", "%7B0%7D":
        reads = ["/api/tournaments/", "/api/players/", f"{CUP}/matches/", f"{CUP}/standings/"]
        reads += [f"{CUP}/log?after=", f"{CUP}/standings?category=", f"{CUP}/matches?player="]
        responses += [hall.request("GET", path + odd) for path in reads]
        responses.append(hall.request("POST", f"{CUP}/matches/{odd}/ready", headers=headers))
    for odd in r'"\u0000"', r'"\ud800"', "9" * 5000, "NaN", "[" * 5000:
        for path, body in {
            "code": '{"pegs": @}',
            "guesses": '{"pegs": "RRRR", "game": @}',
            "result": '{"scores": {@: @}}',
            "forfeit": '{"losers": ["Ada"], "reason": @}',
            "lines": '{@: "RRRR"}',
        }.items():
            keyed = headers | {"Idempotency-Key": "k"}
            content = body.replace("@", odd)
            responses.append(
                hall.request("POST", f"{MATCH}/{path}", headers=keyed, content=content)
            )
    for name in "Authorization", "Idempotency-Key":
        odd = headers | {name: b"Bearer \xff\x00"}
        responses.append(hall.request("POST", f"{MATCH}/code", headers=odd, json={"pegs": CODE}))
    for response in responses:
        assert 400 <= response.status_code < 500, response.request.url
        answer(response, response.status_code)


def test_pages_may_load_nothing_from_elsewhere(in_play):
    headers = in_play.request("GET", "/healthz").headers
    policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["style-src-elem"] == "'self'"
    assert policy["style-src"] == "'self' 'unsafe-inline'"  # All that iOS 13 reads of the two.
    assert re.fullmatch(r"'self' 'sha256-\S+'", policy["script-src"])
    assert headers["referrer-policy"] == "no-referrer"
    assert in_play.request("GET", "/docs").status_code == 404
    preflight = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}
    refused = in_play.request("OPTIONS", f"{MATCH}/code", headers=preflight)
    assert "access-control-allow-origin" not in refused.headers


def test_the_public_is_not_told_where_the_database_is(tmp_path, caplog):
    path = tmp_path / "hidden.db"
    with Desk(path) as desk:
        assert "hidden" not in str(Hall(desk).get(CUP, status=404))
        path.write_text("This is no database, though it is long enough to be one." * 9)
        assert "hidden" not in str(Hall(desk).get("/healthz", status=503))
    assert "hidden.db" in caplog.text
