"""How names are put in order, and how they are searched. `fold` says which are the same."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tournament.domain.text import fold

if TYPE_CHECKING:
    from pyuca import Collator

# Unicode's default order is the Persian alphabet's, except that it has ه and its forms before و.
_PERSIAN = str.maketrans("وهةۀ", "هووو")
_NUMBER = re.compile("0*([0-9]+)")
_LATIN = re.compile("[\u00c0-\u02af\u1e00-\u1eff]+")


@lru_cache(maxsize=8192)  # A hall's names are sorted again whenever its tables change.
def sort_key(text: str) -> tuple[int, ...]:
    """By the Unicode Collation Algorithm, with `Pupil 9` before `Pupil 10`."""
    text = _NUMBER.sub(lambda number: f"{len(number[1]):03}{number[1]}", fold(text))
    return tuple(_collator().sort_key(text.translate(_PERSIAN)))


def search_key(text: str) -> str:
    """What is left of a text when accents do not matter either: `lukasz` for Łukasz."""
    text = fold(text)
    if text.isascii():
        return text
    from anyascii import anyascii

    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    # Letters such as ł and ø have no accent to take off. Other scripts stay as they are.
    return fold(_LATIN.sub(lambda letters: anyascii(letters[0]), bare))


def search_words(text: str) -> list[str]:
    """The words of its search key, without punctuation, so that `obrien` finds O’Brien."""
    return ["".join(filter(str.isalnum, word)) or word for word in search_key(text).split()]


def search_text(*texts: str | None) -> str:
    """What the words of a search are looked for in. `علیرضا` is found in علی رضا."""
    return " ".join("".join(search_words(text or "")) for text in texts)


@cache
def _collator() -> "Collator":
    from pyuca import Collator

    return Collator()
