"""What a season's page shows: its table, whole or cut by category, and its tournaments."""

from collections.abc import Sequence
from typing import NamedTuple

from tournament.domain.age_groups import category_key
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.views import SeriesView
from tournament.web.pages.controls import Onlooker
from tournament.web.pages.hall import PAGE, cut


class Season(NamedTuple):
    view: SeriesView
    tables: Sequence[CombinedView]
    """The whole table, and then each category's."""

    @property
    def categories(self) -> list[str]:
        return [table.category for table in self.tables if table.category]


def read_season(desk: Desk, slug: str, t: DocumentReader) -> Season:
    """As it stands now. `desk` speaks to the reader `t`."""
    view = desk.speaking_to(Onlooker(t.language.code)).feed.overview(slug)
    return Season(view, desk.feed.tables(slug))


def season_page(season: Season, page: int = 1, category: str = "") -> dict[str, object]:
    """For `season.html`. A category that nobody has yet has an empty table."""
    table = next(
        (t for t in season.tables if category_key(t.category) == category_key(category)), None
    )
    portions: Sequence[Sequence[object]] = cut(table.rows if table else [], PAGE.rows) or [[]]
    page = min(page, len(portions))
    return {
        "season": season,
        "table": table or season.tables[0],
        "rows": portions[page - 1],
        "asked": {"category": table.category if table else category} if category else {},
        "page": page,
        "pages": len(portions),
    }
