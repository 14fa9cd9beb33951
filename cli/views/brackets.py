"""A knockout as a tree, and a league as a crosstable."""

import shutil
from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from tournament.domain.draw.formats import format_of
from tournament.domain.people import split_label
from tournament.messages import Label, Listed, term
from tournament.render.labels import NARROW
from tournament.render.luck import about_figures
from tournament.render.stages import bracket_name, round_name, stage_name
from tournament.render.tree import Branch, trees
from tournament.service.core.receipts.views import MatchView
from tournament.service.results.table_views import BracketView, CardView, EncounterView

from ..wording import reader, t, worded
from .matches import match_table, seat
from .tables import Cell, Rows, heading, isolated, note, right, signed, wrapping

_NARROWEST_COLUMN, _WIDEST_COLUMN = 19, 28
_VERDICTS = {
    "won": Label("crosstable: won, against this opponent's number", "W{opponent}"),
    "drawn": Label("crosstable: drawn, against this opponent's number", "D{opponent}"),
    "lost": Label("crosstable: lost, against this opponent's number", "L{opponent}"),
}


def bracket(view: BracketView) -> Iterator[RenderableType]:
    format = worded(term("format", view.tournament.format))
    yield heading(f"{view.tournament.name} ({format})")
    if view.tournament.status == "open":
        yield view.tournament.next
        return
    format_ = format_of(view.tournament.rules)
    if format_.is_solo:
        yield from match_table(view.matches)
        return
    width = shutil.get_terminal_size().columns
    for group, cards in groupby(view.cards, lambda card: card.group):
        yield heading("\n" + t("Group {group}", group=group)) if group else ""
        yield from _crosstable(list(cards), view, width)
    if view.cards:
        yield note(
            t("Won, Drawn or Lost against an opponent's number; f is a forfeit.")
            if format_.chooses_pairs
            else t("The row's guesses, then the column's: fewer wins. f is a forfeit.")
        )
    # A long fair total, as 10.523, must leave the names their room.
    longest = max((len(worded(x)) for m in view.matches for x in m.totals or ()), default=0)
    forest = trees(view, max(width // (_NARROWEST_COLUMN + max(longest - 4, 0)) - 1, 1))
    for tree in forest:
        column = min(width // (tree.depth + 1), _WIDEST_COLUMN)
        yield heading(f"\n{_title(tree)}")
        winner = Text(isolated(tree.match.winner or ""), "bold")
        for line in _lines(tree, winner, tree.depth, column)[0]:
            line.rstrip()
            yield line
    if forest:
        yield note("\n" + t("Beside a name, the guesses used; at a fork, the match's number."))
        if out := [entrant.label for entrant in view.tournament.entrants if entrant.disqualified]:
            yield t("Disqualified, and ranked last: {players}.", players=out)
    figures = about_figures(view.tournament.rules)
    if figures and (forest or not format_.chooses_pairs):  # A Swiss's crosstable has no scores.
        yield note(worded(figures))


def _title(tree: Branch) -> str:
    if tree.depth == 1:
        return worded(stage_name(tree.match))
    first, last = round_name(_earliest(tree)), round_name(tree.match)
    rounds = Label("a tree's rounds", "{first} to {last}", first=first, last=last)
    return worded(Listed([bracket_name(tree.match), rounds], "commas"))


def _earliest(tree: Branch) -> MatchView:
    feeders = (_earliest(feeder) for feeder in tree.feeders if feeder)
    return min(feeders, key=lambda match: match.round, default=tree.match)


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
    label = _fitted(label, column - _fork_width(tree))
    fork = Text.assemble(" " * edge, (f"├{worded(tree.match.number)}─ ", "dim"), label)
    return [*halves[0], fork, *halves[1]], len(halves[0])


def _fitted(text: Text, width: int) -> Text:
    """Cut short where it does least harm: what tells a namesake apart is kept."""
    if text.cell_len <= width:
        return text
    end = len(split_label(text.plain.rstrip("\u200e\u200f"))[0])
    name, telling = text[:end], text[end:]
    telling.truncate(width * 2 // 3, overflow="ellipsis")
    name.truncate(width - telling.cell_len, overflow="ellipsis")
    return name + telling


def _fork_width(tree: Branch | None) -> int:
    return len(f"{tree.match.number}─ ") if tree else 0


def _entry(match: MatchView, side: int, width: int) -> Text:
    """A player's line into a match: `Ada ──── 5 ┐`."""
    name = seat(match, side)
    score = worded(match.totals[side] or "") if match.totals else ""
    if match.forfeit and match.players[side] != match.winner:
        score = isolated(_by_forfeit(""))
    tail = Text.assemble(f" {score} " if score else "─", ("┐┘"[side], "dim"))
    name = _fitted(name, width - tail.cell_len)
    gap = width - name.cell_len - tail.cell_len
    return Text.assemble(name, (" ".ljust(gap, "─")[:gap], "dim"), tail)


def _crosstable(cards: list[CardView], view: BracketView, width: int) -> Iterator[RenderableType]:
    """By round for a Swiss, and by opponent for a round robin. A wide one comes in parts."""
    if (format_ := format_of(view.tournament.rules)).chooses_pairs:
        columns = {
            worded(Label("column: round", "R{round}", round=n) if format_.has_rounds else n): [
                _by_round(card, n) for card in cards
            ]
            for n in range(1, max(view.columns, 1) + 1)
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
            [
                *(f"#{card.number}", card.player, *(columns[header][at] for header in part)),
                *(card.points, signed(card.adjustment)),
                t("disqualified") if card.disqualified else None,
            ]
            for at, card in enumerate(cards)
        ]
        if start:
            yield ""
        who = right(NARROW["number"]), wrapping(t("Player"))
        totals = right(NARROW["points"]), right(NARROW["adjustment"])
        yield Rows([*who, *map(right, part), *totals, ""], rows)


def _by_round(card: CardView, number: int) -> str:
    for encounter in card.encounters:
        if encounter.round == number:
            if encounter.opponent is None:
                bye = worded(term("encounter", "bye"))
                return {"bye": bye, "half-bye": "½", "absent": "–"}[encounter.kind]
            result = _verdict(encounter, encounter.opponent_number)
            return _by_forfeit(result) if encounter.kind == "forfeit" else result
    return "·"


def _by_opponent(card: CardView, other: CardView) -> str:
    if card is other:
        return "\\"
    meetings = [
        ":".join(map(worded, encounter.totals))
        if encounter.totals
        else _by_forfeit(_verdict(encounter))
        for encounter in card.encounters
        if encounter.opponent_number == other.number
    ]
    return " ".join(meetings) or "·"


def _verdict(encounter: EncounterView, opponent: int | None = None) -> str:
    if encounter.verdict is None:
        return worded(opponent)
    return reader().say(_VERDICTS[encounter.verdict], {"opponent": opponent})


def _by_forfeit(result: str) -> str:
    return worded(Label("a result, with the letter for a forfeit", "{result}f", result=result))
