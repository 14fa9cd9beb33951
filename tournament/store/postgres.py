"""A database on a PostgreSQL server. A move locks its tournament's row, and nothing wider."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, text

from tournament.domain.errors import BadInput, Refusal, StorageFault
from tournament.messages import Hint, Message, command
from tournament.store.database import BLINK, MOMENT, PATIENCE, Database
from tournament.store.transaction import Transaction

_MIGRATION_LOCK = int.from_bytes(b"mastermi")
_REGISTER_LOCK = int.from_bytes(b"register")
_GUARDS = text(
    "SELECT tgname FROM pg_trigger WHERE tgrelid = CAST('events' AS regclass) AND tgenabled != 'D'"
)
_ADVICE = {
    "password authentication|no password": Message(
        "Check the user's name and password, in the URL or in ~/.pgpass."
    ),
    "pg_hba.conf": Message("Have the server's pg_hba.conf admit this user from this computer."),
    "not permitted to log in": Message("Allow that user in, with ALTER ROLE ... LOGIN."),
    'role ".*" does not exist': Message("Correct the user in the URL, or make it with createuser."),
    'database ".*" does not exist': Message(
        "Correct the database's name in the URL, or make it with createdb."
    ),
    "permission denied for schema|no schema has been selected": Message(
        "This user may not create tables there; make it the database's owner, or GRANT it USAGE "
        "and CREATE on the schema."
    ),
    "permission denied|must be owner": Message(
        "This user lacks that right; connect as the user who owns the tables."
    ),
    "read-only transaction": Message("It is read-only, so name a server that takes writes."),
    "too many|connection slots": Message("Run fewer workers, or raise its max_connections."),
    "lock timeout|deadlock": Message("Another program is holding it, so try again."),
    "No space left": Message("Free some disk space and try again."),
}
"""By the server's words, since a failure to connect comes with no code."""

_NAMING = ("players", "entry_details", "idempotency_keys")
"""The tables that hold people's details."""
# ANALYZE keeps the old statistics of an empty table, so it is lent a row. The others keep theirs.
_RESAMPLE = """
    INSERT INTO idempotency_keys (token_id, key, digest, first_seq, last_seq)
        VALUES ('', '', '', 0, 0);
    ANALYZE players, entry_details, idempotency_keys;
    DELETE FROM idempotency_keys WHERE token_id = ''
"""
_NOW = text("SELECT CAST(txid_snapshot_xmax(txid_current_snapshot()) % 4294967296 AS text)")
_SEES_THE_PAST = text("""
    SELECT count(*) FROM (
        SELECT backend_xmin FROM pg_stat_activity
            WHERE coalesce(datname, current_database()) = current_database()
        UNION ALL SELECT xmin FROM pg_replication_slots
    ) AS readers (horizon) WHERE age(horizon) > age(CAST(:now AS xid))
""")
_FILE = text("SELECT pg_relation_filenode(CAST(:table AS regclass))")
_MAY_SCRUB = text(
    "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = CAST(:table AS regclass)"
)
_TRIES = 10


class Postgres(Database):
    begin_read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    begin_write = "BEGIN ISOLATION LEVEL READ COMMITTED"
    begin_write_if_free = f"{begin_write}; SET LOCAL lock_timeout = '{BLINK}s'"

    def __init__(self, url: URL) -> None:
        secret = [key for key in url.query if re.search("password|secret|_key$", key)]
        self.location = url.difference_update_query(secret).render_as_string()
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg"),
                connect_args={"autocommit": True, "connect_timeout": 10, "client_encoding": "utf8"},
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
            # Only a new database must be UTF-8. One in use opens, and refuses what it cannot hold.
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
            if encoding != "UTF8" and self._revision(connection) is None:
                raise StorageFault(
                    "not-utf-8",
                    "The database at {location} is encoded in {encoding}, but names need UTF8. "
                    "Make one with: createdb --encoding UTF8 --locale C --template template0 NAME",
                    location=self.location,
                    encoding=encoding,
                )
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
            Hint("To keep a single tournament, use {how}.", command("exports.archive")),
        )

    def restore(self, backup: Path, check: Callable[[Path], object]) -> Path | None:
        raise BadInput(
            "not-a-file",
            "Restore PostgreSQL with pg_restore or psql, from what pg_dump wrote.",
            Hint("To bring in a single tournament, use {how}.", command("archives.import_")),
        )

    def scrub(self) -> None:
        with self._faults(), self.engine.connect() as connection:
            if not all(connection.scalar(_MAY_SCRUB, {"table": table}) for table in _NAMING):
                # VACUUM would only warn, and skip them.
                raise self._fault("must be owner of the tables")
            # This waits for no reader: at most for an autovacuum, which yields after a second.
            connection.exec_driver_sql(self.begin_write)
            connection.exec_driver_sql("SET LOCAL lock_timeout = '2s'")
            connection.exec_driver_sql(_RESAMPLE)
            connection.commit()
            # A rewrite would carry over the old rows that an older snapshot can still see.
            now = {"now": connection.scalar(_NOW)}
            self._soon(lambda: not connection.scalar(_SEES_THE_PAST, now))
            for table in _NAMING:
                self._soon(partial(_rewritten, connection, table))

    def _soon(self, done: Callable[[], bool]) -> None:
        """Tried again rather than queued for, since every later reader would queue behind us."""
        for _ in range(_TRIES):
            if done():
                return
            time.sleep(MOMENT / _TRIES)
        raise self._being_read()

    def _fault(self, cause: str) -> Refusal:
        if lacking := re.search('has no equivalent in encoding "(.*)"', cause):
            return BadInput(
                "not-utf-8",
                "The database is encoded in {encoding}, which lacks some of those letters; move it "
                "with pg_dump to one that is in UTF8.",
                encoding=lacking[1],
            )
        return super()._fault(cause)

    def _advice(self, cause: str) -> Message:
        known = (advice for words, advice in _ADVICE.items() if re.search(words, cause))
        return next(
            known, Message("Check that the server is up and the URL is right, then try again.")
        )


def _rewritten(connection: Connection, table: str) -> bool:
    before = connection.scalar(_FILE, {"table": table})
    connection.exec_driver_sql(f"VACUUM (FULL, SKIP_LOCKED) {table}")
    return bool(connection.scalar(_FILE, {"table": table}) != before)
