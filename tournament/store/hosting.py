"""What the service notes about itself, for its other workers, the terminal and its next start."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from tournament.store.tables import HostingRow, table_of
from tournament.store.transaction import Transaction

_notes = table_of(HostingRow)


class Hosting(NamedTuple):
    chosen: str | None = None
    """The hall's address, as the director chose it."""
    given: str | None = None
    """The hall's address, as the last start was told it."""
    listening: str | None = None
    """Where the last start listened, such as http://0.0.0.0:8000."""
    console: str | None = None
    """Where this computer's browser finds the service that `open` last started."""
    director: str | None = None
    """The id of the token with which `open` last signed the director in."""
    reached: str | None = None
    """When another device first got through, since the last start."""
    reached_at: str | None = None
    """The hall's address at that time."""
    backup_fault: str | None = None
    """Why the last automatic backup failed."""
    second_folder: str | None = None
    """Where backups are copied to, away from the database's own disk."""
    copied: str | None = None
    """When the last was copied there."""
    copies: str | None = None
    """The backups that were made by hand, a path to a line, for an erasure to reach."""
    restored: str | None = None
    """Drawn anew whenever a past is replaced, so that the feed's earlier cursors are known."""
    alive: str | None = None
    """The service's last sign of life while a clock could be running."""


_ALIVE = select(_notes.c.value).where(_notes.c.key == "alive")


def alive(transaction: Transaction) -> datetime | None:
    row = transaction.first(_ALIVE)
    return datetime.fromisoformat(row[0]) if row else None


def noted(transaction: Transaction) -> Hosting:
    return Hosting(**{row.key: row.value for row in transaction.orm.execute(select(_notes))})


def note(transaction: Transaction, **values: str | None) -> None:
    """Under the register's lock. None clears a note."""
    transaction.orm.execute(delete(_notes).where(_notes.c.key.in_(values)))
    if rows := [{"key": key, "value": value} for key, value in values.items() if value]:
        transaction.orm.execute(insert(_notes), rows)
