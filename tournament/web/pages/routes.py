"""The pages. Each is rendered on the server, which then pushes it whatever changes."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from tournament.domain.text import MAX_NAME, printable
from tournament.render.environment import stylesheet
from tournament.web.dependencies import Number
from tournament.web.pages import club, embedded, private, projector, spectators
from tournament.web.pages.festival import festival_page
from tournament.web.pages.frame import PageRoute
from tournament.web.pages.live import LivePage
from tournament.web.pages.season import season_page, season_slide

router = APIRouter(route_class=PageRoute)
router.include_router(club.router)
router.include_router(private.router)
router.include_router(embedded.router)

PageNumber = Annotated[int, Query(ge=1)]
Numbers = Annotated[str, Query(pattern="^([0-9]{1,9}(,[0-9]{1,9})*)?$", max_length=40)]
Part = Literal[
    "boards", "pairings", "line", "resting", "standings", "entrants", "crosstables", "trees"
]


@router.get("/shared.css")
def shared_styles() -> Response:
    """The styles that the printouts carry inside them."""
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=300"})


@router.get("/t/{slug}")
async def tournament(
    live: LivePage,
    page: PageNumber = 1,
    show: Part | None = None,
    find: str = "",
    category: str = "",
) -> Response:
    find = " ".join(printable(find[:MAX_NAME]).split())
    kind = await live.kind()
    if kind == "festival":
        return await live.show("festival.html", festival_page, page, find, kind=kind)
    if kind == "season":
        category = printable(category[:MAX_NAME])
        return await live.show("season.html", season_page, page, category, kind=kind)
    return await live.show("tournament.html", spectators.tournament, page, show, find)


@router.get("/t/{slug}/players/{number}")
async def entrant(live: LivePage, number: Number) -> Response:
    return await live.show("entrant.html", spectators.entrant, number)


@router.get("/t/{slug}/projector")
async def slide(
    live: LivePage, page: PageNumber = 1, boards: Numbers = "", section: str = ""
) -> Response:
    """A slide that is on the screen names the `boards` on it, to keep them when their matches end.

    In a festival they are all of one `section`.
    """
    pinned = tuple(int(number) for number in boards.split(",") if number)
    if (kind := await live.kind()) == "festival":
        template = "festival-projector.html"
        return await live.show(template, projector.festival, page, section, pinned, kind=kind)
    if kind == "season":
        return await live.show("season-projector.html", season_slide, page, kind=kind)
    return await live.show("projector.html", projector.tournament, page, pinned)


@router.get("/t/{slug}/matches")
async def matches(live: LivePage, page: PageNumber = 1) -> Response:
    return await live.show("matches.html", spectators.matches, page)


@router.get("/t/{slug}/matches/{number}")
async def replay(live: LivePage, number: Number) -> Response:
    return await live.show("replay.html", spectators.replay, number, audience="replays")
