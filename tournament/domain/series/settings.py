"""What a series is called, and how its table is made."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from tournament.domain.errors import BadInput
from tournament.domain.occasion import Occasion
from tournament.domain.rules import MAX_PLAYERS
from tournament.domain.setting_kinds import items_in
from tournament.domain.text import decimal_number, fold, optional_text, whole_number
from tournament.messages import Label, option

Best = int | str
Places = Sequence[float] | str

_MOST_FOR_A_PLACE = 10_000


@dataclass(frozen=True)
class SeriesSettings:
    name: str | None = None
    best: int | None = None
    """How many results count. None for all."""
    places: tuple[float, ...] = ()
    """The points for first place, second and so on. With none, match points count."""
    occasion: Occasion = Occasion()  # noqa: RUF009

    def edited(
        self, name: str | None = None, best: Best | None = None, places: Places | None = None
    ) -> "SeriesSettings":
        """As typed. One that is not given stays."""
        return replace(
            self,
            name=self.name
            if name is None
            else optional_text(name, Label("what was typed", "name")),
            best=self.best if best is None else _best(best),
            places=self.places if places is None else _places(places),
        )

    def on(self, date: str | None, venue: str | None, arbiter: str | None) -> "SeriesSettings":
        return replace(self, occasion=self.occasion.edited(date, venue, arbiter))

    @property
    def could_be_typed(self) -> bool:
        with suppress(BadInput):
            again = SeriesSettings(occasion=self.occasion).edited(self.name, self.best, self.places)
            return again == self and self.occasion.could_be_typed
        return False


def _best(typed: Best) -> int | None:
    if fold(str(typed)) in ("all", "همه", ""):
        return None
    best = whole_number(typed)
    if best is None or not 1 <= best <= MAX_PLAYERS:
        raise BadInput(
            "bad-best",
            "{input} is how many results count: a number from 1 to {most:,}, or all; not '{best}'.",
            input=option("best"),
            most=MAX_PLAYERS,
            best=str(typed),
        )
    return best


def _places(typed: Places) -> tuple[float, ...]:
    items = items_in(typed)
    if [fold(item) for item in items] in ([], ["none"]):
        return ()
    points = tuple(map(decimal_number, items))
    falling = all(a >= b for a, b in pairwise((_MOST_FOR_A_PLACE, *points, 0)))
    if not (falling and points[0] and len(points) <= MAX_PLAYERS):
        raise BadInput(
            "bad-places",
            "{input} is the points for first place, second and so on, falling, such as 10,8,6,5; "
            "not '{places}'.",
            input=option("places"),
            places=",".join(items),
        )
    return points
