"""Every file of a site, made from the live pages' templates and contexts."""

from collections.abc import Callable, Iterator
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
from tournament.web.assets import asset
from tournament.web.pages import spectators
from tournament.web.pages.festival import Festival, festival_page, read_festival
from tournament.web.pages.frame import render
from tournament.web.pages.hall import PAGE, Hall
from tournament.web.pages.live import Context
from tournament.web.pages.season import read_season, season_page
from tournament.web.screens.channel import Sight
from tournament.web.site.links import Layout, SiteLinks


class _Page(NamedTuple):
    slug: str
    file: str
    template: str
    context: Callable[[], Context]


class Site:
    def __init__(self, desk: Desk, whole: Competition, t: DocumentReader, *, reviews: bool) -> None:
        self._desk, self._whole, self._t, self._reviews = desk, whole, t, reviews
        self._layout = Layout(whole.slug)
        self._today = now().astimezone().date()

    def files(self, progress: Progress) -> Iterator[tuple[str, str]]:
        """Each one's path and text. They are made as they are taken."""
        whole, halls = self._whole, {}
        if whole.kind == "festival":
            festival = read_festival(self._desk, whole.slug, self._t)
            halls = festival.halls
            yield from map(self._rendered, self._of_a_festival(festival))
        elif whole.kind == "season":
            yield from map(self._rendered, self._of_a_season())
        for slug in (stream.slug for stream in whole.tournaments):
            hall = halls.get(slug) or Hall(self._desk, slug, self._t)
            hall.series = [each for each in hall.series if each.slug == whole.slug]
            with self._desk.feed.watch(slug).look() as look:
                pages = list(self._of_a_tournament(Sight(look, hall, pushed=False)))
                doing = Message("Publishing {slug}", slug=slug)
                yield from map(self._rendered, progress(pages, doing))
        for name in sorted(self._layout.assets):
            yield f"static/{name}", _asset(name)

    def _of_a_festival(self, festival: Festival) -> Iterator[_Page]:
        slug = self._whole.slug
        yield from self._paged(slug, "festival.html", partial(festival_page, festival))
        came = {each: _by_name(hall) for each, hall in festival.halls.items()}
        lines = [line for line in festival.search("") if line.entrant.number in came[line.section]]
        everyone = {"rows": lines, "asked": {"show": "everyone"}, "pages": 1}
        listed = festival_page(festival) | everyone
        yield from self._paged(slug, "festival.html", lambda _: listed, show="everyone")

    def _of_a_season(self) -> Iterator[_Page]:
        season = read_season(self._desk, self._whole.slug, self._t)
        for category in "", *season.categories:
            context = partial(season_page, season, category=category)
            yield from self._paged(self._whole.slug, "season.html", context, category=category)

    def _of_a_tournament(self, sight: Sight) -> Iterator[_Page]:
        hall, slug, file = sight.hall, sight.look.slug, self._layout.file
        for show in None, *cast(list[str], _lists(sight, None, 1)["kinds"]):
            yield from self._paged(slug, "tournament.html", partial(_lists, sight, show), show=show)
        yield from self._paged(slug, "matches.html", partial(spectators.matches, sight), "/matches")
        for number in (entrant.number for entrant in hall.tournament.entrants):
            context = partial(spectators.entrant, sight, number)
            yield _Page(slug, file(f"/t/{slug}/players/{number}"), "entrant.html", context)
        # A tree also leads to the matches that were walked through.
        boxes = (box for tree in diagrams(hall.view, self._t, PAGE.rounds) for box in tree.boxes)
        for number in {match.number for match in (*hall.view.matches, *(b.match for b in boxes))}:
            context = partial(spectators.replay, sight, number, reviews=self._reviews)
            yield _Page(slug, file(f"/t/{slug}/matches/{number}"), "replay.html", context)

    def _paged(
        self,
        slug: str,
        template: str,
        at: Callable[[int], Context],
        part: str = "",
        **query: object,
    ) -> Iterator[_Page]:
        for page in range(1, cast(int, at(1)["pages"]) + 1):
            file = self._layout.file(f"/t/{slug}{part}", page, **query)
            yield _Page(slug, file, template, partial(at, page))

    def _rendered(self, page: _Page) -> tuple[str, str]:
        links = SiteLinks(self._t.language.code, page.slug, layout=self._layout, here=page.file)
        html = render(page.template, links, today=self._today, part=_whole_part, **page.context())
        return page.file, html


def _lists(sight: Sight, show: str | None, page: int) -> Context:
    """A site has no live boards. In place of the search, it has everyone on one page by name."""
    context = spectators.tournament(sight, page, show, boards=False)
    if sight.hall.size:
        cast(list[str], context["kinds"]).append("everyone")
    if show == "everyone":
        context["parts"] = {show: list(_by_name(sight.hall).values())}
    return context


def _by_name(hall: Hall) -> dict[int, EntrantView]:
    """Without those who did not come."""
    in_order = sorted(hall.tournament.entrants, key=lambda entrant: sort_key(entrant.label))
    return {entrant.number: entrant for entrant in in_order}


def _whole_part(*_: object, caller: Callable[[], str]) -> str:
    return caller()


def _asset(name: str) -> str:
    return stylesheet() if name == "shared.css" else asset(name)
