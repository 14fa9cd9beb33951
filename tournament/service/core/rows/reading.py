"""How a file was read: which column was taken for what, and all that was passed over."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from tournament.domain.text import fold
from tournament.messages import Hint, Label, Listed, Message, Plural, Reader, option
from tournament.service.core.rows.remarks import READ_AS, SKIPS, Doubt, Skip
from tournament.service.core.runs import runs

Row = TypeVar("Row")
Why = TypeVar("Why", bound=str)

NAME_A_COLUMN = Hint("To say which column is which, use {how}.", option("column", "FIELD=HEADER"))

_BYE = re.compile(r"\W*(?:bye|بای|(?:قرعه\S* )?استراحت|بدون حریف)[\W\d]*")


class Column(NamedTuple):
    letter: str
    heading: str
    field: str | None = None
    """None for a column that was passed over."""
    label: Label | None = None
    """The field in the reader's words."""


class Cell(NamedTuple):
    heading: str
    column: str
    """How its column is named in a `FIELD=HEADER`."""
    text: str


@dataclass(frozen=True)
class ColumnView:
    column: str
    """Its letter in a spreadsheet."""
    heading: str | None
    field: str | None
    """What it was read as. None if it was passed over."""


@dataclass(frozen=True)
class ReadingView:
    summary: str
    """The columns that were read, in a sentence. The rest is told in the report's `notes`."""
    worksheet: str | None
    header_row: int | None
    columns: list[ColumnView]
    skipped_rows: dict[Skip, list[int]]
    doubtful_rows: dict[Doubt, list[int]]
    """Those that could be read in two ways."""
    skipped_worksheets: list[str]


@dataclass
class Reading:
    """It has no columns if the rows came from no file."""

    header_row: int | None = None
    columns: dict[int, Column] = field(default_factory=dict)
    """By place."""
    chosen: Collection[str] = ()
    """The fields whose column the user has named."""
    worksheets: dict[int, str] = field(default_factory=dict)
    """Those that were read, by what is added to the numbers of their rows."""
    other_worksheets: Sequence[str] = ()
    skipped: dict[int, Skip] = field(default_factory=dict)
    doubts: set[tuple[int, Doubt]] = field(default_factory=set)

    def copy(self) -> "Reading":
        return replace(self, skipped=dict(self.skipped), doubts=set(self.doubts))

    def take_in(self, sheet: "Reading", name: str, offset: int) -> None:
        self.worksheets[offset] = name
        self.header_row = sheet.header_row if self.header_row is None else self.header_row
        seen = {column[1:] for column in self.columns.values()}
        self.columns |= {offset + at: c for at, c in sheet.columns.items() if c[1:] not in seen}
        self.skipped |= {offset + row: why for row, why in sheet.skipped.items()}
        self.doubts |= {(offset + row, why) for row, why in sheet.doubts}

    def sheet_of(self, row: int) -> str | None:
        return next((name for at, name in reversed(self.worksheets.items()) if at < row), None)

    def view(self, reader: Reader) -> ReadingView | None:
        if not self.columns:
            return None
        return ReadingView(
            reader.say(self.summary()),
            self.worksheets.get(0),
            self.header_row,
            [ColumnView(c.letter, c.heading or None, c.field) for c in self._in_order()],
            self._skipped_rows(),
            self._doubtful_rows(),
            list(self.other_worksheets),
        )

    def summary(self) -> Message:
        return Listed([self._columns_read(), self.numbering()], "sentences")

    def numbering(self) -> Message | None:
        if len(self.worksheets) < 2:
            return None
        offset, sheet = list(self.worksheets.items())[1]
        return Message(
            "Read the sheets {sheets}. Row {number} is row 3 of '{sheet}', and so on.",
            sheets=list(map(_quoted, self.worksheets.values())),
            number=offset + 3,
            sheet=sheet,
        )

    def _columns_read(self) -> Message:
        read = [column for column in self._in_order() if column.field]
        if self.header_row is None:
            return Message("Found no header, so each row was read as one name.")
        as_headed = all(fold(column.heading) == column.field for column in read)
        named = [column.label if as_headed else _read_as(column) for column in read]
        return Message("Columns read: {columns}.", columns=named)

    def unread_columns(self) -> Message | None:
        unread = [_named(column) for column in self._in_order() if not column.field]
        if not unread:
            return None
        return Message("Columns passed over: {columns}.", columns=unread)

    def notes(self) -> Iterator[Message]:
        if unread := self.unread_columns():
            yield Listed([unread, NAME_A_COLUMN], "sentences")
        if self.other_worksheets:
            yield Message(
                "Sheets passed over: {others}.", others=list(map(_quoted, self.other_worksheets))
            )
        yield from self.notes_on_rows()

    def notes_on_rows(self) -> Iterator[Message]:
        yield from (_of(rows, SKIPS[why]) for why, rows in self._skipped_rows().items())
        doubts = self._doubtful_rows()
        yield from (_of(doubts[why], told) for why, told in READ_AS.items() if why in doubts)

    def rows_in_doubt(self, why: Doubt) -> list[int]:
        return self._doubtful_rows().get(why, [])

    def _in_order(self) -> list[Column]:
        return [self.columns[at] for at in sorted(self.columns)]

    def _skipped_rows(self) -> dict[Skip, list[int]]:
        return _grouped(self.skipped.items())

    def _doubtful_rows(self) -> dict[Doubt, list[int]]:
        return _grouped(doubt for doubt in self.doubts if doubt[0] not in self.skipped)


class Rows(list[Row]):
    """A file's rows, with the account of how they were read."""

    def __init__(self, rows: Iterable[Row], reading: Reading) -> None:
        super().__init__(rows)
        self.reading = reading


def reading_of(rows: Sequence[object]) -> Reading:
    return rows.reading if isinstance(rows, Rows) else Reading()


def is_bye(name: str) -> bool:
    """Whether it is the filler that evens out a list."""
    return bool(_BYE.fullmatch(fold(name)))


def _grouped(reasons: Iterable[tuple[int, Why]]) -> dict[Why, list[int]]:
    rows = defaultdict(list)
    for row, why in sorted(reasons):
        rows[why].append(row)
    return dict(rows)


def _of(rows: Sequence[int], sentence: Plural) -> Message:
    told = copy(sentence)
    told.fields = {"count": len(rows), "rows": runs(rows)}
    return told


def _read_as(column: Column) -> Message:
    return Label("a column", "'{heading}' as {field}", heading=column.heading, field=column.label)


def _named(column: Column) -> Message:
    if column.heading:
        return _quoted(column.heading)
    return Label("a column", "{letter} (no heading)", letter=column.letter)


def _quoted(text: str) -> Message:
    return Label("a heading, or a worksheet's name", "'{text}'", text=text)
