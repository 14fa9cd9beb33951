"""A database in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine, text

from tournament.domain.errors import StorageFault
from tournament.messages import Message
from tournament.store import schema
from tournament.store.database import PATIENCE, Database
from tournament.store.transaction import Transaction

_GUARDS = text("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'events'")
_CHECK = text("PRAGMA quick_check(1)")
_ADVICE = {
    "locked": Message("Another program is holding it, so try again."),
    "readonly": Message("Make the file and its folder writable."),
    "malformed": Message("It is damaged or cut short, so restore a backup."),
    "full": Message("Free some disk space and try again."),
    "I/O": Message("The disk may be full, so free some space and try again."),
}


def _connect(path: Path) -> sqlite3.Connection:
    # Left to itself the driver begins no transaction on a read, and concurrent updates are lost.
    return sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)


class Sqlite(Database):
    path: Path
    begin_read = "BEGIN"
    begin_write = "BEGIN IMMEDIATE"

    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = str(path)
        self.engine = create_engine(
            "sqlite://",
            creator=self._connection,
            poolclass=QueuePool,
            max_overflow=-1,
            hide_parameters=True,
        )
        self._threads = threading.Lock()
        self._processes: sqlite3.Connection | None = None

    def _connection(self) -> sqlite3.Connection:
        connection = _connect(self.path)
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        """Held over a write, its commit and the checkpoint that may follow.

        SQLite before 3.51.3 can lose a commit made while another connection checkpoints. The lock
        is a second, empty SQLite file: portable, quick, and freed when its holder is killed.
        """
        with self._threads:
            if self._processes is None:
                self._processes = _connect(self._beside("lock"))
                self._processes.execute("PRAGMA journal_mode = OFF")
            self._processes.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                self._processes.rollback()

    @contextmanager
    def _migrating(self) -> Iterator[Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._fault(error.strerror or str(error)) from error
        with self._write_lock(), self.engine.connect() as connection:
            if (revision := self._revision(connection)) not in (None, schema.HEAD):
                self.backup(self._beside(f"before-upgrade-from-{revision}"))
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql(self.begin_write)
            yield connection
            connection.commit()

    def guards(self, transaction: Transaction) -> set[str]:
        return set(transaction.orm.scalars(_GUARDS))

    def damage(self, transaction: Transaction) -> str | None:
        finding = str(transaction.orm.scalar(_CHECK))
        return None if finding == "ok" else " ".join(finding.split())

    def backup(self, target: Path) -> None:
        with self._faults(), closing(self._connection()) as live, closing(_connect(target)) as copy:
            live.backup(copy)

    def scrub(self) -> bool:
        with self._faults(), self._write_lock(), closing(self._connection()) as connection:
            connection.execute("VACUUM")  # Splitting a page leaves old copies of its rows behind.
            busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not busy

    def close(self) -> None:
        super().close()
        if self._processes:
            self._processes.close()
            self._processes = None

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{ending}")

    def _present(self) -> bool:
        try:
            return self.path.exists()
        except OSError as error:
            raise self._fault(error.strerror or str(error)) from error

    def _fault(self, cause: str) -> StorageFault:
        return self._foreign() if "not a database" in cause else super()._fault(cause)

    def _advice(self, cause: str) -> Message:
        known = (advice for word, advice in _ADVICE.items() if word in cause)
        return next(known, Message("Check that it is a file in a folder that you can write to."))
