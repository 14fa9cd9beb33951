"""Searching a list of people."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tournament.domain.collation import search_text, search_words
from tournament.service.core.receipts.views import PlayerView

Person = TypeVar("Person", bound=PlayerView)

FEW = 6
"""How many are offered to choose from."""


def matching(people: Iterable[Person], typed: str) -> list[Person]:
    """Those whose name, club and category hold every word."""
    if not (words := search_words(typed)):
        return list(people)
    texts = ((each, search_text(each.name, each.club, each.category)) for each in people)
    return [each for each, text in texts if all(word in text for word in words)]


def named(people: Sequence[Person], typed: str) -> list[Person]:
    """Those with just that name, or else with those whole words in it. Ada is never Adam."""
    words = set(search_words(typed))
    exactly = [each for each in people if search_text(each.name) == search_text(typed)]
    return exactly or [each for each in people if words <= set(search_words(each.name))]
