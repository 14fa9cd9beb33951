"""A combined table, and the arithmetic of one of its rows."""

from dataclasses import dataclass
from typing import Literal

from tournament.domain.draw.field import Status
from tournament.domain.text import rounded
from tournament.messages import Reader
from tournament.service.core.receipts.views import OccasionView
from tournament.store.listings import Kind


@dataclass(frozen=True)
class ResultView:
    tournament: str
    player: str
    number: int | None
    """None in a club's row, for one who was erased."""
    rank: int
    shared_by: int
    """How many have that rank."""
    points: float
    counted: bool
    """False for one that is dropped."""
    disqualified: bool
    place_points: list[float]
    """Where points go by place: what is given for the places that it covers."""
    played: bool = True
    """A player who did not play has no points and no place."""

    def figure(self, reader: Reader) -> str:
        """Marked as the table's `legend` says, for any medium."""
        points = reader.say(rounded(self.points))
        if self.disqualified or not self.played:
            return "!" if self.disqualified else "–"
        return points if self.counted else f"({points})"

    @property
    def dropped(self) -> bool:
        """It would count, but for better ones."""
        return self.played and not (self.counted or self.disqualified)


class _Row:
    rank: int
    results: list[ResultView]

    @property
    def counted(self) -> list[ResultView]:
        return [result for result in self.results if result.counted]

    @property
    def place(self) -> int | None:
        """The rank to show. With no result that counts, it only says that the row is last."""
        return self.rank if self.counted else None


@dataclass(frozen=True)
class ClubRow(_Row):
    rank: int
    club: str
    points: float
    results: list[ResultView]
    """Of each of its players, best first."""

    @property
    def label(self) -> str:
        return self.club


@dataclass(frozen=True)
class PlayerRow(_Row):
    rank: int
    player: str
    points: float
    results: list[ResultView]
    """Of each tournament that they played, best first."""
    club: str | None
    category: str | None
    """Like the club, that of their latest entry."""
    id: str | None
    label: str

    def result_in(self, slug: str) -> ResultView | None:
        """None for a tournament that they did not play."""
        return next((result for result in self.results if result.tournament == slug), None)


@dataclass(frozen=True)
class HeadView:
    """A tournament or a series, and where its log ends."""

    slug: str
    name: str
    status: Status
    seq: int
    head: str
    """Empty while it is secret."""


@dataclass(frozen=True)
class CombinedView(OccasionView):
    slug: str
    name: str
    kind: Kind
    of: Literal["clubs", "players"]
    status: Status
    category: str | None
    best: int | None
    places: list[float]
    tournaments: list[HeadView]
    rows: list[ClubRow] | list[PlayerRow]
    method: str
    """How the points are made, in a sentence or two."""
    legend: str
    """What the marks in a season's columns mean, if it has any."""
    notes: list[str]
    """What the director should know: near spellings of a club, and what does not count."""
    seq: int
    head: str

    @property
    def clubs(self) -> list[ClubRow]:
        return [row for row in self.rows if isinstance(row, ClubRow)]

    @property
    def players(self) -> list[PlayerRow]:
        return [row for row in self.rows if isinstance(row, PlayerRow)]

    @property
    def logs(self) -> list[HeadView]:
        """Every log that the table rests on, its own first."""
        own = HeadView(self.slug, self.name, self.status, self.seq, self.head)
        return [own, *(each for each in self.tournaments if each.slug != self.slug)]


@dataclass(frozen=True)
class RivalView:
    name: str
    rank: int
    points: float
    separated_by: str | None
    """`points`, or `result 1` for the best result, `result 2` for the next, or `absence` if
    only one of the two has any that counts. None if level."""
    why: str


@dataclass(frozen=True)
class BreakdownView(_Row):
    name: str
    rank: int
    points: float
    results: list[ResultView]
    method: str
    above: RivalView | None
    below: RivalView | None
    of: Literal["clubs", "players"]
