"""Plain tables that keep their numbers whole in 80 columns."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from tournament.domain.text import printable, rounded
from tournament.messages import Message
from tournament.render.columns import Column, Row

from ..wording import digits, reader, worded

Cell = str | float | Text | None

# Persian digits and their separators are left out, since numbers run from left to right.
_RIGHT_TO_LEFT = re.compile("[\u0590-\u066a\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufefc]")
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_NARROWEST_TEXT = 7
_ALIGNMENTS = {"right": ">", "left": "", "wrap": "~"}


def isolated(text: str) -> str:
    """A terminal that reorders right-to-left text would take the next columns along with it."""
    fence = _fence(text)
    return fence + text + fence[::-1]


def _fence(text: str) -> str:
    """The invisible marks that go before right-to-left text on a screen, and mirrored after it."""
    if not (_RIGHT_TO_LEFT.search(text) and sys.stdout.isatty()):
        return ""
    # The second mark keeps a Persian phrase's opening number and closing full stop with it.
    return _LEFT_TO_RIGHT_MARK + (_RIGHT_TO_LEFT_MARK if reader().language.rtl else "")


def figure(number: float | None) -> str:
    return "–" if number is None else worded(rounded(number))


def signed(number: float) -> str | None:
    """Nothing for zero."""
    return "+" * (number > 0) + figure(number) if number else None


def fixed(number: float, places: int) -> str:
    return digits(f"{rounded(number, places):.{places}f}")


def right(header: Message | str) -> str:
    """The header of a column that is aligned right."""
    return f">{worded(header)}"


def wrapping(header: Message | str) -> str:
    """The header of a column of text that may wrap."""
    return f"~{worded(header)}"


def heading(text: str) -> Text:
    return Text(isolated(printable(text)), "bold")


def note(text: str) -> Text:
    return Text(printable(text), "dim")


def bar(count: int, most: int) -> Text:
    return Text("█" * -(-30 * count // max(most, 1)), "cyan")


def room_in(console: Console, options: ConsoleOptions) -> int:
    """A pipe has all that it needs."""
    return options.max_width if console.is_terminal or "COLUMNS" in os.environ else 10_000


class Rows:
    """A header that begins with `>` is aligned right, and one with `~` is text that may wrap.

    A column with nothing in it is left out.
    """

    def __init__(self, headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        cells = [[_text(cell) for cell in row] for row in rows]
        kept = [at for at in range(len(headers)) if not cells or any(row[at] for row in cells)]
        self._headers = [headers[at] for at in kept]
        self._rows = [[row[at] for at in kept] for row in cells]

    def width(self, longest_text: int) -> int:
        """The room that it needs, if only text longer than `longest_text` is to wrap."""
        columns = zip(self._headers, self._widths(), strict=True)
        return sum((min(w, longest_text) if h.startswith("~") else w) + 1 for h, w in columns) - 1

    def _widths(self) -> list[int]:
        return [
            max(cell_len(header.lstrip(">~")), *(row[at].cell_len for row in self._rows), 1)
            for at, header in enumerate(self._headers)
        ]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room, widths = room_in(console, options), self._widths()
        gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= room else 1
        wrappable = [at for at, header in enumerate(self._headers) if header.startswith("~")]
        while wrappable and sum(widths) + gap * (len(widths) - 1) > room:
            widest = max(wrappable, key=widths.__getitem__)
            if widths[widest] <= _NARROWEST_TEXT:
                break
            widths[widest] -= 1

        # Laid out here because rich's own table takes a minute over a long log.
        rights = [header.startswith(">") for header in self._headers]
        columns = list(zip(widths, rights, strict=True))
        titles = [Text(header.lstrip(">~"), "bold") for header in self._headers]
        yield from _lines(console, titles, columns, gap)
        yield Segment("─" * (sum(widths) + gap * (len(widths) - 1)) + "\n")
        for row in self._rows:
            yield from _lines(console, row, columns, gap)


def column_rows(
    columns: Iterable[Column[Row]], rows: Iterable[Row], **cells: Callable[[Row], Cell]
) -> Rows:
    """The columns that the terminal has. `cells`, by key, are those that it draws its own way."""

    def cell(column: Column[Row], row: Row) -> Cell:
        if column.key in cells:
            return cells[column.key](row)
        value = column.value(row)
        return figure(None) if value is None and column.align == "right" else value

    shown = [column for column in columns if column.terminal is not None]
    return Rows(
        [_ALIGNMENTS[column.align] + worded(column.terminal) for column in shown],
        ([cell(column, row) for column in shown] for row in rows),
    )


def _lines(
    console: Console, row: Sequence[Text], columns: Sequence[tuple[int, bool]], gap: int
) -> Iterator[Segment]:
    folded = (
        [cell] if cell.cell_len <= width else cell.wrap(console, width, overflow="fold")
        for cell, (width, _) in zip(row, columns, strict=True)
    )
    for line in zip_longest(*folded, fillvalue=Text()):
        owed = 0
        for cell, (width, to_right) in zip(line, columns, strict=True):
            spare = width - cell.cell_len
            if cell:
                fence = _fence(cell.plain)
                yield Segment(" " * (owed + spare * to_right) + fence)
                yield from cell.render(console) if cell.spans else [_plain(console, cell)]
                if fence:
                    yield Segment(fence[::-1])
                owed = 0 if to_right else spare
            else:
                owed += width
            owed += gap
        yield Segment.line()


def _plain(console: Console, cell: Text) -> Segment:
    return Segment(cell.plain, console.get_style(cell.style) if cell.style else None)


def _text(cell: Cell) -> Text:
    if isinstance(cell, Text):
        return cell
    return Text(figure(cell) if isinstance(cell, int | float) else printable(cell or ""))
