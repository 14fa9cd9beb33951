"""Where each match of a knockout tree is drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import ClassVar, NamedTuple

from tournament.render.reader import DocumentReader
from tournament.render.tree import Branch, trees
from tournament.render.wording import Wording
from tournament.service.core.receipts.views import MatchView
from tournament.service.results.table_views import BracketView


class Box(NamedTuple):
    match: MatchView
    x: float
    y: float
    """Its middle, where the two seats meet."""
    feeders: list["Box"]


@dataclass(frozen=True)
class Diagram:
    BOX_WIDTH: ClassVar[int] = 216
    SEAT_HEIGHT: ClassVar[int] = 25
    GAP: ClassVar[int] = 28
    PITCH: ClassVar[int] = 70
    TOP: ClassVar[int] = 34

    title: str
    headings: dict[float, str]
    """The name of the round in each column."""
    boxes: list[Box]

    @property
    def width(self) -> float:
        return max(box.x for box in self.boxes) + self.BOX_WIDTH + 1

    @property
    def height(self) -> float:
        return max(box.y for box in self.boxes) + self.SEAT_HEIGHT + 2


def diagrams(view: BracketView, t: DocumentReader, most_rounds: int) -> list[Diagram]:
    say = Wording(t)
    drawn = []
    for tree in trees(view, most_rounds):
        boxes = _boxes(tree)
        headings = {box.x: say.round(box.match) for box in boxes}
        drawn.append(Diagram(say.bracket(tree.match), headings, boxes))
    return drawn


def _boxes(tree: Branch) -> list[Box]:
    """A column for each round. A match sits midway between its feeders, or else on a new line."""
    first_round = min(_rounds(tree))
    lines = count(Diagram.TOP + Diagram.SEAT_HEIGHT, Diagram.PITCH)
    boxes = []

    def place(branch: Branch) -> Box:
        feeders = [place(feeder) for feeder in branch.feeders if feeder]
        x = 1 + (branch.match.round - first_round) * (Diagram.BOX_WIDTH + Diagram.GAP)
        y = sum(feeder.y for feeder in feeders) / len(feeders) if feeders else next(lines)
        boxes.append(Box(branch.match, x, y, feeders))
        return boxes[-1]

    place(tree)
    return boxes


def _rounds(branch: Branch) -> Iterator[int]:
    yield branch.match.round
    for feeder in filter(None, branch.feeders):
        yield from _rounds(feeder)
