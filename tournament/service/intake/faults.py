"""Every bad row of a file, in one refusal."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from tournament.domain.errors import BadInput, Refusal, StorageFault, listed
from tournament.domain.text import counted

MOST_FAULTS = 1000
"""More than this is the wrong file, and reading on would only keep the director waiting."""
_LONGEST_SENTENCE = 1000
_LONGEST_RUN_LISTED = 10


class BadRows(BadInput):
    """Its field `faults` holds a sentence for each bad row, by row number."""

    def __init__(self, faults: dict[int, str]) -> None:
        rows = defaultdict(list)
        for row, sentence in sorted(faults.items()):
            rows[sentence].append(row)
        super().__init__(
            "bad-rows",
            "Nothing was imported; mend {which} and run it again.\n{lines}",
            which=("the first " if len(faults) >= MOST_FAULTS else "")
            + counted(len(faults), "row"),
            lines="\n".join(f"{_named(alike)}: {sentence}" for sentence, alike in rows.items()),
            faults=faults,
        )


def _named(rows: Sequence[int]) -> str:
    """`Row 2`, or `Rows 2, 3 and 10 to 500`."""
    names: list[object] = []
    for _, neighbours in groupby(enumerate(rows), lambda placed: placed[1] - placed[0]):
        run = [row for _, row in neighbours]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > _LONGEST_RUN_LISTED else run
    return f"Row{'s' * (len(rows) > 1)} {listed(names)}"


class Faults:
    """The first thing wrong with each row."""

    def __init__(self) -> None:
        self._sentences: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._sentences)

    def add(self, row: int, sentence: str) -> None:
        self._sentences.setdefault(row, textwrap.shorten(sentence, _LONGEST_SENTENCE))
        if len(self) >= MOST_FAULTS:
            self.refuse_if_any()

    @contextmanager
    def at(self, row: int) -> Iterator[None]:
        """A refusal ends the block, and is put down to this row."""
        try:
            yield
        except (StorageFault, BadRows):
            raise
        except Refusal as refusal:
            self.add(row, str(refusal))

    def refuse_if_any(self) -> None:
        if self._sentences:
            raise BadRows(self._sentences)


def bad_row(sentence: str) -> BadInput:
    return BadInput("bad-row", "{sentence}", sentence=sentence)
