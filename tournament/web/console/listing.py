"""Searching a list of people, and showing it a page at a time."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from fastapi import Query

from tournament.domain.collation import search_text, search_words
from tournament.service.core.receipts.views import PlayerView
from tournament.service.live.lists import Paged

Item = TypeVar("Item")
Person = TypeVar("Person", bound=PlayerView)

ROWS = 60
PageNumber = Annotated[int, Query(ge=1, le=100_000)]
FEW = 6
"""How many are offered to choose from."""


def sought(people: Iterable[Person], typed: str) -> list[Person]:
    """Those whose name, club and category hold every word."""
    if not (words := search_words(typed)):
        return list(people)
    texts = ((each, search_text(each.name, each.club, each.category)) for each in people)
    return [each for each, text in texts if all(word in text for word in words)]


def called(people: Sequence[Person], typed: str) -> list[Person]:
    """Those with just that name, or else with those whole words in it. Ada is never Adam."""
    words = set(search_words(typed))
    exactly = [each for each in people if search_text(each.name) == search_text(typed)]
    return exactly or [each for each in people if words <= set(search_words(each.name))]


def paged(items: Sequence[Item], page: int, size: int = ROWS) -> Paged[Sequence[Item]]:
    """A list may shrink while it is on the screen, so a page past its end is its last."""
    pages = max(1, -(-len(items) // size))
    page = min(max(page, 1), pages)
    return Paged(items[(page - 1) * size : page * size], page, pages)
