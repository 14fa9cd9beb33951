"""A player's pages, which are behind a token.

The token is in the link's fragment, which a browser keeps to itself. So the page first comes
empty, and its script asks for it again with the token as a bearer header.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from markupsafe import escape
from starlette.concurrency import run_in_threadpool

from tournament.analysis.search import is_searched
from tournament.domain.errors import BadInput, Conflict, Forbidden
from tournament.service.live.play import SeatView
from tournament.service.live.warm_ups import WarmUps
from tournament.web.dependencies import MAX_NUMBER, address_of, secret_of
from tournament.web.pages.advice import Advice
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.frame import Page, PageRoute, VisitorDep
from tournament.web.pages.hall import Hall
from tournament.web.pages.live import LivePage

router = APIRouter(route_class=PageRoute)


async def _seat(request: Request, visitor: VisitorDep) -> SeatView | None:
    if "authorization" not in request.headers:
        return None
    with request.app.state.sign_ins.counting(address_of(request)):
        return await run_in_threadpool(visitor.desk.play.seat, secret_of(request))


Seat = Annotated[SeatView | None, Depends(_seat)]


@router.get("/t/{slug}/play")
async def phone(
    live: LivePage, seat: Seat, entrant: Annotated[int, Query(ge=1, le=MAX_NUMBER)] = 1
) -> Response:
    """Its stream is for an `entrant`. It needs no token, as it leaves the player's code out."""
    if not live.live:
        slug = await run_in_threadpool(live.visitor.desk.watching.shown, live.slug)
        if seat is None:
            return Page(live.visitor.render("private.html", slug))
        if seat.entrant is None or seat.tournament != slug:
            raise Forbidden(
                "wrong-link", "This token is not that of a player in {slug}.", slug=slug
            )
        entrant = seat.entrant

    def view(context: RenderContext[Hall], entrant: int) -> TemplateVars:
        shown = context.tournament.seat(entrant)
        # The token's own seat was read a moment earlier, so its code may be for another game.
        code = seat.code if seat and not context.pushed and seat.match == shown.match else None
        return {
            "seat": shown,
            "code": code,
            "advice": Advice(shown, live.visitor.t),
            "place": context.place(entrant),
            "rules": context.tournament.rules,
            "searched": is_searched(context.tournament.rules),
        }

    return await live.show("play.html", view, entrant, audience="players")


@router.get("/t/{slug}/play/warm-up")
def warm_up(
    request: Request,
    visitor: VisitorDep,
    seed: Annotated[str, Query(max_length=64)],
    row: Annotated[list[str], Query(max_length=30, default_factory=list)],
) -> Page:
    """A part of the player's page. The phone keeps the game, and sends every row each time."""
    with request.app.state.sign_ins.counting(address_of(request)):
        try:
            view = visitor.desk.group(WarmUps).on_a_phone(secret_of(request), seed, row)
        except (BadInput, Conflict) as refusal:
            return Page(escape(visitor.t.say(refusal)), 409)
    return Page(visitor.render("warm-up.html", view=view))


@router.get("/t/{slug}/play/progress")
def progress(request: Request, visitor: VisitorDep) -> Page:
    """A part of the player's page."""
    with request.app.state.sign_ins.counting(address_of(request)):
        view = visitor.desk.players.own_progress(secret_of(request))
    return Page(visitor.render("own-progress.html", view=view))


@router.get("/join")
def join(request: Request, visitor: VisitorDep) -> Page:
    lobby = None
    if "authorization" in request.headers:
        with request.app.state.sign_ins.counting(address_of(request)):
            lobby = visitor.desk.joining.lobby(secret_of(request))
    return Page(visitor.render("join.html", lobby=lobby))


@router.get("/t/{slug}/invitation")
def invitation(visitor: VisitorDep, slug: str) -> Page:
    """A part of the projector's page, and empty while joining is closed."""
    return Page(
        visitor.render("invitation.html", invitation=visitor.desk.joining.on_the_wall(slug))
    )
