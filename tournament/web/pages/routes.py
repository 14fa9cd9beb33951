"""The pages. Each is rendered whole on the server, and its script fetches it again to update it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from tournament.domain.errors import Conflict, NotFound
from tournament.render.environment import stylesheet
from tournament.render.pairings import rounds
from tournament.service.desk import Desk
from tournament.service.presentation.views import ReplayView
from tournament.service.use_cases.reviews import ReviewView
from tournament.web.dependencies import Number
from tournament.web.pages import private
from tournament.web.pages.cache import PageCache, Rendered
from tournament.web.pages.frame import Page, PageRoute, VisitorDep
from tournament.web.pages.hall import PAGE, SLIDE, Hall, cut

router = APIRouter(route_class=PageRoute)
router.include_router(private.router)

PageNumber = Annotated[int, Query(ge=1)]


@dataclass
class _Watch:
    """A request for a page that follows a tournament. `seq` is the event that it must show."""

    request: Request
    visitor: VisitorDep
    slug: str
    seq: int | None = None

    @property
    def desk(self) -> Desk:
        return self.visitor.desk

    async def cached(self, number: int, render: Callable[[], Rendered]) -> Page:
        state = self.request.app.state
        if not hasattr(state, "page_cache"):
            state.page_cache = PageCache()
        key = self.request.url.path, self.visitor.lang, number

        def unless_cancelled() -> Rendered:
            self.visitor.end_of(self.slug)
            return render()

        page = await state.page_cache.get(key, self.seq, self._moved_since, unless_cancelled)
        return Page(page.html)

    def render(self, template: str, seq: int, **context: object) -> Rendered:
        return Rendered(self.visitor.render(template, self.slug, seq=seq, **context), seq)

    def _moved_since(self, seq: int) -> bool:
        return self.desk.feed.end(self.slug)[1] != seq


Watch = Annotated[_Watch, Depends()]


@router.get("/shared.css")
def shared_styles() -> Response:
    """The styles that the printouts carry inside them."""
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=300"})


@router.get("/")
def tournaments(visitor: VisitorDep) -> Page:
    listed = visitor.desk.tournaments.all()
    return Page(visitor.render("tournaments.html", tournaments=listed, for_desk=False))


@router.get("/t/{slug}")
async def tournament(watch: Watch, page: PageNumber = 1) -> Page:
    def render() -> Rendered:
        hall = Hall(watch.desk, watch.slug, watch.visitor.t, PAGE)
        parts, pages = hall.page(page)
        _require_page(page, pages)
        seq = hall.tournament.seq
        return watch.render("tournament.html", seq, hall=hall, parts=parts, page=page, pages=pages)

    return await watch.cached(page, render)


@router.get("/t/{slug}/projector")
async def projector(watch: Watch, page: PageNumber = 1) -> Page:
    """Slides come and go as matches do, so a page past the last starts the round again."""

    def render() -> Rendered:
        hall = Hall(watch.desk, watch.slug, watch.visitor.t, SLIDE)
        slides, seq = hall.slides(), hall.tournament.seq
        shown = page if page <= len(slides) else 1
        return watch.render("projector.html", seq, hall=hall, slides=slides, page=shown)

    return await watch.cached(page, render)


@router.get("/t/{slug}/matches")
async def matches(watch: Watch, page: PageNumber = 1) -> Page:
    """Every round, as the way in to earlier replays."""

    def render() -> Rendered:
        view = watch.desk.reports.bracket(watch.slug)
        portions = cut(view.matches, PAGE.rows) or [[]]
        _require_page(page, len(portions))
        paging = {"rounds": rounds(portions[page - 1]), "page": page, "pages": len(portions)}
        return watch.render("matches.html", view.tournament.seq, view=view, **paging)

    return await watch.cached(page, render)


@router.get("/t/{slug}/matches/{number}")
async def replay(watch: Watch, number: Number) -> Page:
    def render() -> Rendered:
        desk, reference = watch.desk, f"{watch.slug}/{number}"
        view, match = desk.tournaments.show(watch.slug), desk.matches.show(reference)
        games = [(game, _review(desk, game)) for game in desk.history.replay(reference)]
        return watch.render("replay.html", view.seq, tournament=view, match=match, games=games)

    return await watch.cached(number, render)


@router.get("/player")
def career(
    visitor: VisitorDep,
    name: Annotated[list[str], Query(max_length=1)],
    slug: Annotated[str | None, Query(alias="t")] = None,
) -> Page:
    """Taken as a list, so that a second name is refused rather than chosen."""
    found = visitor.desk.players.career(name[0], tournament=slug)
    return Page(visitor.render("career.html", career=found))


def _require_page(page: int, pages: int) -> None:
    if page > max(pages, 1):
        raise NotFound("unknown-page", "There is no page {page}.", page=page)


def _review(desk: Desk, game: ReplayView) -> ReviewView | None:
    with suppress(Conflict):  # It is still in play, or has no moves.
        return desk.reviews.review(game.game)[0]
    return None
