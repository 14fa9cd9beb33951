"""The standings, a combined table or the ladder, as a grid for programs or one for people."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, Literal

from tournament.domain.text import rounded
from tournament.files.writing import Grid
from tournament.messages import Message, Reader
from tournament.render import captions
from tournament.render.captions import TableView
from tournament.render.columns import (
    LADDER_COLUMNS,
    Column,
    Value,
    club_columns,
    season_columns,
    standings_columns,
)
from tournament.service.people.careers import LadderRowView
from tournament.service.results.table_views import StandingsView

Kind = Literal["csv", "xlsx", "md"]
Line = Message | str | None


def grid(view: TableView, reader: Reader, kind: Kind) -> Grid:
    columns: Sequence[Column[Any]]
    notes: list[Line]
    if isinstance(view, StandingsView):
        columns, notes = standings_columns(view, reader), [view.solo, captions.ranking(view)]
    else:
        clubs = view.of == "clubs"
        columns = club_columns(view.clubs, reader) if clubs else season_columns(view, reader)
        notes = [view.method, view.legend]
    if kind == "csv":
        return _for_programs(columns, view.rows, reader)
    above = title(view, captions.subject(view), reader)
    return _for_people(columns, view.rows, reader, kind, notes)._replace(title=above)


def ladder_grid(rungs: Sequence[LadderRowView], day: date, reader: Reader, kind: Kind) -> Grid:
    if kind == "csv":
        return _for_programs(LADDER_COLUMNS, rungs, reader)
    above = worded([Message("The ladder"), reader.say(day)], reader)
    return _for_people(LADDER_COLUMNS, rungs, reader, kind, [captions.LADDER])._replace(title=above)


def title(view: TableView, subject: Message, reader: Reader) -> list[str]:
    what = " — ".join(worded([subject, captions.scope(view)], reader))
    return worded([view.name, what, captions.occasion(view)], reader)


def worded(lines: Iterable[Line], reader: Reader) -> list[str]:
    """Without those that say nothing."""
    return [text for line in lines if (text := reader.say(line))]


def _for_programs(columns: Sequence[Column[Any]], rows: Sequence[object], reader: Reader) -> Grid:
    header, cells = [], []
    for column in (each for each in columns if each.file):
        values = list(map(column.data or column.value, rows))
        if not column.optional or any(each is not None for each in values):
            header.append(reader.say(column.file))
            cells.append(values)
    return Grid(header, list(zip(*cells, strict=True)))


def _for_people(
    columns: Sequence[Column[Any]],
    rows: Sequence[object],
    reader: Reader,
    kind: Kind,
    notes: Sequence[Line],
) -> Grid:
    shown, cells = [], []
    for column in (each for each in columns if each.paper or each.page):
        exact = column.data if column.identifies and kind == "xlsx" else None
        values = [_tidied(each) for each in map(exact or column.value, rows)]
        if any(each is not None for each in values) if rows else column.page:
            shown.append(column)
            cells.append(values)
    return Grid(
        [reader.say(column.paper or column.page) for column in shown],
        list(zip(*cells, strict=True)),
        notes=worded([*notes, *captions.legend(shown)], reader),
    )


def _tidied(value: Value) -> Value:
    if isinstance(value, str):
        return value or None
    return value and rounded(value)
