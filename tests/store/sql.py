"""Going round the service, as an accident or a cheat would."""

from contextlib import contextmanager

from tournament.store import schema
from tournament.store.chain import Head, Stored
from tournament.store.location import database_at


@contextmanager
def connected(location):
    database = database_at(location)
    try:
        with database.engine.connect() as connection:
            yield connection
    finally:
        database.close()


def run(location, *statements):
    with connected(location) as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        return results[-1].fetchall() if results[-1].returns_rows else None


def unguard(location):
    on_events = " ON events" if "://" in str(location) else ""
    run(location, *(f"DROP TRIGGER {name}{on_events}" for name in schema.GUARDS))


def reseal(location):
    """Work every hash out again, as a careful forger would."""
    head = Head()
    for row in run(location, f"SELECT {', '.join(Stored._fields)} FROM events ORDER BY seq"):
        head = Head(row.seq, Stored(*row).digest(head.hash))
        run(location, f"UPDATE events SET hash = '{head.hash}' WHERE seq = {head.seq}")


def as_released(database, type, version, *added):
    """Store the events of one type as that version did, without the fields `added` since."""
    guards = run(database, "SELECT sql FROM sqlite_master WHERE type = 'trigger'")
    unguard(database)
    without = ", ".join(f"'$.{field}'" for field in added)
    change = f"version = {version}, data = json_remove(data, {without})"
    run(database, f"UPDATE events SET {change} WHERE type = '{type}'")
    reseal(database)
    run(database, *(sql for (sql,) in guards))
