"""Copies of a SQLite database as they lie on a disk, whatever their schema or their state."""

import glob
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from tournament.store import files

_ERASED = {
    "players": (["id"], "name IS NULL"),
    "entry_details": (["tournament_id", "entrant", "digest"], "salt IS NULL"),
    "tokens": (["id"], "revoked IS NOT NULL"),
}
"""By table, its key, and the rows that an erasure may have changed."""


def kept_beside(database: Path) -> list[Path]:
    """Those from before an upgrade or a restore, even if only a side file is left of one."""
    found = database.parent.glob(f"{glob.escape(database.name)}.before-*")
    return sorted({files.owner_of(path) for path in found})


def people_in(copy: Path) -> list[tuple[str | None, str | None]]:
    """Each one's id, if it has ids, and name. Nothing is written, to it or beside it."""
    with closing(files.connect(f"{copy.as_uri()}?immutable=1", 0)) as connection:
        uid = "uid" if "uid" in _columns(connection, "players") else "NULL"
        return connection.execute(f"SELECT {uid}, key FROM players").fetchall()


def carry_erasures_back(upgraded: Path, older: Path) -> None:
    """So that the older one still opens in the release that made it."""
    with closing(files.connect(older, 0)) as connection:
        connection.execute("ATTACH ? AS new", [str(upgraded)])
        for table, (key, erased) in _ERASED.items():
            if columns := ", ".join(f'"{c}"' for c in _columns(connection, table) if c not in key):
                same = " AND ".join(f"n.{column} = {table}.{column}" for column in key)
                rows = f"FROM new.{table} n WHERE {same} AND n.{erased}"
                connection.execute(
                    f"UPDATE main.{table} SET ({columns}) = (SELECT {columns} {rows}) "
                    f"WHERE EXISTS (SELECT 1 {rows})"
                )
        connection.execute("DELETE FROM main.idempotency_keys")
        connection.execute("VACUUM main")


def blank_out(damaged: Path, names: Iterable[str]) -> None:
    """For one that cannot be opened. Every other byte stays where it is, for whoever mends it."""
    spellings = sorted({name.encode() for name in names}, key=len, reverse=True)
    for file in filter(Path.is_file, files.family(damaged)):
        content = blanked = file.read_bytes()
        for name in spellings:
            blanked = blanked.replace(name, b"-" * len(name))
        if blanked != content:
            with file.open("rb+") as written:
                written.write(blanked)


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    return [name for _, name, *_ in connection.execute(f"PRAGMA main.table_info({table})")]
