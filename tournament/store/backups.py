"""The folder of automatic backups, beside a SQLite database. A file's name says all about it."""

import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tournament.store import files
from tournament.store.database import PATIENCE

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})Z(?:-before-(.+))?\.db")


class Backup(NamedTuple):
    taken: datetime
    before: str | None
    """The slug of what was about to be paired. None for a timed one."""
    path: Path


class Shelf:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.folder = files.beside(database, ".backups")

    def all(self) -> list[Backup]:
        """Newest first."""
        named = (_NAME.fullmatch(path.name) for path in self.folder.glob("*.db"))
        found = (
            Backup(datetime.strptime(f"{m[1]}Z", f"{_TIME}%z"), m[2], self.folder / m[0])
            for m in named
            if m
        )
        return sorted(found, key=lambda backup: backup.taken, reverse=True)

    def place_for(self, taken: datetime, before: str | None) -> Path:
        why = f"-before-{before}" if before else ""
        return self.folder / f"{taken.astimezone(UTC):{_TIME}}Z{why}.db"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held to take, read or change a backup, so that none slips past an erasure."""
        from filelock import FileLock

        mode = stat.S_IMODE(self._database.stat().st_mode)
        # The folder can be opened by whoever may read the database.
        self.folder.mkdir(mode | (mode & 0o444) >> 2, exist_ok=True)
        with FileLock(self.folder / ".lock", PATIENCE):
            for abandoned in self.folder.glob(".*.part"):  # Left by a program that was killed.
                shutil.rmtree(abandoned)
            yield

    @contextmanager
    def drafting(self) -> Iterator[Path]:
        with files.drafting(self.folder / "draft") as draft:
            shutil.copymode(self._database, draft)
            yield draft

    def copy_into(self, draft: Path) -> None:
        """Row by row from one snapshot, so it blocks no writer and carries nothing deleted."""
        with closing(files.connect(self._database, PATIENCE)) as live:
            live.execute("VACUUM INTO ?", [str(draft)])
        with closing(files.connect(draft, 0)) as copy:
            # So that it is in the right mode if it is restored.
            copy.execute("PRAGMA journal_mode = WAL")

    def remove(self, backup: Path) -> None:
        for file in files.family(backup):
            file.unlink(missing_ok=True)
