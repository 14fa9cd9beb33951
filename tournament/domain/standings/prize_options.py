"""Prize options as they are typed, and deciding to keep them in a tournament's log."""

from dataclasses import asdict, replace
from typing import Any, NamedTuple, Self

from tournament.domain.draw.field import Field
from tournament.domain.errors import BadInput
from tournament.domain.events import Fact, PrizesSet
from tournament.domain.offer import MOST_PLACES, Offer
from tournament.domain.series.settings import Best, Places, SeriesSettings
from tournament.domain.text import whole_number
from tournament.messages import option

Count = int | str


class PrizeOptions(NamedTuple):
    """One that is not given stays as it is."""

    top: Count | None = None
    top_category: Count | None = None
    top_clubs: Count | None = None
    one_each: bool | None = None
    every_category: bool | None = None
    best: Best | None = None
    places: Places | None = None

    @classmethod
    def chosen_in(cls, offer: Offer) -> Self:
        """Those that are not the default."""
        return cls(**dict(asdict(offer).items() - asdict(Offer()).items()))

    @classmethod
    def taken_from(cls, settings: dict[str, Any]) -> Self:
        return cls(*(settings.pop(name, None) for name in cls._fields))

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if value is not None}

    @property
    def for_a_section(self) -> Self:
        """A festival's club table is over all its sections, so its scoring is not theirs."""
        return self._replace(best=None, places=None)

    def applied_to(self, offer: Offer) -> Offer:
        given = self.for_a_section.given
        for name in sorted(given.keys() & {"top", "top_category", "top_clubs"}):
            given[name] = _count(name, given[name])
        return replace(offer, **given)


NO_OPTIONS = PrizeOptions()


def set_prizes(field: Field, options: PrizeOptions) -> list[Fact]:
    old = field.prizes
    clubs = SeriesSettings(None, old.best, old.places).edited(
        best=options.best, places=options.places
    )
    new = PrizesSet(options.applied_to(old.offer), clubs.best, clubs.places)
    return [] if new == old else [Fact(None, new)]


def _count(name: str, typed: Count) -> int:
    count = whole_number(typed)
    if count is None or not 0 <= count <= MOST_PLACES:
        raise BadInput(
            "bad-prizes",
            "{input} is how many places win a prize, from 0 to {most}; not '{typed}'.",
            input=option(name),
            most=MOST_PLACES,
            typed=str(typed),
        )
    return count
