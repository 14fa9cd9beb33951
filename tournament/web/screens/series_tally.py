"""A festival's or a season's tables. Each piece is rationed apart, and they are put together."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from operator import is_
from typing import Any

from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.live.series_watch import SeriesMilestones
from tournament.service.live.watch import Milestones
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.views import SeriesView
from tournament.web.pages.controls import Onlooker
from tournament.web.pages.festival import Festival
from tournament.web.pages.hall import Hall
from tournament.web.pages.season import Season
from tournament.web.screens.tally import Tallier, Worked


class SeriesTallier:
    """As a `Tallier`, for one channel. A section's tables are those that its own pages use."""

    def __init__(
        self,
        desk: Desk,
        slug: str,
        t: DocumentReader,
        background: Executor,
        tally_of: Callable[[str], Tallier[Hall]],
    ) -> None:
        self._feed, self._slug = desk.speaking_to(Onlooker(t.language.code)).feed, slug
        self._tally_of = tally_of
        self._overview = Tallier(self._work_out_overview, background)
        self._tables = Tallier(self._work_out_tables, background)
        self._sections: Mapping[str, Tallier[Hall]] = {}
        self._players = 0
        self._pieces: Sequence[object] = ()
        self._whole: Festival | Season | None = None

    def exact(self, milestones: SeriesMilestones) -> Festival | Season:
        return self._put_together(milestones, partial(Tallier.exact, among=self._players))

    def latest(self, milestones: SeriesMilestones) -> Festival | Season:
        return self._put_together(milestones, Tallier.latest)

    def _put_together(
        self, milestones: SeriesMilestones, ask: Callable[[Tallier[Any], Milestones], Any]
    ) -> Festival | Season:
        view: SeriesView = ask(self._overview, milestones.overview)
        tables: list[CombinedView] = ask(self._tables, milestones.table)
        sections = milestones.tournaments if view.kind == "festival" else {}
        self._sections = {slug: self._tally_of(slug) for slug in sections}
        halls = {slug: ask(tally, sections[slug]) for slug, tally in self._sections.items()}
        pieces = [view, tables, *halls.values()]
        same = len(pieces) == len(self._pieces) and all(map(is_, pieces, self._pieces))
        if self._whole is None or not same:
            self._pieces = pieces
            self._whole = (
                Festival(view, tables[0], halls)
                if view.kind == "festival"
                else Season(view, tables)
            )
        return self._whole

    def _work_out_overview(self) -> Worked[SeriesView]:
        view = self._feed.overview(self._slug)
        self._players = sum(each.entered for each in view.tournaments)
        return Worked(view, self._players)

    def _work_out_tables(self) -> Worked[list[CombinedView]]:
        return Worked(self._feed.tables(self._slug), self._players)
