"""Dates in a roster: those of birth, and those that a spreadsheet has made of age groups."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from tournament.domain.age_groups import age_limit, age_on, groups_for, usual_cut_off
from tournament.domain.birth_dates import SPREADSHEETS_DAY_0
from tournament.domain.errors import BadInput
from tournament.domain.occasion import month_called
from tournament.domain.questions import Answer, Question
from tournament.domain.text import fold
from tournament.messages import Hint, Message, option
from tournament.service.core.rows.decisions import MOST_SHOWN, of_rows
from tournament.service.core.rows.reading import Reading

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{2,4}(?: .*)?|4[0-9]{4}"
    rf"|[0-9]{{1,2}}[-. ]+{_MONTH}(?:[-. ][0-9]+)?|{_MONTH}-[0-9]{{1,2}}"
)
_SOON = timedelta(61)
_WIDEST_AGE_GROUP = 6


def about_dates_as_categories(
    categories: Mapping[int, str], vouched_for: Container[str], reading: Reading
) -> Iterator[Question]:
    """Typed into a spreadsheet, the age group 8-10 becomes a day in August or October."""
    rows = defaultdict(list)
    for row, cell in categories.items():
        rows[cell].append(row)
    dates = [cell for cell in rows if _DATE.fullmatch(fold(cell)) and cell not in vouched_for]
    if not dates:
        return
    meant, answers = {cell: _typed_as(cell) for cell in dates[:MOST_SHOWN]}, []
    if all(meant.values()):
        typed = Message("They were typed as {groups}", groups=[*dict.fromkeys(meant.values())])
        answers.append(Answer(typed, "respell", [f"{cell}={meant[cell]}" for cell in meant]))
    for column in (each for each in reading.columns.values() if each.field == "category"):
        born = [f"born={column.letter}"]
        answers.append(Answer(Message("They are dates of birth"), "column", born))
        answers.append(Answer(Message("Leave that column unread"), "column", ["category="]))
    asked = Message(
        "The category is a date, which a spreadsheet makes of a cell such as 8-10. What is meant?",
        Hint("To give another, use {how}.", option("respell", "DATE=CATEGORY")),
    )
    details = [of_rows(rows[cell], Message("{category}", category=cell)) for cell in meant]
    yield Question(asked, answers, details, sorted(row for cell in dates for row in rows[cell]))


def _typed_as(cell: str) -> str | None:
    text = fold(cell)
    if text.isdigit():
        text = str(SPREADSHEETS_DAY_0 + timedelta(int(text)))
    parts = (p for p in re.findall("[0-9]+|[a-z]+", text)[:3] if len(p) != 4 or p.isalpha())
    numbers = [int(p) if p.isdigit() else month_called(p, 2000) or 0 for p in parts]
    low, high = sorted(numbers[:2]) if numbers[1:] else (0, 0)
    return f"{low}-{high}" if 0 < high - low <= _WIDEST_AGE_GROUP else None


class Ages(NamedTuple):
    """An event's age groups, and the day on which ages are counted."""

    groups: Sequence[str]
    cut_off: date

    def group_for(self, cell: str, dates: Sequence[date]) -> str:
        """`dates` are those that the cell may be. Empty for one who is too old for any."""
        if not dates:
            raise BadInput(
                "bad-date",
                "'{date}' is not a player's date of birth; check the year, and write it as in "
                "2017-06-15 or 1396/03/25.",
                Hint(
                    "To give the age group instead, use {how}.", option("mend", "ROW.category=U10")
                ),
                date=cell,
            )
        fitting = {
            g for day in dates for g in groups_for(age_on(self.cut_off, day), self.groups) or [""]
        }
        if len(fitting) > 1:
            raise BadInput(
                "bad-date",
                "Born '{date}', they could be in more than one age group: {groups}. Write the "
                "whole date with the year first, or give their category.",
                date=cell,
                groups=sorted(each or "–" for each in fitting),
            )
        return fitting.pop()

    def is_too_old(self, dates: Sequence[date], category: str | None) -> bool:
        limit = age_limit(category)
        return bool(limit and dates) and age_on(self.cut_off, max(dates)) >= (limit or 0)


def about_the_year(today: date) -> Iterator[Question]:
    """An event with no date is taken to be soon, and that may be next year."""
    if (years := {today.year, (today + _SOON).year}) != {today.year}:
        answers = [
            Answer(Message("In {year}", year=year), "age_on", str(usual_cut_off(year)))
            for year in sorted(years)
        ]
        yield Question(Message("Age groups go by the year of the event. When is it?"), answers)
