"""What the use cases of festivals and seasons return."""

from dataclasses import dataclass

from tournament.domain.draw.field import Status
from tournament.service.core.receipts.views import NextStep, OccasionView
from tournament.store.listings import Kind


@dataclass(frozen=True)
class MemberView:
    """A festival's section, or one of a season's tournaments."""

    slug: str
    name: str
    format: str
    status: Status
    categories: list[str]
    entered: int
    checked_in: int
    left_out: int
    round: int | None
    rounds: int | None
    matches: int
    matches_finished: int
    tables: list[int]
    """Every table at which it has, or has had, a match."""
    tables_out: list[int]
    """Those whose result it is waiting for."""
    next_step: NextStep
    waiting_for: str
    seq: int
    head: str


@dataclass(frozen=True)
class SeriesView(OccasionView):
    slug: str
    name: str
    kind: Kind
    status: Status
    best: int | None
    places: list[float]
    method: str
    """How its table is made, in a sentence or two."""
    tournaments: list[MemberView]
    next: str
    seq: int
    head: str
