"""What must hold once a command has been cut short, whatever the command and whatever cut it."""

import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.faults.day import DATABASE, DAY, ERASED, set_out
from tournament import Desk

# What differs each time that a command is run. `verify` answers for the hashes and the ladder.
# A database notes where its backup is, and each trial has a folder of its own.
_BY_CHANCE = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.+Z]+|[0-9a-f][0-9a-f-]{11,}|mm_[\w-]+|(?<=')[^']*backup\.db"
)
_WITH_IDS = {"uid", "answer"}

Rows = dict[str, list[str]]


class State(NamedTuple):
    database: Rows
    backup: Rows
    pages: dict[Path, bytes]

    @classmethod
    def of(cls, folder: Path) -> "State":
        pages = (path for path in folder.glob("site/**/[!.]*.*") if path.is_file())
        return cls(
            _rows(folder / DATABASE),
            _rows(folder / "backup.db"),
            {path.relative_to(folder): path.read_bytes() for path in pages},
        )


def _rows(database: Path) -> Rows:
    if not database.exists():
        return {}
    with closing(sqlite3.connect(database)) as connection:
        schema = connection.execute("SELECT type, name FROM sqlite_master").fetchall()
        rows: Rows = {name: [] for _, name in schema}
        for table in (name for kind, name in schema if kind == "table" and name != "ladders"):
            found = connection.execute(f"SELECT * FROM {table}")
            kept = [n for n, (name, *_) in enumerate(found.description) if name not in _WITH_IDS]
            rows[table] = sorted(_BY_CHANCE.sub("?", str([row[n] for n in kept])) for row in found)
        return rows


@dataclass(frozen=True)
class Work:
    """One kind of write, and what it gives when nothing goes wrong."""

    kind: str
    start: Path
    states: list[State]
    """At the start, and after each command."""
    seconds: float = 0

    def copy_to(self, folder: Path) -> Path:
        shutil.rmtree(folder, ignore_errors=True)
        return shutil.copytree(self.start, folder, copy_function=shutil.copy)

    def carry_out(self, folder: Path, acknowledge: Callable[[], object]) -> None:
        with Desk(folder / DATABASE) as desk:
            for command in DAY[self.kind]:
                command(desk)
                acknowledge()

    def check(self, folder: Path, acknowledged: int) -> bool:
        """Gives whether the command in flight was stored, though nobody had been told."""
        allowed = self.states[acknowledged : acknowledged + 2]
        before, after, found = allowed[0], allowed[-1], State.of(folder)
        where = f"{self.kind}, after {acknowledged} commands"
        if found.database not in (before.database, after.database):
            is_earlier = any(found.database == state.database for state in self.states)
            raise AssertionError(f"A command was {'lost' if is_earlier else 'half done'}: {where}.")
        assert found.backup in (before.backup, after.backup), f"Half a backup: {where}."
        in_flight = len(allowed) == 2
        with Desk(folder / DATABASE) as desk:
            if found.database:
                desk.database.verify()
            if in_flight and found.database == before.database:
                DAY[self.kind][acknowledged](desk)
            elif in_flight and self.kind == "erasing":
                desk.database.scrub()
        assert State.of(folder) == after, f"Trying again did not finish it: {where}."
        if self.kind == "erasing":
            files = [path for path in folder.rglob("*") if path.is_file()]
            assert not [path for path in files if ERASED.encode() in path.read_bytes()], where
            for backup in folder.glob("*.backups/*.db"):
                with Desk(backup) as desk:
                    desk.database.verify()
        return found.database != before.database


def rehearse(folder: Path) -> Iterator[Work]:
    """Live through the day unharmed."""
    ended = None
    for number, kind in enumerate(DAY):
        set_out(kind, start := folder / f"start-{number}", ended)
        work = Work(kind, start, [State.of(start)])
        ended = work.copy_to(folder / "rehearsal")
        began = time.perf_counter()
        work.carry_out(ended, lambda work=work, ended=ended: work.states.append(State.of(ended)))
        yield replace(work, seconds=time.perf_counter() - began)
