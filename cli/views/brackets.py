"""A knockout as a tree, and a league as a crosstable."""

import shutil
from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from tournament.render.tree import Branch, trees
from tournament.service.presentation.views import BracketView, CardView, EncounterView, MatchView

from .matches import seat
from .tables import Cell, Rows, heading, isolated, note

_NARROWEST_COLUMN, _WIDEST_COLUMN = 19, 28
_TITLES = {
    "main": "Knockout",
    "winners": "Winners' bracket",
    "losers": "Losers' bracket",
    "final": "Final",
    "third-place": "Third place",
    "playoff": "Playoff",
}


def bracket(view: BracketView) -> Iterator[RenderableType]:
    yield heading(f"{view.tournament.name} ({view.tournament.format})")
    if view.tournament.status == "open":
        yield view.tournament.next
        return
    width = shutil.get_terminal_size().columns
    for group, cards in groupby(view.cards, lambda card: card.group):
        yield heading(f"\nGroup {group}") if group else ""
        yield from _crosstable(list(cards), view, width)
    if view.cards:
        yield note(
            "Won, Drawn or Lost against an opponent's number; f is a forfeit."
            if view.tournament.round
            else "The row's guesses, then the column's: fewer wins. f is a forfeit."
        )
    forest = trees(view, max(width // _NARROWEST_COLUMN - 1, 1))
    for tree in forest:
        column = min(width // (tree.depth + 1), _WIDEST_COLUMN)
        yield heading(f"\n{_title(tree)}")
        winner = Text(isolated(tree.match.winner or ""), "bold")
        for line in _lines(tree, winner, tree.depth, column)[0]:
            line.rstrip()
            yield line
    if forest:
        yield note("\nBeside a name, the guesses used; at a fork, the match's number.")


def _title(tree: Branch) -> str:
    last = tree.match.round
    if tree.match.bracket == "final" and last == 2:
        return "Second final"
    title = _TITLES[tree.match.bracket]
    return f"{title}, rounds {last - tree.depth + 1} to {last}" if tree.depth > 1 else title


def _lines(tree: Branch, label: Text, level: int, column: int) -> tuple[list[Text], int]:
    """The tree's lines, and which of them is its fork. `label` stands to the right of the fork."""
    edge = level * column - 1
    halves = []
    for side, feeder in enumerate(tree.feeders):
        entry = _entry(tree.match, side, column - _fork_width(feeder))
        if feeder:
            lines, at = _lines(feeder, entry, level - 1, column)
        else:
            lines, at = [Text(" " * (edge + 1 - column)) + entry], 0
        for line in lines[at + 1 :] if side == 0 else lines[:at]:
            line.pad_right(edge - line.cell_len)
            line.append("│", "dim")
        halves.append(lines)
    label = label.copy()
    label.truncate(column - _fork_width(tree), overflow="ellipsis")
    fork = Text.assemble(" " * edge, (f"├{tree.match.number}─ ", "dim"), label)
    return [*halves[0], fork, *halves[1]], len(halves[0])


def _fork_width(tree: Branch | None) -> int:
    return len(f"{tree.match.number}─ ") if tree else 0


def _entry(match: MatchView, side: int, width: int) -> Text:
    """A player's line into a match: `Ada ──── 5 ┐`."""
    name = seat(match, side)
    score = str(match.score[side] or "") if match.score else ""
    if match.forfeit and match.players[side] != match.winner:
        score = "f"
    tail = Text.assemble(f" {score} " if score else "─", ("┐┘"[side], "dim"))
    name.truncate(width - tail.cell_len, overflow="ellipsis")
    gap = width - name.cell_len - tail.cell_len
    return Text.assemble(name, (" ".ljust(gap, "─")[:gap], "dim"), tail)


def _crosstable(cards: list[CardView], view: BracketView, width: int) -> Iterator[RenderableType]:
    """By round for a Swiss, and by opponent for a round robin. A wide one comes in parts."""
    if rounds := view.tournament.round:
        columns = {
            f"R{number}": [_by_round(card, number) for card in cards]
            for number in range(1, rounds + 1)
        }
    else:
        columns = {
            f"#{other.number}": [_by_opponent(card, other) for card in cards] for other in cards
        }
    widest = max(len(cell) for header, cells in columns.items() for cell in (header, *cells))
    fit = max((width - 26) // (widest + 1), 1)
    headers = list(columns)
    for start in range(0, len(headers), fit):
        part = headers[start : start + fit]
        rows: list[list[Cell]] = [
            [f"#{card.number}", card.player, *(columns[header][at] for header in part), card.points]
            for at, card in enumerate(cards)
        ]
        if start:
            yield ""
        yield Rows([">No.", "~Player", *(f">{header}" for header in part), ">Pts"], rows)


def _by_round(card: CardView, number: int) -> str:
    for encounter in card.encounters:
        if encounter.round == number:
            if encounter.opponent is None:
                return {"bye": "bye", "half-bye": "½", "absent": "–"}[encounter.kind]
            forfeit = "f" if encounter.kind == "forfeit" else ""
            return f"{_letter(encounter)}{encounter.opponent_number}{forfeit}"
    return "·"


def _by_opponent(card: CardView, other: CardView) -> str:
    if card is other:
        return "\\"
    meetings = [
        "{}:{}".format(*encounter.score) if encounter.score else f"{_letter(encounter)}f"
        for encounter in card.encounters
        if encounter.opponent_number == other.number
    ]
    return " ".join(meetings) or "·"


def _letter(encounter: EncounterView) -> str:
    return (encounter.verdict or "")[:1].upper()
