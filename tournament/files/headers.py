"""Finding the header row, however it is worded and whatever stands above it."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.text import MAX_NAME, fold
from tournament.files.grids import Line
from tournament.messages import Label, Listed, Message, Reader
from tournament.messages.language import LANGUAGES

_REMARK = re.compile(r"\(.*?\)|\[.*?\]")


def _key(heading: str) -> str:
    """`First_Name*` and `first name (required)` are both `firstname`."""
    return "".join(filter(str.isalnum, _REMARK.sub("", fold(heading[:MAX_NAME]))))


class Layout:
    """A kind of table. `columns` gives each column's headings, the most telling first.

    A header must have every column of one of the groups in `needs`. `labels` has the headings that
    exports write, by column, so that their translations can be read back.
    """

    def __init__(
        self,
        kind: Label,
        columns: Mapping[str, str],
        *needs: Sequence[str],
        labels: Mapping[str, Label] | None = None,
    ) -> None:
        self.kind = kind
        self.columns = tuple(columns)
        self.needs = needs
        self._labels = {c: label for c, label in (labels or {}).items() if c in columns}
        self._languages: Sequence[str] = ()
        self._headings = {
            _key(heading): (rank, column)
            for column, headings in columns.items()
            for rank, heading in enumerate(headings.split(","))
        }

    @cached_property
    def multilingual(self) -> "Layout":
        """The same layout, which also knows its labels in every catalogue's language."""
        layout = copy(self)
        layout._languages = LANGUAGES
        last_rank = len(self._headings)
        layout._headings = {
            _key(heading): (last_rank, column)
            for column, label in self._labels.items()
            for heading in layout.translations(label)
        } | self._headings
        return layout

    def translations(self, label: Label) -> set[str]:
        """Folded. There are none unless the layout is `multilingual`."""
        return {fold(Reader(lang).say(label)) for lang in self._languages}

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

    @property
    def is_whole_and_english(self) -> bool:
        return not self.missing and all(
            self.line.cells[at].isascii() for at in self.places.values()
        )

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


def best_headers(
    tops: Mapping[str, Sequence[Line]], layouts: Sequence[Layout]
) -> dict[str, Header]:
    """In each list of lines that has a known heading, the one most like a header."""
    headers = _best_headers(tops, layouts)
    if any(header.is_whole_and_english for header in headers.values()):
        return headers  # Loading the catalogues takes time, and this file does not need them.
    return _best_headers(tops, [layout.multilingual for layout in layouts])


def _best_headers(
    tops: Mapping[str, Sequence[Line]], layouts: Sequence[Layout]
) -> dict[str, Header]:
    best = {}
    for name, top in tops.items():
        headers = (layout.header(line) for line in top for layout in layouts)
        if possible := [header for header in headers if header.places]:
            best[name] = max(possible, key=lambda header: header.merit)
    return best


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
    wanted = (
        Message("`{header}` for a {kind}", header=",".join(layout.needs[0]), kind=layout.kind)
        for layout in layouts
    )
    return BadInput(
        "no-header",
        "No row says which column is which; add a header with {wanted}.",
        wanted=Listed(wanted, "or"),
    )
