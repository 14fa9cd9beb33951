"""What the hall sees of a tournament, cut into pages for a browser and slides for a projector."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from tournament.domain.standings.table import shared_ranks
from tournament.domain.text import fold
from tournament.render import pairings
from tournament.render.crosstables import Crosstable, Line, crosstables
from tournament.render.diagrams import Diagram, diagrams
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.presentation.table_views import StandingView

Item = TypeVar("Item")


class Portion(NamedTuple):
    """How much of each kind is shown at once."""

    boards: int
    rows: int
    columns: int
    trees: int
    rounds: int
    """In one tree."""


PAGE = Portion(boards=6, rows=24, columns=64, trees=16, rounds=4)
SLIDE = Portion(boards=4, rows=12, columns=16, trees=1, rounds=3)
_MOST_CROSSTABLE_SLIDES = 4
"""A crosstable spread over more slides than this is too hard to follow, and is left out."""


class Slide(NamedTuple):
    kind: str
    items: Sequence[object]


class Place(NamedTuple):
    """Where one entrant stands."""

    points: float
    rank: int
    among: int
    """How many are ranked with them: their group, or else the field."""
    category: str | None
    category_rank: int | None
    category_among: int
    winner: bool


class Hall:
    """The tables of a tournament at one moment. Live boards are not among them."""

    def __init__(self, desk: Desk, slug: str, t: DocumentReader) -> None:
        self._t = t
        # Read first, so that whatever else is read is no older than the `seq` that it claims.
        self.view = view = desk.reports.bracket(slug)
        self.tournament = view.tournament
        self.size = len(view.tournament.entrants)
        self.standings = desk.reports.standings(slug)
        self.round = pairings.current_round(view)
        self.resting = pairings.resting(view, self.round)
        self.places = _places(self.standings.rows, self.tournament.winners)
        self._portions: dict[Portion, dict[str, list[Sequence[object]]]] = {}

    def portions(self, portion: Portion) -> dict[str, list[Sequence[object]]]:
        """By kind, each cut into portions."""
        if portion not in self._portions:
            started = self.tournament.status != "open"
            # The pairings of each bracket come under a heading, which takes a row.
            headings = len({match.bracket for match in self.round})
            self._portions[portion] = {
                "pairings": cut(self.round, max(portion.rows - headings + 1, portion.rows // 2)),
                "standings": cut(self.standings.rows if started else [], portion.rows),
                "entrants": cut([] if started else self.tournament.entrants, portion.rows),
                "crosstables": list(self._crosstable_portions(portion)),
                "trees": cut(diagrams(self.view, self._t, portion.rounds), portion.trees),
            }
        return self._portions[portion]

    def slides(self) -> list[Slide]:
        parts = dict(self.portions(SLIDE))
        if self.tournament.status == "finished":
            del parts["pairings"]
        elif parts["trees"]:
            # In a knockout, show only the trees still in play: the standings would be all ties.
            parts["trees"] = [trees for trees in parts["trees"] if any(map(_has_play, trees))]
            parts["standings"] = parts["crosstables"] = []
        if len(parts["crosstables"]) > _MOST_CROSSTABLE_SLIDES:
            del parts["crosstables"]
        return [Slide(kind, items) for kind, portions in parts.items() for items in portions]

    def _crosstable_portions(
        self, size: Portion
    ) -> Iterator[list[tuple[Crosstable, Sequence[Line]]]]:
        """Small groups share a portion; a large one takes several."""
        portion: list[tuple[Crosstable, Sequence[Line]]] = []
        room = size.rows
        for table in crosstables(self.view, self._t, size.columns):
            for lines in cut(table.lines, max(size.rows // table.depth, 1)):
                rows = len(lines) * table.depth
                if portion and rows > room:
                    yield portion
                    portion, room = [], size.rows
                portion.append((table, lines))
                room -= rows + 3  # Its title, heading and legend take a row each.
        if portion:
            yield portion


def _places(rows: Sequence[StandingView], winners: Sequence[str]) -> dict[int, Place]:
    by_group = not any(row.playoff for row in rows)
    sizes = Counter(row.group if by_group else None for row in rows)
    categories = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.rank):
        categories[fold(row.category or "")].append(row)
    return {
        row.number: Place(
            row.points,
            row.rank,
            sizes[row.group if by_group else None],
            row.category,
            rank if row.category else None,
            len(alike),
            row.label in winners,
        )
        for alike in categories.values()
        for row, rank in zip(alike, shared_ranks(row.rank for row in alike), strict=True)
    }


def _has_play(diagram: object) -> bool:
    return isinstance(diagram, Diagram) and any(
        box.match.status in ("ready", "playing") for box in diagram.boxes
    )


def cut(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """Into as few portions as that size allows, and even ones."""
    size = ceil(len(items) / ceil(len(items) / size)) if items else size
    return [items[start : start + size] for start in range(0, len(items), size)]
