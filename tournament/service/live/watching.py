"""Use cases: what live pages read."""

from tournament.service.core.competition import competition
from tournament.service.core.unit_of_work import UseCases
from tournament.service.live.watch import Watch, require_shown
from tournament.service.series.combined import Table
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.overview import series_view
from tournament.service.series.views import SeriesView
from tournament.store.listings import Kind


class Watching(UseCases):
    def watch(self, slug: str, kind: Kind = "tournament") -> Watch:
        return Watch(self._session, slug, kind)

    def shown(self, slug: str) -> str:
        """The slug as it is stored, of a tournament that has pages."""
        with self._session.viewing(slug) as stream:
            require_shown(stream)
            return stream.slug

    def overview(self, slug: str) -> SeriesView:
        """Of a festival or a season."""
        with self._session.reading() as work:
            return series_view(competition(work, slug), work.reader)

    def tables(self, slug: str) -> list[CombinedView]:
        """A series' combined table and, if it is a season, then each category's."""
        with self._session.reading() as work:
            whole = (table := Table(work, slug)).view()
            categories = table.categories() if whole.kind == "season" else []
            return [whole, *(Table(work, slug, category=each).view() for each in categories)]
