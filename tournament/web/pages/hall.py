"""What the hall sees of a tournament, cut into pages for a browser and slides for a projector."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from tournament.render import pairings
from tournament.render.crosstables import Crosstable, Line, crosstables
from tournament.render.diagrams import Diagram, diagrams
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.presentation.views import MatchDetail, MatchView

Item = TypeVar("Item")


class Portion(NamedTuple):
    """How much of each kind is shown at once."""

    boards: int
    rows: int
    columns: int
    trees: int
    rounds: int
    """In one tree."""


PAGE = Portion(boards=12, rows=128, columns=64, trees=16, rounds=4)
SLIDE = Portion(boards=4, rows=12, columns=16, trees=1, rounds=3)
_MOST_CROSSTABLE_SLIDES = 4
"""A crosstable spread over more slides than this is too hard to follow, and is left out."""


class Slide(NamedTuple):
    kind: str
    items: Sequence[object]


class Hall:
    def __init__(self, desk: Desk, slug: str, t: DocumentReader, portion: Portion) -> None:
        self._desk = desk
        self._portion = portion
        # Read first, so that whatever else is read is no older than the `seq` that the page claims.
        self.view = view = desk.reports.bracket(slug)
        self.tournament = view.tournament
        self.standings = desk.reports.standings(slug)
        self.round = pairings.current_round(view)
        self.resting = pairings.resting(view, self.round)
        self._crosstables = crosstables(view, t, portion.columns)
        self._diagrams = diagrams(view, t, portion.rounds)

    def parts(self) -> dict[str, list[Sequence[object]]]:
        """By kind, each cut into portions."""
        portion = self._portion
        playing = [match for match in self.view.matches if match.status == "playing"]
        started = self.tournament.status != "open"
        # The pairings of each bracket come under a heading, which takes a row.
        headings = len({match.bracket for match in self.round})
        return {
            "boards": cut(playing, portion.boards),
            "pairings": cut(self.round, max(portion.rows - headings + 1, portion.rows // 2)),
            "standings": cut(self.standings.rows if started else [], portion.rows),
            "entrants": cut([] if started else self.tournament.entrants, portion.rows),
            "crosstables": list(self._crosstable_portions()),
            "trees": cut(self._diagrams, portion.trees),
        }

    def page(self, number: int) -> tuple[dict[str, Sequence[object]], int]:
        """That portion of every kind that has so many, and how many pages there are."""
        parts = self.parts()
        shown = {kind: each[number - 1] for kind, each in parts.items() if len(each) >= number}
        return shown, max(map(len, parts.values()))

    def slides(self) -> list[Slide]:
        parts = self.parts()
        if self.tournament.status == "finished":
            del parts["pairings"]
        elif self._diagrams:
            # In a knockout, show only the trees still in play: the standings would be all ties.
            in_play = [diagram for diagram in self._diagrams if _has_play(diagram)]
            parts["trees"] = cut(in_play, self._portion.trees)
            parts["standings"] = parts["crosstables"] = []
        if len(parts["crosstables"]) > _MOST_CROSSTABLE_SLIDES:
            del parts["crosstables"]
        return [Slide(kind, items) for kind, portions in parts.items() for items in portions]

    def boards(self, matches: Sequence[MatchView]) -> list[MatchDetail]:
        return [self._desk.matches.show(match.match) for match in matches]

    def _crosstable_portions(self) -> Iterator[list[tuple[Crosstable, Sequence[Line]]]]:
        """Small groups share a portion; a large one takes several."""
        portion: list[tuple[Crosstable, Sequence[Line]]] = []
        room = self._portion.rows
        for table in self._crosstables:
            for lines in cut(table.lines, max(self._portion.rows // table.depth, 1)):
                rows = len(lines) * table.depth
                if portion and rows > room:
                    yield portion
                    portion, room = [], self._portion.rows
                portion.append((table, lines))
                room -= rows + 3  # Its title, heading and legend take a row each.
        if portion:
            yield portion


def _has_play(diagram: Diagram) -> bool:
    return any(box.match.status in ("ready", "playing") for box in diagram.boxes)


def cut(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """Into as few portions as that size allows, and even ones."""
    size = ceil(len(items) / ceil(len(items) / size)) if items else size
    return [items[start : start + size] for start in range(0, len(items), size)]
