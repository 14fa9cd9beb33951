"""A table over several tournaments: of clubs by their players, or of players by their evenings.

Points are fractions, so that three thirds of a shared place tie with a whole one.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from tournament.domain.standings.table import Standing, exact, shared_ranks
from tournament.domain.standings.worth import worth

Holder = TypeVar("Holder", bound=Hashable)


class Result(NamedTuple):
    """What one player made of one tournament."""

    tournament: str
    entrant: int
    rank: int
    shared_by: int
    """How many have that rank."""
    points: Fraction
    disqualified: bool = False
    place_points: Sequence[float] = ()
    """What is given for the places that they cover."""
    played: bool = True

    @property
    def counts(self) -> bool:
        """One that does not has no points, and uses up none of the best few."""
        return self.played and not self.disqualified


class CombinedTotal(NamedTuple, Generic[Holder]):
    rank: int
    holder: Holder
    counted: list[Result]
    """Best first."""
    dropped: list[Result]

    @property
    def points(self) -> Fraction:
        return sum((result.points for result in self.counted), Fraction())


class Separation(NamedTuple):
    step: int
    """0 for the points, 1 for the best result, and so on."""
    ours: Fraction
    theirs: Fraction


def results_in(tournament: str, table: Sequence[Standing], places: Sequence[float]) -> list[Result]:
    """With `places`, those who share a place share the mean of the points that they cover."""
    ranks = _places(table)
    sharing, points = Counter(ranks.values()), worth(table)
    covered = {rank: tuple(places[rank - 1 : rank - 1 + level]) for rank, level in sharing.items()}
    if places:
        means = {r: sum(map(exact, covered[r]), Fraction()) / sharing[r] for r in sharing}
        points = {entrant: means[rank] for entrant, rank in ranks.items()}
    return [
        Result(
            tournament,
            row.entrant,
            ranks[row.entrant],
            sharing[ranks[row.entrant]],
            points[row.entrant] if row.counts else Fraction(),
            row.disqualified,
            covered[ranks[row.entrant]] if row.counts else (),
            row.card.took_part,
        )
        for row in sorted(table, key=lambda row: ranks[row.entrant])
        if not row.unplaced.moved
    ]


def _places(table: Sequence[Standing]) -> dict[int, int]:
    """By entrant. Groups with no playoff have a first place each, and so share the top places."""
    if not any(row.in_group for row in table):
        return {row.entrant: row.rank for row in table}
    merits = {row.entrant: (not row.placed, row.placed and row.rank) for row in table}
    order = sorted(merits, key=merits.__getitem__)
    return dict(zip(order, shared_ranks(map(merits.get, order)), strict=True))


def combine(
    results: Mapping[Holder, Iterable[Result]], best: int | None
) -> list[CombinedTotal[Holder]]:
    """Best first. Those still level share a rank, and keep the order in which they were given.

    Those with no result that counts are listed last.
    """
    totals = []
    for holder, theirs in results.items():
        ordered = sorted(theirs, key=merit_of, reverse=True)
        counted = [result for result in ordered if result.counts][:best]
        totals.append(CombinedTotal(0, holder, counted, ordered[len(counted) :]))
    longest = max((len(total.counted) for total in totals), default=0)

    def merit(total: CombinedTotal[Holder]) -> tuple[Fraction, ...]:
        missing = [Fraction()] * (longest - len(total.counted))
        results = (result.points for result in total.counted)
        return Fraction(bool(total.counted)), total.points, *results, *missing

    totals.sort(key=merit, reverse=True)
    ranks = shared_ranks(map(merit, totals))
    return [total._replace(rank=rank) for total, rank in zip(totals, ranks, strict=True)]


def merit_of(result: Result) -> tuple[bool, Fraction]:
    """Higher is better."""
    return result.counts, result.points


def parted_at(one: CombinedTotal[Holder], other: CombinedTotal[Holder]) -> Separation | None:
    """None if they are level."""
    figures = ([total.points, *(r.points for r in total.counted)] for total in (one, other))
    pairs = enumerate(zip_longest(*figures, fillvalue=Fraction()))
    return next((Separation(step, a, b) for step, (a, b) in pairs if a != b), None)
