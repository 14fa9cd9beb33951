"""Asking about rows, and reading the answers: `7=new`, or `2,5-9=skip`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.questions import Answer, Question
from tournament.domain.text import fold
from tournament.messages import Listed, Message, Plural, Pointer
from tournament.service.core.rows.reading import Reading
from tournament.service.core.runs import runs

KEEP, SKIP = "keep", "skip"
MOST_SHOWN = 500
_ROWS = re.compile(r"[0-9]{1,9}(?:-[0-9]{1,9})?(?:,[0-9]{1,9}(?:-[0-9]{1,9})?)*")


class Choice(NamedTuple):
    text: Message
    word: str
    shortcut: Pointer | None = None

    def for_rows(self, rows: Iterable[int]) -> Answer:
        return Answer(self.text, "decide", [f"{_as_typed(rows)}={self.word}"], self.shortcut)


LEAVE_OUT = Choice(Message("Leave out"), SKIP)


class Decisions:
    """By row, the words that were given for it. A row can be asked about twice."""

    def __init__(self, typed: Sequence[str], words: Sequence[str], rows: Collection[int]) -> None:
        """Of the `words`, `@ID` stands for any id. A run may span rows that the file lacks."""
        self._words: dict[int, list[str]] = defaultdict(list)
        for each in typed:
            named, _, word = fold(each).replace(" ", "").partition("=")
            if not (_ROWS.fullmatch(named) and ("@ID" if word[:1] == "@" else word) in words):
                raise BadInput(
                    "bad-decision",
                    "Decide a row as {forms}, not '{typed}'.",
                    forms=Listed((f"ROW={word}" for word in words), "or"),
                    typed=each,
                )
            for run in named.split(","):
                first, last = int(run.partition("-")[0]), int(run.rpartition("-")[2])
                require_rows([first, last], rows)
                for row in range(first, last + 1):
                    if row in rows:
                        self._words[row].append(word)

    def __contains__(self, row: int) -> bool:
        return row in self._words

    def of(self, row: int) -> Sequence[str]:
        return self._words.get(row, ())

    def rows(self, word: str) -> set[int]:
        return {row for row, words in self._words.items() if word in words}

    def latest(self, among: Collection[str]) -> dict[int, str]:
        """By row, the last of these words, or of the ids, that it was given."""
        every = ((row, word) for row, words in self._words.items() for word in words)
        return {row: word for row, word in every if word in among or word[0] == "@"}


def require_rows(named: Iterable[int], present: Collection[int]) -> None:
    if unknown := sorted(row for row in named if row not in present):
        raise BadInput(
            "unknown-row", "The file has nothing to import in row {row}.", row=unknown[0]
        )


def about_rows(
    text: Message,
    details: Mapping[int, object],
    choices: Sequence[Choice],
    own: Mapping[int, Sequence[Answer]] | None = None,
) -> list[Question]:
    """One question about them all, or none if there are none. `own` answers are for one row."""
    rows = sorted(details)

    def asked(some: Sequence[int], parts: Sequence[Question] = ()) -> Question:
        lines = [Message("Row {row}: {note}", row=r, note=details[r]) for r in some[:MOST_SHOWN]]
        if rest := some[MOST_SHOWN:]:
            lines.append(of_rows(rest, Message("The like.")))
        answers = [] if some[1:] else list((own or {}).get(some[0], ()))
        answers += (choice.for_rows(some) for choice in choices)
        return Question(text, answers, lines, some, parts)

    parts = [asked([row]) for row in islice(rows, MOST_SHOWN)] if rows[1:] else []
    return [asked(rows, parts)] if rows else []


def of_rows(rows: Sequence[int], told: Message) -> Message:
    """`Row 2: …`, or `Rows 2, 3 and 10 to 500: …`."""
    return Plural(
        "Row {rows}: {fault}", "Rows {rows}: {fault}", count=len(rows), rows=runs(rows), fault=told
    )


def about_hidden_rows(
    reading: Reading, decisions: Decisions, cells: Mapping[int, str]
) -> list[Question]:
    """`cells` has a few words from each row."""
    hidden = (row for row in reading.rows_in_doubt("hidden") if row not in decisions)
    return about_rows(
        Message("The workbook has rows that are hidden or filtered out. Do they count?"),
        {row: cells[row] for row in hidden if row in cells},
        [Choice(Message("Take in, like the rest"), KEEP), LEAVE_OUT],
    )


def _as_typed(rows: Iterable[int]) -> str:
    neighbours = groupby(enumerate(sorted(rows)), lambda placed: placed[1] - placed[0])
    spans = ([row for _, row in run] for _, run in neighbours)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in spans)
