"""A tie-break's figure for one player, with the arithmetic behind it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tournament.messages import Message


@dataclass(frozen=True, slots=True)
class Term:
    """One line of the arithmetic. The line that a cut-1 drops is not `counted`."""

    round: int
    opponent: int | None
    value: float
    note: Message | str = ""
    counted: bool = True


@dataclass(frozen=True, slots=True)
class Calculation:
    """`value` is the figure in the table, or None where the tie-break does not apply.

    The note and the terms are made on demand: a table needs every player's figure, but no words.
    """

    value: float | None
    describe: Callable[[], Message] = field(compare=False, repr=False)
    explain: Callable[[], Iterable[Term]] = field(default=tuple, compare=False, repr=False)
    lower_first: bool = False

    @property
    def note(self) -> Message:
        return self.describe()

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(self.explain())

    @property
    def merit(self) -> float:
        """Higher is better, whichever way the figure runs, and no figure ranks last."""
        if self.value is None:
            return -math.inf
        return -self.value if self.lower_first else self.value
