"""The colours in a box, and the many ways to type a row of them."""

import re
import string
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tournament.domain.errors import BadInput
from tournament.domain.play.pegs import Row
from tournament.domain.suggestions import nearest
from tournament.domain.text import fold
from tournament.messages import Label, Listed, Message, term


class Colour(NamedTuple):
    name: str
    letter: str
    persian: str
    rgb: str
    spellings: tuple[str, ...] = ()
    digit: str = ""
    """Its place in the box, where that can be typed for it."""


_KNOWN = (
    Colour("red", "R", "قرمز", "#d62828", ("سرخ",)),
    Colour("blue", "B", "آبی", "#1d5fd1", ("ابی",)),
    Colour("green", "G", "سبز", "#1b7f3b"),
    Colour("yellow", "Y", "زرد", "#f7d21e"),
    Colour("orange", "O", "نارنجی", "#f98b1d"),
    Colour("purple", "P", "بنفش", "#8338c9"),
    Colour("brown", "N", "قهوه‌ای", "#7a4a21"),
    Colour("white", "W", "سفید", "#ffffff"),
    Colour("black", "K", "سیاه", "#1c1c1c", ("مشکی",)),
    Colour("pink", "I", "صورتی", "#ff9ec7"),
    Colour("grey", "E", "خاکستری", "#9a9a9a", ("gray", "طوسی")),
    Colour("cyan", "C", "فیروزه‌ای", "#35d0e0"),
    Colour("blank", "X", "خالی", "#d9d4c7"),
)
STANDARD_COLOURS = tuple(colour.name for colour in _KNOWN[:10])
_UNKNOWN_RGB = "#d0d5dd"
_WORD = re.compile(r"[^\s,;؛«»\"'“”‘’\[\]()/|.\-–]+")


def _key(text: str) -> str:
    return "".join(_WORD.findall(fold(text)))


def _names(colour: Colour) -> set[str]:
    return {_key(name) for name in (colour.name, colour.persian, *colour.spellings)}


_BY_NAME = {name: colour for colour in _KNOWN for name in _names(colour)}


class Palette:
    def __init__(self, names: Sequence[str]) -> None:
        self.colours = _describe(names)
        self._pegs: dict[str, int] = {}
        for peg, colour in enumerate(self.colours):
            if not _key(colour.name) or _names(colour) & self._pegs.keys():
                raise BadInput(
                    "bad-setting",
                    "colours must be different names, and '{name}' is not one.",
                    name=colour.name,
                )
            self._pegs |= dict.fromkeys(_names(colour), peg)
        for peg, colour in enumerate(self.colours):
            self._pegs.setdefault(fold(colour.letter), peg)
            if colour.digit:
                self._pegs[colour.digit] = peg

    def names(self, row: Row) -> list[str]:
        return [self.colours[peg].name for peg in row]

    def letters(self, row: Row) -> str:
        return "".join(self.colours[peg].letter for peg in row)

    def parse(self, typed: str | Sequence[str], pegs: int) -> Row:
        """Read names, letters or digits. A refusal never repeats the row, which may be a code."""
        words = _WORD.findall(fold(typed if isinstance(typed, str) else " ".join(typed)))
        row: list[int] = []
        at = 0
        while at < len(words):
            found, used = self._read(words[at : at + 3])
            row += found
            at += used
        if len(row) != pegs:
            raise BadInput(
                "wrong-length",
                "A row has {pegs} pegs, and this one has {given}.",
                pegs=pegs,
                given=len(row),
            )
        return tuple(row)

    def _read(self, words: list[str]) -> tuple[list[int], int]:
        """The pegs that the words begin with, and how many words they took."""
        # A name may be typed in parts, as قهوه ای is; single letters are always pegs.
        for used in range(len(words), 0, -1):
            name = "".join(words[:used])
            if name in self._pegs and (used == 1 or len(name) > used):
                return [self._pegs[name]], used
        word = words[0]
        strangers = [letter for letter in word if letter not in self._pegs]
        if not strangers and word not in _BY_NAME:
            return [self._pegs[letter] for letter in word], 1
        raise self._unknown(word, strangers)

    def _unknown(self, word: str, strangers: list[str]) -> BadInput:
        names = [colour.name for colour in self.colours]
        if sum(word.count(name) for name in self._pegs if len(name) > 2) > 1:
            return BadInput("unknown-colour", "Put a space or a comma between the colours' names.")
        hint = "" if word in _BY_NAME else nearest(word, tuple(names), _shown) or ""
        in_letters = not hint and word not in _BY_NAME and 2 * len(strangers) <= len(word)
        return BadInput(
            "unknown-colour",
            "'{colour}' is not a colour here; use {colours}. {hint}",
            colour=strangers[0].upper() if in_letters else word[:40],
            colours=Listed(map(_with_letter, self.colours), "commas"),
            hint=hint,
        )


def _shown(name: str) -> Label | str:
    return term("colour", name)


def _with_letter(colour: Colour) -> Message | str:
    if colour.name == colour.letter:
        return colour.name
    return Message("{colour} ({letter})", colour=_shown(colour.name), letter=colour.letter)


def _describe(names: Sequence[str]) -> tuple[Colour, ...]:
    """Give each name its look and a letter that no other colour in the box has."""
    known = [_BY_NAME.get(_key(name)) for name in names]
    taken = {_key(name) for name in names if len(_key(name)) == 1}
    # Where colours are called by digits, a digit cannot also mean a place in the palette.
    by_place = not any(_key(name).isdigit() for name in names)
    colours: dict[int, Colour] = {}
    # Well-known colours choose first, so that R is red in every box that has red.
    for peg in sorted(range(len(names)), key=lambda peg: known[peg] is None):
        name = names[peg]
        colour = known[peg] or Colour(name, "", name, _UNKNOWN_RGB)
        overrides = colour.letter.lower() + _key(name) + string.ascii_lowercase
        free = (letter for letter in overrides if letter.isalpha() and letter not in taken)
        letter = _key(name) if len(_key(name)) == 1 else next(free)
        taken.add(letter)
        colours[peg] = colour._replace(
            name=name,
            letter=letter.upper(),
            spellings=(colour.name, *colour.spellings),
            digit=str((peg + 1) % 10) if by_place else "",
        )
    return tuple(colours[peg] for peg in range(len(names)))


@lru_cache(maxsize=64)
def palette_of(names: tuple[str, ...]) -> Palette:
    return Palette(names)
