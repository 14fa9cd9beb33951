"""The pages that list a club's past, and its ladder, after 20 tournaments and after 200."""

import asyncio
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

import httpx

from benchmarks.events import CODE, GUESSES, ready
from benchmarks.measure import in_turns, judge
from tournament import Desk
from tournament.web.app import create_app

REGULARS = [f"Regular {number}" for number in range(1, 25)]
FORMATS = ("swiss", "swiss", "single-elimination", "double-elimination")
PATHS = ("/", "/desk", "/player?name=Regular+1", "/api/ladder")
FEW, MANY = 20, 200
TURNS = 40


def begin(desk: Desk, slug: str, dice: random.Random, format: str) -> None:
    """Sixteen of the regulars, among them the one whose career is read."""
    desk.tournaments.create(slug, format=format)
    desk.tournaments.enter(slug, REGULARS[0], *dice.sample(REGULARS[1:], 15))
    desk.rounds.start(slug)


def evening(desk: Desk, number: int) -> None:
    slug, dice = f"week-{number}", random.Random(number)
    begin(desk, slug, dice, FORMATS[number % len(FORMATS)])
    while (step := desk.tournaments.show(slug).next_step) != "finished":
        if step != "play":
            desk.rounds.next(slug)
        for match in list(ready(desk, slug)):
            scores = zip(desk.matches.show(match).players, dice.sample(range(3, 9), 2), strict=True)
            desk.matches.result(match, dict(scores))


def clubs(folder: Path) -> Iterator[tuple[int, Path]]:
    """One club, as it was after so many evenings."""
    path, played = folder / "lists.db", 0
    with Desk(path) as desk:
        desk.players.add(*REGULARS)
    for evenings in FEW, MANY:
        with Desk(path) as desk, desk.batch() as batch:
            for number in range(played, evenings):
                evening(batch, number)
        played = evenings
        yield evenings, shutil.copy(path, folder / f"lists-{evenings}.db")


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


class Club:
    """Served in this process, with a tournament in play."""

    def __init__(self, desk: Desk, runner: asyncio.Runner) -> None:
        self._desk, self._runner = desk, runner
        begin(desk, "tonight", random.Random(0), "round-robin")
        self._moves = (
            partial(desk.moves.line, match, line)
            for match in ready(desk, "tonight")
            for line in (CODE, *GUESSES) * 2
        )
        self._client = httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(desk, private=False)),
            base_url="http://localhost",
            headers={"Authorization": f"Bearer {desk.tokens.create('director').token}"},
        )

    def page(self, path: str, moving: bool) -> float:
        if moving:
            next(self._moves)()
        return cpu(lambda: self._runner.run(self._client.get(path)).raise_for_status())

    def ladder_command(self) -> float:
        command = [sys.executable, "-m", "tournament_cli", "--db", self._desk.database.path]
        before = sum(getrusage(RUSAGE_CHILDREN)[:2])
        subprocess.run([*command, "player", "ladder"], check=True, capture_output=True)
        return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before

    def cancel_and_reopen(self, slug: str) -> float:
        """The seconds for the second, which rates again all that came after."""
        self._desk.tournaments.cancel(slug)
        return cpu(partial(self._desk.tournaments.reopen, slug))


def main(folder: Path) -> None:
    with ExitStack() as stack:
        runner = stack.enter_context(asyncio.Runner())
        served = {n: Club(stack.enter_context(Desk(path)), runner) for n, path in clubs(folder)}

        def compare(what: str, side: Callable[[Club], float], turns: int) -> None:
            print(f"{what}, in CPU time")
            took = in_turns({f"{n} old": partial(side, club) for n, club in served.items()}, turns)
            judge(f"{MANY} over {FEW}", took[f"{MANY} old"] / took[f"{FEW} old"], most=2)

        for path in PATHS:
            compare(path, partial(Club.page, path=path, moving=False), TURNS)
            compare(f"{path} after each move", partial(Club.page, path=path, moving=True), TURNS)
        compare("`player ladder` as a process", Club.ladder_command, 5)

        print(f"Putting a tournament back on the ladder of {MANY}, in CPU time")
        weeks = {"the last but one": f"week-{MANY - 2}", "the first": "week-0"}
        in_turns({k: partial(served[MANY].cancel_and_reopen, slug) for k, slug in weeks.items()}, 3)
