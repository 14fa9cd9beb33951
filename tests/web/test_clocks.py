from datetime import UTC, datetime

import pytest
from freezegun import freeze_time

from tests import club
from tests.web.hall import CODE, CUP, MATCH, Hall
from tournament.service.core.access.declarations import USE_CASES
from tournament.service.core.access.permissions import Attempt
from tournament.service.play.outages import Outages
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


def game(hall):
    played = hall.get(f"{MATCH}/games/1")
    return played["out_of_time"], bool(played["code"]), len(played["rows"])


@pytest.mark.parametrize("claimed", [False, True])
@pytest.mark.parametrize("ruling", ["accept", "refuse"])
def test_a_late_move_is_kept_for_the_director(file_desk, another_desk, time, claimed, ruling):
    hall = running(desk := file_desk)
    time.tick(400)
    seq = hall.post("Ben", "guesses", pegs="RRRR")["last_seq"]
    time.tick(81)
    if claimed:
        hall.post("Ada", "timeout-claim")
        time.tick(1)
    late = {"pegs": "GGGG", "game": 1, "row": 2, "expected_seq": seq, "status": 409}
    assert hall.post("Ben", "guesses", **late)["code"] == "too-late"
    held = hall.seq
    hall.post("Ben", "guesses", **late)
    hall.post("Ada", "timeout-claim", status=409)
    assert (hall.seq, hall.get("/api/me", "Ben")["state"]) == (held, "late-move")
    assert game(hall) == (("Ben", True, 1) if claimed else (None, False, 1))
    assert "green" not in str(hall.get(f"{CUP}/log")[-1])

    hall.post("director", f"late-move/{ruling}")
    hall.post("director", f"late-move/{ruling}", status=409)
    hall.post("Ben", "guesses", **late)
    assert game(hall) == ((None, False, 2) if ruling == "accept" else ("Ben", True, 1))
    assert hall.get("/api/me", "Ben")["state"] == "not-ready"
    assert ruling == "refuse" or seconds(hall)[1] == 80
    another_desk().archives.import_(desk.archives.export("cup", reveal=True))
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


def arriving(hall, at, who, use_case, **inputs):
    """As if it had waited in another worker since then."""
    attempt = Attempt(
        hall.token(who).token, USE_CASES[use_case], {"match": "cup/1", **inputs}, arrived=at
    )
    return hall.desk.attempt(attempt)


@pytest.mark.parametrize("where", [{}, {"game": 1, "row": 1}])
def test_a_move_that_arrived_in_time_beats_a_claim_that_was_stored_first(desk, time, where):
    hall = running(desk)
    time.tick(479)
    arrived = datetime.now(UTC)
    time.tick(3)
    hall.post("Ada", "timeout-claim")
    arriving(hall, arrived, "Ben", "moves.guess", pegs="RRRR", **where)
    assert (game(hall), seconds(hall)[1]) == ((None, False, 1), 1)
    assert hall.get(f"{MATCH}/clock")["state"] == "running"
    desk.database.verify()


@pytest.mark.parametrize("first", ["move", "beat"])
def test_time_that_the_service_is_down_costs_nobody_anything(desk, time, first):
    hall, service = running(desk), desk.group(Outages)
    for _ in range(10):
        time.tick(2)
        service.beat()
    seq = hall.seq
    time.tick(3600)
    assert hall.post("Ada", "timeout-claim", status=409)["code"] == "time-left"
    if first == "beat":
        service.beat()
    hall.post("Ben", "guesses", pegs="RRRR")
    for _ in range(2):
        service.beat()
    assert seconds(hall)[1] == 460
    told = [each.text for each in desk.history.log("cup", after=seq) if each.match is None]
    assert told == ["The service was down for 3,600 seconds, which no clock counts."]

    time.tick(2)
    hall.post("director", f"{CUP}/clocks/pause", outage=3600)  # It has been given already.
    assert seconds(hall)[1] == 458
    desk.database.verify()


def test_time_is_given_once_for_one_cause(file_desk, time):
    hall = running(file_desk)
    time.tick(300)
    hall.post("director", "clock/time", seconds=60, reason="Wi-Fi")
    assert (
        hall.post("cup's director", "clock/time", seconds=45, status=422)["code"]
        == "time-just-given"
    )
    hall.post("cup's director", "clock/time", seconds=10, reason="A nosebleed")
    hall.post("cup's director", "clock/time", seconds=10, again=True)
    for who in "director", "cup's director":
        hall.post(who, f"{CUP}/clocks/pause", outage=100)
    assert seconds(hall)[1] == 480 - 300 + 80 + 100
