from concurrent.futures import ThreadPoolExecutor

from tests import club
from tests.web.hall import CODE, CUP, Hall
from tournament import Desk
from tournament.service.access.attempts import IdempotencyKey
from tournament.service.access.permissions import Action, Attempt


def test_a_retry_is_stored_once_even_across_a_restart(desk, database):
    club.start(desk, 4, format="swiss", breaker_minutes=8)
    hall = Hall(desk)
    writes = [
        ("Ada", "ready", {}),
        ("Ada", "ready", {}),
        ("Ada", "code", {"pegs": CODE}),
        ("Cy", "guesses", {"pegs": CODE}),
        ("director", "forfeit", {"losers": ["Cy"]}),
        ("director", f"{CUP}/matches/2/result", {"scores": {"Ben": 4, "Dara": 5}}),
        ("director", f"{CUP}/rounds/next", {}),
    ]
    for key, (who, path, body) in enumerate(writes, 1):
        first = hall.post(who, path, key=str(key), **body)
        seq = hall.seq
        with Desk(database) as hall.app.state.desk:
            assert hall.post(who, path, key=str(key), **body) == first
        assert hall.seq == seq
        hall.app.state.desk = desk


def test_a_key_serves_one_request_of_one_token(file_desk):
    club.start(file_desk)
    hall = Hall(file_desk)
    hall.post("Ada", "code", pegs="RR", key="k", status=422)
    hall.post("Ada", "code", pegs=CODE, key="k")
    assert hall.post("Ada", "code", pegs="RRRR", key="k", status=422)["code"] == "key-reused"
    assert hall.post("Ben", "guesses", pegs="RRRR", key="k")["game"]["rows"]
    hall.post("director", "undo", reason="slip", dry_run=True, key="k")
    hall.post("director", "undo", reason="slip", key="k")
    assert (
        hall.post("director", "reset", reason="slip", key="k", status=422)["code"] == "key-reused"
    )


def test_retries_that_race_through_several_workers_are_stored_once(desk):
    club.start(desk)
    desk.moves.code("cup/1", CODE)
    attempt = Attempt(Hall(desk).token("Ben").token, Action.GUESS, "cup", 1)

    def send(number):
        once = IdempotencyKey(f"key {number // 8}", "digest")
        return desk.attempt(attempt, lambda signed, _: signed.play.guess("cup/1", "RRRR"), once)

    with ThreadPoolExecutor(8) as workers:
        assert len({receipt.first_seq for receipt in workers.map(send, range(24))}) == 3
    assert len(desk.matches.show("cup/1").games[0].rows) == 3
