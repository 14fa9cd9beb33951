"""Pairing Swiss round 5, beside py4swiss.

Both sides pair the same history, taking turns. py4swiss solves the stricter Dutch rules of chess,
so the ratio shows what a director waits for, not that one matcher is better than the other.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from py4swiss.engines import DutchEngine
from py4swiss.trf import TrfParser

from benchmarks.measure import in_turns, judge, timed
from tournament.domain.draw.formats.pairing import Contender, Pairing, pair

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


def theirs(records: list[Record], folder: Path) -> Callable[[], object]:
    lines = [*(record.trf_line() for record in records), f"XXR {ROUNDS}", "XXC white1"]
    report = folder / "swiss.trf"
    report.write_text("\n".join(lines), encoding="utf-8")
    parsed = TrfParser.parse(report, strict=True)
    return lambda: DutchEngine.generate_pairings(parsed)


def seconds(side: Callable[[], object]) -> float:
    def pair_the_round() -> None:
        assert side(), "A side found no pairing."

    return timed(pair_the_round)


def main(folder: Path) -> None:
    print(f"Pairing Swiss round {ROUND}")
    thousand = history(1000)
    sides = {
        "1,000 players": ours(thousand),
        "4,096 players": ours(history(4096)),
        "py4swiss, 1,000 players, chess rules": theirs(thousand, folder),
    }
    small, large, peer = in_turns({n: partial(seconds, s) for n, s in sides.items()}, 3).values()
    judge("their time over ours", peer / small, least=50)
    judge("large over small", large / small, most=25)
