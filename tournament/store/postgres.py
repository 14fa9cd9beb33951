"""A database on a PostgreSQL server. Writers lock their tournament's row, and nothing wider."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, text

from tournament.domain.errors import BadInput
from tournament.messages import Message, Way, command
from tournament.store.database import PATIENCE, Database
from tournament.store.transaction import Transaction

_MIGRATION_LOCK = int.from_bytes(b"mastermi")
_REGISTER_LOCK = int.from_bytes(b"register")
_GUARDS = text(
    "SELECT tgname FROM pg_trigger WHERE tgrelid = CAST('events' AS regclass) AND tgenabled != 'D'"
)


class Postgres(Database):
    begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    begin_write = "BEGIN ISOLATION LEVEL READ COMMITTED"

    def __init__(self, url: URL) -> None:
        self.location = url.difference_update_query(["password"]).render_as_string()
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                connect_args={"autocommit": True, "connect_timeout": 10},
                pool_pre_ping=True,
                pool_size=10,
                pool_timeout=PATIENCE,
                hide_parameters=True,
            )
        except ImportError:
            raise BadInput(
                "no-postgres-driver", 'PostgreSQL needs its driver: pip install ".[postgres]".'
            ) from None

    @contextmanager
    def _migrating(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql(self.begin_write)
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            yield connection
            connection.commit()

    def guards(self, transaction: Transaction) -> set[str]:
        return set(transaction.orm.scalars(_GUARDS))

    def lock_register(self, transaction: Transaction) -> None:
        transaction.orm.scalar(text(f"SELECT pg_advisory_xact_lock({_REGISTER_LOCK})"))

    def backup(self, target: Path) -> None:
        raise BadInput(
            "not-a-file",
            "Back PostgreSQL up with pg_dump.",
            Way("To keep a single tournament, use {how}.", command("exports.archive")),
        )

    def scrub(self) -> bool:
        with self._faults(), self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM FULL players, idempotency_keys")
        return True

    def _advice(self, cause: str) -> Message:
        return Message("Check that the server is up and the URL is right, then try again.")
