"""Running statements. Each is built once with SQLAlchemy Core, compiled once, and handed straight
to the driver: at five statements a move, SQLAlchemy's own execution would cost more than the rest.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import ClauseElement, make_url
from sqlalchemy.engine.interfaces import DBAPICursor

Record = tuple[Any, ...]


@cache
def _compiled(statement: ClauseElement, driver: str) -> tuple[str, dict[str, Any]]:
    dialect: Any = make_url(f"{driver}://").get_dialect()
    style = "named" if driver == "sqlite" else "pyformat"
    compiled = statement.compile(dialect=dialect(paramstyle=style))
    constants = {name: v for name, v in (compiled.params or {}).items() if v is not None}
    return compiled.string, constants


class Transaction:
    """Statements must be module constants, since their compiled form is kept for good."""

    def __init__(self, cursor: DBAPICursor, driver: str) -> None:
        self._cursor = cursor
        self._driver = driver

    def run(self, statement: ClauseElement, /, **values: object) -> None:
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

    @contextmanager
    def savepoint(self, *, keep: bool) -> Iterator[None]:
        kept = False
        self._cursor.execute("SAVEPOINT part")
        try:
            yield
            kept = keep
        finally:
            if not kept:
                self._cursor.execute("ROLLBACK TO SAVEPOINT part")
            self._cursor.execute("RELEASE SAVEPOINT part")


class EmptyTransaction(Transaction):
    """Reads a database that does not exist yet, without creating it."""

    def __init__(self) -> None:
        pass

    def all(self, statement: ClauseElement, /, **values: object) -> list[Record]:
        return []
