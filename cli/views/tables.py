"""Plain tables that keep their numbers whole in 80 columns."""

import os
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

Cell = str | float | Text | None

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufefc]")
_NARROWEST_TEXT = 7


def isolated(text: str) -> str:
    """A terminal that reorders right-to-left text would take the next columns along with it."""
    return f"\u200e{text}\u200e" if _RIGHT_TO_LEFT.search(text) and sys.stdout.isatty() else text


def figure(number: float | None) -> str:
    return "–" if number is None else f"{round(number, 2) + 0:.10g}"


def heading(text: str) -> Text:
    return Text(isolated(text), "bold")


def note(text: str) -> Text:
    return Text(text, "dim")


def bar(count: int, most: int) -> Text:
    return Text("█" * -(-30 * count // max(most, 1)), "cyan")


class Rows:
    """A header that begins with `>` is aligned right, and one with `~` is text that may wrap.

    A column with nothing in it is left out.
    """

    def __init__(self, headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        cells = [[_text(cell) for cell in row] for row in rows]
        kept = [at for at in range(len(headers)) if not cells or any(row[at] for row in cells)]
        self._headers = [headers[at] for at in kept]
        self._rows = [[row[at] for at in kept] for row in cells]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = options.max_width if console.is_terminal or "COLUMNS" in os.environ else 10_000
        widths = [
            max(cell_len(header.lstrip(">~")), *(row[at].cell_len for row in self._rows), 1)
            for at, header in enumerate(self._headers)
        ]
        gap = 2 if sum(widths) + 2 * (len(widths) - 1) <= room else 1
        wrapping = [at for at, header in enumerate(self._headers) if header.startswith("~")]
        while wrapping and sum(widths) + gap * (len(widths) - 1) > room:
            widest = max(wrapping, key=widths.__getitem__)
            if widths[widest] <= _NARROWEST_TEXT:
                break
            widths[widest] -= 1

        table = Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap - 1, 0, 0)
        )
        for header, width in zip(self._headers, widths, strict=True):
            right = header.startswith(">")
            table.add_column(
                header.lstrip(">~"),
                justify="right" if right else "left",
                width=width,
                overflow="fold",
            )
        for row in self._rows:
            table.add_row(*row)
        yield from console.render(table, options.update_width(sum(widths) + gap * len(widths)))


def _text(cell: Cell) -> Text:
    if isinstance(cell, Text):
        return cell
    return Text(figure(cell) if isinstance(cell, int | float) else isolated(cell or ""))
