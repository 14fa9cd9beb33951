import json

import pytest

from tests import club
from tests.web.hall import CODE, CUP, MATCH, Hall


@pytest.fixture
def hall(file_desk):
    """Ada v Dara is match 1, and Ben v Cy match 2."""
    club.start(file_desk, 4)
    return Hall(file_desk)


def test_two_phones_play_a_match(desk):
    club.start(desk)
    hall = Hall(desk)
    hall.post("Ada", "code", pegs="BRBG")
    marked = hall.post("Ben", "guesses", pegs=["red", "blue", "green", "yellow"])
    assert marked["changes"] == ["0 black, 3 white."]
    hall.post("Ben", "guesses", pegs="BRBG", game=1, row=2)
    hall.post("Ben", "code", pegs="۱۱۲۲", game=2)
    assert hall.post("Ada", "guesses", pegs="RRBB")["match"]["winner"] == "Ada"

    assert [row["player"] for row in hall.get(f"{CUP}/standings")] == ["Ada", "Ben"]
    assert hall.get(f"{MATCH}/games/1")["code"] == CODE
    signed = {(e["actor"], e["via"]) for e in hall.get(f"{CUP}/log") if e["type"] == "CodeSet"}
    assert signed == {(hall.token(name).id, "phone") for name in ("Ada", "Ben")}
    desk.database.verify()


def test_a_director_numbers_the_tables_and_moves_a_match(hall):
    assert hall.post("director", "table", table=7)["match"]["table"] == 7
    assert hall.post("director", "table", table=0, status=422)["code"] == "bad-table"
    hall.post("Ada", "table", table=8, status=403)
    hall.post("director", f"{CUP}/rounds/undo")
    hall.post("director", f"{CUP}/start", first_table=30)
    places = [(m["table"], m["rounds_after"]) for m in hall.get(f"{CUP}/matches")]
    assert places == [(30, 1), (31, 1), (30, 0)]


def without_advice(answer):
    """`next` names a route in one and a command in the other."""
    return json.loads(json.dumps(answer), object_hook=lambda keys: keys | {"next": None})


def test_reads_give_what_the_command_line_gives(hall, cli):
    club.play(hall.desk, "cup/1", "BRBG", "BRBG", "WWNN", "RRRR")
    for path, command in {
        "/api/players": "player list",
        "/api/players/ada": "player show Ada",
        "/api/ladder": "player ladder",
        "/api/tournaments": "tournament list",
        CUP: "tournament show cup",
        f"{CUP}/standings": "standings cup",
        f"{CUP}/standings/Ada": "standings cup --explain Ada",
        f"{CUP}/bracket": "bracket cup",
        f"{CUP}/matches?open=true&player=Ben": "match list cup --open --player Ben",
        MATCH: "match show cup/1",
        f"{MATCH}/games/1": "replay cup/1/1",
        f"{MATCH}/games/1/review": "review cup/1/1",
        f"{CUP}/log": "log cup",
    }.items():
        assert without_advice(hall.get(path)) == without_advice(cli.json(command))


def test_the_log_is_paged(hall):
    assert [event["seq"] for event in hall.get(f"{CUP}/log?after=2&limit=3")] == [3, 4, 5]


def test_the_director_runs_the_day(file_desk):
    file_desk.players.add(*club.names(5))
    file_desk.tournaments.create("cup", format="swiss", rounds=3)
    hall = Hall(file_desk)
    hall.post("director", f"{CUP}/enter", players=club.names(4))
    hall.post("director", f"{CUP}/start", pairs=[["Ada", "Ben"]])
    hall.post("scorekeeper", "result", scores={"Ada": 5, "Ben": "x"})
    hall.post("director", f"{CUP}/rounds/next", status=409)
    hall.post("director", f"{CUP}/matches/2/forfeit", losers=["Cy"])
    corrected = hall.post("director", "correct", scores={"Ada": [6], "Ben": "4"}, reason="swapped")
    assert corrected["match"]["winner"] == "Ben"
    assert hall.post("director", f"{CUP}/rounds/next")["changes"][0] == "Round 2 is paired."
    hall.post("director", f"{CUP}/enter", players=["Elif"])
    assert "Elif has the bye" in str(hall.post("director", f"{CUP}/rounds/repair", bye="Elif"))
    hall.post("director", f"{CUP}/rounds/undo")
    hall.post("director", f"{CUP}/withdraw", player="Cy")
    assert hall.post("director", "reset", reason="wrong sheet")["match"]["status"] == "ready"
    hall.post("director", f"{CUP}/finish")
    cup = hall.get(CUP)
    assert (cup["status"], cup["round"], cup["entrants"][2]["withdrawn"]) == ("finished", 1, True)


def test_the_desk_records_and_mends_rows(hall):
    hall.post("scorekeeper", "code", pegs="BRBG", first_maker="Dara")
    hall.post("scorekeeper", "guesses", pegs="RBGY", feedback="1,2", status=409)
    hall.post("scorekeeper", "lines", line="RBGY 1,2", as_given=True)
    hall.post("scorekeeper", "lines", line="WWWW")
    hall.post("scorekeeper", "undo", reason="typed twice")
    hall.post("director", "games/1/correct", pegs="RBGG", row=1, reason="slip")
    seq = hall.seq
    assert hall.post("scorekeeper", "timeout", player="Ada", dry_run=True)["dry_run"]
    assert hall.seq == seq
    game = hall.post("scorekeeper", "timeout", player="Ada")["game"]
    assert (game["codemaker"], game["score"]) == ("Dara", 11)
    assert [row["guess"] for row in game["rows"]] == [["red", "blue", "green", "green"]]


def test_a_second_tap_is_no_second_move(hall):
    hall.post("Ada", "code", pegs=CODE, game=1)
    hall.post("Ada", "code", pegs=CODE, game=1, status=409)
    for row, pegs in enumerate(["RRRR", CODE], 1):
        hall.post("Dara", "guesses", pegs=pegs, game=1, row=row)
        hall.post("Dara", "guesses", pegs=pegs, game=1, row=row, status=409)
    assert hall.get(f"{MATCH}/games/1")["score"] == 2


def test_a_player_is_shown_the_match_to_play_or_else_their_last(hall):
    club.win(hall.desk, "cup/1", "Ada")
    ada = hall.get("/api/me", "Ada")
    assert (ada["role"], ada["player"], ada["entrant"], ada["clock"]) == ("player", "Ada", 1, None)
    assert (ada["match"]["match"], [m["match"] for m in ada["upcoming"]]) == ("cup/1", ["cup/3"])
    club.win(hall.desk, "cup/2", "Ben")
    ada = hall.get("/api/me", "Ada")
    assert (ada["match"]["turn"]["move"], ada["match"]["number"], ada["upcoming"]) == (
        "code",
        3,
        [],
    )
