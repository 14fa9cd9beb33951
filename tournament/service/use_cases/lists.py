"""Use cases: the club's tournaments and a career, a page at a time however long its past."""

import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from tournament.domain.age_groups import category_key
from tournament.domain.errors import NotFound
from tournament.domain.people import category_names
from tournament.projections import lists, outcomes
from tournament.projections.lists import Window
from tournament.projections.outcomes import Outline
from tournament.service.presentation.views import OccasionView, OutlineView
from tournament.service.support import careers
from tournament.service.support.careers import CareerView
from tournament.service.support.roll import categories_of
from tournament.service.transaction.gathering import gathering, series_holding
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.series_ledger import SeriesLedger
from tournament.service.transaction.unit_of_work import UseCases
from tournament.store.registry import Kind

Shown = TypeVar("Shown")

PAGE = 12
"""Finished tournaments. The first page also has all that are under way."""


@dataclass(frozen=True)
class Paged(Generic[Shown]):
    shown: Shown
    page: int
    pages: int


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
            pages = _pages(lists.count_finished(work.transaction), page)
            slugs = reversed(lists.under_way(work.transaction)) if page == 1 else ()
            outlines = {slug: _so_far(work.ledger(slug)) for slug in slugs}
            outlines |= lists.finished(work.transaction, _window(page))
            views = [_view(work.ledger(slug), outline) for slug, outline in outlines.items()]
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
                else [work.series(each.slug) for each in series_holding(work.ledger(holding))]
            )
            standing = (each for each in found if not each.state.cancelled)
            return list(map(_outline_of, sorted(standing, key=lambda e: (e.kind, -e.id))))

    def categories(self, slug: str) -> list[str]:
        """Those of the players in a tournament, a festival or a season."""
        with self._session.reading() as work:
            ledgers = gathering(work, slug).tournaments
            details = (e.names.spelt(n).details for e in ledgers for n in e.state.field.entrants)
            return category_names(each.category for each in details)

    def categories_open_to(self, festival: str, own: str | None) -> dict[str, list[str]]:
        """By section, those that a player who moves there may have. The likeliest is first."""
        with self._session.reading() as work:
            day = gathering(work, festival, "festival")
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
            return [slug for slug in slugs if work.ledger(slug).status == "running"]

    def career(
        self, player: str, *, tournament: str | None = None, page: int = 1
    ) -> Paged[CareerView]:
        """As `players.career`, with whole totals but only a page of its tournaments."""
        with self._session.reading() as work:
            found = careers.whose(work, player, tournament)
            totals = lists.totals(work.transaction, found.id)
            pages = _pages(totals.tournaments, page)
            return Paged(careers.career(work, found, totals, _window(page)), page, pages)


def _pages(finished: int, wanted: int) -> int:
    pages = max(1, -(-finished // PAGE))
    if not 1 <= wanted <= pages:
        raise NotFound("unknown-page", "There is no page {page}.", page=wanted)
    return pages


def _window(page: int) -> Window:
    return Window((page - 1) * PAGE, PAGE)


def _outline_of(series: SeriesLedger) -> SeriesOutline:
    occasion = OccasionView(**OccasionView.fields_of(series.state.charter.occasion))
    slugs = [each.slug for each in series.members()]
    return SeriesOutline(series.slug, series.title, series.kind, occasion, slugs)


def _so_far(ledger: Ledger) -> Outline:
    return outcomes.outline(ledger.log, ledger.state.field, ledger.status, ledger.summaries())


def _view(ledger: Ledger, outline: Outline) -> OutlineView:
    rules = ledger.state.rules
    return OutlineView(
        slug=ledger.slug,
        name=outline.title or ledger.slug,
        format=rules.format,
        status=outline.status,
        rules=rules,
        entered=outline.entered,
        matches=outline.matches,
        matches_finished=outline.matches_finished,
        winners=ledger.names.each(json.loads(outline.winners)),
    )
