"""The pages. Each is rendered whole on the server, and its script fetches it again to update it."""

from contextlib import suppress
from functools import partial
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query, Response

from tournament.domain.errors import Conflict, NotFound
from tournament.render.environment import stylesheet
from tournament.render.pairings import rounds
from tournament.service.presentation.views import ReplayView
from tournament.service.use_cases.history import History
from tournament.service.use_cases.reviews import Reviews, ReviewView
from tournament.web.dependencies import Number
from tournament.web.pages import club, private
from tournament.web.pages.frame import PageRoute
from tournament.web.pages.hall import PAGE, SLIDE, Slide, cut
from tournament.web.pages.live import Context, LivePage
from tournament.web.screens.channel import Sight

router = APIRouter(route_class=PageRoute)
router.include_router(club.router)
router.include_router(private.router)

PageNumber = Annotated[int, Query(ge=1)]


@router.get("/shared.css")
def shared_styles() -> Response:
    """The styles that the printouts carry inside them."""
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=300"})


@router.get("/t/{slug}")
async def tournament(live: LivePage, page: PageNumber = 1) -> Response:
    def context(sight: Sight) -> Context:
        hall, look = sight.hall, sight.look
        portions, boards = hall.portions(PAGE), ceil(look.count_playing() / PAGE.boards)
        pages = max(boards, *map(len, portions.values()), 1)
        shown = _within(page, pages, sight)
        parts = {kind: each[shown - 1] for kind, each in portions.items() if len(each) >= shown}
        if playing := look.playing((shown - 1) * PAGE.boards, PAGE.boards):
            parts = {"boards": playing, **parts}
        return {"hall": hall, "parts": parts, "page": shown, "pages": pages}

    return await live.show("tournament.html", context, page)


@router.get("/t/{slug}/projector")
async def projector(live: LivePage, page: PageNumber = 1) -> Response:
    """Slides come and go as matches do, so a page past the last starts the round again."""

    def context(sight: Sight) -> Context:
        hall, look = sight.hall, sight.look
        boards = ceil(look.count_playing() / SLIDE.boards)
        slides = hall.slides()
        shown = page if page <= boards + len(slides) else 1
        if shown <= boards:
            slide = Slide("boards", look.playing((shown - 1) * SLIDE.boards, SLIDE.boards))
        else:
            slide = slides[shown - boards - 1] if slides else Slide("entrants", [])
        return {"hall": hall, "slide": slide, "page": shown, "pages": boards + len(slides)}

    return await live.show("projector.html", context, page)


@router.get("/t/{slug}/matches")
async def matches(live: LivePage, page: PageNumber = 1) -> Response:
    """Every round, as the way in to earlier replays."""

    def context(sight: Sight) -> Context:
        view = sight.hall.view
        portions = cut(view.matches, PAGE.rows) or [[]]
        shown = _within(page, len(portions), sight)
        paging = {"rounds": rounds(portions[shown - 1]), "page": shown, "pages": len(portions)}
        return {"view": view, **paging}

    return await live.show("matches.html", context, page)


@router.get("/t/{slug}/matches/{number}")
async def replay(live: LivePage, number: Number) -> Response:
    def context(sight: Sight) -> Context:
        look = sight.look
        match = look.match(number)
        return {
            "title": look.title,
            "rules": look.rules,
            "match": match,
            "games": look.use(History).replay(match.match),
            "review_of": partial(_review, look.use(Reviews)),
        }

    return await live.show("replay.html", context, number, audience="replays")


def _within(page: int, pages: int, sight: Sight) -> int:
    """A page that is open when it ceases to exist becomes the last one."""
    if page > pages and not sight.pushed:
        raise NotFound("unknown-page", "There is no page {page}.", page=page)
    return min(page, pages)


def _review(reviews: Reviews, game: ReplayView) -> ReviewView | None:
    with suppress(Conflict):  # It is still in play, or has no moves.
        return reviews.review(game.game)[0]
    return None
