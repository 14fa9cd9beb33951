"""Pairing one Swiss round."""

from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import combinations, groupby, islice

from tournament.domain.formats.lookahead import Pair, Round, cheapest_round, plan

LARGEST_FIELD_PLANNED = 64

_BYE = -1
_RUNNERS_UP = 12
_LEAST_REACH = 4
_PAIRS_WEIGHED = 4096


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
    rounds open, the one found to leave the most is returned.
    """
    # Before anyone has met, every pairing leaves the same room.
    outlook = _Outlook(pool, field, 0 if first_round else rounds_after)
    for bye in _bye_order(pool):
        hall = _Hall([player for player in pool if player is not bye], bye)
        if (best := hall.best()) is None:
            continue
        if outlook.allows(hall.entrants(best)):
            return hall.pairing(best)
        if (reserved := outlook.reserve(hall)) is None:
            continue
        for seated in islice(hall.runners_up(best), _RUNNERS_UP):
            if outlook.allows(hall.entrants(seated)):
                return hall.pairing(seated)
        if (safe := hall.best(hall.places(reserved))) is not None:
            return hall.pairing(safe)
    return None


def _bye_order(pool: Sequence[Contender]) -> Sequence[Contender | None]:
    if len(pool) % 2 == 0:
        return [None]
    return [player for player in reversed(pool) if not player.had_bye]


class _Hall:
    """The players to be seated once the bye is settled. Pairs here are of places in their order."""

    def __init__(self, players: Sequence[Contender], bye: Contender | None) -> None:
        self.players = players
        self.bye = bye
        self._scores = [round(1000 * player.points) for player in players]
        self._ideal = _ideal_opponents(self._scores)
        # Each preference's unit outweighs all that the weaker ones can add up to.
        size = len(players)
        self._code_unit = size * size + 1
        most_owed = max((abs(player.first_codes) for player in players), default=0)
        self._club_unit = self._code_unit * (size * most_owed + 1)
        self._score_unit = self._club_unit * (size + 1)

    def best(self, barred: AbstractSet[Pair] = frozenset()) -> Round | None:
        size = len(self.players)
        reach = max(_LEAST_REACH, _PAIRS_WEIGHED // (size or 1))
        while True:
            costs = {p: self._cost(*p) for p in sorted(self._nearby(reach) - barred)}
            seated = cheapest_round(range(size), costs)
            if seated is not None or reach >= size:
                return seated
            reach *= 4

    def runners_up(self, best: Round) -> Iterator[Round]:
        queue: list[tuple[int, list[Pair], list[Pair]]] = []
        seen = {best}
        seated, barred = sorted(best), list[Pair]()
        while True:
            for one in seated:
                other = self.best({*barred, one})
                if other is not None and other not in seen:
                    seen.add(other)
                    cost = sum(self._cost(*p) for p in other)
                    heappush(queue, (cost, sorted(other), [*barred, one]))
            if not queue:
                return
            _, seated, barred = heappop(queue)
            yield frozenset(seated)

    def pairing(self, seated: Round) -> Pairing:
        tables = (_first_named(self.players[a], self.players[b]) for a, b in sorted(seated))
        return Pairing(tuple(tables), self.bye.entrant if self.bye else None)

    def entrants(self, seated: Round) -> set[Pair]:
        pairs = {_pair(self.players[a].entrant, self.players[b].entrant) for a, b in seated}
        return pairs | ({(_BYE, self.bye.entrant)} if self.bye else set())

    def places(self, pairs: Iterable[Pair]) -> set[Pair]:
        place = {player.entrant: index for index, player in enumerate(self.players)}
        return {_pair(place[a], place[b]) for a, b in pairs if a in place and b in place}

    def _nearby(self, reach: int) -> set[Pair]:
        size = len(self.players)
        return {
            _pair(place, other)
            for place, player in enumerate(self.players)
            for centre in (place, self._ideal[place])
            for other in range(max(0, centre - reach), min(size, centre + reach + 1))
            if other != place and self.players[other].entrant not in player.met
        }

    def _cost(self, a: int, b: int) -> int:
        one, other = self.players[a], self.players[b]
        owed = (one.first_codes, other.first_codes)
        return (
            self._score_unit * (self._scores[a] - self._scores[b]) ** 2
            + self._club_unit * (one.club is not None and one.club == other.club)
            + self._code_unit * max(0, min(owed), -max(owed))
            + abs(self._ideal[a] - b)
            + abs(self._ideal[b] - a)
        )


class _Outlook:
    def __init__(self, pool: Sequence[Contender], field: Sequence[Contender], rounds: int) -> None:
        self._pool = _seats(pool)
        self._field = _seats(field)
        self._rounds = rounds if 1 < len(field) <= LARGEST_FIELD_PLANNED else 0
        self._unmet = (
            _unmet({p.entrant: p for p in (*pool, *field)}.values()) if self._rounds else set()
        )
        self._plan: list[Round] | None = None

    def allows(self, pairs: set[Pair]) -> bool:
        return len(plan([self._field] * self._rounds, self._unmet - pairs)) == self._rounds

    def reserve(self, hall: _Hall) -> set[Pair] | None:
        if self._plan is None:
            self._plan = plan([self._pool] + [self._field] * self._rounds, self._unmet)
            self._rounds = len(self._plan) - 1
        found = self._plan
        if hall.bye and (_BYE, hall.bye.entrant) not in found[0]:
            unmet = self._unmet - {(_BYE, hall.bye.entrant)}
            found = plan([_seats(hall.players)] + [self._field] * self._rounds, unmet)
        return set().union(*found[1:]) if len(found) > self._rounds else None


def _seats(players: Sequence[Contender]) -> set[int]:
    return {player.entrant for player in players} | ({_BYE} if len(players) % 2 else set())


def _unmet(players: Iterable[Contender]) -> set[Pair]:
    players = list(players)
    pairs = {
        _pair(a.entrant, b.entrant) for a, b in combinations(players, 2) if b.entrant not in a.met
    }
    return pairs | {(_BYE, player.entrant) for player in players if not player.had_bye}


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


def _pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)
