"""What is handed out at the end of the day: prizes, certificates and the arbiter's report."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from tournament.domain.draw.field import Status
from tournament.domain.offer import Offer
from tournament.service.core.receipts.views import OccasionView, TournamentView
from tournament.service.results.table_views import StandingsView
from tournament.service.series.combined_views import CombinedView, HeadView
from tournament.store.listings import Kind


@dataclass(frozen=True)
class WinnerView:
    """Of a club's prize, `player` and `number` are None."""

    place: int
    shared: bool
    passed_down: bool
    """It came from somebody who keeps a better prize instead."""
    label: str
    """The player's name, with what tells them from a namesake; or the club's."""
    player: str | None
    number: int | None
    club: str | None
    points: float | None
    """None where a knockout gave the places."""
    team: list[str]
    """The players who scored for a club."""


@dataclass(frozen=True)
class ContestView:
    kind: Literal["overall", "category", "clubs"]
    tournament: str | None
    """None for the clubs."""
    group: str | None
    """Groups with no playoff have prizes of their own."""
    category: str | None
    title: str
    provisional: bool
    winners: list[WinnerView]
    ties: list[str]
    """A sentence for each tie that affects a prize, with the way to settle it."""


@dataclass(frozen=True)
class PrizesView(OccasionView):
    slug: str
    name: str
    kind: Kind
    provisional: bool
    """Play is not finished."""
    prizes: list[ContestView]
    notes: list[str]
    warnings: list[str]
    """For the director, and not for the paper: categories whose prizes are held back."""
    offer: Offer
    """In a festival, a section may have another."""
    best: int | None
    places: list[float]


@dataclass(frozen=True)
class AwardView:
    contest: ContestView
    winner: WinnerView


@dataclass(frozen=True)
class CertificateView:
    name: str
    club: str | None
    """None on a club's own."""
    sections: list[str]
    """The names of those that they played in. None for a lone tournament."""
    entries: list[str]
    """Such as `#12`, to tell namesakes' certificates apart."""
    honours: list[AwardView]
    """Best first."""


@dataclass(frozen=True)
class RulingView:
    """What one command ruled for one reason."""

    seq: int
    at: datetime
    by: str
    rulings: list[str]
    reason: str | None


@dataclass(frozen=True)
class SectionReport:
    tournament: TournamentView
    standings: StandingsView
    rulings: list[RulingView]


@dataclass(frozen=True)
class ReportView(OccasionView):
    slug: str
    name: str
    kind: Kind
    status: Status
    provisional: bool
    sections: list[SectionReport]
    clubs: CombinedView
    prizes: list[ContestView]
    rulings: list[RulingView]
    """Those in a festival's own log."""
    heads: list[HeadView]
    written: datetime
