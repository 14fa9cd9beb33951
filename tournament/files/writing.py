"""Writing tables, so that a name is text wherever it is opened and a number is a number."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from tournament.files.cells import guarded
from tournament.messages.language import Language
from tournament.render.columns import Value

if TYPE_CHECKING:
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

_MARKDOWN = re.compile(r"[\\`*_\[\]|~$#!]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_WIDEST_COLUMN = 70
SHEET_ROWS = 1_048_576


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    title: Sequence[str] = ()
    """For people: the title, then any lines between it and the table."""
    notes: Sequence[str] = ()
    """For people: what goes under the table."""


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
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in (header, rule, *rows))
    above = [f"{'' if at else '# '}{escaped(line)}\n" for at, line in enumerate(grid.title)]
    notes = "".join(f"- {escaped(note)}\n" for note in grid.notes)
    return "\n".join(filter(None, (*above, table, notes)))


def escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _figure(number: float | None) -> str:
    return "" if number is None else f"{number + 0:.12g}"


def _within_limits(sheets: Mapping[str, Grid]) -> Iterator[tuple[str, Grid]]:
    """XlsxWriter drops the rows that a sheet cannot hold, so those go on in `Games 2`."""
    for name, grid in sheets.items():
        around = sum(len(lines) + 1 for lines in (grid.title, grid.notes) if lines)
        most = SHEET_ROWS - 1 - around
        for part, first in enumerate(range(0, max(len(grid.rows), 1), most), 1):
            rows = grid.rows[first : first + most]
            yield f"{name[:27]} {part}" if first else name, grid._replace(rows=rows)


def as_xlsx(sheets: Mapping[str, Grid], *, rtl: bool = False) -> bytes:
    from xlsxwriter import Workbook

    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        prose = {"text_wrap": True, "valign": "top", "reading_order": 2 if rtl else 1}
        plain, large = book.add_format(prose), book.add_format(prose | {"bold": True, "size": 14})
        # Left to itself, a cell lines up by its type and its script, and not under its heading.
        words, figures = {"align": "right" if rtl else "left"}, {"align": "center"}
        over_words, over_figures = (
            book.add_format(each | {"bold": True, "bottom": 1}) for each in (words, figures)
        )
        text, number = book.add_format(words), book.add_format(figures)
        # In a right-to-left sheet, the code `0 1 2 3` would otherwise be shown as `3 2 1 0`.
        latin = book.add_format(words | {"reading_order": 1})
        for name, grid in _within_limits(sheets):
            sheet = book.add_worksheet(name)
            if rtl:
                sheet.right_to_left()
            top = len(grid.title) + 1 if grid.title else 0
            for column, heading in enumerate(grid.header):
                counts = any(isinstance(values[column], int | float) for values in grid.rows)
                sheet.write_string(top, column, heading, over_figures if counts else over_words)
            for row, values in enumerate(grid.rows, top + 1):
                for column, value in enumerate(values):
                    if isinstance(value, str):  # `write` would look for formulas and links in it.
                        sheet.write_string(row, column, value, latin if value.isascii() else text)
                    elif value is not None:
                        sheet.write_number(row, column, value, number)
            widths = [
                min(max(len(str(cell or "")) for cell in cells) + 2, _WIDEST_COLUMN)
                for cells in zip(grid.header, *grid.rows, strict=True)
            ]
            for column, width in enumerate(widths):
                sheet.set_column(column, column, width)
            for row, line in enumerate(grid.title):
                _across(sheet, row, line, widths, plain if row else large)
            for row, line in enumerate(grid.notes, top + len(grid.rows) + 2):
                _across(sheet, row, line, widths, plain)
            sheet.freeze_panes(top + 1, 0)
            sheet.repeat_rows(top)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return packed.getvalue()


def _across(sheet: "Worksheet", row: int, text: str, widths: list[int], style: "Format") -> None:
    """Merged over the table's width, by which an import also knows that it is not a record."""
    sheet.merge_range(row, 0, row, len(widths) - 1, "", style)
    # Without the mark, a date's day would join a venue in Latin letters that comes before it.
    sheet.write_string(row, 0, text.replace("، ", "،\u200f "), style)
    # No spreadsheet fits a row to a merged cell. A column's width is in digits of 11 points.
    lines = ceil(len(text) * style.font_size / 11 / sum(widths))
    sheet.set_row(row, lines * style.font_size * 1.4)
