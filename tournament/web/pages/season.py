"""What a season's page shows: its table, whole or cut by category, and its tournaments."""

from collections.abc import Sequence
from typing import NamedTuple

from tournament.domain.age_groups import category_key
from tournament.service.live.paging import even_size, paged, split
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.views import SeriesView
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.hall import PAGE, SLIDE, slides


class Season(NamedTuple):
    view: SeriesView
    tables: Sequence[CombinedView]
    """The whole table, and then each category's."""

    @property
    def categories(self) -> list[str]:
        return [table.category for table in self.tables if table.category]


def season_page(context: RenderContext[Season], page: int, category: str) -> TemplateVars:
    """A category that nobody has yet has an empty table."""
    season = context.tables
    table = next(
        (t for t in season.tables if category_key(t.category) == category_key(category)), None
    )
    rows = table.rows if table else []
    return {
        "season": season,
        "table": table or season.tables[0],
        "listed": paged(rows, page, even_size(len(rows), PAGE.rows), strict=not context.pushed),
        "asked": {"category": table.category if table else category} if category else {},
    }


def season_slide(context: RenderContext[Season], page: int) -> TemplateVars:
    season = context.tables
    every = slides("season", split(season.tables[0].rows, SLIDE.rows) or [[]])
    return {"season": season, "slide": every[page - 1 if page <= len(every) else 0]}
