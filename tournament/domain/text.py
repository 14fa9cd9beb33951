"""How typed text is stored, compared and read as a number."""

import math
import re
import unicodedata

from tournament.domain.errors import BadInput
from tournament.messages import Label
from tournament.messages.language import LANGUAGES

MAX_NAME = 200
MAX_REASON = 1000

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
"""Unicode counts these as letters or symbols, but they show as blanks."""
_SAME_LETTERS = str.maketrans(
    "يىك۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩٫،\u200c’",
    "ییک01234567890123456789., '",
    # Direction marks, zero-width spaces and the kashida come along unseen with pasted text.
    "\u200b\u200e\u200f\u061c\u2060\ufeff\u0640",
)


def fold(text: str) -> str:
    """What is left of a text when case, Unicode form, keyboard and spacing do not matter."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
        text = text.translate(_SAME_LETTERS)
    return " ".join(text.lower().split())


def tidy(text: str, what: Label | str, limit: int = MAX_NAME) -> str:
    """The text as it is stored: trimmed, singly spaced, and safe to show."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > limit:
        raise BadInput(
            "too-long", "The {what} is longer than {limit:,} characters.", what=what, limit=limit
        )
    if control := _CONTROLS.search(text):
        character = f"U+{ord(control[0]):04X}"
        raise BadInput(
            "control-character",
            "The {what} holds the control character {character}; type it again without.",
            character=character,
            what=what,
            point=ord(control[0]),
        )
    if not fold(text):
        raise BadInput("empty", "The {what} is empty.", what=what)
    return text


def visible(text: str) -> str:
    """Without fillers, and empty if all that is left is marks and formatting."""
    if text.isascii():
        return text
    text = _FILLERS.sub(" ", text)
    return text if any(unicodedata.category(c)[0] in "LNPS" for c in fold(text)) else ""


def optional_text(typed: str, what: Label) -> str | None:
    """None if it is empty."""
    return tidy(typed, what) if fold(typed) else None


def printable(text: str) -> str:
    """Text that was never stored, such as a refused name, made safe to echo. Lines are kept."""
    return "\n".join(_CONTROLS.sub("\ufffd", line) for line in text.split("\n"))


def whole_number(text: object) -> int | None:
    """The number in `12`, `۱۲` or a spreadsheet's `12.0`, if it is one."""
    found = re.fullmatch(r"([0-9]{1,9})(?:\.0)?", fold(str(text)))
    return int(found[1]) if found else None


def decimal_number(text: object) -> float:
    """The number in `-0.5`, `−۰٫۵` or `½`. Not a number (NaN) if there is none."""
    plain = fold(str(text).replace("½", ".5")).replace("\u2212", "-")
    try:
        return float(plain)
    except ValueError:
        return math.nan


def listed_number(text: str) -> int | None:
    """An entrant's or a match's number, with or without the `#` that lists put before it."""
    return whole_number(text.removeprefix("#"))


def valid_language(typed: str) -> str:
    """`fa` for `fa`, `FA`, `fa-IR` or `fa_IR.UTF-8`."""
    code = re.split("[-_.]", fold(typed))[0]
    if code not in LANGUAGES:
        raise BadInput(
            "bad-language",
            "The languages are {known}, not '{lang}'.",
            known=[*LANGUAGES],
            lang=typed,
        )
    return code


def rounded(number: float, places: int = 2) -> float:
    """For showing. Halves go away from zero, as at school, where `round` takes 2.625 to 2.62."""
    scale: int = 10**places
    steps = math.floor(round(abs(number) * scale, 6) + 0.5)
    return (steps if number > 0 else -steps) / scale
