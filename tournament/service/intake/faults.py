"""Every bad row of a file, in one refusal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from tournament.domain.errors import BadInput, Refusal, StorageFault
from tournament.messages import Listed, Message, Plural
from tournament.service.intake.reading import NAME_A_COLUMN, Reading
from tournament.service.presentation.runs import runs

MOST_FAULTS = 1000
"""More than this is the wrong file, and reading on would only keep the director waiting."""
_LONGEST_QUOTATION = 300


class BadRows(BadInput):
    """Its field `faults` holds a sentence for each bad row, by row number.

    It ends with how the columns were read, as that is often the cause. The field `columns` has
    their headings.
    """

    def __init__(self, faults: dict[int, Message], reading: Reading) -> None:
        alike = defaultdict(list)
        for row, fault in sorted(faults.items()):
            alike[str(fault)].append(row)
        lines = [_line(rows, faults[rows[0]]) for rows in alike.values()]
        if reading.columns:
            lines.append(Listed([reading.summary(), reading.unread_columns()], "sentences"))
        super().__init__(
            "bad-rows",
            Message("Nothing was imported; mend {which} and run it again.\n{lines}"),
            NAME_A_COLUMN if reading.unread_columns() else None,
            which=_how_many(len(faults)),
            lines=Listed(lines, "lines"),
            faults=faults,
            columns={c.field: c.heading for c in reading.columns.values() if c.field},
        )


def _how_many(count: int) -> Message:
    if count >= MOST_FAULTS:
        return Plural("the first {count:,} row", "the first {count:,} rows", count=count)
    # Translators: Rows of a spreadsheet. Those of a board have a message of their own.
    return Plural("{rows:,} row", "{rows:,} rows", count=count, rows=count)


def _line(rows: Sequence[int], fault: Message) -> Message:
    """`Row 2: …`, or `Rows 2, 3 and 10 to 500: …`."""
    return Plural(
        "Row {rows}: {fault}", "Rows {rows}: {fault}", count=len(rows), rows=runs(rows), fault=fault
    )


class Faults:
    """The first thing wrong with each row."""

    def __init__(self, reading: Reading | None = None) -> None:
        self.reading = reading or Reading()
        self.sentences: dict[int, Message] = {}

    def __len__(self) -> int:
        return len(self.sentences)

    def add(self, row: int, sentence: Message) -> None:
        self.sentences.setdefault(row, _shortened(sentence))
        if len(self) >= MOST_FAULTS:
            self.refuse_if_any()

    @contextmanager
    def at(self, row: int) -> Iterator[None]:
        """A refusal ends the block, and is recorded as this row's fault."""
        try:
            yield
        except (StorageFault, BadRows):
            raise
        except Refusal as refusal:
            self.add(row, refusal.message)

    def refuse_if_any(self) -> None:
        if self.sentences:
            raise BadRows(self.sentences, self.reading)


def _shortened(message: Message) -> Message:
    """A copy in which any cell that it quotes is cut short and kept to one line."""
    short = copy(message)
    short.fields = {name: _short_field(value) for name, value in message.fields.items()}
    short.followers = list(map(_shortened, message.followers))
    if isinstance(short, Listed):
        short.items = list(map(_short_field, short.items))
    return short


def _short_field(value: object) -> object:
    if isinstance(value, str):
        line = " ".join(value.split())
        return line if len(line) <= _LONGEST_QUOTATION else line[:_LONGEST_QUOTATION] + "…"
    if isinstance(value, list):
        return list(map(_short_field, value))
    if isinstance(value, Refusal):
        value = value.message
    return _shortened(value) if isinstance(value, Message) else value
