"""A database in one SQLite file."""

import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, QueuePool, create_engine, text

from tournament.domain.errors import Conflict, Refusal, StorageFault
from tournament.messages import Message
from tournament.store import files, schema
from tournament.store.database import BLINK, MOMENT, PATIENCE, Database
from tournament.store.transaction import Transaction

QUIET = 1
"""Seconds."""
_OLDEST = (3, 35)
"""The first to have RETURNING."""
_GUARDS = text("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'events'")
_CHECK = text("PRAGMA quick_check(1)")
_ADVICE = {
    "locked": Message("Another program is holding it, so try again."),
    "readonly": Message("Make the file and its folder writable."),
    "malformed": Message("It is damaged or cut short, so restore a backup."),
    "full": Message("Free some disk space and try again."),
    "No space": Message("Free some disk space and try again."),
    "I/O": Message("The disk may be full, so free some space and try again."),
}


class Sqlite(Database):
    path: Path
    begin_read = "BEGIN"
    begin_write = "BEGIN IMMEDIATE"
    # SQLite never waits for the lock in a transaction that has read already, as each of ours has.
    begin_write_if_free = begin_read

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
        self._threads = threading.RLock()
        self._processes: sqlite3.Connection | None = None
        self._folding: threading.Timer | None = None
        self._is_quiet = True

    @contextmanager
    def writing(self, *, create: bool = False, keep: bool = True) -> Iterator[Transaction]:
        with super().writing(create=create, keep=keep) as transaction:
            yield transaction
            self._written()

    def _written(self) -> None:
        """Under the lock. People copy the file by hand, so it is made whole soon after a write."""
        self._is_quiet = False
        if self._folding is None:
            self._fold_in_soon()

    def _fold_in_soon(self) -> None:
        self._folding = threading.Timer(QUIET, self._fold_in_if_quiet)
        self._folding.daemon = True
        self._folding.start()

    def _fold_in_if_quiet(self) -> None:
        with self._threads:
            if self._folding is not threading.current_thread():  # It has been closed.
                return
            self._folding, behind = None, True
            if self._is_quiet and self.path.exists():
                with (
                    suppress(sqlite3.Error),
                    self._write_lock(BLINK),
                    closing(self._connection()) as connection,
                ):
                    # It waits for no reader, and so keeps no move waiting.
                    _, pages, folded = connection.execute("PRAGMA wal_checkpoint").fetchone()
                    behind = pages != folded
            self._is_quiet = True
            if behind and self.path.exists():
                self._fold_in_soon()

    def _connection(self) -> sqlite3.Connection:
        connection = files.connect(self.path, PATIENCE)
        try:
            for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()  # Left open, it would stand in the way of a restore.
            raise
        return connection

    @contextmanager
    def _write_lock(self, patience: float = PATIENCE) -> Iterator[None]:
        """Held over a write, its commit and the checkpoint that may follow.

        SQLite before 3.51.3 can lose a commit made while another connection checkpoints. The lock
        is a second, empty SQLite file: portable, quick, and freed when its holder is killed.
        """
        # Our own threads always finish, so only a writer in a hurry gives up on them.
        if not self._threads.acquire(timeout=patience if patience < PATIENCE else -1):
            raise sqlite3.OperationalError("database is locked")
        try:
            if self._processes is None:
                self._processes = files.connect(files.lock_of(self.path), patience)
                self._processes.execute("PRAGMA journal_mode = OFF")
            _wait_up_to(patience, self._processes)
            self._processes.execute("BEGIN IMMEDIATE")
            try:
                yield
            finally:
                self._processes.rollback()
        finally:
            self._threads.release()

    @contextmanager
    def _migrating(self) -> Iterator[Connection]:
        with self._disk_faults():
            files.create(self.path)
        with self._write_lock(), self.engine.connect() as connection:
            revision = self._revision(connection)
            copy = None if revision in (None, schema.HEAD) else self._copy_before(revision)
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                # SQLite changes a constraint by copying its table, which others may refer to.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.detach()  # It must not go back to the pool with foreign keys off.
                connection.exec_driver_sql(self.begin_write)
                yield connection
            except Exception:
                if copy:  # The upgrade was rolled back, so its copy is not needed.
                    copy.unlink()
                raise
            connection.commit()

    def _copy_before(self, revision: str | None) -> Path:
        copy = files.unused_name(files.beside(self.path, f".before-upgrade-from-{revision}"))
        with self._disk_faults(), files.drafting(copy) as draft:
            self.backup(draft)
            files.install(draft, copy)
        return copy

    def guards(self, transaction: Transaction) -> set[str]:
        return set(transaction.orm.scalars(_GUARDS))

    def damage(self, transaction: Transaction) -> str | None:
        finding = str(transaction.orm.scalar(_CHECK))
        return None if finding == "ok" else " ".join(finding.split())

    def backup(self, target: Path) -> None:
        with (
            self._faults(),
            closing(files.connect(self.path, PATIENCE)) as live,
            closing(files.connect(target, PATIENCE)) as copy,
        ):
            # Without this, a file that was cut short cannot be read.
            live.execute("PRAGMA writable_schema = ON")
            live.backup(copy)
        target.chmod(files.OWNER_ONLY)

    def restore(self, backup: Path, check: Callable[[Path], object]) -> Path | None:
        self.close()
        self.exists = False
        with self._disk_faults(), self._faults():
            self._require_unused()
            files.make_folder(self.path.parent)
            with files.drafting(self.path) as draft:
                Sqlite(backup).copy_untouched(draft)
                check(draft)
                self.close()
                self.exists = False
                draft.chmod(files.OWNER_ONLY)
                with self._write_lock():
                    kept = self._keep_a_copy()
                    self._require_unused()
                    if self.path.exists():
                        shutil.copymode(self.path, draft)
                    files.install(draft, self.path)
        return kept

    def take_over(self, draft: Path, prepare: Callable[[], object]) -> None:
        """Become the draft in one transaction, under everyone who has the database open.

        Nothing is written between `prepare` and that.
        """
        with self._faults(), self._write_lock():
            prepare()
            with closing(files.connect(draft, 0)) as new, closing(self._connection()) as live:
                new.backup(live)
            self._written()

    def copy_untouched(self, target: Path) -> None:
        with self._disk_faults(), self._faults():
            files.copy_untouched(self.path, target)

    def _keep_a_copy(self) -> Path | None:
        """Copied rather than moved, so that at no moment is there no database."""
        self._require_unused()
        if not self.path.exists() and not files.journals(self.path):
            return None
        kept = files.unused_name(files.beside(self.path, ".before-restore"))
        files.copy_closed(self.path, kept)
        return kept if kept.exists() else files.journals(kept)[0]

    def _require_unused(self) -> None:
        if files.in_use(self.path):
            raise Conflict(
                "database-in-use",
                "Another program has the database at {location} open; stop the service and any "
                "other command, then try again.",
                location=self.location,
            )

    def scrub(self) -> None:
        files.clear_abandoned_drafts(self.path.parent)
        with self._faults(), self._write_lock(), closing(self._connection()) as connection:
            connection.execute("VACUUM")  # Splitting a page leaves old copies of its rows behind.
            if not _checkpoint(connection):
                raise self._being_read()

    def close(self) -> None:
        """Leave everything in the one file.

        SQLite does so only for the last to close, and two who close at once each see the other.
        Whoever stands in the way here has yet to close, and until then the -wal file is safe.
        """
        with self._threads:
            if self._folding:
                self._folding.cancel()
                self._folding = None
            try:
                if self.exists and files.journals(self.path):
                    with suppress(sqlite3.Error), self._write_lock(MOMENT):
                        self._fold_in()
            finally:
                super().close()
                if self._processes:
                    self._processes.close()
                    self._processes = None

    def _fold_in(self) -> None:
        # Not a new connection, which would create the file if it has been moved away.
        with closing(self.engine.raw_connection()) as pooled:
            _checkpoint(cast(sqlite3.Connection, pooled.driver_connection))
        self.engine.dispose()

    def _present(self) -> bool:
        if sqlite3.sqlite_version_info < _OLDEST:
            raise StorageFault(
                "database-fault",
                "This Python has SQLite {found}, but {needed} or later is needed; install a newer "
                "Python, or on Linux a newer SQLite.",
                found=".".join(map(str, sqlite3.sqlite_version_info)),
                needed=".".join(map(str, _OLDEST)),
            )
        with self._disk_faults():
            return self.path.exists()

    @contextmanager
    def _disk_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._fault(error.strerror or str(error)) from error

    def _fault(self, cause: str) -> Refusal:
        return self._foreign() if "not a database" in cause else super()._fault(cause)

    def _advice(self, cause: str) -> Message:
        known = (advice for word, advice in _ADVICE.items() if word in cause)
        return next(known, Message("Check that it is a file in a folder that you can write to."))


def _wait_up_to(seconds: float, connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Empty the -wal file into the database, under the write lock. False if a reader needs it."""
    _wait_up_to(MOMENT, connection)
    busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
