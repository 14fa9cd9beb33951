"""Every bad or doubtful row of a file, in one refusal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from tournament.domain.errors import BadInput, Refusal, StorageFault
from tournament.domain.questions import Question, Undecided
from tournament.messages import Listed, Message, Plural, in_english
from tournament.service.core.rows.decisions import of_rows
from tournament.service.core.rows.reading import NAME_A_COLUMN, Reading

MOST_FAULTS = 1000
"""More than this is the wrong file, and reading on would only keep the director waiting."""
_LONGEST_QUOTATION = 300


class BadRows(BadInput):
    """Its field `faults` holds a sentence for each bad row, by row number.

    It ends with how the columns were read, as that is often the cause. The field `columns` has
    their headings.
    """

    def __init__(
        self, faults: dict[int, Message], reading: Reading, questions: Sequence[Question] = ()
    ) -> None:
        alike = defaultdict(list)
        for row, fault in sorted(faults.items()):
            alike[in_english(fault)].append(row)
        lines = [of_rows(rows, faults[rows[0]]) for rows in alike.values()]
        lines += (line for question in questions for line in question.lines)
        if reading.columns:
            lines.append(Listed([reading.summary(), reading.unread_columns()], "sentences"))
        super().__init__(
            "bad-rows",
            Message("Nothing was imported; mend {which} and run it again.\n{lines}"),
            NAME_A_COLUMN if reading.unread_columns() else None,
            which=_how_many(len(faults)),
            lines=Listed(lines, "lines"),
            faults=faults,
            columns=_headings(reading),
        )


def _headings(reading: Reading) -> dict[str, str]:
    return {column.field: column.heading for column in reading.columns.values() if column.field}


def _how_many(count: int) -> Message:
    if count >= MOST_FAULTS:
        return Plural("the first {count:,} row", "the first {count:,} rows", count=count)
    # Translators: Rows of a spreadsheet. Those of a board have a message of their own.
    return Plural("{rows:,} row", "{rows:,} rows", count=count, rows=count)


class Faults:
    """The first thing wrong with each row, and the questions that the rest raise."""

    def __init__(self, reading: Reading | None = None) -> None:
        self.reading = reading or Reading()
        self.sentences: dict[int, Message] = {}
        self.questions: list[Question] = []

    def __len__(self) -> int:
        return len(self.sentences)

    def copy(self) -> "Faults":
        other = Faults(self.reading)
        other.sentences, other.questions = dict(self.sentences), list(self.questions)
        return other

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
            raise BadRows(self.sentences, self.reading, self.questions)
        if self.questions:
            refusal = Undecided(
                "bad-rows",
                *self.questions,
                faults={row: each.text for each in self.questions for row in each.rows},
                columns=_headings(self.reading),
            )
            refusal.message.followers += filter(None, [self.reading.numbering()])
            raise refusal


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
