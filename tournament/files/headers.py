"""Finding the header row, however it is worded and whatever stands above it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tournament.domain.errors import BadInput, listed
from tournament.domain.text import MAX_NAME, fold
from tournament.files.grids import Line

_REMARK = re.compile(r"\(.*?\)|\[.*?\]")


def _key(heading: str) -> str:
    """`First_Name*` and `first name (required)` are both `firstname`."""
    return "".join(filter(str.isalnum, _REMARK.sub("", fold(heading[:MAX_NAME]))))


class Layout:
    """A kind of table. `columns` gives each column's headings, the most telling first.

    A header must have every column of one of the groups in `needs`.
    """

    def __init__(self, kind: str, columns: Mapping[str, str], *needs: Sequence[str]) -> None:
        self.kind = kind
        self.columns = tuple(columns)
        self.needs = needs
        self._headings = {
            _key(heading): (rank, column)
            for column, headings in columns.items()
            for rank, heading in enumerate(headings.split(","))
        }

    def column(self, heading: str) -> str | None:
        found = self._headings.get(_key(heading))
        return found[1] if found else None

    def header(self, line: Line) -> "Header":
        keys = map(_key, line.cells)
        found = [(self._headings[key], at) for at, key in enumerate(keys) if key in self._headings]
        places = {column: at for (_, column), at in sorted(found, reverse=True)}
        return Header(self, line, places)


class Header(NamedTuple):
    layout: Layout
    line: Line
    places: dict[str, int]

    @property
    def missing(self) -> list[str]:
        lacks = ([c for c in group if c not in self.places] for group in self.layout.needs)
        return min(lacks, key=len)

    @property
    def merit(self) -> tuple[bool, int, int]:
        return not self.missing, len(self.places), len(self.line.cells)

    def is_repeated_in(self, line: Line) -> bool:
        """As at the top of each printed page, or of each of several files pasted together."""
        return all(
            at < len(line.cells) and self.layout.column(line.cells[at]) == column
            for column, at in self.places.items()
        )

    def require_unambiguous(self) -> None:
        headings = [fold(cell) for cell in self.line.cells]
        for at in self.places.values():
            if headings.count(headings[at]) > 1:
                raise BadInput(
                    "column-twice",
                    "Row {row} has two columns headed '{heading}'; rename or delete one.",
                    row=self.line.row,
                    heading=self.line.cells[at],
                )


def best_header(top: Iterable[Line], layouts: Sequence[Layout]) -> Header | None:
    """The row that comes nearest to being a header, if any row has a known heading."""
    headers = (layout.header(line) for line in top for layout in layouts)
    return max((h for h in headers if h.places), key=lambda header: header.merit, default=None)


def no_header(nearest: Header | None, layouts: Sequence[Layout]) -> BadInput:
    if nearest and len(nearest.places) > 1:
        return BadInput(
            "missing-column",
            "Row {row} looks like the header of a {kind}, but has no column for {columns}; add "
            "or rename one.",
            row=nearest.line.row,
            kind=nearest.layout.kind,
            columns=nearest.missing,
        )
    return BadInput(
        "no-header",
        "No row says which column is which; add a header with {wanted}.",
        wanted=listed((f"`{','.join(each.needs[0])}` for a {each.kind}" for each in layouts), "or"),
    )
