import pytest
from freezegun import freeze_time

from tests import club
from tests.web.hall import CODE, CUP, MATCH, Hall
from tournament.store.database import Database

TIMED = {"breaker_minutes": 8, "maker_minutes": 3}


@pytest.fixture
def time():
    with freeze_time("2026-03-01 18:00", real_asyncio=True, ignore=["_pytest"]) as frozen:
        yield frozen


def running(desk):
    """Ada's code is set, and Ben's eight minutes have begun."""
    club.start(desk, **TIMED)
    hall = Hall(desk)
    hall.post("Ada", "ready")
    hall.post("Ben", "ready")
    hall.post("Ada", "code", pegs=CODE)
    return hall


def seconds(hall):
    return [dial["seconds"] for dial in hall.get(f"{MATCH}/clock")["players"]]


def test_a_late_move_is_refused_and_its_timeout_stored(desk, time):
    hall = running(desk)
    time.tick(479)
    hall.post("Ben", "guesses", pegs="RRRR")
    assert hall.get("/api/me", "Ben")["clock"]["players"][1]["seconds"] == 1
    time.tick(2)
    late = hall.post("Ben", "guesses", pegs=CODE, key="late", status=409)
    assert late["code"] == "too-late"
    game = hall.get(f"{MATCH}/games/1")
    assert (game["out_of_time"], game["score"], len(game["rows"])) == ("Ben", 11, 1)
    desk.database.verify()


def test_either_player_claims_a_timeout_once_it_is_due(file_desk, time):
    hall = running(file_desk)
    assert hall.post("Ada", "timeout-claim", status=409)["code"] == "time-left"
    time.tick(480)
    assert hall.get(f"{MATCH}/clock")["expired"]
    assert hall.post("Ada", "timeout-claim")["game"]["score"] == 11
    hall.post("Ben", "timeout-claim", status=409)
    time.tick(180)
    assert hall.post("Ben", "timeout-claim")["match"]["score"] == [1, 11]
    assert hall.get(f"{MATCH}/clock")["state"] == "stopped"

    hall.post("director", "undo", reason="the wifi was down")
    time.tick(999)
    assert (hall.get(f"{MATCH}/clock")["state"], seconds(hall)) == ("waiting", [480, 180])


def test_the_desk_is_never_late(file_desk, time):
    hall = running(file_desk)
    time.tick(9999)
    assert hall.post("scorekeeper", "guesses", pegs=CODE)["game"]["score"] == 1


def test_the_director_pauses_and_gives_time(desk, time):
    hall = running(desk)
    time.tick(700)
    hall.post("director", f"{CUP}/clocks/pause", outage=600, reason="power cut")
    time.tick(999)
    assert hall.post("Ben", "guesses", pegs=CODE, status=409)["code"] == "clock-paused"
    assert hall.post("director", "clock/resume", status=409)["code"] == "hall-paused"
    hall.post("director", f"{CUP}/clocks/resume")
    time.tick(10)
    hall.post("director", "clock/pause", reason="a question")
    time.tick(999)
    hall.post("director", "clock/time", seconds=30)
    hall.post("director", "clock/resume")
    assert seconds(hall) == [180, 480 - 100 - 10 + 30]
    assert hall.post("Ben", "guesses", pegs=CODE)["game"]["status"] == "cracked"
    assert hall.get(f"{MATCH}/games/1")["corrections"] == []


def test_the_clocks_answer_to_the_command_line(file_desk, cli, time):
    running(file_desk)
    time.tick(100)
    cli("match clock cup --pause --give 70")
    cli("match clock cup/1 --give 5 --player Ben")
    assert "Ben, breaker: 7:35 left." in cli("match clock cup/1").stdout
    cli("match clock cup --resume")
    assert cli.json("match clock cup/1")["state"] == "running"
    assert "one of --pause" in cli("match clock cup/1 --pause --resume", exits=1).stderr


@pytest.fixture
def queued(monkeypatch, time):
    """Every write from now on waits this many seconds for the lock."""

    def wait(seconds):
        def writing(*arguments, **options):
            time.tick(seconds)
            return plain(*arguments, **options)

        plain = Database.writing
        monkeypatch.setattr(Database, "writing", writing)

    return wait


def test_a_move_is_timed_from_when_it_arrived(desk, time, queued):
    hall = running(desk)
    time.tick(470)
    queued(28)
    hall.post("Ben", "guesses", pegs="RRRR")
    assert seconds(hall)[1] == 10
    time.tick(7)
    assert hall.post("Ben", "guesses", pegs=CODE)["game"]["score"] == 2
    guess = [event for event in hall.get(f"{CUP}/log") if event["type"] == "GuessMade"][-1]
    assert (guess["data"]["arrived"], guess["at"]) == (
        "2026-03-01T18:08:25.000000Z",
        "2026-03-01T18:08:53Z",
    )
    hall.post("Ben", "code", pegs=CODE)
    assert seconds(hall) == [480, 180]


def test_a_claim_gains_nothing_by_waiting(file_desk, time, queued):
    hall = running(file_desk)
    time.tick(477)
    queued(28)
    assert hall.post("Ada", "timeout-claim", status=409)["code"] == "time-left"
