"""The codes that still fit, counted exactly and with no table of marks.

A set of codes is one integer with a bit for each code of the board, so a whole set is marked in a
hundred or so operations. `analysis/rows.py` is for marking many guesses at once, and needs NumPy.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from tournament.domain.play.pegs import Feedback, Row

Codes = int


class CodeSpace:
    def __init__(self, pegs: int, colours: int, duplicates: bool) -> None:
        rows = (1 << colours**pegs) - 1
        self._holding = [_by_colour(place, pegs, colours) for place in range(pegs)]
        """By place and colour."""
        self._beyond: list[list[Codes]] = []
        """By colour and count: the codes with more pegs of that colour."""
        for colour in range(colours):
            exactly = _by_count(rows, (place[colour] for place in self._holding))
            self._beyond.append([reduce(or_, exactly[count + 1 :]) for count in range(pegs)])
        repeating = reduce(or_, (beyond[1] for beyond in self._beyond))
        self.every: Codes = rows if duplicates else rows ^ repeating

    def split(self, codes: Codes, guess: Row) -> dict[Feedback, Codes]:
        """These codes, by the feedback that each would give."""
        in_place = (self._holding[place][colour] for place, colour in enumerate(guess))
        # A guess's second red earns a peg from any code with more than one red.
        somewhere = (self._beyond[c][guess[:place].count(c)] for place, c in enumerate(guess))
        by_pegs = _by_count(codes, somewhere)
        return {
            Feedback(black, pegs - black): both
            for black, with_blacks in enumerate(_by_count(codes, in_place))
            if with_blacks
            for pegs in range(black, len(by_pegs))
            if (both := with_blacks & by_pegs[pegs])
        }


code_space = lru_cache(maxsize=4)(CodeSpace)


def _by_colour(place: int, pegs: int, colours: int) -> list[Codes]:
    """A code's bit is its pegs read as a number, so each colour comes round in runs."""
    run = colours**place
    first = int(("0" * (run * (colours - 1)) + "1" * run) * colours ** (pegs - place - 1), 2)
    return [first << run * colour for colour in range(colours)]


def _by_count(codes: Codes, sets: Iterable[Codes]) -> list[Codes]:
    """Those in none of the sets, those in one, those in two, and so on."""
    parts = [codes]
    for members in sets:
        promoted = 0
        for count, part in enumerate(parts):
            inside = part & members
            parts[count], promoted = part ^ inside | promoted, inside
        parts.append(promoted)
    return parts
