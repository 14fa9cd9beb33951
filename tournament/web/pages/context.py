"""What a live page is rendered from."""

from typing import Generic, TypeVar

from tournament.service.live.watch import LiveTournament, Snapshot, Topic
from tournament.web.pages.directory import Ranks
from tournament.web.pages.hall import Hall

Tables = TypeVar("Tables")
TemplateVars = dict[str, object]

_TABLES: Topic = "the tables"


class RenderContext(Generic[Tables]):
    """A page is rendered again when anything that it has read from here changes."""

    def __init__(self, snapshot: Snapshot, tables: Tables, *, pushed: bool) -> None:
        self.snapshot, self._tables = snapshot, tables
        self.pushed = pushed
        """It is for a page that is open already."""

    @property
    def tables(self) -> Tables:
        self.snapshot.topics.add(_TABLES)
        return self._tables

    @property
    def tournament(self: "RenderContext[Hall]") -> LiveTournament:
        return self.snapshot.tournament(self.snapshot.slug)

    def place(self: "RenderContext[Hall]", entrant: int) -> Ranks | None:
        self.snapshot.topics.add(("place", entrant))
        return self._tables.places.get(entrant)


def changes_between(was: object, now: object) -> set[Topic]:
    """Which of a `RenderContext`'s own topics differ between two sets of tables."""
    if not (isinstance(was, Hall) and isinstance(now, Hall)):
        return {_TABLES}
    moved = (entrant for entrant, place in now.places.items() if was.places.get(entrant) != place)
    return {_TABLES, *(("place", entrant) for entrant in moved)}
