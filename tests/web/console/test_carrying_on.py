"""Copies on a USB stick, going back to a backup, and carrying on from another computer."""

import shutil
import stat
import sys
from pathlib import Path

import pytest

from tests import club
from tests.web.console.reading import page
from tests.web.hall import CODE, CUP, MATCH, Hall, until
from tournament import Desk
from tournament.service.admin import backups
from tournament.store import sqlite

RESTORE = "/api/database/restore"


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (root := tmp_path / "stick").mkdir()
    monkeypatch.setattr(backups, "drives", lambda _: [root] if root.exists() else [])
    return root


def hall_of(desk):
    here = "http://127.0.0.1:8000"
    return Hall(desk.serving(here, backs_up=True), url=here, private=True)


@pytest.fixture
def hall(desk):
    club.start(desk, 4, format="swiss", name="Winter Cup")
    return hall_of(desk)


def test_a_stick_is_chosen_once_and_a_missing_one_holds_up_nothing(hall, stick):
    def today():
        return page(hall, "/console/t/cup").text

    assert "Backups are only on this computer" in today()
    assert f"Keep copies on {stick}" in page(hall, "/console/data").text
    hall.post("director", "/api/database/backups/copy-to", folder=str(stick))
    assert "The last copy of the backups was made" in today()
    hall.desk.backups.copy()
    assert len(hall.desk.backups.all().elsewhere) == 1, "nothing had changed"

    pocket = stick.rename(stick.with_name("pocket"))
    club.win(hall.desk, "cup/1", "Ada")
    hall.desk.backups.copy()
    assert "is not there now" in today()
    assert not stick.exists()

    pocket.rename(stick)
    hall.desk.backups.copy()
    assert "is not there now" not in today()
    assert len(hall.desk.backups.all().elsewhere) == 2


def test_a_second_laptop_carries_on_from_the_stick_with_the_same_cards(hall, stick, tmp_path):
    card = hall.bearer("Ada")
    hall.desk.backups.copy_to(str(stick))
    club.win(hall.desk, "cup/2", club.players_of(hall.desk, "cup/2")[0])
    hall.desk.backups.copy()

    with Desk(tmp_path / "second" / "club.db") as desk:
        desk.database.upgrade()
        second = hall_of(desk)
        assert "Carry on from it" in page(second, "/console").text
        newest = desk.backups.all().elsewhere[0].name
        preview = second.upload("director", f"{RESTORE}?name={newest}&dry_run=true", b"")
        assert "Winter Cup is under way, with 1 of 2 results in." in preview["holds"]
        assert (preview["lost"], desk.tournaments.all()) == ([], [])

        second.upload("director", f"{RESTORE}?name={newest}", b"")

        assert "Winter Cup" in page(second, "/console/t/cup").text
        sent = second.request("POST", f"{MATCH}/code", headers=card, json={"pegs": CODE})
        assert sent.status_code == 200
        assert desk.backups.second().present
        assert not desk.backups.all().backups, "an empty database is not worth a backup"
        assert desk.database.verify()


def test_going_back_says_what_is_lost_and_can_itself_be_undone(hall):
    old = hall.download("director", "/api/database/backup")
    club.win(hall.desk, "cup/1", "Ada")
    hall.desk.players.add("Latecomer")
    hall.token("Ben")
    seq = hall.get(CUP, "director")["seq"]

    lost = " ".join(hall.upload("director", f"{RESTORE}?dry_run=true", old)["lost"])
    assert all(each in lost for each in ("Winter Cup", "1 result", "Latecomer", "1 card"))
    assert hall.get(CUP, "director")["seq"] == seq

    hall.upload("director", RESTORE, old)
    assert hall.get(CUP, "director")["seq"] < seq
    (kept,) = (each for each in hall.desk.backups.all().backups if each.before_restore)
    hall.upload("director", f"{RESTORE}?name={kept.name}", b"")
    assert hall.get(CUP, "director")["seq"] == seq


@pytest.mark.parametrize("file", [b"", b"name,school\nAda,Saadi\n", "half"])
def test_a_file_that_is_no_backup_changes_nothing(hall, file):
    seq, whole = hall.seq, hall.download("director", "/api/database/backup")
    content = whole[: len(whole) // 2] if file == "half" else file
    assert hall.upload("director", RESTORE, content, status=409)["code"] == "unverified-backup"
    assert hall.seq == seq


def test_the_file_alone_is_whole_once_the_hall_is_quiet(db_file, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "QUIET", 0.01)

    def players_in_a_copy():
        (folder := tmp_path / "copy").mkdir()
        try:
            with Desk(shutil.copy(db_file, folder)) as copy:
                return len(copy.players.all())
        finally:
            shutil.rmtree(folder)

    with Desk(db_file) as desk:
        desk.players.add("Ada", "Ben")
        until(lambda: players_in_a_copy() == 2)
        assert Path(f"{db_file}-wal").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="A folder there takes its parent's rights.")
def test_the_database_its_folder_and_its_backups_are_for_their_owner_alone(tmp_path):
    folder = tmp_path / "data"
    with Desk(folder / "club.db") as desk:
        club.start(desk)
        desk.backups.take()
        desk.database.backup(folder / "copy.db")
        desk.database.restore(folder / "copy.db")
        desk.players.add("Cy")
        made = [path for path in (folder, *folder.rglob("*")) if "lock" not in path.name]
        assert len(made) >= 7
        assert [path.name for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_a_backups_time_is_written_in_persian(hall, stick):
    hall.desk.backups.copy_to(str(stick))
    assert "\ufffd" not in page(hall, "/console/t/cup?lang=fa").html
