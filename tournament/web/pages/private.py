"""The pages behind a token: a player's and a scorekeeper's.

The token is in the link's fragment, which a browser keeps to itself. So each page first comes
empty, and its script asks for it again with the token as a bearer header.
"""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from tournament.domain.collation import search_key, search_words
from tournament.domain.play.match import OPEN
from tournament.domain.text import fold, whole_number
from tournament.service.access.declarations import DESK
from tournament.service.access.permissions import Forbidden
from tournament.service.live.play import SeatView
from tournament.service.presentation.views import MatchView, OutlineView
from tournament.service.use_cases.lists import Paged
from tournament.web.dependencies import MAX_NUMBER, address_of, secret_of
from tournament.web.pages.advice import Advice
from tournament.web.pages.frame import Page, PageRoute, Visitor, VisitorDep
from tournament.web.pages.live import Context, LivePage
from tournament.web.screens.channel import Sight

router = APIRouter(route_class=PageRoute)

_MATCHES_LISTED = 64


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
        slug = await run_in_threadpool(live.visitor.desk.feed.shown, live.slug)
        if seat is None:
            return Page(live.visitor.render("private.html", slug, script="play"))
        if seat.entrant is None or seat.tournament != slug:
            raise Forbidden(
                "wrong-link", "This token is not that of a player in {slug}.", slug=slug
            )
        entrant = seat.entrant

    def context(sight: Sight) -> Context:
        shown = sight.look.seat(entrant)
        # The token's own seat was read a moment earlier, so its code may be for another game.
        code = seat.code if seat and not sight.pushed and seat.match == shown.match else None
        return {
            "seat": shown,
            "code": code,
            "advice": Advice(shown, live.visitor.t),
            "place": sight.place(entrant),
            "rules": sight.look.rules,
        }

    return await live.show("play.html", context, entrant, audience="players")


@router.get("/desk")
def scorekeeper(
    visitor: VisitorDep,
    seat: Seat,
    slug: Annotated[str | None, Query(alias="t")] = None,
    number: Annotated[int | None, Query(alias="match", ge=1, le=MAX_NUMBER)] = None,
    find: str = "",
    page: int = 1,
) -> Page:
    if seat is None:
        return Page(visitor.render("private.html", script="desk"))
    if seat.role not in DESK:
        raise Forbidden("wrong-link", "This token is not for the desk.")
    desk, asked, slug = visitor.desk, fold(slug or ""), seat.tournament or slug
    if slug and desk.feed.kind(slug) == "festival":
        if not any(fold(slug) == e.slug and asked in e.tournaments for e in desk.lists.series()):
            return _choice(visitor, Paged(desk.lists.sections(slug), 1, 1))
        slug = asked
    if slug is None:
        running = desk.lists.running()
        if len(running) != 1:
            return _choice(visitor, desk.lists.tournaments(page))
        (slug,) = running
    tournament = desk.tournaments.show(desk.feed.shown(slug))
    found = _sought(desk.matches.all(slug), find)
    match = desk.matches.show(f"{slug}/{number}") if number else None
    return Page(
        visitor.render(
            "desk.html",
            tournament.slug,
            seq=tournament.seq,
            now=time.time(),
            tournament=tournament,
            director=seat.role == "director",
            listed=sorted(found, key=lambda each: each.status not in OPEN)[:_MATCHES_LISTED],
            found=len(found),
            searching=bool(search_key(find)),
            match=match,
            clock=match and desk.clocks.show(match.match),
        )
    )


def _choice(visitor: Visitor, listed: Paged[list[OutlineView]]) -> Page:
    shown = {"listed": listed, "groups": [(None, listed.shown)], "seasons": []}
    return Page(visitor.render("tournaments.html", "", for_desk=True, **shown))


def _sought(matches: list[MatchView], typed: str) -> list[MatchView]:
    """By match number or parts of a name. With nothing typed, whatever can be played now."""
    if number := whole_number(typed):
        return [match for match in matches if match.number == number]
    if words := search_words(typed):
        players = {player for match in matches for player in match.players if player}
        names = {player: "".join(search_words(player)) for player in players}
        found = {player for player, name in names.items() if all(word in name for word in words)}
        return [match for match in matches if found.intersection(match.players)]
    return [match for match in matches if match.status in ("ready", "playing")]
