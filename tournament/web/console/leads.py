"""What the pages of rounds and results share: long lists, and where names and matches lead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Annotated, TypeVar

from fastapi import Query

from tournament.service.use_cases.lists import Paged
from tournament.web.console.rendering import ConsoleLinks

Item = TypeVar("Item")

ROWS = 50
PageNumber = Annotated[int, Query(ge=1, le=100_000)]


def paged(items: Sequence[Item], page: int, size: int = ROWS) -> Paged[Sequence[Item]]:
    """A list can shrink under an open page, which then shows its last."""
    pages = max(ceil(len(items) / size), 1)
    page = min(page, pages)
    return Paged(items[(page - 1) * size : page * size], page, pages)


@dataclass(frozen=True)
class Leads(ConsoleLinks):
    """For the tables that the public pages have too."""

    kept: Mapping[str, object] = field(default_factory=dict)
    """What the director has chosen on the Results page, and should not have to choose again."""

    def match(self, number: int) -> str:
        return self.at_the_desk(match=number)

    def entrant(self, number: int) -> str:
        return self.results(why=number)

    def club(self, name: str) -> str:
        """Or, in a season, a player."""
        return self.results(show="table", of=name)

    def results(self, **query: object) -> str:
        return self.keeping("results", **{**self.kept, **query})

    def keeping(self, tab: str, **query: object) -> str:
        """With as much of the query as is not empty."""
        given = {name: value for name, value in query.items() if value}
        return self.to(f"/console/t/{self.slug}/{tab}", **given)
