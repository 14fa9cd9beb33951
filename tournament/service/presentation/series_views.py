"""What the use cases of festivals and seasons return."""

from dataclasses import dataclass, field

from tournament.domain.draw.field import Status
from tournament.service.presentation.views import EntrantView, NextStep, OccasionView
from tournament.store.registry import Kind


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


@dataclass(frozen=True)
class SeriesReceipt:
    """What a change to a festival or a season did, and what comes next."""

    slug: str
    changes: list[str]
    next: str | None
    dry_run: bool = False
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class ExpectedView(EntrantView):
    tournament: str
    left_out: bool
    unseated: bool = False
    """They came after the Swiss round under way was paired, and have no place in it."""


@dataclass(frozen=True)
class SchoolView:
    club: str | None
    checked_in: int
    players: list[ExpectedView]


@dataclass(frozen=True)
class RollView(OccasionView):
    """Who is expected, and who has come, school by school."""

    slug: str
    name: str
    kind: Kind
    sections: dict[str, str]
    """Their names, by slug."""
    expected: int
    checked_in: int
    clubs: list[SchoolView]
    drawn: list[str] = field(default_factory=list)
    """The sections that have started."""
    closed: list[str] = field(default_factory=list)
    """The sections that take no more players."""
    seatable: list[str] = field(default_factory=list)
    """The sections in which a latecomer has somebody to play."""

    @property
    def everyone(self) -> list[ExpectedView]:
        return [each for school in self.clubs for each in school.players]
