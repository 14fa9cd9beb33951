"""The review's speed and memory, and the searching players' totals over every code."""

import asyncio
import multiprocessing
import random
import shutil
import sqlite3
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import islice, product
from pathlib import Path
from typing import TypeVar

import httpx

from benchmarks.measure import judge, peak_megabytes
from benchmarks.server import client, route, serving
from tournament import Desk, demo
from tournament.analysis.players import STRATEGIES, Strategy, random_code
from tournament.analysis.review import review
from tournament.analysis.rows import Clue
from tournament.domain.play.pegs import Feedback, Row, mark
from tournament.domain.rules import Rules

CLASSIC = Rules()
REFERENCE_TOTALS = {"knuth": 21_230, "expected-size": 20_725}
SUPER_GAMES = 64
MOVES = 300

Game = list[Clue]
Findings = list[tuple[int, Row | None]]
"""For each row, the codes possible before it and the best guess."""
Result = TypeVar("Result")


def play(rules: Rules, strategy: Strategy, rng: random.Random) -> Game:
    code = random_code(rules, rng)
    rows: Game = []
    for _ in range(rules.max_guesses):
        guess = strategy(rules, rows, rng)
        rows.append((guess, mark(code, guess)))
        if guess == code:
            break
    return rows


def all_rows(rules: Rules) -> list[Row]:
    return list(product(range(len(rules.colours)), repeat=rules.pegs))


def guesses_needed(rules: Rules, strategy: Strategy) -> Counter[int]:
    """How many codes take each number of guesses, for a strategy that leaves nothing to chance."""
    needed: Counter[int] = Counter()
    rng = random.Random(0)

    def follow(rows: Game, codes: Sequence[Row]) -> None:
        guess = strategy(rules, rows, rng)
        parts: dict[Feedback, list[Row]] = defaultdict(list)
        for code in codes:
            parts[mark(code, guess)].append(code)
        for feedback, part in parts.items():
            if feedback.black == rules.pegs:
                needed[len(rows) + 1] += 1
            else:
                follow([*rows, (guess, feedback)], part)

    follow([], all_rows(rules))
    return needed


def plain_loop(game: Game) -> Findings:
    """Mark every guess against every possible code, a pair at a time."""
    guesses = codes = all_rows(CLASSIC)
    findings: Findings = []
    for played, feedback in game:
        costs = []
        for guess in guesses:
            parts = Counter(mark(code, guess) for code in codes)
            cannot_win = Feedback(CLASSIC.pegs, 0) not in parts
            costs.append((sum(size * size for size in parts.values()), cannot_win, guess))
        findings.append((len(codes), min(costs)[-1]))
        codes = [code for code in codes if mark(code, played) == feedback]
    return findings


def whole_review(game: Game) -> Findings:
    return [(row.codes_before, row.best_guess) for row in review(CLASSIC, game)]


def timed(side: Callable[[Game], Findings], game: Game) -> tuple[float, Findings]:
    start = time.perf_counter()
    findings = side(game)
    return time.perf_counter() - start, findings


def from_cold(work: Callable[..., Result], *arguments: object) -> Result:
    """Run in a new interpreter, where no cache can be warm."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)


def five_pegs(folder: Path) -> Callable[[str], Path]:
    """Gives a function that makes a copy of a finished Swiss, in which no review is kept."""
    rng = random.Random(0)
    with Desk(database := folder / "super.db") as desk:
        list(demo.play(desk, demo.set_up(desk, 16, "swiss", "super", rng), rng))
    return lambda name: Path(shutil.copy(database, folder / f"super-{name}.db"))


def kept(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("SELECT count(*) FROM best_guesses").fetchone()[0])


def measure_commands(copy: Callable[[str], Path]) -> None:
    print(f"Whole commands at 5 pegs and 8 colours, on a Swiss of {SUPER_GAMES} games")
    for command in ("review demo/1", "stats demo"):
        database = copy(command.split()[0])
        for turn in ("first", "second"):
            start = time.perf_counter()
            megabytes = peak_megabytes(database, *command.split())
            took = time.perf_counter() - start
            judge(f"{command}, {turn} time, {took:.1f} s; peak megabytes", megabytes, most=100)


def replays(database: Path) -> list[float]:
    """The seconds for each match's page, from a service that has no reviewer."""
    from tournament.web.app import create_app

    async def visit(desk: Desk) -> list[float]:
        transport = httpx.ASGITransport(create_app(desk, private=False))
        async with httpx.AsyncClient(transport=transport, base_url="http://hall") as visitor:
            pages = ["/t/demo", *(f"/t/demo/matches/{n + 1}" for n in range(SUPER_GAMES // 2))]
            answers = [(await visitor.get(page)).raise_for_status() for page in pages]
        return [answer.elapsed.total_seconds() for answer in answers[1:]]

    with Desk(database) as desk:
        return asyncio.run(visit(desk))


def measure_replays(copy: Callable[[str], Path]) -> None:
    print("The replay of each of its matches, by a new process each time")
    database, medians = copy("replays"), []
    for turn in ("searched", "kept"):
        seconds = from_cold(replays, database)
        assert kept(database) == SUPER_GAMES
        medians.append(statistics.median(seconds))
        print(f"  {turn}: median {medians[-1] * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms")
    judge("the speed-up", medians[0] / medians[1], least=5)


def measure_moves(copy: Callable[[str], Path], workers: int) -> None:
    print(f"A move over HTTP while those games are reviewed, with --workers {workers}")
    with Desk(database := copy(f"moves-{workers}")) as desk:
        desk.players.add(*(names := [f"Mover {number}" for number in range(MOVES)]))
        desk.tournaments.create("hall", format="swiss")
        desk.tournaments.enter("hall", *names)
        desk.rounds.start("hall")
        token = desk.tokens.create("scorekeeper").token
    script = ("code", "RRRR"), ("guesses", "BBBB"), ("guesses", "GGGG"), ("guesses", "YYYY")
    moves = ((f"hall/{number + 1}", *move) for number in range(MOVES // 2) for move in script)
    with serving(database, workers) as port, client(port, token) as scorekeeper:

        def median_move(when: str) -> float:
            milliseconds, before = [], kept(database)
            for match, action, pegs in islice(moves, MOVES):
                time.sleep(0.02)
                answer = scorekeeper.post(route(match, action), json={"pegs": pegs})
                milliseconds.append(answer.raise_for_status().elapsed.total_seconds() * 1000)
            cuts = statistics.quantiles(milliseconds, n=20)
            print(
                f"  {when}: median {cuts[9]:.1f} ms, 95% in {cuts[18]:.1f} ms, "
                f"with {kept(database) - before} games reviewed"
            )
            return cuts[9]

        began, during = time.monotonic(), median_move("meanwhile")
        while kept(database) < SUPER_GAMES:
            assert time.monotonic() - began < 600, "The service has not reviewed them all."
            time.sleep(0.2)
        print(f"  all were ready after {time.monotonic() - began:.0f} s")
        judge("the median's ratio", during / median_move("afterwards"), most=1.5)


def measure_speed() -> None:
    print("A whole review, with cold caches")
    rng = random.Random(0)
    ratios = []
    for _ in range(3):
        game = play(CLASSIC, STRATEGIES["consistent"], rng)
        slow, expected = from_cold(timed, plain_loop, game)
        fast, found = from_cold(timed, whole_review, game)
        assert found == expected, f"The review and the plain loop disagree on {game}."
        ratios.append(slow / fast)
        print(f"  {len(game)} rows: plain loop {slow:.1f} s, ours {fast * 1000:.1f} ms")
    judge("the least speed-up", min(ratios), least=300)


def main(folder: Path) -> None:
    copy = five_pegs(folder)
    measure_commands(copy)
    measure_replays(copy)
    for workers in 1, 2:
        measure_moves(copy, workers)
    measure_speed()
    for name, reference in REFERENCE_TOTALS.items():
        total = sum(guesses_needed(CLASSIC, STRATEGIES[name]).elements())
        print(f"The {name} player over all codes: {total:,} guesses")
        assert total == reference
