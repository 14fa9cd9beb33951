"""A league's results as tables: player against player, or in a Swiss round by round."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import ClassVar, NamedTuple

from tournament.domain.draw.formats import format_of
from tournament.render import labels
from tournament.render.reader import DocumentReader
from tournament.service.results.table_views import BracketView, CardView, EncounterView


class Entry(NamedTuple):
    """One match, or one round without a match."""

    text: str
    note: str = ""
    won: bool = False


Cell = list[Entry] | None
"""None where a player would meet themselves."""


class Line(NamedTuple):
    card: CardView
    cells: list[Cell]


@dataclass(frozen=True)
class Crosstable:
    NAME_WIDTH: ClassVar[int] = 250
    CELL_WIDTH: ClassVar[int] = 62
    FAIR_CELL_WIDTH: ClassVar[int] = 84
    """Room for 10.523–10.524."""
    ENTRY_HEIGHT: ClassVar[int] = 34

    title: str
    legend: str
    columns: list[str]
    lines: list[Line]
    cell_width: int = CELL_WIDTH

    @cached_property
    def depth(self) -> int:
        """The most entries in a cell: one for each cycle played."""
        return max((len(cell) for line in self.lines for cell in line.cells if cell), default=1)

    @property
    def line_height(self) -> int:
        return self.ENTRY_HEIGHT * self.depth

    @property
    def width(self) -> int:
        return self.NAME_WIDTH + self.cell_width * (len(self.columns) + 1)

    @property
    def height(self) -> int:
        return 2 * self.ENTRY_HEIGHT + self.line_height * len(self.lines)


def crosstables(view: BracketView, t: DocumentReader, most_columns: int) -> list[Crosstable]:
    """Group by group. One that is too wide is cut up, with the names repeated in each part."""
    format_ = format_of(view.tournament.rules)
    if not view.cards or format_.is_solo:
        return []
    by_round = format_.chooses_pairs
    wholes = [_by_round(view, t)] if by_round else list(_by_opponent(view, t))
    if any(encounter.fair_score for card in view.cards for encounter in card.encounters):
        most_columns = most_columns * Crosstable.CELL_WIDTH // Crosstable.FAIR_CELL_WIDTH
        wholes = [replace(whole, cell_width=Crosstable.FAIR_CELL_WIDTH) for whole in wholes]
    return [part for whole in wholes for part in _cut(whole, most_columns)]


def _cut(table: Crosstable, most_columns: int) -> Iterator[Crosstable]:
    for start in range(0, len(table.columns), most_columns):
        part = slice(start, start + most_columns)
        lines = [Line(card, cells[part]) for card, cells in table.lines]
        yield replace(table, columns=table.columns[part], lines=lines)


def _by_opponent(view: BracketView, t: DocumentReader) -> Iterator[Crosstable]:
    for group, members in groupby(view.cards, key=lambda card: card.group):
        cards = list(members)
        yield Crosstable(
            t("Group {group}", group=group) if group else "",
            t(
                "Columns are opponents, by number. "
                "Under the points: own guesses, then the opponent’s."
            ),
            [t.number(card.number) for card in cards],
            [Line(card, _meetings(card, cards, t)) for card in cards],
        )


def _meetings(card: CardView, group: list[CardView], t: DocumentReader) -> list[Cell]:
    met = defaultdict(list)
    for encounter in card.encounters:
        met[encounter.opponent_number].append(_entry(t.number(encounter.points), encounter, t))
    return [None if other is card else met[other.number] for other in group]


def _by_round(view: BracketView, t: DocumentReader) -> Crosstable:
    entries = {}
    for match in view.matches:
        if match.round and not match.knockout and match.status != "finished":
            for player, opponent in (match.entrants, match.entrants[::-1]):
                text = t.say(labels.ENCOUNTERS["to-play"], {"opponent": opponent})
                entries[player, match.round] = [Entry(text)]
    for card in view.cards:
        for e in card.encounters:
            label = labels.ENCOUNTERS[e.verdict if e.opponent and e.verdict else e.kind]
            text = t.say(label, {"opponent": e.opponent_number})
            entries[card.number, e.round] = [_entry(text, e, t)]
    rounds, has_rounds = range(1, view.columns + 1), format_of(view.tournament.rules).has_rounds
    return Crosstable(
        "",
        t("Won, drew or lost, and the opponent’s number. Below: own guesses, then the opponent’s."),
        [t("Round {round}", round=r) if has_rounds else t.number(r) for r in rounds],
        [Line(card, [entries.get((card.number, r), []) for r in rounds]) for card in view.cards],
    )


def _entry(text: str, encounter: EncounterView, t: DocumentReader) -> Entry:
    note = t.say(labels.FORFEIT) if encounter.kind == "forfeit" else t.score(encounter.totals or ())
    return Entry(text, note, encounter.verdict == "won")
