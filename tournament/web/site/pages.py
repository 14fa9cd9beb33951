"""Every file of a site, made from the live pages' templates and contexts."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.resources import files
from typing import NamedTuple, cast

from tournament.messages import Message
from tournament.render.environment import stylesheet
from tournament.render.reader import DocumentReader
from tournament.service.desk import Desk
from tournament.service.presentation.progress import Progress
from tournament.service.transaction.gathering import Gathering
from tournament.service.transaction.unit_of_work import now
from tournament.web.pages import spectators
from tournament.web.pages.frame import render
from tournament.web.pages.hall import Hall
from tournament.web.pages.live import Context
from tournament.web.screens.channel import Sight
from tournament.web.site.links import Layout, SiteLinks


class _Page(NamedTuple):
    file: str
    template: str
    context: Callable[[], Context]


class Site:
    def __init__(self, desk: Desk, whole: Gathering, t: DocumentReader, *, reviews: bool) -> None:
        self._desk, self._whole, self._t, self._reviews = desk, whole, t, reviews
        self._layout = Layout(whole.slug)
        self._today = now().astimezone().date()

    def files(self, progress: Progress) -> Iterator[tuple[str, str]]:
        """Each one's path and text. They are made as they are taken."""
        for ledger in self._whole.tournaments:
            with self._desk.feed.watch(ledger.slug).look() as look:
                sight = Sight(look, Hall(self._desk, ledger.slug, self._t), pushed=False)
                doing = Message("Publishing {slug}", slug=ledger.slug)
                for page in progress(list(self._pages_of(sight)), doing):
                    yield self._rendered(page, ledger.slug)
        for name in sorted(self._layout.assets):
            yield f"static/{name}", _asset(name)

    def _pages_of(self, sight: Sight) -> Iterator[_Page]:
        hall, file, path = sight.hall, self._layout.file, f"/t/{sight.look.slug}"
        for show in None, *cast(list[str], _lists(sight, None, 1)["kinds"]):
            yield from self._paged(path, show, "tournament.html", partial(_lists, sight, show))
        rounds = partial(spectators.matches, sight)
        yield from self._paged(f"{path}/matches", None, "matches.html", rounds)
        for number in (entrant.number for entrant in hall.tournament.entrants):
            context = partial(spectators.entrant, sight, number)
            yield _Page(file(f"{path}/players/{number}"), "entrant.html", context)
        for number in (match.number for match in (*hall.view.matches, *hall.view.unplayed)):
            context = partial(spectators.replay, sight, number, reviews=self._reviews)
            yield _Page(file(f"{path}/matches/{number}"), "replay.html", context)

    def _paged(
        self, path: str, show: str | None, template: str, context: Callable[[int], Context]
    ) -> Iterator[_Page]:
        for page in range(1, cast(int, context(1)["pages"]) + 1):
            yield _Page(self._layout.file(path, show, page), template, partial(context, page))

    def _rendered(self, page: _Page, slug: str) -> tuple[str, str]:
        links = SiteLinks(self._t.language.code, slug, layout=self._layout, here=page.file)
        html = render(page.template, links, today=self._today, part=_whole_part, **page.context())
        return page.file, html


def _lists(sight: Sight, show: str | None, page: int) -> Context:
    """A site has no live boards. In place of the search, it has everyone on one page by name."""
    context = spectators.tournament(sight, page, show, boards=False)
    if everyone := sight.hall.directory.search(""):
        cast(list[str], context["kinds"]).append("everyone")
    return context | {"parts": {show: everyone}} if show == "everyone" else context


def _whole_part(*_: object, caller: Callable[[], str]) -> str:
    return caller()


def _asset(name: str) -> str:
    if name == "shared.css":
        return stylesheet()
    return files("tournament.web").joinpath("static", name).read_text("utf-8")
