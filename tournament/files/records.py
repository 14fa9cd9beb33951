"""The rows under a header. Each becomes a record, or is passed over for a reason that is kept."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.text import fold
from tournament.files.cells import column_letter, is_error, is_not_available
from tournament.files.grids import Line
from tournament.files.headers import Header, Layout, one_line
from tournament.messages import Message
from tournament.render.headings import HEADINGS
from tournament.service.core.rows.reading import Cell, Column, Reading
from tournament.service.core.rows.remarks import Skip

_TOTAL = re.compile(r"(?:grand )?totals?(?::.*| \d.*)?|(?:جمع(?: کل)?|مجموع)(?::.*| \d.*)?")
_RULE = re.compile(r"[-–—−_=:+|*.…ـ─━═┼ ]+|```.*")
_BULLET = re.compile(r"\A(?:\d{1,4}[.)]|[-*•])\s+")
_TOO_MANY_CELLS = Message(
    "It has more cells than the header; put quotation marks round a cell that holds the separator."
)


class Record(NamedTuple):
    row: int
    cells: dict[str, str]
    """By column, for the columns that the file has."""
    fault: Message | None = None
    others: tuple[Cell, ...] = ()
    """Those that were not read, any of which may tell two rows apart."""

    def get(self, column: str) -> str:
        return self.cells.get(column, "")


def is_rule(cell: str) -> bool:
    """A line drawn in dashes, or the fence round a table copied from a chat."""
    return bool(_RULE.fullmatch(cell))


def under(header: Header, lines: Iterable[Line], reading: Reading) -> Iterator[Record]:
    reading.header_row = header.line.row
    fields = {at: column for column, at in header.places.items()}
    for at, heading in enumerate(header.line.cells):
        if heading:
            reading.columns[at] = _column(at, heading, fields.get(at))
    unheaded = [at for at, heading in enumerate(header.line.cells) if not heading]
    unread = {at: column for at, column in reading.columns.items() if not column.field}
    names = {at: (column.heading, header.name_for(at)) for at, column in list(unread.items())[:50]}
    for line in lines:
        if line.row == header.line.row:
            continue
        if why := _why_not(header, line):
            reading.skipped[line.row] = why
            continue
        for at in filter(line.cell, unheaded[: len(line.cells)]):
            reading.columns.setdefault(at, _column(at, "", None))
        others = tuple(Cell(*named, line.cell(at)) for at, named in names.items())
        yield _record(header, line, reading, others)


def listed(
    layout: Layout, lines: Iterable[Line], reading: Reading, not_a_list: BadInput
) -> Iterator[Record]:
    """A table that needs only one column can do without a header."""
    column, *others = layout.needs[0]
    for line in lines:
        at, *beside = (at for at, cell in enumerate(line.cells) if cell)
        if others or beside or layout.chosen:
            raise not_a_list
        item = line.cells[at]
        if layout.column(item) == column:
            reading.skipped[line.row] = "header"
        elif item.startswith("# "):
            reading.skipped[line.row] = "title"
        elif is_rule(item):
            reading.skipped[line.row] = "rule"
        elif _TOTAL.fullmatch(fold(item)):
            reading.skipped[line.row] = "total"
        elif line.continues(at):
            reading.skipped[line.row] = "merged"
        else:
            if not reading.columns:
                reading.columns[at] = _column(at, "", column)
            if line.hidden:
                reading.doubts.add((line.row, "hidden"))
            fault = _error_in(column, item) if is_error(item) else None
            yield Record(line.row, {column: _BULLET.sub("", item)}, fault)


def _column(at: int, heading: str, field: str | None) -> Column:
    return Column(column_letter(at), one_line(heading), field, HEADINGS[field] if field else None)


def _why_not(header: Header, line: Line) -> Skip | None:
    if line.row < header.line.row:
        return "title"
    places = header.places.values()
    filled = [at for at in places if line.cell(at)]
    if all(map(is_rule, filter(None, line.cells))):
        return "rule"
    if _overflows(header, line):
        return None
    if header.is_repeated_in(line):
        return "header"
    leading = header.places.get(header.layout.needs[0][0])
    label = "" if leading is None else line.cell(leading)
    # In a column that is read, such as a club's, `Total` may be a name.
    first = next(at for at, cell in enumerate(line.cells) if cell)
    beside = "" if label and first in places else line.cells[first]
    if any(_TOTAL.fullmatch(fold(cell)) for cell in (label, beside)):
        return "total"
    if not filled:
        return "empty"
    if all(map(line.continues, filled)):
        return "merged"
    banner = line.merged.get(filled[0]) if len(filled) == 1 < len(places) else None
    return "title" if banner and all(at in banner.columns for at in places) else None


def _overflows(header: Header, line: Line) -> bool:
    return any(line.cells[len(header.line.cells) :])


def _record(header: Header, line: Line, reading: Reading, others: tuple[Cell, ...]) -> Record:
    layout = header.layout
    cells = {column: line.cell(at) for column, at in header.places.items()}
    fault = _TOO_MANY_CELLS if _overflows(header, line) else None
    for column, cell in cells.items():
        if column in layout.optional and is_not_available(cell):
            cells[column] = ""
            reading.doubts.add((line.row, "not-available"))
        elif is_error(cell):
            fault = fault or _error_in(column, cell)
        elif column in layout.unshared and line.continues(header.places[column]):
            fault = fault or Message(
                "The cell for {field} is merged with the one above, but the rows differ; unmerge "
                "it, and fill in or delete this row.",
                field=HEADINGS[column],
            )
    if line.hidden:
        reading.doubts.add((line.row, "hidden"))
    return Record(line.row, cells, fault, others)


def _error_in(column: str, cell: str) -> Message:
    if cell.startswith("###"):
        told = Message(
            "The cell for {field} holds {error}, as its column was too narrow; widen it, and "
            "save the file again."
        )
    elif cell.startswith("="):
        told = Message(
            "The cell for {field} holds a formula with no result; type the value in its place."
        )
    else:
        told = Message(
            "The cell for {field} holds the spreadsheet error {error}; mend its formula, or type "
            "the value in its place."
        )
    told.fields.update(field=HEADINGS[column], error=str(cell))
    return told
