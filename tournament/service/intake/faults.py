"""Every bad row of a file, in one refusal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import groupby

from tournament.domain.errors import BadInput, Refusal, StorageFault
from tournament.messages import Label, Listed, Message, Plural

MOST_FAULTS = 1000
"""More than this is the wrong file, and reading on would only keep the director waiting."""
_LONGEST_QUOTATION = 300
_LONGEST_RUN_LISTED = 10


class BadRows(BadInput):
    """Its field `faults` holds a sentence for each bad row, by row number."""

    def __init__(self, faults: dict[int, Message]) -> None:
        alike = defaultdict(list)
        for row, fault in sorted(faults.items()):
            alike[str(fault)].append(row)
        super().__init__(
            "bad-rows",
            Message("Nothing was imported; mend {which} and run it again.\n{lines}"),
            which=_how_many(len(faults)),
            lines=Listed((_line(rows, faults[rows[0]]) for rows in alike.values()), "lines"),
            faults=faults,
        )


def _how_many(count: int) -> Message:
    if count >= MOST_FAULTS:
        return Plural("the first {count:,} row", "the first {count:,} rows", count=count)
    # Translators: Rows of a spreadsheet. Those of a board have a message of their own.
    return Plural("{rows:,} row", "{rows:,} rows", count=count, rows=count)


def _line(rows: Sequence[int], fault: Message) -> Message:
    """`Row 2: …`, or `Rows 2, 3 and 10 to 500: …`."""
    names: list[object] = []
    for _, neighbours in groupby(enumerate(rows), lambda placed: placed[1] - placed[0]):
        run = [row for _, row in neighbours]
        span = Label("a run of rows", "{first} to {last}", first=run[0], last=run[-1])
        names += [span] if len(run) > _LONGEST_RUN_LISTED else run
    return Plural(
        "Row {rows}: {fault}", "Rows {rows}: {fault}", count=len(rows), rows=names, fault=fault
    )


class Faults:
    """The first thing wrong with each row."""

    def __init__(self) -> None:
        self._sentences: dict[int, Message] = {}

    def __len__(self) -> int:
        return len(self._sentences)

    def add(self, row: int, sentence: Message) -> None:
        self._sentences.setdefault(row, _shortened(sentence))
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
        if self._sentences:
            raise BadRows(self._sentences)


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
