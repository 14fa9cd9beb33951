"""Rows of text cells, out of delimited text or a workbook, before any header is looked for."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tournament.files.cells import plain, unguarded
from tournament.files.text import lines_of, unreadable
from tournament.files.unpacking import DAMAGED, require_modest
from tournament.messages import Message

SEPARATORS = ",;\t|،؛"
WHOLE_LINES = "\0"
"""A separator that never occurs, so that each line is one cell."""
_CODE_FENCE = "```"


class Line(NamedTuple):
    row: int
    """As a spreadsheet numbers it."""
    cells: list[str]


def delimited(text: str, separator: str) -> Iterator[Line]:
    """The rows that are not empty, nor the fence round a table copied from a chat."""
    # A blank line is added at the end. If the last row has cells, a quotation was left open.
    lines = chain(lines_of(text), ["\n"])
    row, cells = 0, list[str]()
    try:
        for row, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            line = _line(row, map(unguarded, cells))
            if line and not line.cells[0].startswith(_CODE_FENCE):
                yield line
    except csv.Error:
        raise unreadable(
            Message(
                "row {row:,} has a cell of over {most:,} characters; look there for a quotation "
                "mark that is never closed",
                row=row + 1,
                most=csv.field_size_limit(),
            )
        ) from None
    if cells:
        raise unreadable(Message("row {row:,} opens a quotation mark and never closes it", row=row))


def count_rows(text: str, separator: str) -> int:
    """Those that are not empty. Broken text counts as 0, since `delimited` will refuse it."""
    try:
        return sum(map(any, csv.reader(lines_of(text), delimiter=separator)))
    except csv.Error:
        return 0


def worksheets(raw: bytes) -> dict[str, list[Line]]:
    """The visible sheets of an xlsx or ods file, by name."""
    require_modest(raw)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            return {
                sheet.name: _lines(book.get_sheet_by_name(sheet.name).to_python(False))
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
                and sheet.visible == SheetVisibleEnum.Visible
            }
    except BaseException as error:
        # A panic in the Rust reader arrives as a class that cannot be imported.
        panicked = type(error).__name__ == "PanicException"
        if panicked or isinstance(error, CalamineError | OSError | ValueError | OverflowError):
            raise unreadable(DAMAGED) from None
        raise


def _lines(rows: Iterable[Iterable[object]]) -> list[Line]:
    return [line for row, values in enumerate(rows, 1) if (line := _line(row, values))]


def _line(row: int, values: Iterable[object]) -> Line | None:
    cells = [plain(value) if value != "" else "" for value in values]
    return Line(row, cells) if any(cells) else None
