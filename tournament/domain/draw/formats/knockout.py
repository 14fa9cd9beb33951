"""What the two knockouts and the playoff share: seeding, and a draw in which byes collapse."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tournament.domain.draw.tables import planned_tables
from tournament.domain.events import Fact, MatchScheduled, Source
from tournament.domain.tournament import Tournament

Slot = Source | None
"""None is a bye."""


def seeded_order(players: int) -> list[int]:
    """Seeds from the top of the tree to its foot, so that 1 and 2 meet last: 1 8 4 5 2 7 3 6."""
    order = [1]
    while len(order) < players:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def kept_apart(
    order: Sequence[int], pairs: Iterable[tuple[int, int]], side: Callable[[int], str | None]
) -> list[int]:
    """Trade lower seeds, as few places as possible, until no pair is of one side, if it can be.

    `pairs` are of places in the order, the higher first.
    """
    order, rival = list(order), {low: top for top, low in pairs}
    for low, top in rival.items():
        if (own := side(order[top])) and own == side(order[low]):
            trades = [o for o in rival if own not in (side(order[o]), side(order[rival[o]]))]
            other = min(trades, key=lambda o: abs(o - low), default=low)
            order[low], order[other] = order[other], order[low]
    return order


def drawn_apart(seeds: Sequence[int], side: Callable[[int], str | None]) -> list[int]:
    """The order in which to draw a tree whose first matches are between different sides."""
    places = [seed - 1 for seed in seeded_order(len(seeds))]
    pairs = zip(places[::2], places[1::2], strict=False)
    return kept_apart(seeds, (pair for pair in pairs if pair[1] < len(seeds)), side)


def seeded_slots(seeds: Sequence[int]) -> list[Slot]:
    return [
        Source("entrant", seeds[seed - 1]) if seed <= len(seeds) else None
        for seed in seeded_order(len(seeds))
    ]


class Draw:
    def __init__(self, tournament: Tournament) -> None:
        self._first_number = tournament.next_match_number
        self._fixtures: list[MatchScheduled] = []
        self._rounds: dict[str, dict[int, int]] = defaultdict(dict)
        self._unused_tables = planned_tables(tournament)
        self._last_at: dict[int, int] = {}
        """By table, the last match drawn there."""
        self._vacated: dict[int, list[int]] = {}
        """By match, those over when it is, itself included, that were the last at their tables."""

    def match(
        self, bracket: str, stage: int, first: Slot, second: Slot, *, if_needed: bool = False
    ) -> tuple[Slot, Slot]:
        """Schedule a match and give its winner and loser. Against a bye there is no match."""
        if first is None or second is None:
            return first or second, None
        rounds = self._rounds[bracket]
        round_number = rounds.setdefault(stage, len(rounds) + 1)
        number = self._first_number + len(self._fixtures)
        table = self._table_for(number, bracket, (first, second))
        self._fixtures.append(
            MatchScheduled(bracket, round_number, table, (first, second), stage, (), if_needed)
        )
        return Source("winner", number), Source("loser", number)

    def _table_for(self, number: int, bracket: str, sources: tuple[Source, Source]) -> int:
        """The table of a match that must be over before this one is ready, or else a new one."""
        earlier = {
            match: self._fixtures[match - self._first_number]
            for source in sources
            if source.kind != "entrant"
            for match in self._vacated[source.number]
        }
        vacant = {m: fixture for m, fixture in earlier.items() if self._last_at[fixture.table] == m}
        # Taking another bracket's table could leave that bracket in need of a new one.
        choices = [(fixture.bracket != bracket, fixture.table) for fixture in vacant.values()]
        table = min(choices)[1] if choices else next(self._unused_tables)
        self._last_at[table] = number
        self._vacated[number] = [*vacant, number]
        return table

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
