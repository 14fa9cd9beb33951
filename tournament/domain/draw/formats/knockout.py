"""What the two knockouts and the playoff share: seeding, and a draw in which byes collapse."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournament.domain.events import Fact, MatchScheduled, Source

Slot = Source | None
"""None is a bye."""


def seeded_order(players: int) -> list[int]:
    """Seeds from the top of the tree to its foot, so that 1 and 2 meet last: 1 8 4 5 2 7 3 6."""
    order = [1]
    while len(order) < players:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def seeded_slots(seeds: Sequence[int]) -> list[Slot]:
    return [
        Source("entrant", seeds[seed - 1]) if seed <= len(seeds) else None
        for seed in seeded_order(len(seeds))
    ]


class Draw:
    def __init__(self, first_number: int) -> None:
        self._first_number = first_number
        self._fixtures: list[MatchScheduled] = []
        self._rounds: dict[str, dict[int, int]] = defaultdict(dict)
        self._tables: Counter[tuple[str, int]] = Counter()

    def match(
        self, bracket: str, stage: int, first: Slot, second: Slot, *, if_needed: bool = False
    ) -> tuple[Slot, Slot]:
        """Schedule a match and give its winner and loser. Against a bye there is no match."""
        if first is None or second is None:
            return first or second, None
        rounds = self._rounds[bracket]
        round_number = rounds.setdefault(stage, len(rounds) + 1)
        self._tables[bracket, stage] += 1
        table = self._tables[bracket, stage]
        number = self._first_number + len(self._fixtures)
        self._fixtures.append(
            MatchScheduled(bracket, round_number, table, (first, second), stage, (), if_needed)
        )
        return Source("winner", number), Source("loser", number)

    def round(
        self, bracket: str, stage: int, slots: Sequence[Slot]
    ) -> tuple[list[Slot], list[Slot]]:
        """Neighbours meet. Gives the winners and the losers."""
        pairs = zip(slots[::2], slots[1::2], strict=True)
        outcomes = [self.match(bracket, stage, first, second) for first, second in pairs]
        return [winner for winner, _ in outcomes], [loser for _, loser in outcomes]

    def facts(self) -> list[Fact]:
        numbered = list(enumerate(self._fixtures, self._first_number))
        feeds = defaultdict(set)
        for number, fixture in numbered:
            for source in fixture.sources:
                if source.kind != "entrant":
                    feeds[source.number].add(number)
        return [
            Fact(number, replace(fixture, feeds=tuple(sorted(feeds[number]))))
            for number, fixture in numbered
        ]
