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
    """The first event of every festival and season."""

    uuid: str
    kind: SeriesKind
    charter: SeriesSettings


@dataclass(frozen=True)
class SeriesAmended(SeriesEvent):
    """Its name and settings, as they are from here on."""

    charter: SeriesSettings
    reason: ReasonOrNone


@dataclass(frozen=True)
class PrizesOffered(SeriesEvent):
    """For a festival's clubs, and for a section that joins it. Each section logs its own."""

    offer: Offer


@dataclass(frozen=True)
class TournamentAdded(SeriesEvent):
    """It counts here. A second one changes its categories, and keeps its place."""

    tournament: str
    categories: tuple[str, ...]


@dataclass(frozen=True)
class TournamentRemoved(SeriesEvent):
    """It no longer counts here, and goes on by itself."""

    tournament: str
    reason: ReasonOrNone


@dataclass(frozen=True)
class SeriesCancelled(SeriesEvent):
    """A season's tournaments go on. A festival's are cancelled too, each in its own log."""

    reason: ReasonOrNone


@dataclass(frozen=True)
class SeriesSetAside(SeriesEvent):
    """Another copy of it, changed elsewhere, keeps its uuid. From here on it goes by this one."""

    uuid: str


@dataclass(frozen=True)
class SeriesReopened(SeriesEvent):
    """Undoes its cancellation."""

    reason: ReasonOrNone


SERIES_EVENT_TYPES: dict[str, type[Event]] = {
    name: kind
    for name, kind in dict(globals()).items()
    if isinstance(kind, type) and SeriesEvent in kind.__bases__
}
