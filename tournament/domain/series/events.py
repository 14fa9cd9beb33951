"""Everything that can happen to a series. They are stored as a tournament's events are.

A tournament appears by its uuid, since an import can give it another slug.
"""

from dataclasses import dataclass
from typing import Literal

from tournament.domain.events import Event, ReasonOrNone
from tournament.domain.offer import Offer
from tournament.domain.series.settings import SeriesSettings

SeriesKind = Literal["festival", "season"]


@dataclass(frozen=True)
class SeriesEvent(Event):
    pass


@dataclass(frozen=True)
class SeriesCreated(SeriesEvent):
    uuid: str
    kind: SeriesKind
    charter: SeriesSettings


@dataclass(frozen=True)
class SeriesAmended(SeriesEvent):
    charter: SeriesSettings
    reason: ReasonOrNone


@dataclass(frozen=True)
class PrizesOffered(SeriesEvent):
    """For a festival's clubs, and for a section that joins it. Each section logs its own."""

    offer: Offer


@dataclass(frozen=True)
class TournamentAdded(SeriesEvent):
    """A second one for the same tournament changes its categories, and keeps its place."""

    tournament: str
    categories: tuple[str, ...]


@dataclass(frozen=True)
class TournamentRemoved(SeriesEvent):
    tournament: str
    reason: ReasonOrNone


@dataclass(frozen=True)
class SeriesCancelled(SeriesEvent):
    """A season's tournaments go on. A festival's are cancelled too, each in its own log."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class SeriesSetAside(SeriesEvent):
    """As `TournamentSetAside`."""

    uuid: str


@dataclass(frozen=True)
class SeriesReopened(SeriesEvent):
    reason: ReasonOrNone


SERIES_EVENT_TYPES: dict[str, type[Event]] = {
    name: kind
    for name, kind in dict(globals()).items()
    if isinstance(kind, type) and SeriesEvent in kind.__bases__
}
