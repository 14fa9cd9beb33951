"""A festival at three sizes, as whole commands, to show that time grows with its size."""

import random
import subprocess
import sys
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.measure import judge, timed
from tournament import Desk
from tournament.files.writing import Grid, as_xlsx

SIZES = 500, 1_000, 2_000
SECTIONS = [f"u{age}" for age in range(7, 17)]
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


def enter_results(database: Path) -> None:
    rng = random.Random(0)
    with Desk(database) as desk, desk.batch() as batch:
        for slug in SECTIONS:
            for round in range(1, ROUNDS + 1):
                for match in batch.matches.all(slug, open_only=True):
                    scores = {str(entrant): rng.randint(3, 8) for entrant in match.entrants}
                    batch.matches.result(match.match, scores)
                if round < ROUNDS:
                    batch.rounds.next(slug)


def day(folder: Path, children: int) -> dict[str, float]:
    database, file = folder / f"festival-{children}.db", folder / "entries.xlsx"

    def run(*arguments: str | Path) -> float:
        command = [sys.executable, "-m", "tournament_cli", "--db", database, *arguments]
        return timed(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))

    entries = roster(children)
    file.write_bytes(as_xlsx({"Entries": entries}))
    come = [str(name) for at, (name, _, _) in enumerate(entries.rows) if at % 51 != 50]
    create(database)
    took = {
        "enter": run("festival", "enter", "spring", "--file", file),
        "check in": run("festival", "check-in", "spring", *come),
        "start": run("festival", "start", "spring", "--checked-in"),
    }
    enter_results(database)
    took["publish"] = run("publish", "spring", "-o", folder / f"site-{children}", "--short-names")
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
