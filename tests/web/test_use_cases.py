"""The API has every use case, and gives each only to those who may have it."""

import json
import re

import pytest
from tournament_cli.commands import load
from tournament_cli.main import app
from tournament_cli.wording import COMMANDS
from typer.main import get_command

from tests import club
from tests.store.sql import run
from tests.web.hall import CODE, CUP, MATCH, Hall, answer
from tournament import Desk
from tournament.service.core.access.declarations import USE_CASES
from tournament.web.readers import ADDRESSES

load()
NO_ROUTE = {
    "database.upgrade": "The service upgrades the database before it listens.",
}
NO_USE_CASE = {
    "open": "It starts the service.",
    "serve": "It starts the service.",
    "demo": "It makes a database of its own, on this computer.",
    **dict.fromkeys(
        ["festival promote", "festival substitute", "festival let-stand", "festival qualifiers"],
        "It is the same under `tournament`.",
    ),
    "play": "It needs no database, and stores nothing.",
    **dict.fromkeys(["festival export", "season export"], "It is `tournament export`."),
    **dict.fromkeys(["festival import", "season import"], "It is `tournament import`."),
}
FAR = "192.168.1.77"
PRIVATE = [
    ("GET", "/api/database/backup", None),
    ("GET", f"{CUP}/exports/archive.jsonl?reveal=true", None),
    ("GET", f"{MATCH}/exports/replay.html?reveal=true", None),
    ("POST", "/api/players/Ben/erase", None),
    ("POST", "/api/database/backups/copy-to", None),
    ("POST", "/api/tokens", {"role": "director"}),
    ("POST", "/api/tokens", {"role": " DIRECTOR", "tournament": "cup"}),
]


@pytest.fixture
def hall(file_desk):
    club.start(file_desk, 4)
    file_desk.moves.code("cup/1", CODE)
    return Hall(file_desk)


def test_every_reference_in_the_schema_leads_somewhere(hall):
    response = hall.request("GET", "/openapi.json")
    defined = {f"#/components/schemas/{name}" for name in response.json()["components"]["schemas"]}
    assert set(re.findall(r'"\$ref":"(.*?)"', response.text)) - defined == set()


def test_a_use_case_with_a_command_has_a_route():
    assert COMMANDS.keys() - ADDRESSES.keys() == NO_ROUTE.keys()
    assert USE_CASES.keys() - ADDRESSES.keys() == set()


def test_every_command_is_known_as_a_use_case():
    commands = {
        f"{name} {sub}".strip()
        for name, command in get_command(app).commands.items()
        for sub in getattr(command, "commands", [""])
    }
    lines = [f"{line} " for line in COMMANDS.values()]
    assert {c for c in commands if not any(line.startswith(f"{c} ") for line in lines)} == set(
        NO_USE_CASE
    )
    assert [line for line in lines if not any(line.startswith(f"{c} ") for c in commands)] == []


def test_a_public_read_cannot_be_asked_to_reveal(hall):
    for path in MATCH, f"{MATCH}/games/1", f"{CUP}/log":
        assert json.dumps(CODE) not in json.dumps(hall.get(f"{path}?reveal=true", "director"))


def test_a_confined_director_has_only_their_own_tournaments_tokens(hall):
    club.start(hall.desk, slug="vase")
    other = hall.token("director")
    assert {token["tournament"] for token in hall.get("/api/tokens", "cup's director")} == {"cup"}
    hall.post("cup's director", f"/api/tokens/{other.id}/revoke", status=404)
    hall.post("cup's director", "/api/tokens", role="scorekeeper", tournament="vase", status=403)
    mine = hall.post("cup's director", "/api/tokens", role="scorekeeper", tournament="cup")
    assert hall.post("cup's director", f"/api/tokens/{mine['id']}/revoke")["revoked"]
    assert hall.download("cup's director", f"{CUP}/exports/standings.csv")


@pytest.mark.parametrize(("method", "path", "body"), PRIVATE)
def test_what_must_not_be_overheard(hall, method, path, body):
    def send(who="director", headers=None, **where):
        caller = Hall(hall.desk, **where)
        return caller.request(method, path, headers=caller.bearer(who) | (headers or {}), json=body)

    assert answer(send(client=FAR), 403)["code"] == "may-be-overheard"
    assert answer(send(headers={"X-Forwarded-For": FAR}), 403)["code"] == "may-be-overheard"
    assert answer(send("cup's director"), 403)["code"] == "wrong-tournament"
    assert send(client=FAR, url="https://hall").status_code == 200
    assert send().status_code == (404 if "erase" in path else 200)


def test_the_rest_is_open_to_a_director_in_the_hall(hall):
    far = Hall(hall.desk, client=FAR, url="http://192.168.1.20:8000")
    new = far.post("director", "/api/tokens", role="scorekeeper")
    assert new["link"] == f"http://192.168.1.20:8000/desk#{new['token']}"
    assert far.get(f"{CUP}/exports/archive.jsonl", "director", status=409)["code"] == "needs-reveal"
    assert b"Dara" in far.download("director", f"{CUP}/exports/round.html")


def test_rules_name_a_preset_and_never_a_file(hall, tmp_path):
    (file := tmp_path / "club.toml").write_text("pegs = 5")
    hall.post("director", "/api/tournaments", slug="vase", rules="Super", top_cut=None)
    for path, body in ("/api/tournaments", {"slug": "x"}), ("/api/tournaments/vase/amend", {}):
        refusal = hall.post("director", path, rules=str(file), status=404, **body)
        assert refusal["code"] == "unknown-rules"
    assert hall.get("/api/presets/super") == hall.get("/api/tournaments/vase")["rules"]


def test_any_setting_goes_under_its_json_name(hall):
    rules = hall.get("/api/presets/olympiad") | {"points": [3, 1, 0], "colours": ["red", "blue"]}
    hall.post("director", "/api/tournaments", slug="vase", **rules)
    assert hall.get("/api/tournaments/vase/log")[0]["actor"] == hall.token("director").id
    hall.post("director", "/api/tournaments/vase/amend", maker_minutes=None)
    assert hall.get("/api/tournaments/vase")["rules"] == rules | {"maker_minutes": None}
    for wrong in {"max_guess": 12}, {"slug": "cup"}, {"self": 1}:
        hall.post("director", "/api/tournaments/vase/amend", status=422, **wrong)


def test_a_player_is_edited_and_erased(hall):
    edited = hall.post("director", "/api/players/ben/edit", name="Ben/7B", rating=1500)
    assert (edited["name"], edited["rating"], edited["changed_in"]) == ("Ben/7B", 1500, ["cup"])
    assert hall.post("director", "/api/players/Ben/7B/erase")["scrubbed"] is True
    assert "Erased player 2" in hall.get(f"{CUP}/matches/2")["players"]
    assert "بازیکن" in hall.get(f"{CUP}/matches/2?lang=fa")["players"][0]


def test_a_backup_opens_and_verify_says_what_it_finds(hall, db_file, tmp_path):
    (tmp_path / "copy.db").write_bytes(hall.download("director", "/api/database/backup"))
    with Desk(tmp_path / "copy.db") as copy:
        assert copy.database.verify() == hall.desk.database.verify()
    assert hall.get("/api/database/verify", "director")[0]["events"] == hall.seq
    lost = hall.get(f"/api/database/verify?head=cup:{'0' * 12}", "director", status=409)
    assert lost["code"] == "head-not-found"
    run(db_file, "DELETE FROM games")
    stale = hall.get("/api/database/verify", "director", status=409)
    (way,) = stale["ways_out"]
    hall.post("director", way["path"])
    hall.get("/api/database/verify", "director")


def test_a_card_plays_for_its_player(hall):
    response = hall.request("POST", f"{CUP}/cards", headers=hall.bearer("director"))
    secrets = re.findall(r"http://hall/t/cup/play#(mm_[\w-]+)", response.text)
    assert [hall.desk.play.seat(secret).player for secret in secrets] == club.names(4)


def test_a_persian_card_opens_in_persian(hall):
    response = hall.request("POST", f"{CUP}/cards?lang=fa", headers=hall.bearer("director"))
    assert response.text.count("http://hall/t/cup/play?lang=fa#mm_") == 4


def test_a_refusal_offers_only_the_ways_that_the_token_may_take(hall):
    def ways(who, query=""):
        refusal = hall.post(who, f"guesses{query}", pegs="RRRR", status=409)
        return refusal["detail"], [way["use_case"] for way in refusal["ways_out"]]

    club.play(hall.desk, "cup/1", "BRBG", "RRRR", "BBBB", "RRRR")
    assert ways("director")[1] == ["moves.undo", "matches.correct", "matches.reset"]
    assert ways("scorekeeper")[1] == ["moves.undo"]
    assert ways("Ada") == ("cup/1 is finished.", [])
    assert ways("scorekeeper", "?wording=page")[0].endswith("use “Undo the last move”.")


def test_a_page_is_told_of_an_empty_box_in_its_own_words(hall):
    detail = hall.post("director", "undo?wording=page", cascade=True, status=422)["detail"]
    assert detail == "“Reason” must be filled in."


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/players/Ben/erase?dry_run=true", {}),
        ("/api/players/Ben/erase", {"dryRun": True}),
        (f"{CUP}/amend?dry_run=true", {"name": "Vase"}),
        (f"{CUP}/withdraw?dryRun=1", {"player": "Ben"}),
        (f"{CUP}/withdraw?reason=ill", {"player": "Ben"}),
    ],
)
def test_an_option_in_the_wrong_place_stops_the_write(hall, path, body):
    before = hall.get(CUP)
    hall.post(None, path, status=401, **body)
    assert hall.post("director", path, status=422, **body)["code"] == "malformed"
    assert hall.get(CUP) == before


def test_a_confined_director_is_not_sent_outside(hall):
    assert hall.post("director", f"{CUP}/enter", players=["Zed"], status=404)["ways_out"]
    assert not hall.post("cup's director", f"{CUP}/enter", players=["Zed"], status=404)["ways_out"]
    assert not hall.get(f"{CUP}/exports/archive.jsonl", "cup's director", status=409)["ways_out"]


def test_a_role_in_a_refusals_fields_is_the_same_word_in_every_language(hall):
    assert hall.post("Ada", "reset?lang=fa", reason="x", status=403)["fields"]["role"] == "player"


def test_a_player_named_under_a_repeated_key_is_not_dropped(hall):
    headers = hall.bearer("director") | {"Content-Type": "application/json"}
    twice = '{"player": "Ben", "player": "Cy"}'
    refusal = answer(hall.request("POST", f"{CUP}/withdraw", headers=headers, content=twice), 422)
    assert "given twice" in refusal["detail"]
    hall.get(f"{CUP}/matches?player=Ben&player=Cy", status=422)
