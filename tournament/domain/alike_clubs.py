"""Clubs that are counted apart, and may be one that was spelt in two ways."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tournament.domain.collation import search_words

_SOUNDED_ALIKE = str.maketrans("ذضظصثطغحةۀ", "زززسستقههه")


def _words(text: str) -> list[str]:
    return search_words(text.replace("-", " ").translate(_SOUNDED_ALIKE))


_IDLE = _words(
    "school club the of and & st saint no "
    "مدرسه مدرسه\u200cی باشگاه آموزشگاه مجتمع آموزشی شماره و شهید علامه حکیم دکتر استاد"
)
"""One teacher writes these, and the next leaves them out."""
_SORTS = _words(
    "primary elementary infant junior middle secondary senior high grammar academy college "
    "girls boys دبستان دبیرستان هنرستان دخترانه پسرانه"
)
"""These are left out too, but a girls' school is not the boys' school of the same name."""


class _Name(NamedTuple):
    spelt: str
    words: list[str]
    """Those that are its own."""
    sorts: set[str]


def alike_among(clubs: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs that are a slip, an accent, a word such as `School` or an ending apart.

    `School 12` is nothing like `School 13`, nor `St Mark's` like `St Mary's`.
    """
    names = [_read(club) for club in clubs]
    shelves = defaultdict(list)
    for name in names:
        for key in _keys(name, "".join(name.words)):
            shelves[key].append(name)
    pairs = {
        (min(name.spelt, other.spelt), max(name.spelt, other.spelt))
        for name in names
        for beginning in accumulate(name.words)
        for key in _keys(name, beginning)
        for other in shelves.get(key, ())
        if other is not name and _are_alike(name, other)
    }
    return sorted(pairs)


def differ_only_in_spelling(one: str, other: str) -> bool:
    """Of two that are alike. `North East` may well be another school than `North`."""
    ours, theirs = _read(one).words, _read(other).words
    return len(ours) == len(theirs) or "".join(ours) == "".join(theirs)


def _keys(name: _Name, letters: str) -> set[tuple[str, str]]:
    """Spellings a slip apart are the same once each loses a letter, so few need be compared."""
    digits = "".join(filter(str.isdigit, "".join(name.words)))
    return {(digits, letters[:at] + letters[at + 1 :]) for at in range(len(letters) + 1)}


def _read(club: str) -> _Name:
    words = [_mended(word) for word in _words(club)]
    own = [word for word in words if word not in _IDLE and word not in _SORTS]
    return _Name(club, own or words, set(words).intersection(_SORTS))


@lru_cache(maxsize=1024)
def _mended(word: str) -> str:
    """`school` for `shcool`."""
    common = (*_IDLE, *_SORTS)
    if word in common:
        return word
    return next((each for each in common if len(each) > 4 and _is_a_slip(word, each)), word)


def _are_alike(one: _Name, other: _Name) -> bool:
    if not (one.sorts <= other.sorts or other.sorts <= one.sorts):
        return False
    if "".join(one.words) == "".join(other.words):
        return True
    # Words after the end of the shorter name, such as a town, make no difference.
    apart = [pair for pair in zip(one.words, other.words, strict=False) if pair[0] != pair[1]]
    return not apart or (len(apart) == 1 and _is_a_slip(*apart[0]))


def _is_a_slip(one: str, other: str) -> bool:
    """One letter's worth. In a short word, another letter mostly makes another word."""
    from rapidfuzz.distance import OSA

    if OSA.distance(one, other, score_cutoff=1) > 1:
        return False
    changed = len(one) == len(other) and sorted(one) != sorted(other)
    return max(len(one), len(other)) >= (6 if changed else 4)
