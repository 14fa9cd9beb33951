"""An erased name is in no file that the program made, and no backup is lost on the way."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from freezegun import freeze_time

from tests import club
from tournament import Desk
from tournament.domain.questions import Undecided
from tournament.service.admin.passes import Passes
from tournament.store import files

FIXTURES = Path(__file__).parents[2] / "fixtures"
ZED = "Zebedee Quux"


def holding(folder, *words):
    found = filter(Path.is_file, folder.rglob("*"))
    return [
        f.name for f in found if any(w.lower().encode() in f.read_bytes().lower() for w in words)
    ]


def back_up(desk, times):
    for number in range(times):
        desk.players.add(f"Latecomer {len(desk.backups.all().backups)}")
        with freeze_time(datetime.now(UTC) + timedelta(hours=len(desk.backups.all().backups) + 1)):
            desk.backups.take()
        assert len(desk.backups.all().backups) > number


@pytest.fixture
def desk(file_desk):
    club.start(file_desk, 4, format="swiss")
    file_desk.players.add(ZED, club="Xanadu")
    file_desk.tournaments.enter("cup", ZED)
    return file_desk


def test_an_erasure_reaches_a_backup_whose_maker_died_at_once(desk, tmp_path, monkeypatch):
    install = files.install

    def install_and_die(*paths):
        install(*paths)
        raise SystemExit

    monkeypatch.setattr(files, "install", install_and_die)
    with pytest.raises(SystemExit):
        desk.database.backup(tmp_path / "by-hand.db")
    monkeypatch.setattr(files, "install", install)
    assert "by-hand.db" in holding(tmp_path, "quux")
    desk.players.erase(ZED)
    assert holding(tmp_path, "quux") == []


def test_an_erasure_reaches_every_copy_and_deletes_none(desk, db_file, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    desk.database.backup(by_hand := tmp_path / "by-hand.db")
    back_up(desk, 3)
    desk.backups.copy_to(str(stick))
    desk.database.restore(by_hand)
    shelf = Path(desk.backups.all().folder)
    (shelf / "20260101-000000-000000Z.db").write_bytes(f"{ZED}, in a damaged file".encode())
    for folder in tmp_path, shelf:
        (killed := folder / ".0123456789abcdef.part").mkdir()
        shutil.copy(by_hand, killed / "draft")
    copies = set(tmp_path.rglob("*.db*")) - set(tmp_path.rglob("*-[sw][ha][ml]"))
    assert len(holding(tmp_path, "quux")) >= 10

    assert desk.players.erase(ZED, keep_club=False)

    assert holding(tmp_path, "quux", "xanadu") == []
    assert all(path.exists() for path in copies)
    for path in copies:
        if path.suffix != ".lock" and path.is_file() and "20260101" not in path.name:
            with Desk(shutil.copy(path, tmp_path / "check")) as copy:
                assert copy.database.verify()
                assert copy.players.find("Ada")


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_the_copy_from_before_an_upgrade_loses_the_name_and_keeps_its_schema(release, tmp_path):
    def revision(path):
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute("SELECT * FROM alembic_version").fetchone()

    before = revision(database := shutil.copy(FIXTURES / release / "club.sqlite", tmp_path))
    with Desk(database) as desk:
        name = max((player.name for player in desk.players.all()), key=len)
        assert len(holding(tmp_path, name)) >= 2
        assert desk.players.erase(name)
    assert holding(tmp_path, name) == []
    (kept,) = tmp_path.glob("*.before-upgrade*")
    assert revision(kept) == before
    with Desk(kept) as desk:
        assert desk.database.verify()


@pytest.mark.parametrize("how", ["stopped", "running", "lost"])
def test_a_restore_brings_back_no_erased_child_and_no_revoked_token(desk, db_file, tmp_path, how):
    token = desk.tokens.create("scorekeeper")
    desk.database.backup(tmp_path / "backup.db")
    downloaded = (tmp_path / "backup.db").read_bytes()
    desk.players.erase(ZED)
    desk.tokens.revoke(token.id)
    (far := tmp_path / "far").mkdir()
    (far / "backup.db").write_bytes(downloaded)
    if how == "lost":
        back_up(desk, 1)
        desk.close()
        db_file.unlink()

    with Desk(db_file) as again:
        if how == "running":
            again.database.go_back(downloaded)
        else:
            desk.close()
            again.database.restore(far / "backup.db")
        assert ZED not in [player.name for player in again.players.all()]
        with club.refused("bad-token"):
            again.group(Passes).for_token(token.token)
        assert again.database.verify()
    shutil.rmtree(far)
    assert holding(tmp_path, "quux") == []


def test_a_stick_that_was_away_for_an_erasure_is_mended_when_it_is_back(desk, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    desk.backups.copy_to(str(stick))
    pocket = stick.rename(tmp_path / "pocket")
    assert not desk.players.erase(ZED)
    pocket.rename(stick)
    desk.backups.copy()
    assert holding(tmp_path, "quux") == []
    assert len(desk.backups.all().elsewhere) == 2


def test_a_namesake_stays_in_the_backups(desk):
    desk.players.add(ZED, club="Saadi", namesake=True)
    back_up(desk, 1)
    desk.players.erase(f"{ZED} (Xanadu)")
    (backup,) = desk.backups.all().backups
    with Desk(Path(backup.folder, backup.name)) as copy:
        assert copy.players.find(ZED).club == "Saadi"


@pytest.mark.parametrize("edited", [False, True])
def test_an_archive_with_an_erasure_asks_and_then_erases_here_too(desk, tmp_path, edited):
    (home := tmp_path / "home").mkdir()
    with Desk(home / "home.db") as here:
        here.archives.import_(desk.archives.export("cup", reveal=True))
        back_up(here, 1)
        if edited:
            desk.tournaments.edit_entry("cup", ZED, category="U12")
        desk.players.erase(ZED)
        archive = desk.archives.export("cup", reveal=True)

        with pytest.raises(Undecided, match=ZED) as asked:
            here.archives.import_(archive)
        assert ("5=keep" in str(asked.value)) is not edited
        here.archives.import_(archive, decide=["5=erase"], dry_run=True)
        assert here.players.find(ZED)

        assert (
            "Erased here too: 1 player." in here.archives.import_(archive, decide=["5=erase"]).notes
        )
        assert here.database.verify()
    assert holding(home, "quux") == []
