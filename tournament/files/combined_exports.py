"""Use cases: a combined table, in each format that standings have."""

from pydantic_core import to_json

from tournament.domain.series.settings import Best, Places
from tournament.files.combined import combined_grid, combined_markdown, combined_xlsx
from tournament.files.documents import Document, Exporting, StandingsFormat, document
from tournament.files.writing import as_csv, for_excel
from tournament.service.core.access.declarations import DIRECTOR, reads
from tournament.service.results.clubs import Clubs
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.festivals import Festivals
from tournament.service.series.seasons import Seasons


class CombinedExports(Exporting):
    @reads(DIRECTOR, within="festival")
    def festival_standings(
        self, festival: str, format: StandingsFormat, *, category: str | None = None
    ) -> Document:
        """A festival's club table."""
        view = Festivals(self._session_for(format)).standings(festival, category=category)
        return self._combined(view, format, "standings")

    @reads(DIRECTOR, within="season")
    def season_standings(
        self, season: str, format: StandingsFormat, *, category: str | None = None
    ) -> Document:
        """A season's table, with a column for each tournament."""
        view = Seasons(self._session_for(format)).standings(season, category=category)
        return self._combined(view, format, "standings")

    @reads(DIRECTOR, within="slug")
    def club_standings(
        self,
        slug: str,
        format: StandingsFormat,
        *,
        best: Best | None = None,
        places: Places | None = None,
        category: str | None = None,
    ) -> Document:
        """The clubs, by their `best` players, 3 by default. `slug` may be a festival's."""
        clubs = Clubs(self._session_for(format))
        view = clubs.standings(slug, best=best, places=places, category=category)
        return self._combined(view, format, "clubs")

    def _combined(self, view: CombinedView, format: StandingsFormat, what: str) -> Document:
        reader = self._session_for(format).reader
        content: str | bytes
        match format:
            case "csv":
                content = for_excel(as_csv(combined_grid(view, reader)))
            case "json":
                content = to_json(view.rows, indent=2) + b"\n"
            case "xlsx":
                content = combined_xlsx(view, reader)
            case "md":
                content = combined_markdown(view, reader)
            case "html":
                from tournament.render.printouts import combined_page

                content = combined_page(view, self._lang)
        return document(content, f"{view.slug}-{what}", format)
