import hashlib
import json

import pytest
from sqlalchemy.exc import DBAPIError

from tests.club import play, refused, start
from tests.store.sql import reseal, run, unguard

CODE_SET, FEEDBACK, GAME_FINISHED, MATCH_FINISHED = 6, 8, 11, 16


@pytest.fixture(autouse=True)
def _played(desk):
    start(desk)
    play(desk, "cup/1", "BRBG", "RBGY", "BRBG", "WWOP", "WWOP")


def replaced(seq, old, new):
    return f"UPDATE events SET data = replace(data, '{old}', '{new}') WHERE seq = {seq}"


def test_the_log_cannot_be_changed(database):
    replace = "INSERT OR REPLACE INTO events SELECT * FROM events"
    wholesale = "TRUNCATE events" if "://" in database else replace
    for statement in ("UPDATE events SET actor = 'x'", "DELETE FROM events", wholesale):
        with pytest.raises(DBAPIError, match="append-only"):
            run(database, statement)


def test_the_chain_is_as_the_manual_describes(database):
    previous = ""
    columns = "seq, type, version, at, actor, match_number, command, via, data, hash"
    for *values, digest in run(database, f"SELECT {columns} FROM events ORDER BY seq"):
        text = json.dumps([previous, *values], separators=(",", ":"))
        assert digest == hashlib.sha256(text.encode()).hexdigest()
        previous = digest
    assert values[:2] == [MATCH_FINISHED, "MatchFinished"]


def test_events_hold_no_name_and_no_slug(database):
    stored = str(run(database, "SELECT data FROM events"))
    assert [word for word in ("Ada", "Ben", "cup") if word in stored] == []


@pytest.mark.parametrize(
    "tampering",
    [
        replaced(FEEDBACK, '"white":3', '"white":2'),
        f"UPDATE events SET actor = 'eve' WHERE seq >= {FEEDBACK}",
        f"UPDATE events SET via = 'phone' WHERE seq = {FEEDBACK}",
        f"DELETE FROM events WHERE seq = {FEEDBACK}",
    ],
)
def test_verify_names_the_first_event_that_was_tampered_with(desk, database, tampering):
    unguard(database)
    run(database, tampering)
    with refused("unsound-log") as caught:
        desk.database.verify()
    assert f"Event {FEEDBACK} of cup" in str(caught.value)


@pytest.mark.parametrize(
    ("seq", "old", "new"),
    [
        (CODE_SET, "[1,0,1,2]", "[1,0,1,9]"),
        (CODE_SET, '"code"', '"edoc"'),
        (FEEDBACK, '"white":3', '"white":2'),
        (FEEDBACK, '"row":1', '"row":7'),
        (GAME_FINISHED, '"score":2', '"score":1'),
        (MATCH_FINISHED, '"winner":1', '"winner":2'),
    ],
)
def test_verify_sees_through_a_forgery_with_fresh_hashes(desk, database, seq, old, new):
    unguard(database)
    run(database, replaced(seq, old, new))
    reseal(database)
    with refused("unsound-log") as caught:
        desk.database.verify()
    assert caught.value.fields["seq"] == seq


def test_a_head_kept_elsewhere_shows_a_cut_tail(desk, database):
    early, late = (desk.history.log("cup")[at].hash for at in (3, -1))
    assert desk.database.verify([f"cup:{early}", f"cup:{late[:12]}"])
    unguard(database)
    run(database, f"DELETE FROM events WHERE seq > {GAME_FINISHED}")
    with refused("stale-projection"):
        desk.database.verify()
    desk.database.rebuild()
    with refused("head-not-found"):
        desk.database.verify([f"cup:{late}"])


def test_verify_reports_missing_triggers(desk, database):
    unguard(database)
    with refused("unguarded"):
        desk.database.verify()


@pytest.mark.parametrize(
    "damage",
    ["UPDATE matches SET winner = 2", "DELETE FROM games", "UPDATE games SET number = number + 5"],
)
def test_rebuild_mends_the_projections_from_the_log_alone(desk, database, damage):
    def tables():
        return [
            run(database, f"SELECT * FROM {name} ORDER BY number") for name in ("matches", "games")
        ]

    live = tables()
    run(database, damage)
    with refused("stale-projection"):
        desk.database.verify()
    desk.database.rebuild()
    assert tables() == live
