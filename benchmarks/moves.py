"""The cost of a durable move, and that it grows with neither the log nor the field."""

import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from sqlalchemy import Connection

from benchmarks.events import CODE, GUESSES, a_game, filled, ready, started
from benchmarks.measure import in_turns, judge, timed
from benchmarks.peer import Club
from tournament import Desk
from tournament.store.transaction import Transaction

TURNS = 140


_GAMES = count()


def a_match(code: Callable[[str], object], guess: Callable[[str], object]) -> float:
    """The mean seconds for a guess, over a whole match."""
    seconds = 0.0
    for _ in range(2):
        hidden, *guesses = a_game(next(_GAMES))
        code(hidden)
        seconds += sum(timed(partial(guess, pegs)) for pegs in guesses)
    return seconds / (2 * len(GUESSES))


def ours(desk: Desk) -> Callable[[], float]:
    matches = ready(desk, "cup")

    def turn() -> float:
        match = next(matches)
        return a_match(partial(desk.moves.code, match), partial(desk.moves.guess, match))

    return turn


def without_the_statement_cache(turn: Callable[[], float]) -> Callable[[], float]:
    """The same statements, run by SQLAlchemy itself with its own cache of compiled ones."""

    def execute(self: Transaction, statement: Any, values: Any) -> Any:
        if not hasattr(self, "core"):
            self.core = Connection(self._engine, self._connection)
        return self.core.execute(statement, values)

    plain = {
        "run": lambda self, statement, /, **values: execute(self, statement, values),
        "run_many": lambda self, statement, rows: execute(self, statement, list(rows)),
        "all": lambda self, statement, /, **values: execute(self, statement, values).all(),
    }
    return patch.multiple(Transaction, **plain)(turn)


def theirs(club: Club) -> Callable[[], float]:
    def turn() -> float:
        match = club.schedule()
        return a_match(partial(club.code, match), partial(club.guess, match))

    return turn


def floor(path: Path) -> Callable[[], float]:
    """Two rows and a durable commit, with no rules at all."""
    connection = sqlite3.connect(path)
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE events (seq INTEGER PRIMARY KEY, data TEXT)"
    )

    def store(pegs: str) -> None:
        with connection:
            connection.executemany("INSERT INTO events (data) VALUES (?)", [[pegs * 50]] * 2)

    return partial(a_match, lambda _: None, store)


def last_moves(desk: Desk, players: int, format: str) -> Callable[[], float]:
    """The winning guess of a first-round match, in tournaments that the service has met before."""

    def matches() -> Iterator[str]:
        for number in count():
            slug = f"{format}-{players}-{number}"
            started(desk, slug, players, format=format)
            yield from ready(desk, slug)

    upcoming = matches()

    def turn() -> float:
        match = next(upcoming)
        for line in (CODE, CODE, CODE, GUESSES[0]):
            desk.moves.line(match, line)
        return timed(partial(desk.moves.guess, match, CODE))

    return turn


def main(folder: Path) -> None:
    def copy_of(events: int, name: str) -> Desk:
        return Desk(shutil.copy(filled(folder, events), folder / f"moves-{name}.db"))

    print("A durable move")
    club, alone = Club(folder / "moves-peer.db"), Club(folder / "moves-alone.db", sole_writer=True)
    club.fill(330)
    alone.fill(330)
    with copy_of(10_000, "ours") as desk, copy_of(10_000, "plain") as plain:
        sides = {"ours": ours(desk), "eventsourcing": theirs(club)}
        sides["eventsourcing, as the sole writer"] = theirs(alone)
        sides["ours, no statement cache"] = without_the_statement_cache(ours(plain))
        took = in_turns(sides | {"raw sqlite3": floor(folder / "moves-floor.db")}, TURNS)
    judge("our rate over theirs", took["eventsourcing"] / took["ours"], least=0.9)
    judge("the statement cache's gain", took["ours, no statement cache"] / took["ours"], least=1.1)

    print("The same move in a long log")
    with copy_of(10_000, "short") as short, copy_of(1_000_000, "long") as long:
        took = in_turns({"10,000 events": ours(short), "1,000,000 events": ours(long)}, TURNS)
    judge("long over short", took["1,000,000 events"] / took["10,000 events"], most=1.3)

    print("The same move while a program follows the feed")
    with copy_of(10_000, "unread") as unread, copy_of(10_000, "followed") as followed:
        command = [sys.executable, "-m", "tournament_cli", "--db", str(followed.database.path)]
        command += ["log", "--all", "--follow", "--json", "--after", "now"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as follower:
            took = in_turns({"not followed": ours(unread), "followed": ours(followed)}, TURNS)
            assert follower.poll() is None
            follower.terminate()
    judge("followed over not", took["followed"] / took["not followed"], most=1.1)

    for format in ("single-elimination", "double-elimination", "swiss"):
        print(f"A match's last move, {format}")
        with Desk(folder / f"moves-{format}.db") as desk:
            sides = {f"{n:,} players": last_moves(desk, n, format) for n in (16, 1024)}
            took = in_turns(sides, TURNS)
        judge("large over small", took["1,024 players"] / took["16 players"], most=3)
