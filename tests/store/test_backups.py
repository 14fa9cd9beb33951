"""Backing up and restoring: no file inherits another's journal, and nothing is overwritten."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from filelock import FileLock

from tests.club import refused, start
from tests.programs import not_on_windows
from tests.store.sql import run, unguard
from tests.test_releases import RELEASES
from tests.web.hall import Hall
from tournament import Desk
from tournament.store import files

pytestmark = pytest.mark.on_disk


def names(file):
    with Desk(file) as desk:
        return [player.name for player in desk.players.all()]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def crashed(empty_file, tmp_path):
    """A database as a power cut leaves it: its one player, Wal, is only in its -wal file."""
    (folder := tmp_path / "crashed").mkdir()
    with Desk(live := shutil.copy(empty_file, tmp_path / "live.db")) as desk:
        desk.players.add("Wal")
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{live}{ending}", folder / f"b.db{ending}")
    return folder / "b.db"


@pytest.fixture
def backup(empty_file, tmp_path):
    with Desk(file := shutil.copy(empty_file, tmp_path / "backup.db")) as desk:
        desk.players.add("Bak")
    return file


@contextmanager
def open_elsewhere(file):
    idle = (
        "import sqlite3, sys; database = sqlite3.connect(sys.argv[1]);"
        "print(database.execute('SELECT * FROM players').fetchall(), flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-S", "-c", idle, file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        yield other.stdout.readline()


@pytest.mark.parametrize("only_side_files", [False, True])
def test_a_backup_inherits_no_journal(file_desk, crashed, only_side_files):
    file_desk.players.add("Ada")
    if only_side_files:
        crashed.unlink()
    before = contents(crashed.parent)
    with refused("unwritable"):
        file_desk.database.backup(crashed)
    assert contents(crashed.parent) == before
    file_desk.database.backup(crashed, replace=True)
    assert (list(contents(crashed.parent)), names(crashed)) == (["b.db"], ["Ada"])


@pytest.mark.parametrize("ending", ["-wal", "-shm", "-journal", ".lock"])
def test_no_output_takes_the_place_of_a_side_file(file_desk, crashed, ending):
    with refused("unwritable"):
        file_desk.database.backup(f"{crashed}{ending}", replace=True)
    assert names(crashed) == ["Wal"]


@pytest.mark.parametrize(
    "deleted", [False, pytest.param(True, marks=not_on_windows("way to delete an open file"))]
)
def test_a_database_that_is_open_is_never_replaced(file_desk, crashed, backup, deleted):
    with open_elsewhere(crashed):
        if deleted:
            crashed.unlink()
        with refused("unwritable"):
            file_desk.database.backup(crashed, replace=True)
        with Desk(crashed) as desk, refused("database-in-use"):
            desk.database.restore(backup)


def test_a_copy_that_fails_its_check_is_kept_beside_the_last_good_one(file_desk, db_file, backup):
    start(file_desk)
    unguard(db_file)
    run(db_file, "UPDATE events SET actor = 'eve' WHERE seq = 2")
    for kept in (f"{backup}.unverified", f"{backup}.unverified-2"):
        with refused("unverified-backup") as caught:
            file_desk.database.backup(backup, replace=True)
        assert (caught.value.fields["kept"], names(kept)) == (kept, ["Ada", "Ben"])
    assert "Event 2 of cup is wrong" in str(caught.value)
    assert names(backup) == ["Bak"]

    hall = Hall(file_desk)
    assert hall.get("/api/database/backup", "director", status=409)["code"] == "unverified-backup"
    assert hall.download("director", "/api/database/backup?unverified=true").startswith(b"SQLite")


def test_a_database_too_damaged_to_open_is_copied_and_then_restored(db_file, backup):
    db_file.write_bytes(half := db_file.read_bytes()[: db_file.stat().st_size // 2])
    with Desk(db_file) as desk:
        with refused("unverified-backup") as caught:
            desk.database.backup(backup, replace=True)
        assert half[4096:] in backup.with_name("backup.db.unverified").read_bytes()
        assert "damaged" in str(caught.value)
        assert desk.database.restore(backup).read_bytes() == half
        assert desk.players.find("Bak")


def test_a_restore_keeps_each_database_that_it_replaces(cli, db_file, backup, crashed):
    cli("player add Ada")
    before = contents(crashed.parent)
    assert f"kept as {db_file}.before-restore." in cli(f"db restore {crashed}").stdout
    assert f"kept as {db_file}.before-restore-2." in cli(f"db restore {backup}").stdout
    held = [names(f"{db_file}{ending}") for ending in (".before-restore", ".before-restore-2", "")]
    assert held == [["Ada"], ["Wal"], ["Bak"]]
    assert contents(crashed.parent) == before


def test_a_read_only_backup_of_the_first_release_is_restored_where_there_is_nothing(tmp_path):
    (stick := tmp_path / "stick").mkdir()
    (old := shutil.copy(RELEASES[0] / "club.sqlite", stick / "old.db")).chmod(0o444)
    before = contents(stick)
    with Desk(tmp_path / "new" / "club.db") as desk:
        assert desk.database.restore(old) is None
        desk.players.add("Newcomer")
        assert desk.database.verify()[0].tournament == "cup"
    assert contents(stick) == before


@pytest.mark.parametrize("left", [None, b"", b"rubbish" * 999], ids=["gone", "empty", "rubbish"])
def test_a_restore_over_a_wreck_keeps_the_wreck(crashed, backup, left):
    crashed.unlink() if left is None else crashed.write_bytes(left)
    with Desk(crashed) as desk:
        kept = desk.database.restore(backup)
    assert names(crashed) == ["Bak"]
    assert any(b"Wal" in file.read_bytes() for file in kept.parent.glob(f"{kept.name}*"))


def test_a_bad_backup_changes_nothing(file_desk, db_file, backup, tmp_path):
    file_desk.players.add("Ada")
    whole = backup.read_bytes()
    for content in (b"", b"name,club\n" * 99, whole[: len(whole) // 2]):
        backup.write_bytes(content)
        with refused("unverified-backup"):
            file_desk.database.restore(backup)
    for file, code in {
        tmp_path / "no.db": "unreadable",
        tmp_path: "unreadable",
        db_file: "bad-backup",
    }.items():
        with refused(code):
            file_desk.database.restore(file)
    assert names(db_file) == ["Ada"]
    assert [*tmp_path.glob("*before*"), *tmp_path.glob("*.part")] == []


def test_each_step_of_a_restore_leaves_one_whole_database(crashed, backup, tmp_path, monkeypatch):
    steps = []

    def as_a_kill_would_leave_it(_):
        steps.append(shutil.copytree(crashed.parent, tmp_path / str(len(steps))))

    monkeypatch.setattr(files, "_flush", as_a_kill_would_leave_it)
    monkeypatch.setattr(files, "flush_folder", as_a_kill_would_leave_it)
    with Desk(crashed) as desk:
        desk.database.restore(backup)
    assert [names(step / "b.db") for step in steps] == (len(steps) - 1) * [["Wal"]] + [["Bak"]]
    assert names(steps[-1] / "b.db.before-restore") == ["Wal"]


@pytest.mark.parametrize("then", ["backup", "erasure"])
def test_the_hidden_copy_that_a_killed_backup_left_is_cleared_away(file_desk, db_file, then):
    file_desk.players.add("Ada")
    old, in_use, others = (db_file.with_name(f".{each * 16}.part") for each in "abz")
    for folder in old, in_use, others:
        folder.mkdir()
        (folder / "draft").write_text("Ada")
    with FileLock(in_use / "lock"):
        if then == "backup":
            file_desk.database.backup(db_file.with_name("copy.db"))
        else:
            file_desk.players.erase("Ada")
    assert set(db_file.parent.glob(".*.part")) == {in_use, others}
