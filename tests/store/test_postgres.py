"""What only a server can get wrong, and erasing beside a long reader."""

from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import text

from tests.club import refused
from tests.store.sql import run
from tests.web.hall import Hall
from tournament import Desk, Refusal
from tournament.store import schema
from tournament.store.location import database_at


def created(cluster, name, encoding):
    making = f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0"
    run(cluster.url("postgres"), making)
    return cluster.url(name)


def refusal_at(url):
    with Desk(url) as desk, pytest.raises(Refusal) as caught:
        desk.players.add("مریم")
    return str(caught.value)


def test_each_cause_is_named(cluster):
    url = cluster.new_database()
    run(url, "CREATE ROLE guest LOGIN", "CREATE ROLE locked LOGIN PASSWORD 'right'")
    rules = Path(run(url, "SHOW hba_file")[0][0])
    rules.write_text(f"host all locked 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
    run(url, "SELECT pg_reload_conf()", "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    for user, advice in {
        "guest": "may not create tables",
        "stranger": "createuser",
        "locked:wrong": "name and password",
        "locked": "name and password",
    }.items():
        assert advice in refusal_at(url.replace("postgres@", f"{user}@"))
    assert "createdb" in refusal_at(cluster.url("nowhere"))


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "WIN1252"])
def test_a_new_database_must_be_in_utf_8(cluster, encoding):
    url = created(cluster, f"new_{encoding.lower()}", encoding)
    assert f"encoded in {encoding}, but names need UTF8" in refusal_at(url)


def test_an_old_database_in_another_encoding_still_opens(cluster):
    from alembic import command

    database = database_at(url := created(cluster, "western", "WIN1252"))
    with database.engine.begin() as connection:
        command.upgrade(schema.alembic_config(connection), schema.REVISIONS[0])
    database.close()
    with Desk(url) as desk:
        assert desk.players.add("Zoë") == desk.players.all()
    assert "encoded in WIN1252, which lacks some of those letters" in refusal_at(url)


def test_a_server_is_not_restored_from_a_file(cluster, db_file):
    with Desk(cluster.url("postgres")) as desk, refused("not-a-file"):
        desk.database.restore(db_file)


def test_an_erased_name_is_in_no_statistics_though_a_column_is_left_empty(cluster):
    url = cluster.new_database()
    holding = """SELECT DISTINCT tablename FROM pg_stats WHERE schemaname = 'public' AND
        concat(most_common_vals, histogram_bounds) ~* 'zebulon|quixote' ORDER BY 1"""
    with Desk(url) as desk:
        desk.players.add("Zebulon", "Ada", club="Quixote")
        kept = "SELECT 't', n, 'd', 0, 0, 'Zebulon', ' 1 ' FROM generate_series(1, 3) n"
        columns = "token_id, key, digest, first_seq, last_seq, answer, players"
        run(url, f"INSERT INTO idempotency_keys ({columns}) {kept}", "ANALYZE")
        assert run(url, holding) == [("idempotency_keys",), ("players",)]
        desk.players.edit("Ada", club="")
        assert desk.players.erase("Zebulon")
    assert run(url, holding) == run(url, "SELECT * FROM idempotency_keys WHERE digest > ''") == []


def test_an_erasure_does_not_wait_for_a_reader_and_can_be_finished_later(desk, database):
    desk.players.add("Zebulon", "Ada")
    with Desk(database) as reader, reader._session.reading():
        assert not desk.players.erase("Zebulon")
        assert [player.name for player in desk.players.all()] == ["Ada"]
        with refused("being-read"):
            desk.database.scrub()
    Hall(desk).post("director", "/api/database/scrub")
    if desk.database.path:
        held = desk.database.path.read_bytes()
    else:
        where = "current_setting('data_directory') || '/' || pg_relation_filepath('players')"
        held = Path(run(database, "CHECKPOINT", f"SELECT {where}")[0][0]).read_bytes()
    assert (b"Ada" in held, b"Zebulon" in held) == (True, False)


def test_an_erasure_does_not_queue_for_a_table_that_is_locked(cluster):
    with Desk(url := cluster.new_database()) as desk, psycopg.connect(url) as dump:
        desk.players.add("Zebulon")
        dump.execute("LOCK players IN ACCESS SHARE MODE")
        assert not desk.players.erase("Zebulon")


def test_no_password_is_shown():
    database = database_at("postgresql://kim:one@127.0.0.1/club?password=two&sslpassword=three")
    assert database.location == "postgresql://kim:***@127.0.0.1/club"


def test_a_connection_that_is_lost_just_after_a_read_logs_no_traceback(cluster, caplog):
    url = cluster.new_database()
    with closing(database_at(url)) as database:
        database.upgrade()
        with database.reading() as transaction:
            own = transaction.orm.scalar(text("SELECT pg_backend_pid()"))
            run(url, f"SELECT pg_terminate_backend({own}, 5000)")
        with database.reading() as transaction:
            assert transaction.value(schema.REVISION) == schema.HEAD
    assert not [record for record in caplog.records if record.exc_info]
