"""Live standings for a school's own website. The address holds the token, so no gate applies."""

import threading
from functools import partial
from html import escape

from cachetools import TTLCache, cached
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tournament.domain.errors import Refusal
from tournament.files.embedded import Embedded, EmbeddedFormat, EmbeddedTable
from tournament.messages import Message, Reader
from tournament.service.desk import Desk
from tournament.web.guard import allow_embedding
from tournament.web.negotiation import language_of
from tournament.web.pages.frame import PageRoute
from tournament.web.problems import for_the_public, on_refusal, status_of

KEPT = 5
"""Seconds for which one table serves everybody, so that a crowd cannot hold up play."""
_RELOAD = (
    "setInterval(function () { fetch(location.href).then(function (answer) "
    "{ if (answer.status < 500) location.reload(); }); }, 30000);"
)
"""It asks first, as a frame that has once failed to load never tries again."""
_GONE = Message("These standings cannot be shown just now.")

router = APIRouter(route_class=PageRoute)


class EmbeddedTables:
    def __init__(self, desk: Desk) -> None:
        self.get = cached(TTLCache(256, KEPT), condition=threading.Condition())(
            partial(_table, desk)
        )


def _table(
    desk: Desk, secret: str, format: EmbeddedFormat, section: str | None, lang: str
) -> EmbeddedTable:
    return desk.speaking_to(Reader(lang)).group(Embedded).standings(secret, format, section)


@router.get("/embed/{secret}.{format}")
async def embedded(
    request: Request, secret: str, format: EmbeddedFormat, section: str | None = None
) -> Response:
    tables: EmbeddedTables = request.app.state.embedded
    lang = language_of(request)
    try:
        document, origins = await run_in_threadpool(tables.get, secret, format, section, lang)
    except Refusal as refusal:  # It names nobody, so any site may be told.
        if format == "html":
            refusal = for_the_public(refusal)
            return _page(request, escape(Reader(lang).say(_GONE)), ["*"], status_of(refusal))
        problem = await on_refusal(request, refusal)
        problem.headers["Access-Control-Allow-Origin"] = "*"
        return problem
    if format == "html":
        return _page(request, document.text.partition("</body>")[0], origins)
    headers = {"Cache-Control": "no-store"}
    if (origin := request.headers.get("origin")) in origins:
        headers["Access-Control-Allow-Origin"] = origin
    return Response(document.content, media_type=document.media_type, headers=headers)


def _page(request: Request, html: str, origins: list[str], status: int = 200) -> Response:
    allow_embedding(request, origins, script=_RELOAD)
    return HTMLResponse(f"{html}<script>{_RELOAD}</script>", status, {"Cache-Control": "no-store"})
