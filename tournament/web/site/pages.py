"""Every file of a site, made from the live pages' templates and views."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from tournament.domain.collation import sort_key
from tournament.messages import Message
from tournament.render.diagrams import diagrams
from tournament.render.environment import stylesheet
from tournament.render.reader import DocumentReader
from tournament.service.core.competition import Competition
from tournament.service.core.progress import Progress
from tournament.service.core.receipts.views import EntrantView
from tournament.service.core.unit_of_work import now
from tournament.service.desk import Desk
from tournament.service.live.paging import Paged
from tournament.service.live.watch import Snapshot
from tournament.web.assets import asset
from tournament.web.pages import spectators
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.festival import Festival, festival_page
from tournament.web.pages.frame import render
from tournament.web.pages.hall import PAGE, Hall
from tournament.web.pages.season import Season, season_page
from tournament.web.site.links import Layout, SiteLinks


class _Page(NamedTuple):
    slug: str
    file: str
    template: str
    view: Callable[[], TemplateVars]


class Site:
    def __init__(self, desk: Desk, whole: Competition, t: DocumentReader, *, reviews: bool) -> None:
        self._desk, self._whole, self._t, self._reviews = desk, whole, t, reviews
        self._layout = Layout(whole.slug)
        self._today = now().astimezone().date()

    def files(self, progress: Progress) -> Iterator[tuple[str, str]]:
        """Each one's path and text. They are made as they are taken."""
        desk, whole, halls = self._desk, self._whole, {}
        with desk.watching.watch(whole.slug, whole.kind).snapshot() as snapshot:
            if whole.kind == "festival":
                halls = {slug: Hall(desk, slug, self._t) for slug in snapshot.tournaments}
                yield from map(self._rendered, self._of_a_festival(snapshot, halls))
            elif whole.kind == "season":
                yield from map(self._rendered, self._of_a_season(snapshot))
            for slug in snapshot.tournaments:
                hall = halls.get(slug) or Hall(desk, slug, self._t)
                hall.series = [each for each in hall.series if each.slug == whole.slug]
                context = RenderContext(replace(snapshot, slug=slug), hall, pushed=False)
                pages = list(self._of_a_tournament(context))
                doing = Message("Publishing {slug}", slug=slug)
                yield from map(self._rendered, progress(pages, doing))
        for name in sorted(self._layout.assets):
            yield f"static/{name}", _asset(name)

    def _of_a_festival(self, snapshot: Snapshot, halls: dict[str, Hall]) -> Iterator[_Page]:
        desk, slug = self._desk, snapshot.slug
        festival = Festival(desk.watching.overview(slug), desk.festivals.standings(slug), halls)
        if festival.view.status == "finished":
            festival.prizes = [e for e in desk.prizes.show(slug).prizes if e.kind == "clubs"]
        context = RenderContext(snapshot, festival, pushed=False)
        yield from self._paged(slug, "festival.html", partial(festival_page, context))
        came = {each: _by_name(hall) for each, hall in festival.halls.items()}
        lines = [line for line in festival.search("") if line.entrant.number in came[line.section]]
        everyone = festival_page(context, 1)
        everyone |= {"listed": Paged(lines, 1, 1), "asked": {"show": "everyone"}}
        yield from self._paged(slug, "festival.html", lambda _: everyone, show="everyone")

    def _of_a_season(self, snapshot: Snapshot) -> Iterator[_Page]:
        watching, slug = self._desk.watching, snapshot.slug
        season = Season(watching.overview(slug), watching.tables(slug))
        context = RenderContext(snapshot, season, pushed=False)
        for category in "", *season.categories:
            view = partial(season_page, context, category=category)
            yield from self._paged(slug, "season.html", view, category=category)

    def _of_a_tournament(self, context: RenderContext[Hall]) -> Iterator[_Page]:
        hall, slug, file = context.tables, context.snapshot.slug, self._layout.file
        for show in None, *cast(list[str], _lists(context, None, 1)["kinds"]):
            yield from self._paged(
                slug, "tournament.html", partial(_lists, context, show), show=show
            )
        yield from self._paged(
            slug, "matches.html", partial(spectators.matches, context), "/matches"
        )
        for number in (entrant.number for entrant in hall.tournament.entrants):
            view = partial(spectators.entrant, context, number)
            yield _Page(slug, file(f"/t/{slug}/players/{number}"), "entrant.html", view)
        # A bracket also links to walkovers, so they need pages too.
        boxes = (box for tree in diagrams(hall.view, self._t, PAGE.rounds) for box in tree.boxes)
        for number in {match.number for match in (*hall.view.matches, *(b.match for b in boxes))}:
            view = partial(spectators.replay, context, number, reviews=self._reviews)
            yield _Page(slug, file(f"/t/{slug}/matches/{number}"), "replay.html", view)

    def _paged(
        self,
        slug: str,
        template: str,
        at: Callable[[int], TemplateVars],
        part: str = "",
        **query: object,
    ) -> Iterator[_Page]:
        for page in range(1, cast(Paged[object], at(1)["listed"]).pages + 1):
            file = self._layout.file(f"/t/{slug}{part}", page, **query)
            yield _Page(slug, file, template, partial(at, page))

    def _rendered(self, page: _Page) -> tuple[str, str]:
        links = SiteLinks(self._t.language.code, page.slug, layout=self._layout, here=page.file)
        html = render(page.template, links, today=self._today, part=_whole_part, **page.view())
        return page.file, html


def _lists(context: RenderContext[Hall], show: str | None, page: int) -> TemplateVars:
    """A site has no live boards. In place of the search, it has everyone on one page by name."""
    shown = spectators.tournament(context, page, show, boards=False)
    if context.tables.size:
        cast(list[str], shown["kinds"]).append("everyone")
    if show == "everyone":
        shown["listed"] = Paged({show: list(_by_name(context.tables).values())}, 1, 1)
    return shown


def _by_name(hall: Hall) -> dict[int, EntrantView]:
    """Without those who did not come."""
    in_order = sorted(hall.tournament.entrants, key=lambda entrant: sort_key(entrant.label))
    return {entrant.number: entrant for entrant in in_order}


def _whole_part(*_: object, caller: Callable[[], str]) -> str:
    return caller()


def _asset(name: str) -> str:
    return stylesheet() if name == "shared.css" else asset(name)
