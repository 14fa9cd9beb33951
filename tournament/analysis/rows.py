"""Many rows at once, and the marks between them.

A row is held as two sets of bits. In `places` a bit says "red in the second place", and in `counts`
"a second red". Blacks are the `places` that two rows share, and blacks and whites together are the
`counts` that they share, so a mark costs two ANDs and two bit counts, and no table is kept.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tournament.domain.play.pegs import Feedback, Row

Clue = tuple[Row, Feedback]
"""A guess, and the feedback that the breaker was told."""

# One for each peg of the longest row, so that ten colours fit in a machine word.
_BITS_PER_COLOUR = 6
# Few enough pairs for the working arrays to stay in the processor's cache.
_PAIRS_AT_ONCE = 1 << 16


@dataclass(frozen=True, slots=True, eq=False)
class Rows:
    """Rows of one length, lowest first."""

    pegs: NDArray[np.uint8]
    places: NDArray[np.uint64]
    counts: NDArray[np.uint64]

    @classmethod
    def of(cls, pegs: NDArray[np.uint8]) -> "Rows":
        return cls(pegs, *_bits(tuple(pegs.T), one=np.uint64(1)))

    def __len__(self) -> int:
        return len(self.pegs)

    def __getitem__(self, index: int) -> Row:
        return tuple(self.pegs[index].tolist())

    @property
    def width(self) -> int:
        return int(self.pegs.shape[1])

    def where(self, wanted: NDArray[np.bool_]) -> "Rows":
        kept = np.flatnonzero(wanted)
        return Rows(self.pegs.take(kept, axis=0), self.places[kept], self.counts[kept])

    def portions(self, size: int) -> list["Rows"]:
        parts = (slice(start, start + size) for start in range(0, len(self), size))
        return [Rows(self.pegs[part], self.places[part], self.counts[part]) for part in parts]

    def fitting(self, *clues: Clue) -> "Rows":
        """The rows that, as the code, would have given all this feedback."""
        codes = self
        for guess, feedback in clues:
            codes = codes.where(codes._marks(*_bits(guess)) == mark_number(feedback, self.width))
        return codes

    def without(self, *rows: Row) -> "Rows":
        return self.where(~np.isin(self.places, [np.uint64(_bits(row)[0]) for row in rows]))

    def split(self, guess: Row) -> NDArray[np.int64]:
        """How many of these codes give the guess each mark, by `mark_number`."""
        return np.bincount(self._marks(*_bits(guess)), minlength=(self.width + 1) ** 2)

    def splits(self, guesses: "Rows") -> NDArray[np.int64]:
        """The `split` of every guess, one to a line."""
        kinds = (self.width + 1) ** 2
        sizes = np.empty((len(guesses), kinds), np.int64)
        step = max(1, _PAIRS_AT_ONCE // max(1, len(self)))
        for start in range(0, len(guesses), step):
            batch = slice(start, start + step)
            marks = self._marks(guesses.places[batch, None], guesses.counts[batch, None])
            # Each guess gets its own run of bins, so that one count serves the whole batch.
            bins = marks + kinds * np.arange(len(marks))[:, None]
            tally = np.bincount(bins.ravel(), minlength=kinds * len(marks))
            sizes[batch] = tally.reshape(-1, kinds)
        return sizes

    def _marks(
        self, places: int | NDArray[np.uint64], counts: int | NDArray[np.uint64]
    ) -> NDArray[np.uint8]:
        black: NDArray[np.uint8] = np.bitwise_count(self.places & places)
        shared: NDArray[np.uint8] = np.bitwise_count(self.counts & counts)
        return black * np.uint8(self.width + 1) + shared


def mark_number(feedback: Feedback, pegs: int) -> int:
    """A feedback's place in a split. All black comes last."""
    return feedback.black * (pegs + 1) + feedback.black + feedback.white


def _bits(columns: tuple[Any, ...], one: Any = 1) -> tuple[Any, Any]:
    """`places` and `counts`, of one row given as integers or of many given as arrays."""
    places = counts = 0
    for place, colour in enumerate(columns):
        first_bit = one << (colour * _BITS_PER_COLOUR)
        places |= first_bit << place
        for earlier in columns[:place]:
            first_bit <<= earlier == colour
        counts |= first_bit
    return places, counts


@lru_cache(maxsize=4)
def every_row(pegs: int, colours: int, duplicates: bool) -> Rows:
    rows = np.indices((colours,) * pegs, np.uint8).reshape(pegs, -1).T
    if not duplicates:
        differ = [left != right for left, right in combinations(rows.T, 2)]
        rows = rows[np.all(differ, axis=0)]
    return Rows.of(np.ascontiguousarray(rows))
