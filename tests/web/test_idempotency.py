import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import import_module
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.operations import Operations
from pydantic_core import to_json
from sqlalchemy import create_engine

from tests import club
from tests.store.sql import run
from tests.web.hall import CODE, CUP, Hall
from tournament import Desk
from tournament.service.core.access.declarations import USE_CASES
from tournament.service.core.access.permissions import Attempt
from tournament.service.core.access.retries import IdempotencyKey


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
    guess = {"match": "cup/1", "pegs": "RRRR"}
    attempt = Attempt(Hall(desk).token("Ben").token, USE_CASES["moves.guess"], guess)

    def send(number):
        return desk.attempt(attempt, IdempotencyKey(f"key {number // 8}", "digest"))

    with ThreadPoolExecutor(8) as workers:
        assert len({receipt.first_seq for receipt in workers.map(send, range(24))}) == 3
    assert len(desk.matches.show("cup/1").games[0].rows) == 3


def test_every_kind_of_set_up_is_carried_out_once(desk):
    hall = Hall(desk)

    def twice(send, *arguments, **body):
        first = send("director", *arguments, key=str(arguments), **body)
        stored = desk.database.info()
        assert send("director", *arguments, key=str(arguments), **body) == first
        assert desk.database.info().tournaments == stored.tournaments
        return first

    twice(hall.post, "/api/players", name="Eda")
    twice(hall.post, "/api/players/Eda/edit", name="Ada")
    twice(hall.post, "/api/tournaments", slug="Cup", format="swiss")
    twice(hall.post, f"{CUP}/amend", rounds=1)
    assert twice(hall.upload, "/api/imports/roster", "Ben")["added"]
    assert twice(hall.upload, f"{CUP}/imports/roster", "Ada\nBen")["entered"]
    twice(hall.post, f"{CUP}/start")
    sheet = "player,guesses,opponent,opponent_guesses\nAda,4,Ben,5"
    assert twice(hall.upload, f"{CUP}/imports/sheet", sheet)["matches"]
    twice(hall.post, "/api/database/rebuild")
    twice(hall.post, "/api/players/Ben/erase")
    other = hall.upload("director", "/api/imports/roster", "Cy", key="k")
    assert other["added"]
    hall.upload("director", "/api/imports/roster", "Dara", key="k", status=422)


def test_set_up_retries_that_race_are_carried_out_once(desk):
    attempt = Attempt(
        Hall(desk).token("director").token, USE_CASES["players.add"], {"names": ["Ada"]}
    )
    with ThreadPoolExecutor(8) as workers:
        list(workers.map(lambda _: desk.attempt(attempt, IdempotencyKey("k", "d")), range(8)))
    assert len(desk.players.all()) == 1


def test_a_retried_request_for_a_token_replaces_it(desk, database):
    club.start(desk)
    hall = Hall(desk)
    made = [hall.post("director", "/api/tokens", role="scorekeeper", key="k") for _ in range(3)]
    headers = hall.bearer("director") | {"Idempotency-Key": "cards"}
    for _ in range(2):
        assert hall.request("POST", f"{CUP}/cards", headers=headers).status_code == 200
    in_force = [token for token in desk.tokens.all() if not token.revoked]
    assert sorted(token.role for token in in_force) == [
        "director",
        "player",
        "player",
        "scorekeeper",
    ]
    assert desk.play.seat(made[-1]["token"]).id == made[-1]["id"]
    assert "mm_" not in str(run(database, "SELECT * FROM idempotency_keys"))


def test_no_record_of_a_request_outlives_the_erasure_of_a_name_in_it(desk, database):
    hall = Hall(desk)
    hall.post("director", "/api/players", name="Zorya", club="Quayside", key="add Zorya")
    hall.upload("director", "/api/imports/roster", "Zorya\nCy", key="roster")
    kept = hall.post("director", "/api/players", name="Ben", key="add Ben")
    hall.post("director", "/api/tournaments", slug="cup")
    hall.post("director", f"{CUP}/enter", players=["Zorya"], key="enter")
    hall.post("director", "/api/players/Zorya/edit", name="Zoe", key="edit")
    desk.players.erase("Zoe")

    records = run(database, "SELECT digest, answer FROM idempotency_keys")
    assert [answer for digest, answer in records if digest or answer] == [to_json([kept]).decode()]
    if "://" not in database:
        files = b"".join(file.read_bytes() for file in Path(database).parent.glob("club.db*"))
        assert [word for word in (b"Zorya", b"Zoe", b"Quayside") if word in files] == []
    again = hall.post(
        "director", "/api/players", name="Zorya", club="Quayside", key="add Zorya", status=409
    )
    assert (again["code"], desk.players.find("Zorya")) == ("key-forgotten", None)
    assert hall.post("director", "/api/players", name="Ben", key="add Ben") == kept


def test_an_upgrade_brings_old_records_to_one_shape(file_desk, db_file):
    hall = Hall(file_desk)
    file_desk.players.add("Ada")
    hall.post("director", "/api/players/Ada/erase", key="erase")
    with closing(sqlite3.connect(db_file)) as connection, connection:
        assert connection.execute("UPDATE idempotency_keys SET answer = 'true'").rowcount == 1
        connection.execute(
            "INSERT INTO idempotency_keys VALUES (?, 'add Cy', 'unsealed', 1, 0, NULL, NULL)",
            [hall.token("director").id],
        )
    engine = create_engine(f"sqlite:///{db_file}")
    with engine.begin() as connection, Operations.context(MigrationContext.configure(connection)):
        import_module("tournament_migrations.versions.0013_retry_records").upgrade()
    assert hall.post("director", "/api/players/Ada/erase", key="erase")["scrubbed"]
    assert run(db_file, "SELECT key FROM idempotency_keys WHERE key = 'add Cy'") == []


def test_the_key_of_an_erasure_erases_nobody_else(file_desk):
    file_desk.players.add("Ada", "Ben")
    hall = Hall(file_desk)
    hall.post("director", "/api/players/Ada/erase", key="k")
    hall.post("director", "/api/players/Ben/erase", key="k", status=422)
    assert file_desk.players.find("Ben")
