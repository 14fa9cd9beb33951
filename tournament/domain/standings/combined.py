"""A table over several tournaments: of clubs by their players, or of players by their evenings.

Points are fractions, so that three thirds of a shared place tie with a whole one.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from tournament.domain.standings.table import Standing, ranked_among, shared_ranks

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


class CombinedTotal(NamedTuple, Generic[Holder]):
    rank: int
    holder: Holder
    counted: list[Result]
    """Best first."""
    dropped: list[Result]

    @property
    def points(self) -> Fraction:
        return sum((result.points for result in self.counted), Fraction())


class Parting(NamedTuple):
    step: int
    """0 for the points, 1 for the best result, and so on."""
    ours: Fraction
    theirs: Fraction


def results_in(tournament: str, table: Sequence[Standing], places: Sequence[float]) -> list[Result]:
    """With `places`, those who share a place share the mean of the points that they cover."""
    rows = ranked_among(table)  # Groups with no playoff have a first place each.
    sharing = Counter(row.rank for row in rows)
    covered = {rank: tuple(places[rank - 1 : rank - 1 + level]) for rank, level in sharing.items()}
    means = {rank: sum(map(_exact, covered[rank]), Fraction()) / sharing[rank] for rank in sharing}
    return [
        Result(
            tournament,
            row.entrant,
            row.rank,
            sharing[row.rank],
            Fraction() if row.disqualified else means[row.rank] if places else _exact(row.points),
            row.disqualified,
            () if row.disqualified else covered[row.rank],
        )
        for row in rows
    ]


def combine(
    results: Mapping[Holder, Iterable[Result]], best: int | None
) -> list[CombinedTotal[Holder]]:
    """Best first. Those still level share a rank, and keep the order in which they were given."""
    totals = []
    for holder, theirs in results.items():
        ordered = sorted(theirs, key=merit_of, reverse=True)
        counted = [result for result in ordered if not result.disqualified][:best]
        totals.append(CombinedTotal(0, holder, counted, ordered[len(counted) :]))
    longest = max((len(total.counted) for total in totals), default=0)

    def merit(total: CombinedTotal[Holder]) -> tuple[Fraction, ...]:
        missing = [Fraction()] * (longest - len(total.counted))
        return total.points, *(result.points for result in total.counted), *missing

    totals.sort(key=merit, reverse=True)
    ranks = shared_ranks(map(merit, totals))
    return [total._replace(rank=rank) for total, rank in zip(totals, ranks, strict=True)]


def merit_of(result: Result) -> tuple[bool, Fraction]:
    """Higher is better."""
    return not result.disqualified, result.points


def parted_at(one: CombinedTotal[Holder], other: CombinedTotal[Holder]) -> Parting | None:
    """None if they are level."""
    figures = ([total.points, *(r.points for r in total.counted)] for total in (one, other))
    pairs = enumerate(zip_longest(*figures, fillvalue=Fraction()))
    return next((Parting(step, a, b) for step, (a, b) in pairs if a != b), None)


def _exact(points: float) -> Fraction:
    """As it was typed: a tenth, and not the float that is nearest to it."""
    return Fraction(f"{points:.6f}")
