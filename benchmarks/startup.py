"""Whole processes, beside the imports that they cannot avoid."""

import compileall
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tournament_cli

import tournament
from benchmarks.events import CODE, GUESSES, filled, ready
from benchmarks.measure import in_turns, judge, timed

TURNS = 21
MASTERMIND = str(Path(sys.executable).with_name("mastermind"))


def process(*command: str) -> float:
    return timed(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL))


def importing(modules: str) -> float:
    return process(sys.executable, "-c", f"import {modules}")


def guesses(database: Path) -> Iterator[float]:
    with tournament.Desk(database) as desk:
        matches = list(ready(desk, "cup"))[:TURNS]
        for match in matches:
            desk.moves.code(match, CODE)
    for match in matches:
        yield process(MASTERMIND, "--db", str(database), "move", "guess", match, GUESSES[0])


def main(folder: Path) -> None:
    for package in (tournament, tournament_cli):  # As pip does on installing them.
        compileall.compile_dir(package.__path__[0], quiet=1)
    print("`move guess` as a whole process")
    database = shutil.copy(filled(folder, 10_000), folder / "startup.db")
    baseline = partial(importing, "sqlmodel, typer, rich.console")
    took = in_turns({"ours": partial(next, guesses(database)), "imports": baseline}, TURNS)
    judge("ours over importing sqlmodel, typer and rich", took["ours"] / took["imports"], most=1.1)

    print("`--help`")
    baseline = partial(importing, "typer, typer.rich_utils")
    took = in_turns({"ours": partial(process, MASTERMIND, "--help"), "imports": baseline}, TURNS)
    judge("ours over importing typer's rich help", took["ours"] / took["imports"], most=1.6)
