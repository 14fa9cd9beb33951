"""The log as a table."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from rich.console import RenderableType

from tournament.messages import Label, term
from tournament.messages.times import zone
from tournament.service.core.receipts.views import EventView

from ..wording import digits, t, worded
from .tables import Rows, heading, isolated, right, wrapping


def _day(moment: datetime) -> str:
    """The zone stands in the heading, to leave the rows their room."""
    return f"{moment.astimezone():%Y-%m-%d} ({zone(moment)})"


def log(events: Sequence[EventView]) -> Iterator[RenderableType]:
    for day, on_day in groupby(events, lambda event: _day(event.at)):
        yield heading(digits(day))
        yield Rows(
            [
                right(Label("column: an event's number", "Seq")),
                t("Time"),
                wrapping(Label("column: who did it", "Actor")),
                right(t("Match")),
                t("Event"),
                wrapping(t("What happened")),
            ],
            (
                [
                    e.seq,
                    digits(f"{e.at.astimezone():%H:%M:%S}"),
                    e.actor_name or e.actor,
                    digits((e.match or "").rpartition("/")[2]),
                    e.type,
                    _what(e),
                ]
                for e in on_day
            ),
        )


def line(event: EventView) -> str:
    when = digits(f"{event.at.astimezone():%Y-%m-%d %H:%M:%S}")
    return f"{when}  {isolated(event.match or event.tournament)}  {isolated(_what(event))}"


def _what(event: EventView) -> str:
    parts = [event.text]
    if row := event.pegs:
        colours = " ".join(worded(term("colour", name)) for name in row)
        parts.append(f"[{colours}]")
    if reason := event.reason:
        parts.append(t("Reason: {reason}", reason=reason))
    return " ".join(parts)
