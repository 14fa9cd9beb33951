"""Pairing Swiss round 5, beside py4swiss: `python -m benchmarks.swiss`.

Both sides pair the same history, taking turns. py4swiss solves the stricter Dutch rules of chess,
so the ratio shows what a director waits for, not that one matcher is better than the other.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from py4swiss.engines import DutchEngine  # type: ignore[import-untyped]
from py4swiss.trf import TrfParser  # type: ignore[import-untyped]

from tournament.domain.formats.pairing import Contender, Pairing, pair

ROUND = 5
ROUNDS = 12
# 28% of matches between careful players are drawn.
RESULTS = {1.0: 36, 0.5: 28, 0.0: 36}


@dataclass
class Record:
    entrant: int
    matches: list[tuple[int, bool, float]] = field(default_factory=list)
    """The opponent, whether this player made the first code, and the points taken."""

    @property
    def points(self) -> float:
        return sum(points for _, _, points in self.matches)

    def contender(self) -> Contender:
        met = frozenset(opponent for opponent, _, _ in self.matches)
        first_codes = sum(1 if first else -1 for _, first, _ in self.matches)
        return Contender(self.entrant, self.points, met, first_codes, had_bye=False, club=None)

    def trf_line(self) -> str:
        """The player in FIDE's report format, with White standing for the first code."""
        results = "".join(
            f"  {opponent:4} {'w' if first else 'b'} {'0=1'[int(2 * points)]}"
            for opponent, first, points in self.matches
        )
        return f"001 {self.entrant:4}{'':72}{self.points:4.1f} {self.entrant:4}{results}"


def history(players: int) -> list[Record]:
    """An even field after the rounds before the timed one, with seeded random results."""
    dice = random.Random(players)
    records = {entrant: Record(entrant) for entrant in range(1, players + 1)}
    for number in range(1, ROUND):
        pairing = ours(list(records.values()), number)()
        assert pairing is not None
        for first, second in pairing.pairs:
            [points] = dice.choices(list(RESULTS), list(RESULTS.values()))
            records[first].matches.append((second, True, points))
            records[second].matches.append((first, False, 1 - points))
    return list(records.values())


def ours(records: list[Record], number: int = ROUND) -> Callable[[], Pairing | None]:
    pool = [record.contender() for record in sorted(records, key=lambda r: -r.points)]
    return lambda: pair(pool, first_round=number == 1, rounds_after=ROUNDS - number, field=pool)


def theirs(records: list[Record]) -> Callable[[], object]:
    lines = [*(record.trf_line() for record in records), f"XXR {ROUNDS}", "XXC white1"]
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "swiss.trf")
        report.write_text("\n".join(lines), encoding="utf-8")
        parsed = TrfParser.parse(report, strict=True)
    return lambda: DutchEngine.generate_pairings(parsed)


def median_seconds(sides: list[Callable[[], object]], turns: int) -> list[float]:
    seconds: list[list[float]] = [[] for _ in sides]
    for _ in range(turns):
        for side, taken in zip(sides, seconds, strict=True):
            start = time.perf_counter()
            paired = side()
            taken.append(time.perf_counter() - start)
            assert paired, "a side found no pairing"
    return [statistics.median(taken) for taken in seconds]


def main(turns: int = 3) -> None:
    thousand = history(1000)
    small, large, peer = median_seconds(
        [ours(thousand), ours(history(4096)), theirs(thousand)], turns
    )
    print(f"Swiss round {ROUND}, median of {turns}")
    print(f"  1,000 players: {small:.3f} s")
    print(f"  4,096 players: {large:.3f} s, {large / small:.1f} times that (target: at most 25)")
    print(
        f"  1,000 players by py4swiss {version('py4swiss')}, under the stricter chess rules: "
        f"{peer:.1f} s, {peer / small:.0f} times as long (target: at least 50)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3, help="times each side is run")
    main(parser.parse_args().turns)
