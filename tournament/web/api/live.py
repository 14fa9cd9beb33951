"""The two routes that are no plain use case: a token's own seat, and the stream."""

from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.sse import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from tournament.service.desk import Desk
from tournament.service.live.play import SeatView
from tournament.web.dependencies import BEARER, MAX_NUMBER, After, address_of, secret_of
from tournament.web.negotiation import language_of
from tournament.web.problems import documented
from tournament.web.readers import reader_for

router = APIRouter(prefix="/api", tags=["live"], responses=documented(404, 409, 422, 503))


@router.get("/me", openapi_extra=BEARER, responses=documented(401, 429))
async def me(request: Request) -> SeatView:
    """Whose the token is and, for a player, their match, their own code and their clock."""
    state = request.app.state
    with state.sign_ins.counting(address_of(request)):
        desk: Desk = state.desk.speaking_to(reader_for(request))
        return await run_in_threadpool(desk.play.seat, secret_of(request))


@router.get("/tournaments/{slug}/live", responses={200: {"content": {"text/event-stream": {}}}})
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
    return EventSourceResponse(frames, headers={"X-Accel-Buffering": "no"})
