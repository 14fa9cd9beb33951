"""When and where something is played, and under whom. It heads the papers, and decides nothing."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import cast

from tournament.domain.errors import BadInput
from tournament.domain.text import fold, optional_text
from tournament.messages import Label
from tournament.messages.language import LANGUAGES, language

_SOLAR_HIJRI_YEARS = range(1290, 1600)
_GREGORIAN_YEARS = range(1911, 2222)
_EARLIEST = date(1971, 1, 1)


@dataclass(frozen=True)
class Occasion:
    date: str | None = None
    """Gregorian, as `2027-03-14`."""
    venue: str | None = None
    arbiter: str | None = None

    def edited(self, date: str | None, venue: str | None, arbiter: str | None) -> "Occasion":
        """A field that is not given stays, and an empty text clears it."""
        return Occasion(
            self.date if date is None else day_in(date).isoformat() if fold(date) else None,
            self.venue if venue is None else optional_text(venue, Label("what was typed", "venue")),
            self.arbiter
            if arbiter is None
            else optional_text(arbiter, Label("what was typed", "arbiter's name")),
        )

    def within(self, festival: "Occasion") -> "Occasion":
        """A section takes from its festival whatever it has not set itself."""
        return Occasion(
            self.date or festival.date,
            self.venue or festival.venue,
            self.arbiter or festival.arbiter,
        )

    @property
    def could_be_typed(self) -> bool:
        with suppress(BadInput):
            return Occasion().edited(self.date, self.venue, self.arbiter) == self
        return False


def day_in(typed: str) -> date:
    if (
        (found := _figures(fold(typed)) or _words(fold(typed)))
        and (day := dated(*found))
        and day >= _EARLIEST
    ):
        return day
    raise BadInput(
        "bad-date",
        "'{date}' is not a date; give the year, the month and the day, as in 2027-03-14 or "
        "1405/12/23.",
        date=typed,
    )


def dated(year: int, month: int, day: int) -> date | None:
    """The year tells the calendar."""
    with suppress(ValueError):
        if year in _GREGORIAN_YEARS:
            return date(year, month, day)
        if year in _SOLAR_HIJRI_YEARS:
            import jdatetime

            return cast(date, jdatetime.date(year, month, day).togregorian())
    return None


def month_called(name: str, year: int) -> int | None:
    """In any of the languages, whole or cut short."""
    for code in LANGUAGES:
        months = map(fold, language(code).months(solar_hijri=year in _SOLAR_HIJRI_YEARS))
        for number, month in enumerate(months, 1):
            if month == name or (len(name) > 2 and month.startswith(name)):
                return number
    return None


def _figures(text: str) -> tuple[int, int, int] | None:
    """A Gregorian year must come first, as 3/4 is March to some and April to others."""
    found = re.fullmatch(r"([0-9]{1,4}) ?[-/.] ?([0-9]{1,2}) ?[-/.] ?([0-9]{1,4})", text)
    if not found:
        return None
    first, month, last = map(int, found.groups())
    return (last, month, first) if last in _SOLAR_HIJRI_YEARS else (first, month, last)


def _words(text: str) -> tuple[int, int, int] | None:
    """As any of the languages shows one: `14 March 2027`, or `۲۳ اسفند ۱۴۰۵`."""
    found = re.fullmatch(r"([0-9]{1,2}) ?([^0-9]+?)(?: ?ماه)?,? ?([0-9]{4})", text)
    if found and (month := month_called(found[2], int(found[3]))):
        return int(found[3]), month, int(found[1])
    return None
