"""The one table reader: CSV with any usual separator, TSV, xlsx, ods, or a plain list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.text import fold
from tournament.files.grids import SEPARATORS, WHOLE_LINES, Line, count_rows, delimited, worksheets
from tournament.files.headers import Header, Layout, best_headers, no_header
from tournament.files.text import decode, read_bytes, unreadable
from tournament.files.unpacking import LAST_ROW, MAX_ROWS, too_many_rows
from tournament.messages import Message, Way, option

MAX_MEGABYTES = 20

_TOP_ROWS = 50
_TOP_CHARACTERS = 100_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOTAL = re.compile(r"(?:grand )?totals?(?::.*)?|(?:جمع(?: کل)?|مجموع)(?::.*)?")
_BULLET = re.compile(r"\A(?:\d{1,4}[.)]|[-*•])\s+")
_TOO_MANY_CELLS = Message(
    "It has more cells than the header; put quotation marks round a cell that holds the separator."
)


class Record(NamedTuple):
    row: int
    cells: dict[str, str]
    """By column, for the columns that the file has."""
    fault: Message | None = None

    def get(self, column: str) -> str:
        return self.cells.get(column, "")


class Table(NamedTuple):
    layout: Layout
    records: Iterator[Record]


def read_table(
    source: Path | bytes,
    layouts: Sequence[Layout],
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
) -> Table:
    """The table in a file, whatever the file is called, in the layout that its header fits best."""
    raw = read_bytes(source, MAX_MEGABYTES)
    if raw.startswith(_OLD_OFFICE):
        raise unreadable(
            Message("it is an old .xls file or has a password; save it as plain xlsx or CSV")
        )
    if raw.startswith(_ZIP):
        return _in_workbook(_chosen(worksheets(raw), worksheet), layouts)
    return _in_text(decode(raw, encoding), layouts)


def _in_text(text: str, layouts: Sequence[Layout]) -> Table:
    line_ends = max(text.count("\n"), text.count("\r"))
    if line_ends > LAST_ROW:
        raise too_many_rows()
    # Whole lines come first, so that under a lone heading `Okri, Ben` is one name.
    tops = {separator: _top(text, separator) for separator in WHOLE_LINES + SEPARATORS}
    headers = best_headers(tops, layouts)
    separator = max(headers, key=lambda s: headers[s].merit, default=WHOLE_LINES)
    header = headers.get(separator)
    # Near the limit, a bare count spares the wait of reading every row.
    above = header.line.row if header else 0
    if line_ends >= MAX_ROWS and count_rows(text, separator) - above > MAX_ROWS:
        raise too_many_rows()
    if header and not header.missing:
        return _under(header, delimited(text, separator))
    return _as_list(delimited(text, _running_through(tops)), header, layouts)


def _top(text: str, separator: str) -> list[Line]:
    top: list[Line] = []
    with suppress(BadInput):  # Under the wrong separator, quotation marks need not pair up.
        top.extend(islice(delimited(text[:_TOP_CHARACTERS], separator), _TOP_ROWS))
    return top


def _running_through(tops: dict[str, list[Line]]) -> str:
    """The separator that most lines have. One found in only a few belongs to the names there."""
    for separator, top in tops.items():
        if 2 * sum(len(line.cells) > 1 for line in top) > len(top):
            return separator
    return WHOLE_LINES


def _chosen(sheets: dict[str, list[Line]], wanted: str | None) -> dict[str, list[Line]]:
    if wanted is None:
        return sheets
    if chosen := {name: lines for name, lines in sheets.items() if fold(name) == fold(wanted)}:
        return chosen
    raise BadInput(
        "unknown-worksheet",
        "The workbook has no sheet '{wanted}', only {sheets}.",
        wanted=wanted,
        sheets=list(sheets),
    )


def _in_workbook(sheets: dict[str, list[Line]], layouts: Sequence[Layout]) -> Table:
    headers = best_headers({name: lines[:_TOP_ROWS] for name, lines in sheets.items()}, layouts)
    fitting = [name for name, header in headers.items() if not header.missing]
    names = fitting or [name for name, lines in sheets.items() if lines]
    if len(names) > 1:
        raise BadInput(
            "several-worksheets",
            "The workbook has the sheets {sheets}.",
            Way("To say which to read, use {how}.", option("worksheet")),
            sheets=names,
        )
    header, lines = (headers.get(names[0]), sheets[names[0]]) if names else (None, [])
    return _under(header, lines) if header and fitting else _as_list(lines, header, layouts)


def _under(header: Header, lines: Iterable[Line]) -> Table:
    header.require_unambiguous()
    below = (line for line in lines if line.row > header.line.row)
    return Table(header.layout, _limited(_records(header, below)))


def _records(header: Header, lines: Iterable[Line]) -> Iterator[Record]:
    width = len(header.line.cells)
    for line in lines:
        padded = line.cells + [""] * (max(header.places.values()) + 1 - len(line.cells))
        cells = {column: padded[at] for column, at in header.places.items()}
        if any(line.cells[width:]):
            yield Record(line.row, cells, _TOO_MANY_CELLS)
        elif any(cells.values()) and not header.is_repeated_in(line):
            label = cells.get(header.layout.needs[0][0]) or next(filter(None, line.cells))
            if not _TOTAL.fullmatch(fold(label)):
                yield Record(line.row, cells)


def _as_list(lines: Iterable[Line], nearest: Header | None, layouts: Sequence[Layout]) -> Table:
    """A table that needs only one column can do without a header."""
    layout = layouts[0]
    column, *others = layout.needs[0]
    records = []
    for row, cells in lines:
        item, *beside = filter(None, cells)
        if others or beside:
            raise no_header(nearest, layouts)
        if not (layout.column(item) or item.startswith("# ") or _TOTAL.fullmatch(fold(item))):
            records.append(Record(row, {column: _BULLET.sub("", item)}))
    return Table(layout, _limited(records))


def _limited(records: Iterable[Record]) -> Iterator[Record]:
    count = 0
    for count, record in enumerate(records, 1):
        if count > MAX_ROWS:
            raise too_many_rows()
        yield record
    if not count:
        raise BadInput("empty-file", "The file has no rows to import; check that it was saved.")
