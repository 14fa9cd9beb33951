"""Live standings for a school's own website. The address holds the token, so no gate applies."""

import threading
from functools import partial

from cachetools import TTLCache, cached
from fastapi import APIRouter, Request, Response

from tournament.files.embedded import Embedded, EmbeddedFormat, EmbeddedTable
from tournament.messages import Reader
from tournament.service.desk import Desk
from tournament.web.guard import allow_paper
from tournament.web.negotiation import language_of
from tournament.web.pages.frame import PageRoute

KEPT = 5
"""Seconds for which one table serves everybody, so that a crowd cannot hold up play."""
RELOAD = 30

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
def embedded(
    request: Request, secret: str, format: EmbeddedFormat, section: str | None = None
) -> Response:
    tables: EmbeddedTables = request.app.state.embedded
    document, origins = tables.get(secret, format, section, language_of(request))
    allow_paper(request, framed_by=origins)
    headers = {"Cache-Control": "no-store", "Refresh": str(RELOAD), "Vary": "Origin"}
    if (origin := request.headers.get("origin")) in origins:
        headers["Access-Control-Allow-Origin"] = origin
    return Response(document.content, media_type=document.media_type, headers=headers)
