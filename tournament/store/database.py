"""What SQLite and PostgreSQL have in common: transactions, the schema check, and clear faults."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import Connection, Engine, PoolProxiedConnection, create_engine, exc, inspect

from tournament.domain.errors import Conflict, NotFound, Refusal, StorageFault
from tournament.messages import Hint, Message, command, option
from tournament.store import schema
from tournament.store.tables import Model
from tournament.store.transaction import Transaction

PATIENCE = 60
"""Seconds to wait for another writer."""
MOMENT = 0.25
"""Seconds that tidying up waits for others: enough for a page's read, but not for a dump."""
BLINK = 0.05
"""Seconds that a write which can be done without waits for a lock: enough for a few moves."""


class Database(ABC):
    engine: Engine
    location: str
    """Fit to show: it holds no password."""
    path: Path | None = None
    begin_read: str
    begin_write: str
    begin_write_if_free: str
    exists = False
    """Whether it has been found, and brought up to date."""
    refill: Callable[[Transaction], None] | None = None
    """Ends an upgrade, in its transaction, with what only today's code can work out."""

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """One snapshot. It never blocks a writer, and never creates the database."""
        with self._faults():
            if not self._open(create=False):
                with _empty() as transaction:
                    yield transaction
                return
            with self._transaction(self.begin_read, keep=False) as transaction:
                yield transaction
        for follow in transaction.afterwards:
            follow(self)

    @contextmanager
    def writing(self, *, create: bool = False, keep: bool = True) -> Iterator[Transaction]:
        """Durable once the block ends; rolled back if it fails, or if not `keep`."""
        with self._faults():
            if not self._open(create=create):
                raise self.missing()
            with self._write_lock(), self._transaction(self.begin_write, keep) as transaction:
                yield transaction
        for follow in transaction.afterwards if keep else ():
            follow(self)

    @contextmanager
    def writing_if_free(self) -> Iterator[Transaction]:
        """For what a reader would like to store. It is refused sooner than kept waiting."""
        with (
            self._faults(),
            self._write_lock(BLINK),
            self._transaction(self.begin_write_if_free, keep=True) as transaction,
        ):
            yield transaction

    def revision(self) -> str | None:
        """The schema's version as it stands, or None if there is no database yet."""
        with self._faults():
            if not self._present():
                return None
            with self.engine.connect() as connection:
                return self._revision(connection)

    @contextmanager
    def as_it_is(self) -> Iterator[None]:
        """Within the block it is not upgraded, so a read refuses any schema but today's."""
        if self.revision() is None:
            raise self.missing()
        self.exists = True
        try:
            yield
        finally:
            self.exists = False  # Or closing would take the write lock, to tidy up.

    def upgrade(self) -> None:
        with self._faults():
            self._open(create=True)

    def missing(self) -> NotFound:
        return NotFound(
            "no-database",
            "There is no database at {location}.",
            Hint("If it is elsewhere, name it with {how}.", option("database")),
            Hint("To begin one, use {how}.", command("players.add")),
            location=self.location,
        )

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def guards(self, transaction: Transaction) -> set[str]:
        """The triggers in force on the log."""

    @abstractmethod
    def backup(self, target: Path) -> None: ...

    @abstractmethod
    def restore(self, backup: Path, check: Callable[[Path], object]) -> Path | None:
        """Become a copy of `backup`, once `check` has passed that copy and prepared it.

        Gives the name under which the database that was here is kept, if there was one.
        """

    @abstractmethod
    def scrub(self) -> None:
        """Clear deleted values away, or refuse. It never waits for a long reader."""

    def lock_register(self, transaction: Transaction) -> None:  # noqa: B027
        """Make whoever changes or copies the register take turns, as on SQLite all do."""

    def damage(self, transaction: Transaction) -> str | None:
        return None

    def _present(self) -> bool:
        return True

    def _write_lock(self, patience: float = PATIENCE) -> AbstractContextManager[object]:
        return nullcontext()

    @abstractmethod
    def _migrating(self) -> AbstractContextManager[Connection]:
        """A transaction that no other process is migrating beside."""

    def _open(self, *, create: bool) -> bool:
        if not self.exists:
            revision = self.revision()
            if revision is None and not create:
                return False
            afterwards = self._migrate() if revision != schema.HEAD else ()
            self.exists = True
            for follow in afterwards:
                follow(self)
        return True

    def _migrate(self) -> Iterable[Callable[["Database"], None]]:
        """Gives what is to follow its transaction."""
        with self._migrating() as connection:
            if self._revision(connection) == schema.HEAD:
                return ()
            schema.migrate(connection)
            with closing(Transaction(self.engine, connection.connection, None)) as transaction:
                if self.refill:
                    self.refill(transaction)
                return transaction.afterwards

    def _revision(self, connection: Connection) -> str | None:
        tables = set(inspect(connection).get_table_names())
        if not tables:
            return None
        if not tables >= schema.LANDMARKS:
            raise self._foreign()
        revision = str(connection.scalar(schema.REVISION))
        if revision not in schema.REVISIONS:
            raise self._ahead()
        return revision

    @contextmanager
    def _transaction(self, begin: str, keep: bool) -> Iterator[Transaction]:
        connection = self.engine.raw_connection()
        try:
            with closing(Transaction(self.engine, connection, begin)) as transaction:
                # Checked every time: a newer version may upgrade it under a running server.
                if transaction.value(schema.REVISION) != schema.HEAD:
                    raise self._ahead()
                yield transaction
            if keep:
                connection.commit()
        except self.engine.dialect.loaded_dbapi.OperationalError:
            connection.invalidate()
            raise
        finally:
            self._give_back(connection)

    def _give_back(self, connection: PoolProxiedConnection) -> None:
        """The pool would roll it back too, but logs a traceback if the server has just gone."""
        try:
            if connection.is_valid:
                connection.rollback()
        except self.engine.dialect.loaded_dbapi.Error:
            connection.invalidate()
        connection.close()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        driver = self.engine.dialect.loaded_dbapi
        try:
            yield
        except (driver.IntegrityError, exc.IntegrityError) as error:
            raise Conflict(
                "raced", "Someone else changed that at the same moment; try again."
            ) from error
        except (driver.Error, exc.DBAPIError, exc.TimeoutError) as error:
            # Only the first line: later ones can quote a row, and a row can hold a code.
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise self._fault(cause) from error

    def _fault(self, cause: str) -> Refusal:
        return StorageFault(
            "database-fault",
            "The database at {location} cannot be used ({cause}). {advice}",
            location=self.location,
            cause=cause,
            advice=self._advice(cause),
        )

    @abstractmethod
    def _advice(self, cause: str) -> Message: ...

    def _being_read(self) -> Conflict:
        return Conflict(
            "being-read",
            "Another program is in the middle of using the database, so erased details may linger "
            "in it; try again when that has finished.",
        )

    def _foreign(self) -> StorageFault:
        return StorageFault(
            "not-our-database",
            "{location} is not a Mastermind tournament database.",
            Hint("Choose another with {how}.", option("database")),
            location=self.location,
        )

    def _ahead(self) -> StorageFault:
        return StorageFault(
            "database-is-newer",
            "The database at {location} is from a newer version; upgrade mastermind-tournament.",
            location=self.location,
        )


@contextmanager
def _empty() -> Iterator[Transaction]:
    """Tables with nothing in them, in memory, to read in place of a database that is not there."""
    engine = create_engine("sqlite://")
    try:
        Model.metadata.create_all(engine)
        with closing(engine.raw_connection()) as connection:
            yield Transaction(engine, connection, "BEGIN")
    finally:
        engine.dispose()
