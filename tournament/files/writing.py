"""Writing tables, so that a name is text wherever it is opened and a number is a number."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tournament.files.cells import guarded
from tournament.messages.language import Language
from tournament.render.columns import Value

_MARKDOWN = re.compile(r"[\\`*_\[\]|~$#!]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_WIDEST_COLUMN = 70
SHEET_ROWS = 1_048_576


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]


def as_csv(grid: Grid, separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(
        [guarded(value) if isinstance(value, str) else _figure(value) for value in row]
        for row in (grid.header, *grid.rows)
    )
    return text.getvalue()


def for_excel(text: str) -> bytes:
    """Without a byte-order mark, Excel reads a CSV file in the local code page."""
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def as_markdown(grid: Grid, language: Language) -> str:
    columns = range(len(grid.header))
    words = [any(isinstance(row[at], str) for row in grid.rows) for at in columns]
    header, *rows = (
        [
            escaped(value) if isinstance(value, str) else language.numerals(_figure(value))
            for value in row
        ]
        for row in (grid.header, *grid.rows)
    )
    rule = ["---" if is_text else "---:" for is_text in words]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (header, rule, *rows))


def escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _figure(number: float | None) -> str:
    return "" if number is None else f"{number + 0:.12g}"


def _within_limits(sheets: Mapping[str, Grid]) -> Iterator[tuple[str, Grid]]:
    """XlsxWriter drops the rows that a sheet cannot hold, so those go on in `Games 2`."""
    most = SHEET_ROWS - 1
    for name, (header, rows) in sheets.items():
        for part, first in enumerate(range(0, max(len(rows), 1), most), 1):
            yield f"{name[:27]} {part}" if first else name, Grid(header, rows[first : first + most])


def as_xlsx(sheets: Mapping[str, Grid], *, rtl: bool = False) -> bytes:
    from xlsxwriter import Workbook

    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        # In a right-to-left sheet, the code `0 1 2 3` would otherwise be shown as `3 2 1 0`.
        left_to_right = book.add_format({"reading_order": 1, "align": "right"}) if rtl else None
        for name, grid in _within_limits(sheets):
            sheet = book.add_worksheet(name)
            if rtl:
                sheet.right_to_left()
            sheet.write_row(0, 0, grid.header, bold)
            for row, values in enumerate(grid.rows, 1):
                for column, value in enumerate(values):
                    if isinstance(value, str):  # `write` would look for formulas and links in it.
                        sheet.write_string(
                            row, column, value, left_to_right if value.isascii() else None
                        )
                    elif value is not None:
                        sheet.write_number(row, column, value)
            for column, cells in enumerate(zip(grid.header, *grid.rows, strict=True)):
                widest = max(len(str(cell or "")) for cell in cells)
                sheet.set_column(column, column, min(widest + 2, _WIDEST_COLUMN))
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return packed.getvalue()
