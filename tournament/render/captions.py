"""What stands above and below a table on paper, be it a page, a workbook or Markdown."""

from collections.abc import Iterable
from typing import Any

from tournament.messages import Listed, Message
from tournament.render import labels
from tournament.render.columns import Column
from tournament.service.core.receipts.views import OccasionView
from tournament.service.results.table_views import StandingsView
from tournament.service.series.combined_views import CombinedView

TableView = StandingsView | CombinedView

LADDER = Message(
    "Players by their strength over all finished tournaments. It rises with wins, and most with "
    "wins over strong players."
)
TREE = Message("After each name: the guesses that the player used in that match. Fewer is better.")


def subject(view: TableView) -> Message:
    final = view.status == "finished"
    if isinstance(view, StandingsView):
        return Message("Final standings") if final else Message("Standings")
    if view.of == "players":
        return Message("Season standings")
    return Message("Final club standings") if final else Message("Club standings")


def scope(view: TableView) -> Message:
    """What a reader must know before taking the table for the whole result."""
    category = Message("Category: {category}", category=view.category) if view.category else None
    status = {"running": labels.PROVISIONAL, "cancelled": labels.TOURNAMENT_STATUSES["cancelled"]}
    return Listed([category, status.get(view.status)], "commas")


def occasion(view: OccasionView) -> Message:
    """At what, where and when, as far as they are known."""
    return Listed([view.part_of, view.venue, view.date], "commas")


_UNPLAYED = Message(
    "In a Swiss, a bye, a forfeit or a missed round counts in them by FIDE’s rules, so a figure "
    "may differ from the plain sum."
)


def ranking(view: StandingsView) -> Message | None:
    """How the order of the rows comes about."""
    if view.knockout:
        return Message("Players are ranked by how far they got in the knockout.")
    if not view.tiebreaks:
        return None
    return Message(
        "Players who are level are ranked by these tie-breaks, in order: {tiebreaks}.",
        _UNPLAYED
        if {"buchholz", "buchholz-cut1", "sonneborn-berger"} & {*view.tiebreaks}
        else None,
        tiebreaks=Listed([labels.TIEBREAKS[name] for name in view.tiebreaks], "commas"),
    )


def legend(columns: Iterable[Column[Any]]) -> list[Message]:
    return [explained(each.paper or each.page, each.meaning) for each in columns if each.meaning]


def explained(heading: Message | str | None, meaning: Message) -> Message:
    return Message("{heading}: {meaning}.", heading=heading, meaning=meaning)
