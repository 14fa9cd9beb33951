"""Rows of pegs, and the feedback that a guess earns."""

import re
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.text import fold
from tournament.messages import Message, in_english

Row = tuple[int, ...]
"""Pegs from left to right, each its colour's place in the palette, counted from 0."""


class Feedback(NamedTuple):
    black: int
    white: int

    @property
    def message(self) -> Message:
        return Message("{black} black, {white} white", black=self.black, white=self.white)

    def __str__(self) -> str:
        return in_english(self.message)


def mark(code: Row, guess: Row) -> Feedback:
    """Black for the right colour in the right place, white for each further right colour."""
    black = sum(hidden == shown for hidden, shown in zip(code, guess, strict=True))
    shared = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return Feedback(black, shared - black)


FEEDBACK = re.compile(r"([0-9]) ?, ?([0-9])|([0-9]) ?b[ ,]*([0-9]) ?w")


def parse_feedback(text: str, pegs: int) -> Feedback:
    """Read `1,2` or `1b2w`, refusing marks that no code could give."""
    found = FEEDBACK.fullmatch(fold(text))
    if not found:
        raise BadInput(
            "bad-feedback", "Write feedback as 1,2 or 1b2w (black, white), not '{text}'.", text=text
        )
    black, white = (int(digit) for digit in found.groups() if digit)
    # With every other peg in its place, the last one cannot be merely misplaced.
    if black + white > pegs or (black, white) == (pegs - 1, 1):
        raise BadInput(
            "impossible-feedback",
            "{black} black, {white} white is impossible with {pegs} pegs; check the marks.",
            black=black,
            white=white,
            pegs=pegs,
        )
    return Feedback(black, white)
