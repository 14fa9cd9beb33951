"""The log as a table."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from rich.console import RenderableType

from tournament.service.presentation.views import EventView

from .tables import Rows, heading


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%H:%M:%S}"


def log(events: Sequence[EventView]) -> Iterator[RenderableType]:
    for day, on_day in groupby(events, lambda event: event.at.astimezone().date()):
        yield heading(day.isoformat())
        yield Rows(
            [">Seq", "Time", "~Actor", ">Match", "Event", "~What happened"],
            (
                [
                    e.seq,
                    local_time(e.at),
                    e.actor,
                    (e.match or "").rpartition("/")[2],
                    e.type,
                    _what(e),
                ]
                for e in on_day
            ),
        )


def _what(event: EventView) -> str:
    parts = [event.text]
    if row := event.data.get("code") or event.data.get("guess"):
        parts.append(f"[{' '.join(row)}]")
    if reason := event.data.get("reason"):
        parts.append(f"Reason: {reason}")
    return " ".join(parts)
