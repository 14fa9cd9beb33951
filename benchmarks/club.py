"""A club's hour: how much is played in an arena, and in a Swiss."""

import random
from collections import Counter
from math import log
from pathlib import Path
from statistics import fmean

from benchmarks.events import started
from benchmarks.measure import judge
from tournament import Desk

CHILDREN, MINUTES, HOURS = 24, 60, 30
MEDIAN_MATCH, SPREAD = 10, 0.35
"""A match's minutes are log-normal: nine in ten take from 6 to 18."""


def an_hour(desk: Desk, slug: str, seed: int, **settings: object) -> list[tuple[str, str]]:
    """The matches that end in time. A Swiss's next round is paired the moment that it can be."""
    started(desk, slug, CHILDREN, **settings)
    rng, now, ends, played = random.Random(seed), 0.0, {}, []
    while True:
        matches = desk.matches.all(slug, open_only=True)
        if not matches:
            desk.rounds.next(slug)
            continue
        seated = {match.match: match.players for match in matches if match.status == "ready"}
        for match in sorted(seated.keys() - ends.keys()):
            ends[match] = now + rng.lognormvariate(log(MEDIAN_MATCH), SPREAD)
        if (now := ends[first := min(seated, key=ends.__getitem__)]) > MINUTES:
            return played
        desk.matches.result(first, {player: rng.randint(4, 8) for player in seated[first]})
        played.append(seated[first])


def main(folder: Path) -> None:
    formats = {"arena": {"format": "arena"}, "Swiss": {"format": "swiss", "rounds": 12}}
    for boards in 12, 6:
        print(f"{HOURS} hours of {CHILDREN} children with {boards} boards, at a real desk")
        means = {}
        for name, settings in formats.items():
            with Desk(folder / f"{name}-{boards}.db") as desk, desk.batch() as batch:
                hours = [
                    an_hour(batch, f"hour{seed}", seed, boards=boards, **settings)
                    for seed in range(HOURS)
                ]
            means[name] = fmean(map(len, hours))
            each = [Counter(child for match in hour for child in match) for hour in hours]
            fewest = fmean(min(c.values()) if len(c) == CHILDREN else 0 for c in each)
            again = fmean(len(hour) - len(set(map(frozenset, hour))) for hour in hours)
            print(
                f"  {name}: {means[name]:.1f} matches, {again:.1f} of them rematches; "
                f"the child with the fewest has {fewest:.1f}"
            )
        judge("the arena over the Swiss", means["arena"] / means["Swiss"], least=1)
