"""The part of the rules that decides which rows can be hidden and guessed."""

import math
from typing import NamedTuple

from tournament.analysis.rows import Rows, every_row
from tournament.domain.rules import Rules


class Board(NamedTuple):
    """As a cache key, it lets tournaments that differ only in other settings share their work."""

    pegs: int
    colours: int
    code_duplicates: bool
    guess_duplicates: bool

    @classmethod
    def of(cls, rules: Rules) -> "Board":
        return cls(rules.pegs, len(rules.colours), rules.code_duplicates, rules.guess_duplicates)

    @property
    def codes(self) -> Rows:
        return every_row(self.pegs, self.colours, self.code_duplicates)

    @property
    def guesses(self) -> Rows:
        return every_row(self.pegs, self.colours, self.guess_duplicates)

    @property
    def size(self) -> int:
        """How many rows may be guessed, without listing them."""
        if self.guess_duplicates:
            return int(self.colours**self.pegs)
        return math.perm(self.colours, self.pegs)
