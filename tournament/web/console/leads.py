"""Where names and matches lead, on the pages of rounds and results."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tournament.web.console.rendering import ConsoleLinks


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
