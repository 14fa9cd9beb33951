"""Rulings and people over HTTP, and on the public pages."""

import pytest

from tests.club import play_out, start
from tests.web.hall import CUP, Hall


@pytest.fixture
def hall(desk):
    start(desk, 4, format="round-robin")
    return Hall(desk)


def test_every_ruling_has_a_route_for_the_director_alone(hall):
    rulings = [
        ("decide", {"players": ["Ben", "Ada"]}),
        ("adjust", {"player": "Ada", "points": -1}),
        ("edit-entry", {"player": "Ada", "club": "North"}),
        ("disqualify", {"player": "Cy"}),
        ("reinstate", {"player": "Cy", "cascade": True}),
        ("cancel", {}),
        ("reopen", {}),
    ]
    for route, body in rulings:
        seq = hall.seq
        hall.post("scorekeeper", f"{CUP}/{route}", status=403, **body)
        hall.post("director", f"{CUP}/{route}", dry_run=True, **body)
        assert hall.seq == seq
        done = hall.post("cup's director", f"{CUP}/{route}", key=route, reason="ruled", **body)
        assert done["first_seq"] == seq + 1
        assert (
            hall.post("cup's director", f"{CUP}/{route}", key=route, reason="ruled", **body) == done
        )
        assert bool(done["warnings"]) == (route == "adjust")


def test_a_wrong_mark_needs_no_pegs(hall):
    for line in "RRBB", "RGGG":
        hall.post("director", f"{CUP}/matches/1/lines", line=line)
    body = {"row": 1, "feedback": "0,1", "as_given": True, "reason": "seen"}
    done = hall.post("director", f"{CUP}/matches/1/games/1/correct", **body)
    assert done["game"]["rows"][0]["placed"] == [0, 1]


def test_namesakes_and_merges(hall):
    other = hall.post("director", "/api/players", name="Ada", club="Hafez", namesake=True)["id"]
    assert other in hall.get("/api/players/Ada", status=409)["detail"]
    assert hall.request("GET", "/player?name=Ada&t=cup").status_code == 200
    assert "Several players" in hall.request("GET", "/player?name=Ada").text
    hall.post("cup's director", "/api/players/Ben/merge", other=f"@{other}", status=403)
    hall.post("director", "/api/players/Ben/merge", other=f"@{other}")
    assert hall.get(f"/api/players/@{other}")["name"] == "Ben"
    roster = b"name,club\nAli,Saadi\nAli,Hafez\n"
    hall.upload("director", "/api/imports/roster", roster, status=422)
    assert len(hall.upload("director", "/api/imports/roster?namesakes=true", roster)["added"]) == 2


def test_a_cancelled_tournament_leaves_the_public_pages(hall):
    play_out(hall.desk)
    pages = [f"/t/cup{page}" for page in ("", "/projector", "/matches", "/matches/1", "/play")]
    seq = hall.post("director", f"{CUP}/cancel")["last_seq"]
    assert {hall.request("GET", page).status_code for page in pages} == {404}
    assert "/t/cup" not in hall.request("GET", "/").text
    assert (hall.get("/api/tournaments"), len(hall.get("/api/tournaments?all=true"))) == ([], 1)
    assert hall.get(f"{CUP}/log")[-1]["seq"] == seq
    hall.post("director", f"{CUP}/reopen")
    assert {hall.request("GET", page).status_code for page in pages} == {200}
