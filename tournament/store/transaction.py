"""One transaction, with two ways to run a statement.

Ordinary work goes through `orm`, a SQLModel session. The few statements that a move or a rebuild
runs go through the other methods, which compile each once and hand it straight to the driver: the
`moves` benchmark measures what that saves.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, PoolProxiedConnection, make_url
from sqlmodel import Session

from tournament.domain.errors import Refusal

Record = tuple[Any, ...]


@cache
def _compiled(statement: ClauseElement, driver: str) -> tuple[str, dict[str, Any]]:
    dialect: Any = make_url(f"{driver}://").get_dialect()
    style = "named" if driver == "sqlite" else "pyformat"
    compiled = statement.compile(dialect=dialect(paramstyle=style))
    constants = {name: v for name, v in (compiled.params or {}).items() if v is not None}
    return compiled.string, constants


class Transaction:
    def __init__(
        self, engine: Engine, connection: PoolProxiedConnection, begin: str | None
    ) -> None:
        """With no `begin`, it joins the transaction that the connection is in."""
        self._engine = engine
        self._connection = connection
        self._driver = engine.url.drivername
        self._cursor = connection.cursor()
        if begin:
            self._cursor.execute(begin)
        self.players_seen: set[int] = set()
        """The ids of the players whose names have been read or written, for erasure to go by."""
        self.afterwards: set[Callable[[Any], None]] = set()
        """Each is given the database, once this is committed or read, and its locks are free."""

    def close(self) -> None:
        """SQLite keeps the file open for as long as any cursor is, even after `Desk.close`."""
        self._cursor.close()

    @cached_property
    def orm(self) -> Session:
        """Flush it, but never commit it: the database ends the transaction."""
        return Session(Connection(self._engine, self._connection))

    @contextmanager
    def savepoint(self, *, keep: bool) -> Iterator[None]:
        """Takes back what the block wrote if it is refused, or if not `keep`."""
        self._cursor.execute("SAVEPOINT part")
        try:
            yield
        except Refusal:  # Anything else ends the whole transaction.
            self._release(keep=False)
            raise
        self._release(keep=keep)

    def run(self, statement: ClauseElement, /, **values: object) -> None:
        """The statement must be a module's constant, since its compiled form is kept for good."""
        sql, constants = _compiled(statement, self._driver)
        self._cursor.execute(sql, constants | values)

    def run_many(self, statement: ClauseElement, rows: Iterable[Mapping[str, object]]) -> None:
        sql, _ = _compiled(statement, self._driver)
        self._cursor.executemany(sql, list(rows))

    def all(self, statement: ClauseElement, /, **values: object) -> list[Record]:
        self.run(statement, **values)
        return self._cursor.fetchall()  # type: ignore[return-value]

    def first(self, statement: ClauseElement, /, **values: object) -> Record | None:
        rows = self.all(statement, **values)
        return rows[0] if rows else None

    def value(self, statement: ClauseElement, /, **values: object) -> Any:
        row = self.first(statement, **values)
        return row[0] if row else None

    def _release(self, *, keep: bool) -> None:
        if not keep:
            self._cursor.execute("ROLLBACK TO SAVEPOINT part")
        self._cursor.execute("RELEASE SAVEPOINT part")
