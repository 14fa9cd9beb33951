"""Killing a process at a random moment of recording, importing, rebuilding or migrating."""

import random
import shutil
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.events import CODE, GUESSES, play, ready, started
from benchmarks.faults import check, processes
from tournament import Desk
from tournament.files.sheets import read_sheet

MATCHES = 15
LINES = 2 * [CODE, *GUESSES]
MOVES = MATCHES * len(LINES)

UnitOfWork = Callable[[Desk, Path, Callable[[object], None]], None]


def recording(desk: Desk, folder: Path, acknowledge: Callable[[object], None]) -> None:
    for match in ready(desk, "cup"):
        for line in LINES:
            acknowledge(desk.moves.line(match, line).first_seq)


def importing(desk: Desk, folder: Path, acknowledge: Callable[[object], None]) -> None:
    desk.sheets.import_("cup", read_sheet(folder / "sheet.csv"))


def rebuilding(desk: Desk, folder: Path, acknowledge: Callable[[object], None]) -> None:
    for _ in range(10):
        desk.database.rebuild()


def migrating(desk: Desk, folder: Path, acknowledge: Callable[[object], None]) -> None:
    desk.database.upgrade()


def _child(work: UnitOfWork, database: Path, pipe: Connection) -> None:
    with Desk(database) as desk:
        pipe.send("begun")
        work(desk, database.parent, pipe.send)


def _run(work: UnitOfWork, database: Path, seconds: float | None) -> tuple[list[int], float, bool]:
    """What was acknowledged, how long the work ran, and whether the kill came in time."""
    ours, theirs = processes.Pipe(duplex=False)
    child = processes.Process(target=_child, args=(work, database, theirs))
    child.start()
    theirs.close()
    ours.recv()
    start = time.perf_counter()
    child.join(seconds)
    child.kill()
    child.join()
    assert child.exitcode in (0, -9, -15), "The work failed by itself."  # -15 on Windows.
    acknowledged = []
    with suppress(EOFError):
        while True:
            acknowledged.append(ours.recv())
    return acknowledged, time.perf_counter() - start, child.exitcode != 0


def _prepare(folder: Path) -> None:
    with Desk(folder / "drawn.db") as desk:
        started(desk, "cup", 6, format="round-robin")
    with (
        Desk(shutil.copy(folder / "drawn.db", folder / "played.db")) as desk,
        desk.batch() as batch,
    ):
        for match in ready(batch, "cup"):
            play(batch, match)
    games = [(match, game) for match in range(1, MATCHES + 1) for game in (1, 2)]
    rows = [f"{match},{game},{CODE},{guess}\n" for match, game in games for guess in GUESSES]
    (folder / "sheet.csv").write_text("match,game,code,guess\n" + "".join(rows))


def _check(work: UnitOfWork, database: Path, acknowledged: list[int], killed: bool) -> None:
    if work is migrating:
        with Desk(database) as desk:
            started(desk, "cup", 2)
    if work in (recording, migrating):
        check(database, acknowledged, unanswered=killed)
    else:
        all_or_nothing = (0, MOVES) if killed and work is importing else (MOVES,)
        assert check(database, [], unanswered=MOVES) in all_or_nothing


def kills(folder: Path, each: int) -> Counter[str]:
    """Kill each kind of work that many times. A kill that comes too late does not count."""
    _prepare(folder)
    rng, landed = random.Random(1), Counter[str]()
    templates = {recording: "drawn", importing: "drawn", rebuilding: "played", migrating: None}
    for work, template in templates.items():
        span = None  # The first run is left to finish, to learn how long the work takes.
        for attempt in range(20 * each):
            database = folder / f"{work.__name__}-{attempt}.db"
            if template:
                shutil.copy(folder / f"{template}.db", database)
            acknowledged, took, killed = _run(work, database, span and rng.uniform(0, span))
            _check(work, database, acknowledged, killed)
            span = span if killed else took
            landed[work.__name__] += killed
            if landed[work.__name__] == each:
                break
    return landed
