"""The pages. Each is rendered on the server, which then pushes it whatever changes."""

from functools import partial
from math import ceil
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from tournament.domain.text import MAX_NAME, printable
from tournament.render.environment import stylesheet
from tournament.web.dependencies import Number
from tournament.web.pages import club, private, series, spectators
from tournament.web.pages.frame import PageRoute
from tournament.web.pages.hall import SLIDE, Slide
from tournament.web.pages.live import Context, LivePage
from tournament.web.pages.slides import running_order
from tournament.web.screens.channel import Sight

router = APIRouter(route_class=PageRoute)
router.include_router(club.router)
router.include_router(private.router)

PageNumber = Annotated[int, Query(ge=1)]
Numbers = Annotated[str, Query(pattern="^([0-9]{1,9}(,[0-9]{1,9})*)?$", max_length=40)]
Kind = Literal["boards", "pairings", "resting", "standings", "entrants", "crosstables", "trees"]


@router.get("/shared.css")
def shared_styles() -> Response:
    """The styles that the printouts carry inside them."""
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=300"})


@router.get("/t/{slug}")
async def tournament(
    live: LivePage,
    page: PageNumber = 1,
    show: Kind | None = None,
    find: str = "",
    category: str = "",
) -> Response:
    find = " ".join(printable(find[:MAX_NAME]).split())
    match await live.kind():
        case "festival":
            return await series.festival(live, page, find)
        case "season":
            return await series.season(live, page, printable(category[:MAX_NAME]))
    context = partial(spectators.tournament, page=page, show=show, find=find)
    return await live.show("tournament.html", context, page, show, find)


@router.get("/t/{slug}/players/{number}")
async def entrant(live: LivePage, number: Number) -> Response:
    context = partial(spectators.entrant, number=number)
    return await live.show("entrant.html", context, number)


@router.get("/t/{slug}/projector")
async def projector(
    live: LivePage, page: PageNumber = 1, boards: Numbers = "", section: str = ""
) -> Response:
    """Slides come and go as matches do, so a page past the last starts the round again.

    A slide that is on the screen names the `boards` on it, to keep them when their matches end.
    """
    pinned = [int(number) for number in boards.split(",") if number]
    if await live.kind() == "festival":
        return await series.projector(live, page, section, pinned)

    def context(sight: Sight) -> Context:
        hall, look = sight.hall, sight.look
        of_boards = ceil(look.count_playing() / SLIDE.boards)
        order = running_order(len(hall.name_slides), of_boards, len(hall.table_slides))
        shown = page if page <= len(order) else 1
        pile, at = order[shown - 1] if order else (None, 0)
        if boards:
            slide = Slide("boards", list(map(look.match, pinned)))
        elif pile == "boards":
            slide = Slide(pile, look.playing(at * SLIDE.boards, SLIDE.boards), at + 1, of_boards)
        elif pile:
            slide = (hall.name_slides if pile == "names" else hall.table_slides)[at]
        else:
            slide = Slide("entrants", [])
        return {"hall": hall, "slide": slide, "page": shown, "pages": len(order)}

    return await live.show("projector.html", context, page, boards)


@router.get("/t/{slug}/matches")
async def matches(live: LivePage, page: PageNumber = 1) -> Response:
    context = partial(spectators.matches, page=page)
    return await live.show("matches.html", context, page)


@router.get("/t/{slug}/matches/{number}")
async def replay(live: LivePage, number: Number) -> Response:
    context = partial(spectators.replay, number=number)
    return await live.show("replay.html", context, number, audience="replays")
