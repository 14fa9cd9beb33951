"""What the public sees of a name. Where it is not clear which part is the surname, it sees less."""

import re
import unicodedata
from itertools import pairwise

from tournament.domain.text import fold

# Parts of a name that are often typed as words of their own, as they are compared.
_ASIDES = {"jr", "sr", "ii", "iii"}
TITLES = {"سید", "سیده", "عبد", "seyed", "seyyed", "seyedeh", "sayed", "syed"}
_SURNAME_ENDINGS = {"زاده", "پور", "نژاد", "نیا", "فر", "لو", "وند", "آبادی", "zadeh", "pour"}
_DOUBLE_NAMES = {
    "محمد": {"رضا", "حسین", "حسن", "علی", "مهدی", "امین", "جواد", "طاها"},
    "امیر": {"رضا", "حسین", "علی", "محمد", "مهدی", "عباس"},
    "علی": {"رضا", "اکبر", "اصغر"},
    **{first: {"رضا"} for first in ("احمد", "حمید", "غلام")},
    **{first: {"زهرا"} for first in ("فاطمه", "نازنین")},
}
_HALF_SPACE = "\u200c"
_LONGEST_ALONE = {"cased": 6, "uncased": 4}
"""In letters. A longer word may be two names run together."""


def short_name(name: str, given_name: str | None = None) -> str:
    """`Ada L.` for Ada King Lovelace; Lovelace, Ada; LOVELACE Ada; or AdaLovelace."""
    unbracketed = _unbracketed(name)
    parts = list(filter(None, map(_words, re.split("[,،]", unbracketed))))
    words = [word for part in parts for word in part]
    if surname := _surname_in(name, given_name):
        return f"{_unbracketed(given_name or '')} {_initial(surname)}"
    if len(parts) > 1:
        return f"{_first_name(parts[1])} {_initial(parts[0][-1])}"
    if not words:
        return unbracketed or name
    if len(words) == 1 and len(words := _run_together(words[0])) == 1:
        return unbracketed if _is_one_name(words[0]) else _least_of(words[0])
    capitals = list(filter(_is_in_capitals, words))
    if sum(map(str.isalpha, words[-1])) <= 1 + (words[-1] in capitals) and words[-1].isupper():
        return f"{_initial(words[0])} {_initial(words[-1])}"  # `Okafor C.` is as likely as `Ada L.`
    if rest := capitals and [word for word in words if word not in capitals]:
        # Two capitals may be a surname, as in LI Wei, or initials, as in AJ Smith.
        if max(map(len, capitals)) == 2 and words[0] in capitals:
            return f"{_initial(rest[0])} {_initial(capitals[0])}"
        return f"{_first_name(rest)} {_initial(capitals[0])}"
    return f"{_first_name(words[:-1])} {_initial(words[-1])}"


def is_order_known(name: str, given_name: str | None) -> bool:
    """An empty `given_name` says that it comes first."""
    return bool(given_name == "" or _surname_in(name, given_name) or not last_name_in(name))


def _surname_in(name: str, given_name: str | None) -> str | None:
    """Its first word. None if the name has been changed, and no longer holds that given name."""
    given, words = (_words(re.sub("[,،]", " ", _unbracketed(e))) for e in (given_name or "", name))
    known = set(map(fold, given))
    holds = known and known <= set(map(fold, words))
    return next((word for word in words if fold(word) not in known), None) if holds else None


def last_name_in(name: str) -> str | None:
    """The given name, if the surname comes first. None where a comma or capitals tell."""
    words = _words(_unbracketed(name))
    is_marked = re.search("[,،]", name) or 0 < sum(map(_is_in_capitals, words)) < len(words)
    if is_marked or not words[1:]:
        return None
    pair = " ".join(words[-2:])
    return pair if words[2:] and _first_name(words[-2:]) == pair else words[-1]


def is_surname_first(name: str, given_name: str | None) -> bool:
    last = given_name and last_name_in(name)
    return bool(last and given_name in (last, last.split()[-1]))


def initials(name: str) -> str:
    """For a name whose order is in doubt."""
    return f"{initial_of(name)} {initial_of(last_name_in(name) or name)}"


def initial_of(surname: str) -> str | None:
    return next(map(_initial, _words(surname)), None)


def _unbracketed(name: str) -> str:
    return " ".join(re.sub(r"\(.*?\)|\[.*?\]", " ", name).split())


def _is_in_capitals(word: str) -> bool:
    """As McDONALD is."""
    capitals = sum(map(str.isupper, word))
    return capitals > 1 and 2 * capitals > sum(map(str.isalpha, word)) and not word[-1].islower()


def is_shortened(name: str) -> bool:
    return name.endswith(".")


def _initial(word: str) -> str:
    return f"{next(letter for letter in word if letter.isalpha()).title()}."


def _is_one_name(word: str) -> bool:
    if word.istitle():
        return len(word) <= _LONGEST_ALONE["cased"]
    return (
        word.lower() == word.upper()
        and len(word) <= _LONGEST_ALONE["uncased"]
        and not _is_wide(word)
    )


def _least_of(word: str) -> str:
    """In Chinese, Japanese and Korean the surname comes first, and may be one character."""
    return f"{word[-1]}." if _is_wide(word) else _initial(word)


def _is_wide(word: str) -> bool:
    return unicodedata.east_asian_width(word[0]) == "W"


def _run_together(word: str) -> list[str]:
    spaced = "".join(f" {b}" if a.islower() and b.isupper() else b for a, b in pairwise(f" {word}"))
    return _words(re.sub(f"[{_HALF_SPACE}-]", " ", spaced)) or [word]


def _words(text: str) -> list[str]:
    """A half-space parts no words, and a surname's ending is kept with its stem."""
    words: list[str] = []
    for word in re.findall(r"\w\.|[^\s._/\u200b]+", text):
        if len(words) > 1 and fold(word) in _SURNAME_ENDINGS:
            words[-1] += word
        elif _has_a_letter(word) and _has_a_letter(fold(word)) and fold(word) not in _ASIDES:
            words.append(word)
    return words


def _has_a_letter(word: str) -> bool:
    return any(map(str.isalpha, word))


def _first_name(words: list[str]) -> str:
    """A middle word may be half of a surname, so it is kept only where it is known not to be."""
    first, *rest = words
    if _HALF_SPACE in first:  # It joins a double name, but also a name and a surname.
        return _first_name(first.strip(_HALF_SPACE).split(_HALF_SPACE)).replace(" ", _HALF_SPACE)
    if rest and fold(first) in TITLES:
        return f"{first} {_first_name(rest)}"
    if rest and fold(rest[0]) in _DOUBLE_NAMES.get(fold(first), ()):
        return f"{first} {rest[0]}"
    return first
