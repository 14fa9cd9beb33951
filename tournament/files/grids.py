"""Rows of text cells, out of delimited text or a workbook, before any header is looked for."""

import csv
import html
import io
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, product
from types import MappingProxyType
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tournament.files.cells import ErrorCell, plain, unguarded
from tournament.files.old_workbooks import OLD_OFFICE, scan_xls
from tournament.files.text import lines_of, too_large, unreadable
from tournament.files.unpacking import DAMAGED, CellRange, SheetMetadata, scan_zipped
from tournament.messages import Message

SEPARATORS = ",;\t|،؛"
WHOLE_LINES = "\0"
"""A separator that never occurs, so that each line is one cell."""
MAX_COLUMNS = 16_384
"""As in a spreadsheet."""

_NONE_MERGED: Mapping[int, CellRange] = MappingProxyType({})
_MARKDOWN_RULE = re.compile(r"^ {0,3}\| *:?-+:? *\|[-:| ]*\r?$", re.MULTILINE)
_BOLD = re.compile(r"\A\*\*(.+)\*\*\s*\Z")


class Line(NamedTuple):
    row: int
    """As a spreadsheet numbers it."""
    cells: list[str]
    merged: Mapping[int, CellRange] = _NONE_MERGED
    """By the place of its first column. Each of its rows has the merged cell's text there."""
    hidden: bool = False

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    def continues(self, at: int) -> bool:
        """Whether that cell belongs to a row above."""
        return at in self.merged and self.merged[at].rows.start < self.row


def delimited(text: str, separator: str) -> Iterator[Line]:
    """The rows that are not empty."""
    markdown = separator == "|" and bool(_MARKDOWN_RULE.search(text))
    for row, cells in _split(text, separator, markdown):
        if any(cells) and (line := _line(row, map(_unmarked if markdown else unguarded, cells))):
            yield line


def count_rows(text: str, separator: str) -> int:
    """Those that are not empty."""
    return sum(any(cells) for _, cells in _split(text, separator, markdown=False))


def _split(text: str, separator: str, markdown: bool) -> Iterator[tuple[int, list[str]]]:
    row, cells, separators, quoted = 0, list[str](), 0, False

    def lines() -> Iterator[str]:
        """Measured before they are split, as a cell takes far more memory than its separator."""
        nonlocal separators, quoted
        # A blank line is added at the end. If the last row has cells, a quotation was left open.
        for line in chain(lines_of(text), ["\n"]):
            quoted = quoted or '"' in line
            separators += line.count(separator)
            if separators >= MAX_COLUMNS:
                raise too_large(
                    Message(
                        "row {row:,} has more than {most:,} cells", row=row + 1, most=MAX_COLUMNS
                    )
                )
            yield line

    reader = csv.reader(
        lines(),
        delimiter=separator,
        skipinitialspace=True,
        escapechar="\\" if markdown else None,
        quoting=csv.QUOTE_NONE if markdown else csv.QUOTE_MINIMAL,
    )
    try:
        for row, cells in enumerate(reader, 1):
            separators, quoted = 0, False
            yield row, cells
    except csv.Error:
        if not quoted:
            where = {"row": row + 1, "most": csv.field_size_limit()}
            raise too_large(
                Message("row {row:,} is over {most:,} characters long", **where)
            ) from None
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


def _unmarked(cell: str) -> str:
    return html.unescape(_BOLD.sub(r"\1", cell))


def worksheets(raw: bytes) -> dict[str, list[Line] | None]:
    """The sheets of an xlsx, xls or ods file, by name. A hidden one is not read."""
    metadata = scan_xls(raw) if raw.startswith(OLD_OFFICE) else scan_zipped(raw)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            return {
                sheet.name: (
                    _lines(_values(book, sheet.name), metadata[sheet.name])
                    if sheet.visible == SheetVisibleEnum.Visible
                    else None
                )
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            }
    except BaseException as error:
        # A panic in the Rust reader arrives as a class that cannot be imported.
        panicked = type(error).__name__ == "PanicException"
        if panicked or isinstance(error, CalamineError | OSError | ValueError | OverflowError):
            raise unreadable(DAMAGED) from None
        raise


def _values(book: CalamineWorkbook, sheet: str) -> Iterable[Iterable[object]]:
    # Merged cells come with the metadata, since calamine cannot tell those of an ods file.
    return book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)


def _lines(rows: Iterable[Iterable[object]], metadata: SheetMetadata) -> list[Line]:
    lines = {row: line for row, values in enumerate(rows, 1) if (line := _line(row, values))}
    for block, error in metadata.errors.items():
        for row, at in product(*block):
            _put(lines.setdefault(row, Line(row, [])), at, ErrorCell(error))
    numbers = sorted(lines)
    merged: dict[int, dict[int, CellRange]] = {}
    for block in metadata.merged:
        top, at = block.rows.start, block.columns.start
        if text := top in lines and lines[top].cell(at):
            for row in numbers[bisect_left(numbers, top) : bisect_left(numbers, block.rows.stop)]:
                if merged.setdefault(row, {}).setdefault(at, block) != block:
                    raise unreadable(DAMAGED)  # Merged cells never overlap.
                _put(lines[row], at, text)
    return [
        Line(row, lines[row].cells, merged.get(row, _NONE_MERGED), row in metadata.hidden)
        for row in numbers
    ]


def _put(line: Line, at: int, cell: str) -> None:
    line.cells.extend([""] * (at + 1 - len(line.cells)))
    line.cells[at] = cell


def _line(row: int, values: Iterable[object]) -> Line | None:
    cells = [plain(value) if value != "" else "" for value in values]
    return Line(row, cells) if any(cells) else None
