"""The one table reader: CSV with any usual separator, TSV, a workbook, or a plain list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.text import fold
from tournament.files.cells import column_letter
from tournament.files.grids import SEPARATORS, WHOLE_LINES, Line, count_rows, delimited, worksheets
from tournament.files.headers import Header, Layout, best_headers, no_header, with_choices
from tournament.files.old_workbooks import OLD_OFFICE
from tournament.files.records import Record, listed, under
from tournament.files.text import decode, read_bytes
from tournament.files.unpacking import LAST_ROW, MAX_ROWS, too_many_rows
from tournament.messages import Message
from tournament.service.core.rows.reading import Reading

MAX_MEGABYTES = 20

_TOP_ROWS = 50
_TOP_CHARACTERS = 100_000
_ZIP = b"PK\x03\x04"


Book = dict[str, list[Line] | None]


class Table(NamedTuple):
    layout: Layout
    records: Iterator[Record]
    reading: Reading
    """It is complete only after `records` has been consumed."""


def read_table(
    source: Path | bytes,
    layouts: Sequence[Layout],
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    column: Sequence[str] | None = None,
    header_row: int | None = None,
    all_worksheets: bool | None = None,
    worksheet_as: str | None = None,
) -> Table:
    """The table in a file, whatever the file is called, in the layout that its header fits best.

    With a `header_row` of 0 it has no header, and its columns are headed by their letters.
    `all_worksheets` is None where that is not on offer. `worksheet_as` is a field that each sheet's
    name fills.
    """
    chosen = with_choices(layouts, column or ())
    content = content_of(source, encoding)
    if not isinstance(content, str):
        # Columns that are chosen by their letters would fit any sheet.
        names = worksheets_to_read(
            content, worksheet, layouts if header_row is not None else chosen
        )
        if names[1:] and not (all_worksheets or worksheet_as):
            raise _which_worksheet(names, offers_all=all_worksheets is not None)
        read = partial(_in_worksheet, layouts=chosen, header_row=header_row)
        table = _in_workbook(content, names, read, worksheet_as)
    elif header_row is None:
        table = _in_text(content, chosen)
    else:
        table = _headed_at(header_row, lines_in(content, layouts), chosen)
    return table._replace(records=_limited(table.records, table.reading))


def content_of(source: Path | bytes, encoding: str | None) -> str | Book:
    raw = read_bytes(source, MAX_MEGABYTES)
    return worksheets(raw) if raw.startswith((_ZIP, OLD_OFFICE)) else decode(raw, encoding)


def lines_in(text: str, layouts: Sequence[Layout]) -> Iterator[Line]:
    """The cells of the table, whichever of them may be its header."""
    # Tabs come first, since cells copied from a spreadsheet may have commas in them.
    tops = {separator: _top(text, separator) for separator in WHOLE_LINES + "\t" + SEPARATORS}
    separator, header = _best_separator(tops, layouts)
    if not header or header.missing:
        separator = _running_through(tops)
    return delimited(text, separator)


def _headed_at(row: int, every: Iterable[Line], layouts: Sequence[Layout]) -> Table:
    lines = list(islice(every, MAX_ROWS + _TOP_ROWS + 1))
    width = max((len(line.cells) for line in lines), default=0)
    written = next((line.cells for line in lines if line.row == row), [])
    cells = [cell or column_letter(at) for at, cell in zip_longest(range(width), written)]
    top, (only, *others) = [Line(row, cells)], layouts[0].needs[0]
    if width == 1 and not others:
        layouts = [layouts[0].choosing({only: cells[0]})]
    header = best_headers({"": top}, layouts).get("")
    if not header or header.missing:
        raise no_header(header, layouts, top)
    return _under(header, lines)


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
        header.require_headings()
        return _under(header, delimited(text, separator))
    separator = _running_through(tops)
    not_a_list = no_header(header, layouts, tops[separator])
    return _as_list(layouts[0], delimited(text, separator), not_a_list)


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


def worksheets_to_read(book: Book, wanted: str | None, layouts: Sequence[Layout]) -> list[str]:
    """Those with a header that fits or, if there are none, those with anything in them."""
    sheets = _chosen({name: lines for name, lines in book.items() if lines is not None}, wanted)
    headers = best_headers({name: lines[:_TOP_ROWS] for name, lines in sheets.items()}, layouts)
    fitting = [name for name, header in headers.items() if not header.missing]
    return fitting or [name for name, lines in sheets.items() if lines] or [""]


def _which_worksheet(names: list[str], *, offers_all: bool) -> Undecided:
    every = [
        Answer(Message("All of them"), "all_worksheets", True),
        Answer(Message("All, with each sheet's name as the category"), "worksheet_as", "category"),
        Answer(Message("All, with each sheet's name as the club"), "worksheet_as", "club"),
    ]
    each = [Answer(Message("Only '{sheet}'", sheet=name), "worksheet", name) for name in names]
    asked = Message("The workbook has the sheets {sheets}. Which are to be read?", sheets=names)
    question = Question(asked, every * offers_all + each)
    return Undecided("several-worksheets", question, sheets=names)


def _in_workbook(
    book: Book, names: Sequence[str], read: Callable[[list[Line]], Table], field: str | None
) -> Table:
    """With several sheets, a row's number starts with its sheet's: 203 is row 3 of the second."""
    last = max((lines[-1].row for name in names if (lines := book.get(name))), default=0)
    step = 10 ** max(len(str(last)), 2) if names[1:] else 0
    others = [other for other in book if other not in names and book[other] != []]
    whole, records = Reading(other_worksheets=others), list[Record]()
    for place, name in enumerate(names, 1):
        table, named = read(book.get(name) or []), {field: name} if field else {}
        records += (
            r._replace(row=place * step + r.row, cells=r.cells | named) for r in table.records
        )
        whole.take_in(table.reading, name, place * step)
    return Table(table.layout, iter(records), whole)


def _in_worksheet(lines: list[Line], layouts: Sequence[Layout], header_row: int | None) -> Table:
    if header_row is not None:
        return _headed_at(header_row, lines, layouts)
    header = best_headers({"": lines[:_TOP_ROWS]}, layouts).get("")
    if header and not header.missing:
        header.require_headings()
        return _under(header, lines)
    return _as_list(layouts[0], lines, no_header(header, layouts, lines[:_TOP_ROWS]))


def _under(header: Header, lines: Iterable[Line]) -> Table:
    seen = list(lines) if header.is_in_doubt else []
    header, reading = header.settled(seen), Reading()
    return Table(header.layout, under(header, seen or lines, reading), reading)


def _as_list(layout: Layout, lines: Iterable[Line], not_a_list: BadInput) -> Table:
    reading = Reading()
    return Table(layout, iter(list(listed(layout, lines, reading, not_a_list))), reading)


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
