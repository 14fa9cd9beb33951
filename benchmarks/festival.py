"""A festival at three sizes, as whole commands, to show that time grows with its size."""

import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import cycle, product
from pathlib import Path

from benchmarks.events import play, ready
from benchmarks.measure import judge, timed
from tournament import Desk
from tournament.files.writing import Grid, as_xlsx

SIZES = 500, 1_000, 2_000
SECTIONS = [f"u{age}" for age in range(7, 17)]
WITH_MOVES = 500, 2_000
ROUNDS = 5
_GIVEN = "Ada Ben Cyrus Dara Elif Femi Golnar Hugo سارا علی مریم امیر".split()  # noqa: SIM905
_SYLLABLES = "ba ko di fa ge ha jo ka li mo na pe ra so ta va".split()  # noqa: SIM905


def roster(children: int) -> Grid:
    """Schools of 20. Given names are few, so that most short names need telling apart."""
    rng, names = random.Random(children), dict[str, None]()
    while len(names) < children:
        names[f"{rng.choice(_GIVEN)} {''.join(rng.choices(_SYLLABLES, k=3)).title()}"] = None
    rows = zip(names, range(children), cycle(SECTIONS))
    return Grid(("Name", "School", "Category"), [(n, f"School {at // 20}", c) for n, at, c in rows])


def create(database: Path) -> None:
    with Desk(database) as desk:
        desk.festivals.create("spring")
        for slug in SECTIONS:
            desk.tournaments.create(slug, format="swiss", rounds=ROUNDS)
            desk.festivals.add("spring", slug, categories=[slug])


def enter_result(desk: Desk, match: str) -> None:
    rng, seats = random.Random(match), desk.matches.show(match).entrants
    desk.matches.result(match, {str(entrant): rng.randint(3, 8) for entrant in seats})


def play_out(database: Path, finish: Callable[[Desk, str], None]) -> None:
    with Desk(database) as desk, desk.batch() as batch:
        for slug, round in product(SECTIONS, range(1, ROUNDS + 1)):
            for match in ready(batch, slug):
                finish(batch, match)
            if round < ROUNDS:
                batch.rounds.next(slug)


def command(database: Path, *arguments: str | Path) -> float:
    line = [sys.executable, "-m", "tournament_cli", "--db", database, *arguments]
    return timed(partial(subprocess.run, line, check=True, stdout=subprocess.DEVNULL))


def publish(database: Path) -> float:
    return command(database, "publish", "spring", "-o", database.with_suffix(""), "--short-names")


def day(folder: Path, children: int) -> dict[str, float]:
    database, file = folder / f"festival-{children}.db", folder / "entries.xlsx"
    entries, run = roster(children), partial(command, database, "festival")
    file.write_bytes(as_xlsx({"Entries": entries}))
    come = [str(name) for at, (name, _, _) in enumerate(entries.rows) if at % 51 != 50]
    create(database)
    took = {
        "enter": run("enter", "spring", "--file", file),
        "check in": run("check-in", "spring", *come),
        "start": run("start", "spring", "--checked-in"),
    }
    with Desk(database) as desk:
        desk.database.backup(with_moves := folder / f"moves-{children}.db")
    play_out(database, enter_result)
    took["publish"] = publish(database)
    if children in WITH_MOVES:
        play_out(with_moves, play)
        took["publish every move"] = publish(with_moves)
    return took


def main(folder: Path) -> None:
    print(f"A festival of {len(SECTIONS)} sections and {ROUNDS} rounds")
    took = {}
    for children in SIZES:
        took[children] = day(folder, children)
        steps = ", ".join(f"{step} {seconds:.1f} s" for step, seconds in took[children].items())
        print(f"  {children:,} children: {steps}", flush=True)
    for step, seconds in took[SIZES[-1]].items():
        judge(f"{step}, four times the children", seconds / took[SIZES[0]][step], most=5)
