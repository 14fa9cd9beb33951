"""Pairing one Swiss round, by maximum-weight matching."""

from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations, groupby, islice

from tournament.domain.draw.formats.lookahead import (
    BYE,
    Outlook,
    Pair,
    Round,
    cheapest_round,
    pair_of,
)

SMALL_FIELD = 64
"""Up to this size every possible pair is weighed, and the later rounds are planned."""

_LEAST_REACH = 4
_PAIRINGS_TRIED = 12


@dataclass(frozen=True)
class Contender:
    entrant: int
    points: float
    met: frozenset[int]
    first_codes: int
    """Matches in which they made the first code, minus those in which they did not."""
    had_bye: bool
    club: str | None
    """None when it is unknown, or when clubs do not matter."""
    missing: bool = False
    """They stayed away, and have not been seen since."""
    apart: frozenset[int] = frozenset()
    """Those whom they meet only if the round cannot be paired otherwise."""
    heat: str | None = None
    """Heat-mates are kept apart as club-mates are. None after round 1."""


@dataclass(frozen=True)
class Pairing:
    pairs: tuple[tuple[int, int], ...]
    """Top table first. The first-named makes the first code."""
    bye: int | None


def pair(
    pool: Sequence[Contender], *, first_round: bool, rounds_after: int, field: Sequence[Contender]
) -> Pairing | None:
    """Pair `pool`, given best first, so that `field` can still play `rounds_after` more rounds.

    None means that every pairing has a rematch or a second bye. If none leaves all the later
    rounds open, one that leaves as many as could be found is returned.
    """
    # Before anyone has met, every pairing leaves the same room.
    look_ahead = not first_round and len(field) <= SMALL_FIELD
    outlook = _outlook(pool, field, rounds_after) if look_ahead and rounds_after else None
    last_resort = None
    for bye in _bye_order(pool):
        hall = _Hall([player for player in pool if player.entrant != bye], bye)
        tables = hall.best()
        if tables is not None and outlook is not None:
            tables = _best_allowed(hall, outlook)
        if tables is not None and hall.keeps_apart(tables):
            return hall.pairing(tables)
        if tables is not None:
            last_resort = last_resort or hall.pairing(tables)
    return last_resort


def _bye_order(pool: Sequence[Contender]) -> Sequence[int | None]:
    if len(pool) % 2 == 0:
        return [None]
    lowest_first = [player for player in reversed(pool) if not player.had_bye]
    return [player.entrant for player in sorted(lowest_first, key=lambda player: player.missing)]


def _outlook(pool: Sequence[Contender], field: Sequence[Contender], rounds: int) -> Outlook:
    everyone = {player.entrant: player for player in (*field, *pool)}.values()
    unmet = {pair_of(a.entrant, b.entrant) for a, b in combinations(everyone, 2) if _unmet(a, b)}
    unmet |= {(BYE, player.entrant) for player in everyone if not player.had_bye}
    return Outlook([p.entrant for p in pool], [p.entrant for p in field], rounds, unmet)


def _best_allowed(hall: "_Hall", outlook: Outlook) -> Round | None:
    """The best pairing that keeps the later rounds open, or None if this bye shuts them."""
    later = outlook.later_rounds(hall.bye)
    if later is None:
        return None
    for tables in islice(hall.best_first(), _PAIRINGS_TRIED):
        if outlook.allows(hall.entrants(tables)):
            return tables
    # The best pairings all block a later round. Reserve the planned rounds' pairs, one by one.
    reserved: set[Pair] = set()
    for planned in later[:-1]:
        reserved |= hall.places(planned)
        spared = hall.best(reserved)
        if spared is not None and outlook.allows(hall.entrants(spared)):
            return spared
    return hall.best(hall.places(frozenset().union(*later)))


class _Hall:
    """The players to be seated once the bye is settled. Its pairs are of places in their order."""

    def __init__(self, players: Sequence[Contender], bye: int | None) -> None:
        self.bye = bye
        self._players = players
        self._size = size = len(players)
        self._scores = [round(1000 * player.points) for player in players]
        self._ideal = _ideal_opponents(self._scores)
        # One unit of each preference outweighs all that the weaker ones can add up to.
        most_uneven = max((abs(player.first_codes) for player in players), default=0)
        self._code_unit = size * size + 1
        self._club_unit = self._code_unit * (size * most_uneven + 1)
        self._score_unit = self._club_unit * (size + 1)
        widest = max(self._scores, default=0) - min(self._scores, default=0)
        self._apart_unit = self._score_unit * (size * widest**2 + 1)

    def best(self, barred: AbstractSet[Pair] = frozenset()) -> Round | None:
        """The cheapest pairing among near neighbours, who are sought further afield if need be."""
        reach = max(_LEAST_REACH, SMALL_FIELD**2 // (self._size or 1))
        while True:
            costs = {table: self._cost(*table) for table in self._nearby(reach) - barred}
            tables = cheapest_round(range(self._size), costs)
            if tables is not None or reach >= self._size:
                return tables
            reach *= 4

    def best_first(self) -> Iterator[Round]:
        """Every pairing, in order of cost (Murty's method)."""
        queue: list[tuple[int, list[Pair], set[Pair]]] = []

        def consider(barred: set[Pair]) -> None:
            if (found := self.best(barred)) is not None:
                heappush(queue, (sum(self._cost(*t) for t in found), sorted(found), barred))

        consider(set())
        while queue:
            _, tables, barred = heappop(queue)
            yield frozenset(tables)
            # Any other pairing keeps the first few of these tables and breaks up the next.
            for a, b in tables:
                consider(barred | {(a, b)})
                barred |= {pair_of(a, other) for other in range(self._size) if other != b}

    def pairing(self, tables: Round) -> Pairing:
        pairs = (_first_named(self._players[a], self._players[b]) for a, b in sorted(tables))
        return Pairing(tuple(pairs), self.bye)

    def keeps_apart(self, tables: Round) -> bool:
        return not any(self._players[b].entrant in self._players[a].apart for a, b in tables)

    def entrants(self, tables: Round) -> list[Pair]:
        pairs = [pair_of(self._players[a].entrant, self._players[b].entrant) for a, b in tables]
        return pairs if self.bye is None else [*pairs, (BYE, self.bye)]

    def places(self, pairs: Iterable[Pair]) -> set[Pair]:
        place = {player.entrant: index for index, player in enumerate(self._players)}
        return {pair_of(place[a], place[b]) for a, b in pairs if a in place and b in place}

    def _nearby(self, reach: int) -> set[Pair]:
        """Pairs of each player with those placed near them, or near their ideal opponent."""
        near = {
            pair_of(place, other)
            for place, ideal in enumerate(self._ideal)
            for centre in (place, ideal)
            for other in range(max(0, centre - reach), min(self._size, centre + reach + 1))
        }
        return {(a, b) for a, b in near if a != b and _unmet(self._players[a], self._players[b])}

    def _cost(self, a: int, b: int) -> int:
        one, other = self._players[a], self._players[b]
        codes = (one.first_codes, other.first_codes)
        # When both have made too many first codes, or both too few, one of them gets further out.
        left_uneven = max(0, min(codes), -max(codes))
        return (
            self._apart_unit * (other.entrant in one.apart)
            + self._score_unit * (self._scores[a] - self._scores[b]) ** 2
            + self._club_unit * _are_mates(one, other)
            + self._code_unit * left_uneven
            + abs(self._ideal[a] - b)
            + abs(self._ideal[b] - a)
        )


def _are_mates(one: Contender, other: Contender) -> bool:
    return bool((one.club and one.club == other.club) or (one.heat and one.heat == other.heat))


def _unmet(one: Contender, other: Contender) -> bool:
    return other.entrant not in one.met and one.entrant not in other.met


def _ideal_opponents(scores: Sequence[int]) -> list[int]:
    """Top half against bottom half on each score. One left over meets the best on the next."""
    ideal = list(range(len(scores)))
    left_over: list[int] = []
    for _, level in groupby(range(len(scores)), scores.__getitem__):
        group = list(level)
        pairs = [(left_over.pop(), group.pop(0))] if left_over else []
        if len(group) % 2:
            left_over.append(group.pop())
        half = len(group) // 2
        for a, b in [*pairs, *zip(group[:half], group[half:], strict=True)]:
            ideal[a], ideal[b] = b, a
    return ideal


def _first_named(higher: Contender, lower: Contender) -> tuple[int, int]:
    """Whoever has made fewer first codes. If level, the higher-placed is the one evened out."""
    if higher.first_codes > lower.first_codes or higher.first_codes == lower.first_codes > 0:
        return lower.entrant, higher.entrant
    return higher.entrant, lower.entrant
