"""Looking after festivals' and seasons' logs."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic import command

from tests.club import play_out, refused, start
from tests.store.sql import run, unguard
from tests.test_releases import RELEASES
from tournament import Desk
from tournament.store import schema
from tournament.store.location import database_at

SPRING = "tournament_id = (SELECT id FROM tournaments WHERE slug = 'spring')"


def organise(desk):
    start(desk, format="swiss")
    desk.festivals.create("spring", venue="Town Hall")
    desk.festivals.add("spring", "cup")
    desk.seasons.create("club")
    desk.seasons.add("club", "cup")


def test_every_log_is_counted_and_the_old_keys_are_still_of_tournaments(cli, file_desk):
    organise(file_desk)
    info, head = cli.json("db info"), file_desk.festivals.show("spring").head
    assert [(log["tournament"], log["kind"], log["events"]) for log in info["series"]] == [
        ("spring", "festival", 2),
        ("club", "season", 2),
    ]
    assert cli.json("db verify") == cli.json("db rebuild") == info["tournaments"]
    assert [log["events"] for log in info["tournaments"]] == [info["events"]]
    told = " ".join(cli(f"db verify --head spring:{head}").stdout.split())
    assert "in 1 tournament, 1 festival and 1 season" in told
    assert f"spring:{head}" in told
    assert "No event of club" in cli(f"db verify --head club:{head}", exits=1).stderr


def test_what_the_tables_say_of_a_log_is_checked_and_mended(desk, database):
    organise(desk)
    shown = desk.tournaments.show("cup")
    for slip in (
        "DELETE FROM members",
        "UPDATE tournaments SET uuid = NULL WHERE slug = 'cup'",
        "UPDATE tournaments SET kind = 'season' WHERE slug = 'cup'",
        "UPDATE tournaments SET kind = 'tournament' WHERE slug = 'spring'",
    ):
        run(database, slip)
        with refused("stale-projection"):
            desk.database.verify()
        desk.database.rebuild()
        assert desk.tournaments.show("cup") == shown
    desk.database.verify()


@pytest.mark.parametrize(
    ("change", "sealed", "code", "cause"),
    [
        ({"actor": "eve"}, False, "unsound-log", "does not match its hash"),
        ({"data": "{"}, True, "unsound-log", "cannot be read"),
        ({"type": "SeriesSponsored"}, True, "newer-log", "newer release"),
        ({"type": "SeriesSponsored"}, False, "unsound-log", "does not match its hash"),
        ({"type": "HallResumed", "data": "{}"}, True, "unsound-log", "of another kind"),
        ({"type": "SeriesReopened", "data": '{"reason":null}'}, True, "unsound-log", "no command"),
        ({"data": '{"categories":[],"tournament":"x"}'}, True, "unsound-log", "not in the data"),
    ],
)
def test_a_bad_series_log_is_named_and_its_sections_play_on(
    file_desk, db_file, change, sealed, code, cause
):
    organise(file_desk)
    unguard(db_file)
    first, second = file_desk.archives.export("spring").events
    digest = second._replace(**change).digest(first.hash) if sealed else second.hash
    columns = ", ".join(f"{key} = '{value}'" for key, value in (change | {"hash": digest}).items())
    run(db_file, f"UPDATE events SET {columns} WHERE {SPRING} AND seq = 2")
    with refused(code) as caught:
        file_desk.database.verify()
    assert "Event 2 of spring" in str(caught.value)
    assert cause in str(caught.value)

    file_desk.tournaments.check_in("cup", ["Ada"])
    play_out(file_desk)
    assert file_desk.tournaments.show("cup").winners == ["Ada"]
    assert len(file_desk.database.info().series) == 2
    assert file_desk.archives.export("club").verified().state.members


def test_a_backup_brings_a_festival_back_and_a_bad_one_is_refused(file_desk, tmp_path):
    organise(file_desk)
    shown = file_desk.festivals.show("spring")
    file_desk.database.backup(good := tmp_path / "good.db")
    run(bad := shutil.copy(good, tmp_path / "bad.db"), "DELETE FROM members")
    file_desk.festivals.remove("spring", "cup")
    with refused("unverified-backup"):
        file_desk.database.restore(bad)
    file_desk.database.restore(good)
    assert file_desk.festivals.show("spring") == shown


def on_a_server(cluster, file):
    """A database of release 0.1 with the same rows."""
    database = database_at(url := cluster.new_database())
    with closing(sqlite3.connect(file)) as old, database.engine.begin() as connection:
        ((revision,),) = old.execute("SELECT version_num FROM alembic_version")
        command.upgrade(schema.alembic_config(connection), revision)
        for table in "players", "tournaments", "entrants", "events":
            rows = old.execute(f"SELECT * FROM {table}")
            places = ", ".join(["%s"] * len(rows.description))
            connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({places})", rows.fetchall())
        connection.exec_driver_sql("SELECT setval('tournaments_id_seq', 100)")
    database.close()
    return url


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_tournaments_of_release_0_1_can_make_a_season(request, tmp_path, kind):
    database = shutil.copy(RELEASES[0] / "season.sqlite", tmp_path)
    if kind == "postgresql":
        database = on_a_server(request.getfixturevalue("cluster"), database)
    firsts = run(database, "SELECT data FROM events WHERE seq = 1 ORDER BY tournament_id")
    with Desk(database) as desk:
        slugs = [log.tournament for log in desk.database.info().tournaments]
        assert run(database, "SELECT kind, uuid FROM tournaments ORDER BY id") == [
            ("tournament", json.loads(data)["uuid"]) for (data,) in firsts
        ]
        if kind == "postgresql":
            desk.database.rebuild()  # Its matches were not copied.
        desk.seasons.create("club")
        desk.seasons.add("club", *slugs)
        assert [each.slug for each in desk.seasons.show("club").tournaments] == slugs
        desk.database.verify()
