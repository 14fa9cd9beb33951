"""A column of birth dates, as people and spreadsheets write them.

`3/4/2017` is in March to some and in April to others, so each cell gives every date that it may be.
"""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from tournament.domain.occasion import dated, month_called
from tournament.domain.text import fold

_ANY = "any order"
_TIME = re.compile(r"[ t][0-9]{1,2}:[0-9:.]+ ?(?:[ap]m|z)?\Z")
_INFANCY = timedelta(2 * 365)
"""A form offers this year, and parents forget to change it."""
SPREADSHEETS_DAY_0 = date(1899, 12, 30)

Readings = dict[str, list[date]]
"""By the order in which the day, the month and the year are taken."""


def possible_dates(cells: Iterable[str], today: date) -> dict[str, list[date]]:
    """By cell. An order that some cell rules out is ruled out for the whole column."""
    readings = {cell: _past(_readings(cell, today), today) for cell in set(cells)}
    ordered = [set(each) for each in readings.values() if each and _ANY not in each]
    orders = set.intersection(*ordered) if ordered else set()
    return {
        cell: [day for order in orders.intersection(each) or each for day in each[order]]
        for cell, each in readings.items()
    }


def _past(readings: Readings, today: date) -> Readings:
    return {order: days for order, days in readings.items() if days and days[0] < today - _INFANCY}


def _readings(cell: str, today: date) -> Readings:
    text = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b| of\b|ماه\b", "", _TIME.sub("", fold(cell)))
    if re.fullmatch("[0-9]{8}", text):
        text = f"{text[:4]}/{text[4:6]}/{text[6:]}"
    digits, words = re.findall("[0-9]+", text), re.findall(r"[^\W0-9]+", text)
    if any(len(each) > 5 for each in digits):
        return {}
    match [*map(int, digits)], words:
        case [serial], [] if serial > 9999:
            return {_ANY: [SPREADSHEETS_DAY_0 + timedelta(serial)]}
        case [year], []:  # A Solar Hijri year runs across two Gregorian ones.
            return {_ANY: [*_on(year, 1, 1), *_on(year, 12, 29), *_on(year, 12, 31)]}
        case [one, other], [*_, name]:
            day, year = (other, one) if one > 99 else (one, _gregorian(other, today))
            return {_ANY: _on(year, month_called(name, year) or 0, day)}
        case [year, month, day], [] if year > 99:
            return {_ANY: _on(year, month, day)}
        case [first, second, last], []:
            year = _gregorian(last, today)
            solar_hijri = first + (1300 if first >= 60 else 1400)
            return {
                "day first": _on(year, second, first),
                "month first": _on(year, first, second) if year > 1600 else [],
                "year first": _on(solar_hijri, second, last),
            }
    return {}


def _gregorian(year: int, today: date) -> int:
    """The latest that a year of two digits can be."""
    return year if year > 99 else today.year - (today.year - year) % 100


def _on(year: int, month: int, day: int) -> list[date]:
    return list(filter(None, [dated(year, month, day)]))
