"""The routes that are no plain use case: a token's own seat, and the streams."""

from typing import Annotated, Any

from fastapi import APIRouter, Header, Request
from fastapi.sse import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from tournament.service.core.access.declarations import use_case_of
from tournament.service.core.access.permissions import Attempt
from tournament.service.desk import Desk
from tournament.service.live.feed import Feed, FeedPage
from tournament.service.live.play import SeatView
from tournament.web.dependencies import BEARER, MAX_NUMBER, After, address_of, bearer_of, secret_of
from tournament.web.negotiation import language_of
from tournament.web.problems import documented
from tournament.web.readers import reader_for

router = APIRouter(prefix="/api", tags=["live"], responses=documented(404, 409, 422, 503))

_A_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}
_UNBUFFERED = {"X-Accel-Buffering": "no"}


@router.get("/me", openapi_extra=BEARER, responses=documented(401, 429))
async def me(request: Request) -> SeatView:
    """Whose the token is and, for a player, their match, their own code and their clock."""
    state = request.app.state
    with state.sign_ins.counting(address_of(request)):
        desk: Desk = state.desk.speaking_to(reader_for(request))
        return await run_in_threadpool(desk.play.seat, secret_of(request))


@router.get("/tournaments/{slug}/live", responses=_A_STREAM)
async def live(
    request: Request,
    slug: str,
    after: After = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=MAX_NUMBER)] = None,
) -> EventSourceResponse:
    """The log as server-sent events, each with its `seq` as id. It never carries a code."""
    # A browser that reconnects keeps its first URL, so the header is the later of the two.
    seen = after if last_event_id is None else last_event_id
    # Not a generator route: FastAPI would encode every event once for each watcher.
    frames = await request.app.state.broadcast.watch(slug, language_of(request), seen)
    return EventSourceResponse(frames, headers=_UNBUFFERED)


@router.get("/events/live", responses=_A_STREAM)
async def live_feed(
    request: Request,
    after: str | None = None,
    last_event_id: Annotated[str | None, Header()] = None,
) -> EventSourceResponse:
    """The events of every log as server-sent events, each with its cursor as id."""
    state, reader = request.app.state, reader_for(request)

    def read(cursor: str | None) -> FeedPage:
        attempt = Attempt(bearer_of(request), use_case_of(Feed.events), {"after": cursor})
        page: FeedPage = state.desk.attempt(attempt, reader=reader)
        return page

    frames = await state.broadcast.follow(read, last_event_id or after)
    return EventSourceResponse(frames, headers=_UNBUFFERED)
