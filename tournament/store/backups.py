"""A folder of automatic backups of a SQLite database. A file's name says all about it."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tournament.store import files
from tournament.store.database import PATIENCE

RESTORE = "(restore)"
"""In place of a slug, for the backup that is taken before a restore."""
SECOND = "mastermind-backups-"
"""How the name of a second folder begins."""

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})Z(?:-before-(.+))?\.db")
_MOUNTS = "/media/", "/run/media/", "/mnt/", "/Volumes/"


class Backup(NamedTuple):
    taken: datetime
    before: str | None
    """The slug of what was about to be paired. None for a timed one."""
    path: Path


class BackupFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def beside(cls, database: Path) -> "BackupFolder":
        return cls(files.beside(database, ".backups"))

    @classmethod
    def every_in(cls, folder: Path) -> list["BackupFolder"]:
        """The second folders there, of any database."""
        with suppress(OSError):
            return [cls(each) for each in sorted(folder.glob(f"{SECOND}*")) if each.is_dir()]
        return []

    def all(self) -> list[Backup]:
        """Newest first."""
        named = (_NAME.fullmatch(path.name) for path in self.folder.glob("*.db"))
        found = (
            Backup(datetime.strptime(f"{m[1]}Z", f"{_TIME}%z"), m[2], self.folder / m[0])
            for m in named
            if m
        )
        return sorted(found, key=lambda backup: backup.taken, reverse=True)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held to take, read or change a backup, so that none slips past an erasure."""
        from filelock import FileLock

        self.folder.mkdir(0o700, exist_ok=True)
        with FileLock(self.folder / ".lock", PATIENCE):
            files.clear_abandoned_drafts(self.folder)
            yield

    @contextmanager
    def drafting(self, database: Path) -> Iterator[Path]:
        """Row by row from one snapshot, so it blocks no writer and carries nothing deleted."""
        with files.drafting(self.folder / "draft") as draft:
            with suppress(OSError):  # A USB stick may have no modes.
                draft.chmod(files.OWNER_ONLY)
            with closing(files.connect(database, PATIENCE)) as live:
                live.execute("VACUUM INTO ?", [str(draft)])
            with closing(files.connect(draft, 0)) as copy:
                # So that it is in the right mode if it is restored.
                copy.execute("PRAGMA journal_mode = WAL")
            yield draft

    def keep(self, draft: Path, taken: datetime, before: str | None) -> Backup:
        why = f"-before-{before}" if before else ""
        files.install(draft, path := self.folder / f"{taken.astimezone(UTC):{_TIME}}Z{why}.db")
        return Backup(taken, before, path)

    def remove(self, backup: Path) -> None:
        for file in files.family(backup):
            file.unlink(missing_ok=True)


def second_shelf(database: Path, noted: str) -> BackupFolder | None:
    """If it is plugged in. A stick may come back under another letter."""
    folder = Path(noted)
    with suppress(OSError):
        if folder.is_dir():
            return BackupFolder(folder)
        moved = (drive / folder.name for drive in drives(database))
        return next((BackupFolder(each) for each in moved if each.is_dir()), None)
    return None


def drives(database: Path) -> list[Path]:
    """USB sticks and other disks than the database's own."""
    import psutil

    mounted = (each for each in psutil.disk_partitions() if "rw" in each.opts.split(","))
    plugged_in = (m.mountpoint for m in mounted)
    roots = (Path(m) for m in plugged_in if sys.platform == "win32" or m.startswith(_MOUNTS))
    return [root for root in roots if not database.is_relative_to(root)]
