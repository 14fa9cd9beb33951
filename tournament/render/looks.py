"""How pegs are painted, and how much of a name fits a drawing."""

import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tournament.domain.people import split_label
from tournament.domain.rules import Rules
from tournament.messages import Reader, term


class Peg(NamedTuple):
    name: str
    label: str
    """What the reader calls it."""
    letter: str
    face: str
    """What is written on it, which can always be typed for it."""
    keys: str
    """Each character that stands for it, with spaces between."""
    rgb: str
    ink: str
    """For the face."""


@lru_cache(maxsize=64)
def pegs_of(rules: Rules, t: Reader) -> dict[str, Peg]:
    """By colour name, in the palette's order."""
    pegs = {}
    for colour in rules.palette.colours:
        # However a club typed a well-known colour, its first spelling is the standard name.
        known = term("colour", colour.spellings[0])
        label = colour.name if isinstance(known, str) else t.say(known)
        letter, digit = t.language.numerals(colour.letter), t.language.numerals(colour.digit)
        # A language with digits of its own has no use for English initials.
        is_initial = colour.letter.casefold() != colour.name.casefold()
        face = digit if is_initial and digit != colour.digit else letter
        keys = " ".join(dict.fromkeys(filter(None, (colour.letter, letter, colour.digit, digit))))
        ink = _ink_on(colour.rgb)
        pegs[colour.name] = Peg(colour.name, label, colour.letter, face, keys, colour.rgb, ink)
    return pegs


def _ink_on(rgb: str) -> str:
    red, green, blue = bytes.fromhex(rgb.removeprefix("#"))
    return "#14181f" if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "#ffffff"


def shortened(text: str, ems: float) -> str:
    """SVG neither wraps nor trims text. The reader's font is unknown, so widths are estimates."""
    widths = list(accumulate(map(_width, text), initial=0.0))
    if widths[-1] <= ems:
        return text
    name, telling = split_label(text)
    if telling:
        telling = shortened(telling.removesuffix(")"), ems * 0.6) + ")"
        return shortened(name, ems - sum(map(_width, telling))) + telling
    fitting = sum(width <= ems - _width("…") for width in widths[1:])
    return text[:fitting].rstrip() + "…"


def fitted(name: str, pixels: float) -> tuple[float, list[str]]:
    """A type size and the lines that get a name into a seat of a tree.

    One that is still too long loses its middle, since its end is what tells namesakes apart.
    """
    for size, most in (13.5, 1), (11.5, 1), (10.5, 2), (7.5, 3):
        lines = _wrapped(name, pixels / size)
        if len(lines) <= most:
            return size, lines
    return size, [lines[0], f"…{lines[-2][2:]}", lines[-1]]


def type_size(text: str, width: float, height: float, largest: float) -> float:
    """At which a text that may wrap keeps within a box, in the box's own unit."""
    ems = max(sum(map(_width, text)), 1) * 1.15  # Bold, and a font that may be wide.
    # Lines are not filled to their ends, but a text's last need not be.
    sizes = (
        min(width * (1 + 0.75 * (lines - 1)) / ems, height / (1.3 * lines)) for lines in range(1, 9)
    )
    return round(min(largest, max(sizes)), 1)


def _wrapped(text: str, ems: float) -> list[str]:
    lines = []
    while (fitting := sum(width <= ems for width in accumulate(map(_width, text)))) < len(text):
        end = text.rfind(" ", 0, fitting + 1) + 1 or fitting
        lines.append(text[:end].rstrip())
        text = text[end:]
    return [*lines, text]


def _width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character in "MWmw@…" or unicodedata.east_asian_width(character) in "WF":
        return 1
    if character in " .,'-fijlrtIاآ":
        return 0.36
    return 0.72 if character.isupper() else 0.61
