"""Routes that read. All are public but `/api/me`, the only one that can show a code in play."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from tournament.service.live.clocks import ClockView
from tournament.service.live.play import SeatView
from tournament.service.presentation.views import (
    BracketView,
    EventView,
    ExplanationView,
    MatchDetail,
    MatchView,
    PlayerView,
    ReplayView,
    StandingView,
    TournamentView,
)
from tournament.service.use_cases.careers import CareerView, RungView
from tournament.service.use_cases.reviews import ReviewView
from tournament.web.dependencies import BEARER, MAX_NUMBER, DeskDep, Number, address_of, secret_of
from tournament.web.problems import documented

MAX_EVENTS = 10_000
AsOf = Annotated[str | None, Query(description="An event's `seq`, or a time.")]
After = Annotated[int, Query(ge=0, le=MAX_NUMBER, description="The last `seq` already seen.")]

router = APIRouter(prefix="/api", tags=["reads"], responses=documented(404, 409, 422, 503))


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.get("/me", openapi_extra=BEARER, responses=documented(401, 429))
async def me(request: Request, desk: DeskDep) -> SeatView:
    """Whose the token is and, for a player, their match, their own code and their clock."""
    with request.app.state.sign_ins.counting(address_of(request)):
        return await run_in_threadpool(desk.play.seat, secret_of(request))


@router.get("/tournaments")
def tournaments(desk: DeskDep) -> list[TournamentView]:
    return desk.tournaments.all()


@router.get("/tournaments/{slug}")
def tournament(desk: DeskDep, slug: str) -> TournamentView:
    return desk.tournaments.show(slug)


@router.get("/tournaments/{slug}/standings")
def standings(
    desk: DeskDep, slug: str, as_of: AsOf = None, category: str | None = None
) -> list[StandingView]:
    return desk.reports.standings(slug, as_of=as_of, category=category).rows


@router.get("/tournaments/{slug}/standings/{player:path}")
def explanation(
    desk: DeskDep, slug: str, player: str, as_of: AsOf = None, category: str | None = None
) -> ExplanationView:
    """A player's points and tie-breaks, opponent by opponent."""
    return desk.reports.explain(slug, player, as_of=as_of, category=category)


@router.get("/tournaments/{slug}/bracket")
def bracket(desk: DeskDep, slug: str) -> BracketView:
    return desk.reports.bracket(slug)


@router.get("/tournaments/{slug}/matches")
def matches(
    desk: DeskDep,
    slug: str,
    open: bool = False,
    round: int | None = None,
    player: str | None = None,
) -> list[MatchView]:
    return desk.matches.all(slug, open_only=open, round=round, player=player)


@router.get("/tournaments/{slug}/matches/{n}")
def match(desk: DeskDep, slug: str, n: Number) -> MatchDetail:
    return desk.matches.show(f"{slug}/{n}")


@router.get("/tournaments/{slug}/matches/{n}/clock")
def clock(desk: DeskDep, slug: str, n: Number) -> ClockView | None:
    """Null in a tournament without clocks."""
    return desk.clocks.show(f"{slug}/{n}")


@router.get("/tournaments/{slug}/matches/{n}/games/{g}")
def game(desk: DeskDep, slug: str, n: Number, g: Number, as_of: AsOf = None) -> ReplayView:
    return desk.history.replay(f"{slug}/{n}/{g}", as_of=as_of)[0]


@router.get("/tournaments/{slug}/matches/{n}/games/{g}/review")
def review(desk: DeskDep, slug: str, n: Number, g: Number) -> ReviewView:
    """Skill and luck in a finished game, row by row."""
    return desk.reviews.review(f"{slug}/{n}/{g}")[0]


@router.get("/tournaments/{slug}/log")
def log(
    desk: DeskDep,
    slug: str,
    after: After = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_EVENTS)] = MAX_EVENTS,
) -> list[EventView]:
    return desk.history.log(slug, after=after, limit=limit)


@router.get("/tournaments/{slug}/live", response_class=EventStream)
async def live(
    request: Request,
    slug: str,
    after: After = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=MAX_NUMBER)] = None,
) -> EventStream:
    """The log as server-sent events, each with its `seq` as id. It never carries a code."""
    # A browser that reconnects keeps its first URL, so the header is the later of the two.
    seen = after if last_event_id is None else last_event_id
    frames = await request.app.state.broadcast.watch(slug, seen)
    return EventStream(frames, headers={"X-Accel-Buffering": "no"})


@router.get("/players")
def players(desk: DeskDep) -> list[PlayerView]:
    return desk.players.all()


@router.get("/players/{name:path}")
def career(desk: DeskDep, name: str) -> CareerView:
    return desk.players.career(name)


@router.get("/ladder")
def ladder(desk: DeskDep) -> list[RungView]:
    return desk.players.ladder()
