"""Use cases: the club table of a single tournament."""

from tournament.domain.series.settings import Best, Places
from tournament.service.core.access.declarations import reads
from tournament.service.core.unit_of_work import UseCases
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import BreakdownView, CombinedView
from tournament.store.listings import Kind

_KINDS: tuple[Kind, ...] = ("tournament", "festival")


class Clubs(UseCases):
    @reads(within="slug")
    def standings(
        self,
        slug: str,
        *,
        best: Best | None = None,
        places: Places | None = None,
        category: str | None = None,
    ) -> CombinedView:
        """The clubs, by their `best` players, 3 by default. `slug` may be a festival's."""
        with self._session.reading() as work:
            return Table(work, slug, _KINDS, best=best, places=places, category=category).view()

    @reads(within="slug")
    def explain(
        self,
        slug: str,
        club: str,
        *,
        best: Best | None = None,
        places: Places | None = None,
        category: str | None = None,
    ) -> BreakdownView:
        """A club's players, which of them count, and what parts it from its neighbours."""
        with self._session.reading() as work:
            table = Table(work, slug, _KINDS, best=best, places=places, category=category)
            return table.working(club)
