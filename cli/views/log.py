"""The log as a table."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from rich.console import RenderableType

from tournament.messages import Label, term
from tournament.service.presentation.views import EventView

from ..wording import digits, t, worded
from .tables import Rows, heading, right, wrapping


def local_time(moment: datetime) -> str:
    return digits(f"{moment.astimezone():%H:%M:%S}")


def log(events: Sequence[EventView]) -> Iterator[RenderableType]:
    for day, on_day in groupby(events, lambda event: event.at.astimezone().date()):
        yield heading(digits(day.isoformat()))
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
                    local_time(e.at),
                    e.actor,
                    digits((e.match or "").rpartition("/")[2]),
                    e.type,
                    _what(e),
                ]
                for e in on_day
            ),
        )


def _what(event: EventView) -> str:
    parts = [event.text]
    if row := event.pegs:
        colours = " ".join(worded(term("colour", name)) for name in row)
        parts.append(f"[{colours}]")
    if reason := event.reason:
        parts.append(t("Reason: {reason}", reason=reason))
    return " ".join(parts)
