"""Categories: which spellings are one, the order of their ages, and which a child belongs to."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from tournament.domain.text import fold

_NUMBERS = {
    word: number
    for words in (
        "six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
        "eighteen",
        "شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده شانزده هفده هجده",
    )
    for number, word in enumerate(words.split(), 6)
}
_GRADES = "اول دوم سوم چهارم پنجم ششم هفتم هشتم نهم دهم یازدهم دوازدهم".split()  # noqa: SIM905
_UNDER = re.compile(
    rf"\b(?:u|under|زیر)[ ._/\-–]*0?([0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
    r"(?:'?s| ?(?:years?|yrs?)(?: old)?| ?سال(?:ه| ?ها)?)?\b"
)
_YEARS_OF_BIRTH = re.compile(r" ?\([^()]*(?:born|متولد)[^()]*\)")
_KEYED = re.compile(r"\bu([0-9]{1,2})\b")


@lru_cache(maxsize=4096)
def category_key(category: str | None) -> str:
    """`u10` for U10, Under 10, u-10 and زیر ۱۰ سال. Empty for no category."""
    text = _YEARS_OF_BIRTH.sub("", fold(category or "")) or fold(category or "")
    return _UNDER.sub(lambda age: f"u{_NUMBERS.get(age[1], age[1])}", text)


def is_among(category: str | None, categories: Iterable[str]) -> bool:
    return category_key(category) in map(category_key, categories)


def age_limit(category: str | None) -> int | None:
    """10 for U10."""
    found = _KEYED.search(category_key(category))
    return int(found[1]) if found else None


def seniority(category: str | None) -> tuple[int, int] | None:
    """Its scale and its place there. Scale 0 has age limits, and 1 school years and the like."""
    if (limit := age_limit(category)) is not None:
        return 0, limit
    key = category_key(category)
    years = [*map(int, re.findall("(?<![0-9])[0-9]{1,2}(?![0-9])", key))]
    years += [_GRADES.index(word) + 1 for word in key.split() if word in _GRADES]
    return (1, years[0]) if years else None


def by_age(*categories: str) -> tuple[int, int]:
    """For sorting by the youngest of them. Those that name no age come last."""
    return min(filter(None, map(seniority, categories)), default=(2, 0))


def is_younger(category: str | None, than: str | None) -> bool:
    ours, theirs = seniority(category), seniority(than)
    return bool(ours and theirs and ours[0] == theirs[0] and ours < theirs)


def years_apart(one: str | None, other: str | None) -> int:
    """0 where that cannot be told."""
    ours, theirs = seniority(one), seniority(other)
    return abs(ours[1] - theirs[1]) if ours and theirs and ours[0] == theirs[0] else 0


def usual_cut_off(year: int) -> date:
    """As in FIDE's youth events, U10 in 2027 is for those born in 2017 or later."""
    return date(year - 1, 12, 31)


def age_on(day: date, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def groups_for(age: int, categories: Iterable[str]) -> list[str]:
    """The youngest that take a child of that age. There are two if the girls have their own."""
    limits = {each: limit for each in categories if (limit := age_limit(each)) and age < limit}
    return [each for each, limit in limits.items() if limit == min(limits.values())]
