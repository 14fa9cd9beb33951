"""Use cases: a season, in which each player scores their best tournaments."""

from tournament.domain.series.settings import Best, Places, SeriesSettings
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.receipts.views import SeriesReceipt
from tournament.service.series.changes import SeriesUseCases
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import BreakdownView


class Seasons(SeriesUseCases):
    KIND = "season"

    @writes(DIRECTOR)
    def create(
        self,
        slug: str | None = None,
        *,
        name: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
    ) -> SeriesReceipt:
        """Create a season. A player's `best` tournaments count, and by default all."""
        return self._create(slug, SeriesSettings().edited(name, best, places))

    @writes(DIRECTOR)
    def amend(
        self,
        season: str,
        *,
        name: str | None = None,
        best: Best | None = None,
        places: Places | None = None,
        reason: str | None = None,
    ) -> SeriesReceipt:
        """Change its name, or how its table is made. `best` may be `all`, and `places` `none`."""
        return self._amend(season, lambda settings: settings.edited(name, best, places), reason)

    @writes(DIRECTOR)
    def add(self, season: str, *tournaments: str) -> SeriesReceipt:
        """Each counts once it is finished. A tournament may be in several seasons."""
        return self._add(season, dict.fromkeys(tournaments))

    @reads(within="season")
    def explain(self, season: str, player: str, *, category: str | None = None) -> BreakdownView:
        """A player's results, which of them count, and what parts them from their neighbours."""
        with self._session.reading() as work:
            return Table(work, season, ["season"], category=category).working(player)
