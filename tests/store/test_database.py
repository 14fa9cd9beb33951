import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.club import play, players_of, refused, start
from tests.programs import link, not_on_windows
from tests.store.sql import connected, run
from tests.test_releases import RELEASES
from tournament import Desk
from tournament.domain.draw.formats import FORMATS, named
from tournament.store import files, schema
from tournament.store.tables import Model

pytestmark = pytest.mark.on_disk


def test_the_migrations_give_the_models(database):
    with connected(database) as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


def test_the_triggers_are_there_at_head(desk, database):
    assert run(database, "SELECT * FROM alembic_version") == [(schema.HEAD,)]
    assert desk.database.verify() == []


def test_a_read_or_a_refusal_creates_no_database(tmp_path):
    with Desk(tmp_path / "data" / "club.db") as desk:
        assert (desk.players.all(), desk.database.info().exists) == ([], False)
        for use in (desk.database.verify, lambda: desk.moves.guess("cup/1", "RRRR")):
            with refused("no-database"):
                use()
        with refused("bad-setting"):
            desk.tournaments.create("cup", pegs=9)
        assert not (tmp_path / "data").exists()
        desk.players.add("Ada")
        assert desk.database.info().players == 1


@pytest.mark.parametrize("table", [None, "recipes", "alembic_version"])
def test_a_file_that_is_not_ours_is_left_untouched(tmp_path, table):
    file = tmp_path / "other"
    if table:
        with closing(sqlite3.connect(file)) as other:
            other.execute(f"CREATE TABLE {table} (version_num)")
    else:
        file.write_text("name,club\n" * 100)
    before = file.read_bytes()
    with Desk(file) as desk, refused("not-our-database"):
        desk.players.add("Ada")
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_a_newer_database_is_refused_by_a_running_service_too(desk, database):
    desk.players.add("Ada")
    run(database, "UPDATE alembic_version SET version_num = '9999'")
    with Desk(database) as fresh:
        for opened in (desk, fresh):
            with refused("database-is-newer"):
                opened.players.add("Ben")


def test_an_older_database_is_backed_up_and_upgraded_on_opening(file_desk, db_file, monkeypatch):
    file_desk.players.add("Ada")
    old = schema.HEAD
    monkeypatch.setattr(schema, "REVISIONS", [*schema.REVISIONS, "9999"])
    monkeypatch.setattr(schema, "HEAD", "9999")
    upgrade = "UPDATE alembic_version SET version_num = '9999'"
    monkeypatch.setattr(schema, "migrate", lambda connection: connection.exec_driver_sql(upgrade))
    with Desk(db_file) as newer:
        assert (newer.players.all()[0].name, newer.database.info().schema) == ("Ada", "9999")
    backup = f"{db_file}.before-upgrade-from-{old}"
    assert run(backup, "SELECT name, version_num FROM players, alembic_version") == [("Ada", old)]


def test_the_copy_before_an_upgrade_replaces_nothing_and_inherits_nothing(tmp_path):
    old = shutil.copy(RELEASES[0] / "club.sqlite", tmp_path / "old.db")
    (left := tmp_path / "old.db.before-upgrade-from-0001-wal").write_text("another's")
    with Desk(old) as desk:
        desk.database.upgrade()
    assert run(f"{old}.before-upgrade-from-0001-2", "SELECT * FROM alembic_version") == [("0001",)]
    assert left.read_text() == "another's"


def test_a_commit_is_flushed_past_the_drives_cache(db_file):
    assert run(db_file, "PRAGMA fullfsync") == [(1,)]


def test_too_old_a_sqlite_is_named_as_the_cause(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.34.1, but 3.35 or later" in cli("player add Ada", exits=1).stderr


def test_a_backup_taken_in_play_is_whole(file_desk, tmp_path):
    start(file_desk)
    play(file_desk, "cup/1", "BRBG", "RBGY")
    file_desk.database.backup(tmp_path / "copy.db")
    with Desk(tmp_path / "copy.db") as copy:
        assert copy.database.verify() == file_desk.database.verify()
        assert play(copy, "cup/1", "BRBG").game.score == 2


@pytest.mark.parametrize("target", ["club.db", "club.db-wal", "link.db", "no/such.db", "."])
def test_a_backup_refuses_a_path_that_will_not_do(file_desk, db_file, tmp_path, target):
    if target == "link.db":
        link(tmp_path / target, db_file)
    with refused("unwritable"):
        file_desk.database.backup(tmp_path / target)
    assert not list(tmp_path.glob("*.part"))


def test_no_output_replaces_another_database_unasked(cli, file_desk, tmp_path):
    start(file_desk)
    copy = tmp_path / "copy.db"
    cli(f"db backup {copy}")
    for line in (f"db backup {copy}", f"tournament export cup -o {copy}"):
        assert "holds a database" in cli(line, exits=1).stderr
    file_desk.players.add("Zed")
    cli(f"db backup {copy} --replace")
    assert run(copy, "SELECT count(*) FROM players") == [(3,)]


def test_a_file_cut_short_is_called_damaged(file_desk, tmp_path):
    start(file_desk)
    copy = tmp_path / "copy.db"
    file_desk.database.backup(copy)
    copy.write_bytes(copy.read_bytes()[: copy.stat().st_size // 2])
    with Desk(copy) as desk, refused("database-fault") as caught:
        desk.database.verify()
    assert "restore a backup" in str(caught.value)


def test_kept_state_is_dropped_when_a_backup_is_restored_under_it(file_desk, db_file, tmp_path):
    start(file_desk)
    file_desk.database.backup(tmp_path / "copy.db")
    play(file_desk, "cup/1", "RRRR")
    with Desk(tmp_path / "copy.db") as copy:
        play(copy, "cup/1", "BBBB")
    file_desk.close()
    shutil.copy(tmp_path / "copy.db", db_file)
    assert play(file_desk, "cup/1", "BBBB").game.status == "cracked"


@pytest.mark.parametrize("format", [name for name in FORMATS if named(name).has_rounds])
def test_a_move_costs_the_database_no_more_in_a_large_field(db_file, monkeypatch, format):
    steps = []

    def counting(path, patience, connect=files.connect):
        connection = connect(path, patience)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    def cost(slug, players):
        with Desk(db_file) as desk:
            start(desk, players, slug, format=format)
            play(desk, f"{slug}/2", "RRRR", "RRRR", "BBBB", "GGGG", "BBBB")
            # In a knockout, the last guess below makes the next matches ready.
            play(desk, f"{slug}/1", "RRRR", "RRRR", "BBBB")
        steps.clear()
        for guess in ("GGGG", "BBBB"):
            with Desk(db_file) as desk:
                play(desk, f"{slug}/1", guess)
        with Desk(db_file) as desk:  # Nor does finding a player by name.
            desk.moves.code(f"{slug}/3", "RRRR", first_maker=players_of(desk, f"{slug}/3")[1])
        return len(steps)

    monkeypatch.setattr(files, "connect", counting)
    assert cost("large", 128) < 1.05 * cost("small", 8)


@not_on_windows("modes of files")
def test_a_private_database_stays_private_through_backup_and_restore(file_desk, db_file, tmp_path):
    start(file_desk)
    db_file.chmod(0o600)
    file_desk.database.backup(copy := tmp_path / "copy.db")
    file_desk.database.restore(copy)
    files = db_file, copy, tmp_path / "club.db.before-restore"
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
