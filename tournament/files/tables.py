"""The one table reader: CSV with any usual separator, TSV, xlsx, ods, or a plain list."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.text import fold
from tournament.files.cells import column_letter
from tournament.files.grids import SEPARATORS, WHOLE_LINES, Line, count_rows, delimited, worksheets
from tournament.files.headers import Header, Layout, best_headers, no_header, with_choices
from tournament.files.records import Record, listed, under
from tournament.files.text import decode, read_bytes, unreadable
from tournament.files.unpacking import LAST_ROW, MAX_ROWS, too_many_rows
from tournament.messages import Message, Way, option
from tournament.service.intake.reading import Reading

MAX_MEGABYTES = 20

_TOP_ROWS = 50
_TOP_CHARACTERS = 100_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


Book = dict[str, list[Line] | None]


class RawGrid(NamedTuple):
    lines: Iterable[Line]
    reading: Reading


class Table(NamedTuple):
    layout: Layout
    records: Iterator[Record]
    reading: Reading
    """It is whole once the records have been gone through."""


def read_table(
    source: Path | bytes,
    layouts: Sequence[Layout],
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    column: Sequence[str] | None = None,
    header_row: int | None = None,
) -> Table:
    """The table in a file, whatever the file is called, in the layout that its header fits best.

    With a `header_row` of 0 it has no header, and its columns are headed by their letters.
    """
    chosen = with_choices(layouts, column or ())
    content = content_of(source, encoding)
    if header_row is not None:
        return _headed_at(header_row, grid_in(content, layouts, worksheet), chosen)
    if isinstance(content, str):
        return _in_text(content, chosen)
    return _in_workbook(content, worksheet, chosen)


def content_of(source: Path | bytes, encoding: str | None) -> str | Book:
    raw = read_bytes(source, MAX_MEGABYTES)
    if raw.startswith(_OLD_OFFICE):
        raise unreadable(
            Message("it is an old .xls file or has a password; save it as plain xlsx or CSV")
        )
    return worksheets(raw) if raw.startswith(_ZIP) else decode(raw, encoding)


def grid_in(content: str | Book, layouts: Sequence[Layout], worksheet: str | None) -> RawGrid:
    """The cells of the table, whichever of them may be its header."""
    if not isinstance(content, str):
        lines, _, reading = _worksheet_in(content, worksheet, layouts)
        return RawGrid(lines, reading)
    # Tabs come first, since cells copied from a spreadsheet may have commas in them.
    tops = {separator: _top(content, separator) for separator in WHOLE_LINES + "\t" + SEPARATORS}
    separator, header = _best_separator(tops, layouts)
    if not header or header.missing:
        separator = _running_through(tops)
    return RawGrid(delimited(content, separator), Reading())


def _headed_at(row: int, grid: RawGrid, layouts: Sequence[Layout]) -> Table:
    lines = list(islice(grid.lines, MAX_ROWS + _TOP_ROWS + 1))
    width = max((len(line.cells) for line in lines), default=0)
    written = next((line.cells for line in lines if line.row == row), [])
    cells = [cell or column_letter(at) for at, cell in zip_longest(range(width), written)]
    top = [Line(row, cells)]
    header = best_headers({"": top}, layouts).get("")
    if not header or header.missing:
        raise no_header(header, layouts, top)
    return _under(header, lines, grid.reading)


def _best_separator(
    tops: dict[str, list[Line]], layouts: Sequence[Layout]
) -> tuple[str, Header | None]:
    headers = best_headers(tops, layouts)
    separator = max(headers, key=lambda s: headers[s].merit, default=WHOLE_LINES)
    return separator, headers.get(separator)


def _in_text(text: str, layouts: Sequence[Layout]) -> Table:
    line_ends = max(text.count("\n"), text.count("\r"))
    if line_ends > LAST_ROW:
        raise too_many_rows()
    # Whole lines come first, so that under a lone heading `Okri, Ben` is one name.
    tops = {separator: _top(text, separator) for separator in WHOLE_LINES + SEPARATORS}
    separator, header = _best_separator(tops, layouts)
    # Near the limit, a bare count spares the wait of reading every row.
    above = header.line.row if header else 0
    if line_ends >= MAX_ROWS and count_rows(text, separator) - above > MAX_ROWS:
        raise too_many_rows()
    if header and not header.missing:
        return _under(header, delimited(text, separator), Reading())
    separator = _running_through(tops)
    not_a_list = no_header(header, layouts, tops[separator])
    return _as_list(layouts[0], delimited(text, separator), Reading(), not_a_list)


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


def _in_workbook(book: Book, wanted: str | None, layouts: Sequence[Layout]) -> Table:
    lines, header, reading = _worksheet_in(book, wanted, layouts)
    if header and not header.missing:
        return _under(header, lines, reading)
    return _as_list(layouts[0], lines, reading, no_header(header, layouts, lines[:_TOP_ROWS]))


def _worksheet_in(
    book: Book, wanted: str | None, layouts: Sequence[Layout]
) -> tuple[list[Line], Header | None, Reading]:
    sheets = _chosen({name: lines for name, lines in book.items() if lines is not None}, wanted)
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
    name = names[0] if names else ""
    header, lines = headers.get(name), sheets.get(name, [])
    others = [other for other in book if other != name and book[other] != []]
    return lines, header, Reading(worksheet=name, other_worksheets=others)


def _under(header: Header, lines: Iterable[Line], reading: Reading) -> Table:
    header.require_unambiguous()
    return Table(header.layout, _limited(under(header, lines, reading), reading), reading)


def _as_list(
    layout: Layout, lines: Iterable[Line], reading: Reading, not_a_list: BadInput
) -> Table:
    records = list(listed(layout, lines, reading, not_a_list))
    return Table(layout, _limited(records, reading), reading)


def _limited(records: Iterable[Record], reading: Reading) -> Iterator[Record]:
    count = 0
    for count, record in enumerate(records, 1):
        if count > MAX_ROWS:
            raise too_many_rows()
        yield record
    if not count:
        raise BadInput(
            "empty-file",
            "The file has no rows to import; check that it was saved.",
            *reading.notes(),
        )
