"""A league's order: by points, then by each tie-break once."""

import math
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass

from tournament.domain.standings.explanation import Calculation
from tournament.domain.standings.league import League
from tournament.domain.standings.tiebreaks import TIEBREAKS, Tied


@dataclass(frozen=True, slots=True)
class Placing:
    entrant: int
    rank: int
    tiebreaks: dict[str, Calculation]


def rank(league: League, unplaced: Container[int] = ()) -> list[Placing]:
    """Best first. Players still level share a rank (1, 2, 2, 4) and are listed by seed."""
    calculations: dict[int, dict[str, Calculation]] = {entrant: {} for entrant in league.cards}
    ties = _split(
        {e: -math.inf if e in unplaced else card.points for e, card in league.cards.items()}
    )
    for name in dict.fromkeys(league.rules.tiebreaks):
        for tied in ties:
            for entrant in tied:
                calculations[entrant][name] = TIEBREAKS[name](league, entrant, tied)
        ties = [
            still_tied
            for tied in ties
            for still_tied in _split(
                {entrant: calculations[entrant][name].merit for entrant in tied}
            )
        ]

    placings: list[Placing] = []
    for tied in ties:
        shared = len(placings) + 1
        by_seed = sorted(tied, key=lambda entrant: league.cards[entrant].seed)
        placings += [Placing(entrant, shared, calculations[entrant]) for entrant in by_seed]
    return placings


def separated_by(a: Placing, b: Placing, league: League) -> str | None:
    """`points`, the name of the tie-break that parts two players, or None if they are level."""
    if league.cards[a.entrant].points != league.cards[b.entrant].points:
        return "points"
    parting = (name for name, own in a.tiebreaks.items() if own.merit != b.tiebreaks[name].merit)
    return next(parting, None)


def _split(merits: Mapping[int, float]) -> list[Tied]:
    """The players in groups of equal merit, best first."""
    groups = defaultdict(list)
    for entrant, merit in merits.items():
        groups[merit].append(entrant)
    return [frozenset(groups[merit]) for merit in sorted(groups, reverse=True)]
