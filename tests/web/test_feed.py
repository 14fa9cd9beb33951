import json

import pytest

from tests import club
from tests.web.hall import Hall, served
from tournament.web import broadcast


@pytest.fixture
def hall(file_desk, monkeypatch):
    monkeypatch.setattr(broadcast, "POLL", 0.01)
    club.start(file_desk, 4, format="swiss", rounds=2)
    club.start(file_desk, 2, "vase")
    return Hall(file_desk, private=True)


def frames(lines):
    """Each as its fields."""
    frame = {}
    for line in lines:
        if line:
            frame.update([line.split(": ", 1)])
        else:
            yield frame
            frame = {}


def test_a_page_has_events_and_a_cursor(hall):
    page = hall.get("/api/events?limit=2", "scorekeeper")
    assert list(page) == ["events", "cursor"]
    assert [(e["tournament"], e["seq"]) for e in page["events"]] == [("cup", 1), ("cup", 2)]
    assert hall.get(f"/api/events?after={page['cursor']}", "scorekeeper")["events"][0]["seq"] == 3
    assert hall.get("/api/events?after=7", "scorekeeper", status=422)["code"] == "bad-cursor"
    hall.get("/api/events?limit=0", "scorekeeper", status=422)


def test_a_token_reads_only_what_it_may(hall):
    hall.desk.tournaments.keep_apart("cup", "Ada", "Ben")

    def read(who):
        events = hall.get("/api/events", who)["events"]
        (apart,) = (e for e in events if e["type"] == "PlayersKeptApart")
        return {e["tournament"] for e in events}, [p["label"] for p in apart["players"]]

    assert read("director") == ({"cup", "vase"}, ["Ada", "Ben"])
    assert read("cup's director") == ({"cup"}, ["Ada", "Ben"])
    assert read("scorekeeper") == ({"cup", "vase"}, [])
    assert read("Cy") == ({"cup"}, [])
    hall.get("/api/events", status=401)


@pytest.mark.parametrize("path", ["/api/events", "/api/tournaments/cup/log"])
def test_only_a_director_is_told_why_a_child_left(hall, path):
    hall.desk.tournaments.withdraw("cup", "Ada", reason="has a fever")
    told = {who for who in ("director", "scorekeeper", "Cy") if "fever" in str(hall.get(path, who))}
    assert told == {"director"}


@pytest.mark.parametrize("path", ["/api/events", "/api/events/live"])
def test_a_cards_cookie_and_the_code_on_the_wall_read_no_feed(hall, path):
    cookie = hall.request("GET", "/door", headers=hall.bearer("Cy")).cookies
    sent = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookie.items())}
    assert hall.request("GET", path, headers=sent).status_code == 403
    wall = hall.desk.joining.open("cup", url="http://hall").link.partition("#")[2]
    assert hall.request("GET", path, headers={"Authorization": f"Bearer {wall}"}).status_code == 401


def test_the_stream_resumes_and_says_why_it_ends(hall, tmp_path):
    desk, bearer = hall.desk, hall.bearer("director")
    desk.database.backup(tmp_path / "backup.db")
    with served(hall.app) as client:
        with client.stream("GET", "/api/events/live?after=now", headers=bearer) as stream:
            began = next(frames(stream.iter_lines()))["id"]
        desk.moves.code("vase/1", "BRBG")
        resumed = bearer | {"Last-Event-ID": began}
        with client.stream("GET", "/api/events/live?after=now", headers=resumed) as stream:
            sent = (each for each in frames(stream.iter_lines()) if "data" in each)
            missed = next(sent)
            desk.moves.code("cup/1", "BRBG")
            events = [json.loads(frame["data"]) for frame in (missed, next(sent))]
            assert [(e["match"], e["data"]["code"]) for e in events] == [
                ("vase/1", None),
                ("cup/1", None),
            ]
            assert missed["id"] == events[0]["cursor"]
            hall.upload("director", "/api/database/restore", (tmp_path / "backup.db").read_bytes())
            assert [frame["event"] for frame in sent] == ["begin-again"]
        again = client.get("/api/events/live", headers=resumed)
        assert (again.status_code, again.json()["code"]) == (409, "begin-again")


def test_a_revoked_cards_stream_ends_before_it_can_read_more(hall):
    with (
        served(hall.app) as client,
        client.stream("GET", "/api/events/live?after=now", headers=hall.bearer("Cy")) as stream,
    ):
        hall.desk.tokens.revoke(hall.token("Cy").id)
        hall.desk.moves.code("vase/1", "BRBG")
        assert "vase" not in stream.read().decode()
