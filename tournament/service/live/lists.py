"""Use cases: the club's tournaments and a career, a page at a time however long its past."""

import json
from dataclasses import dataclass

from tournament.domain.age_groups import category_key
from tournament.domain.people import category_names
from tournament.projections import lists, outcomes
from tournament.projections.lists import Window
from tournament.projections.outcomes import Outline
from tournament.service.core.competition import competition, series_holding
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.views import OccasionView, OutlineView
from tournament.service.core.series_stream import SeriesStream
from tournament.service.core.unit_of_work import UseCases
from tournament.service.live.paging import Paged, locate
from tournament.service.people import careers
from tournament.service.people.careers import CareerView
from tournament.service.tournaments.roll import categories_of
from tournament.store.listings import Kind

PAGE = 12
"""Finished tournaments. The first page also has all that are under way."""


@dataclass(frozen=True)
class SeriesOutline:
    """As much of a festival or a season as a list shows."""

    slug: str
    name: str
    kind: Kind
    occasion: OccasionView
    tournaments: list[str]
    """Their slugs, in order."""


class Lists(UseCases):
    def tournaments(self, page: int = 1) -> Paged[list[OutlineView]]:
        """The running, then the open, then the finished, each newest first."""
        with self._session.reading() as work:
            page, pages = locate(page, lists.count_finished(work.transaction), PAGE, strict=True)
            slugs = reversed(lists.under_way(work.transaction)) if page == 1 else ()
            outlines = {slug: _so_far(work.stream(slug)) for slug in slugs}
            outlines |= lists.finished(work.transaction, _window(page))
            views = [_view(work.stream(slug), outline) for slug, outline in outlines.items()]
        return Paged(sorted(views, key=lambda view: view.status != "running"), page, pages)

    def kind_of(self, slug: str) -> Kind:
        with self._session.reading() as work:
            return work.listing(slug).kind

    def series(self, holding: str | None = None) -> list[SeriesOutline]:
        """Newest first, the festivals and then the seasons: all, or those with this tournament."""
        with self._session.reading() as work:
            found = (
                work.every_series()
                if holding is None
                else [work.series(each.slug) for each in series_holding(work.stream(holding))]
            )
            standing = (each for each in found if not each.cancelled)
            return list(map(_outline_of, sorted(standing, key=lambda e: (e.kind, -e.id))))

    def categories(self, slug: str) -> list[str]:
        """Those of the players in a tournament, a festival or a season."""
        with self._session.reading() as work:
            streams = competition(work, slug).tournaments
            details = (e.names.spelt(n).details for e in streams for n in e.state.field.entrants)
            return category_names(each.category for each in details)

    def categories_open_to(self, festival: str, own: str | None) -> dict[str, list[str]]:
        """By section, those that a player who moves there may have. The likeliest is first."""
        with self._session.reading() as work:
            day = competition(work, festival, "festival")
            return {
                each.slug: sorted(
                    categories_of(day, each), key=lambda c: category_key(c) != category_key(own)
                )
                for each in day.tournaments
            }

    def running(self) -> list[str]:
        """Their slugs, oldest first."""
        with self._session.reading() as work:
            slugs = lists.under_way(work.transaction)
            return [slug for slug in slugs if work.stream(slug).status == "running"]

    def career(
        self, player: str, *, tournament: str | None = None, page: int = 1
    ) -> Paged[CareerView]:
        """As `players.career`, with whole totals but only a page of its tournaments."""
        with self._session.reading() as work:
            found = careers.whose(work, player, tournament)
            totals = lists.totals(work.transaction, found.id)
            page, pages = locate(page, totals.tournaments, PAGE, strict=True)
            return Paged(careers.career(work, found, totals, _window(page)), page, pages)


def _window(page: int) -> Window:
    return Window((page - 1) * PAGE, PAGE)


def _outline_of(series: SeriesStream) -> SeriesOutline:
    occasion = OccasionView(**OccasionView.fields_of(series.state.settings.occasion))
    slugs = [each.slug for each in series.members()]
    return SeriesOutline(series.slug, series.title, series.kind, occasion, slugs)


def _so_far(stream: EventStream) -> Outline:
    return outcomes.outline(stream.log, stream.state.field, stream.status, stream.summaries())


def _view(stream: EventStream, outline: Outline) -> OutlineView:
    rules = stream.state.rules
    return OutlineView(
        slug=stream.slug,
        name=outline.title or stream.slug,
        format=rules.format,
        status=outline.status,
        rules=rules,
        entered=outline.entered,
        matches=outline.matches,
        matches_finished=outline.matches_finished,
        winners=stream.names.each(json.loads(outline.winners)),
    )
