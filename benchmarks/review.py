"""The review's speed and memory, and the searching players' totals over every code."""

import multiprocessing
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import TypeVar

from benchmarks.measure import judge, peak_megabytes
from tournament import Desk, demo
from tournament.analysis.players import STRATEGIES, Strategy, random_code
from tournament.analysis.review import review
from tournament.analysis.rows import Clue
from tournament.domain.play.pegs import Feedback, Row, mark
from tournament.domain.rules import Rules

CLASSIC = Rules()
REFERENCE_TOTALS = {"knuth": 21_230, "expected-size": 20_725}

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


def measure_memory(folder: Path) -> None:
    print("Whole commands at 5 pegs and 8 colours, on a Swiss of 64 games")
    rng = random.Random(0)
    with Desk(database := folder / "super.db") as desk:
        list(demo.play(desk, demo.set_up(desk, 16, "swiss", "super", rng), rng))
    for command in ("review demo/1", "stats demo"):
        start = time.perf_counter()
        megabytes = peak_megabytes(database, *command.split())
        judge(
            f"{command}, {time.perf_counter() - start:.1f} s; peak megabytes", megabytes, most=100
        )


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
    measure_memory(folder)
    measure_speed()
    for name, reference in REFERENCE_TOTALS.items():
        total = sum(guesses_needed(CLASSIC, STRATEGIES[name]).elements())
        print(f"The {name} player over all codes: {total:,} guesses")
        assert total == reference
