"""The prizes on offer: how many places win one, and who may."""

from dataclasses import dataclass

PODIUM = 3
MOST_PLACES = 100
BEST_OF_A_CLUB = 3


@dataclass(frozen=True)
class Offer:
    top: int = PODIUM
    top_category: int = PODIUM
    top_clubs: int = PODIUM
    one_each: bool = False
    """Nobody wins twice. A club's prize is not its players'."""
    every_category: bool = False
    """Even one that is likelier a slip than a contest."""

    @property
    def could_be_typed(self) -> bool:
        return all(0 <= n <= MOST_PLACES for n in (self.top, self.top_category, self.top_clubs))
