"""Undoing what a spreadsheet does to a cell, and keeping it from running one as a formula."""

import re

from tournament.domain.text import fold, visible

# A spreadsheet that splits on another separator than ours starts a cell after each of these.
_CELL_START = r"(?:\A|(?<=[,;\t]))"
_FORMULA = r"""(?=['" ]*[=+\-@])"""
_UNGUARDED, _GUARD = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")
_NOT_AVAILABLE = frozenset({"#N/A", "#NV", "#N/D", "#N/B", "#Н/Д", "#YOK"})
_ERROR = re.compile(r"#[¡¿]?[^\W\da-z](?:[^\Wa-z]|/)+[!?]|#{3,}|Err:[0-9]{3}|#GETTING_DATA")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_ZERO_DECIMALS = re.compile(r"'?([0-9]+)(?:[.,]00?)?")
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]+)?e\+0[0-8]")
_THOUSANDS = re.compile(r"([0-9]{1,3})[, '’٬]([0-9]{3})(?:[.,]00?)?")


class ErrorCell(str):
    """A cell that its workbook marks as an error, whatever its text."""

    __slots__ = ()


def is_error(cell: str) -> bool:
    """Such as `#REF!` or `####`. In a text file, only its spelling tells."""
    return isinstance(cell, ErrorCell) or is_not_available(cell) or bool(_ERROR.fullmatch(cell))


def is_not_available(cell: str) -> bool:
    return cell.upper() in _NOT_AVAILABLE


def guarded(text: str) -> str:
    """For CSV, where only a leading apostrophe says that a cell is text: `'=1` and `a;'=1`."""
    return _UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    """`=1` for `'=1`, and `0123` for `="0123"`."""
    if "'" in text:
        return _GUARD.sub("", text)
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] if kept else text


def column_letter(at: int) -> str:
    """`A` for 0."""
    return (column_letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def plain(value: object) -> str:
    """A cell as it was typed: trimmed, and with 1500 for 1500.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return visible(str(value)).strip()


def digits(cell: str) -> str:
    """`1500` for `1500.00`, `1.5E+03` or `۱۵۰۰`. Anything else is left for the rules to judge."""
    text = fold(cell)
    found = _ZERO_DECIMALS.fullmatch(str(float(text)) if _EXPONENT.fullmatch(text) else text)
    return found[1] if found else cell


def ungrouped(cell: str) -> str:
    """As `digits`, and `1,500` too. `1.500` may mean one and a half, so it is left alone."""
    found = _THOUSANDS.fullmatch(fold(cell))
    return found[1] + found[2] if found else digits(cell)
