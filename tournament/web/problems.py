"""Errors as RFC 9457 problems. None repeats a request's body, which may hold a code."""

import json
import logging
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tournament.domain.errors import BadInput, Conflict, Forbidden, NotFound, Refusal, StorageFault
from tournament.messages import Hint, Label, Message
from tournament.service.core.access.permissions import Unrecognised
from tournament.web.malformed import SEE_SCHEMA, malformed
from tournament.web.readers import WayOut, reader_for, way_out

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger("uvicorn.error")


class TooLarge(Refusal):
    """The request is past the limit on size."""


class TooFast(Refusal):
    """Its address has failed to sign in too often. The field `seconds` says how long to wait."""


_STATUSES: dict[type[Refusal], int] = {
    Unrecognised: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    BadInput: 422,
    TooFast: 429,
    StorageFault: 503,
}


_TITLES = {
    400: Label("HTTP status", "Bad Request"),
    401: Label("HTTP status", "Unauthorized"),
    403: Label("HTTP status", "Forbidden"),
    404: Label("HTTP status", "Not Found"),
    405: Label("HTTP status", "Method Not Allowed"),
    409: Label("HTTP status", "Conflict"),
    413: Label("HTTP status", "Request Entity Too Large"),
    422: Label("HTTP status", "Unprocessable Entity"),
    429: Label("HTTP status", "Too Many Requests"),
    500: Label("HTTP status", "Internal Server Error"),
    503: Label("HTTP status", "Service Unavailable"),
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str
    fields: dict[str, Any]
    ways_out: list[WayOut]


@cache
def _schema() -> dict[str, Any]:
    """It is copied into each response, where a reference to its `$defs` would not resolve."""
    schema = Problem.model_json_schema()
    schema["properties"]["ways_out"]["items"] = schema.pop("$defs")[WayOut.__name__]
    return schema


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """These problems, as a route's `responses`."""
    content = {MEDIA_TYPE: {"schema": _schema()}}
    return {s: {"description": HTTPStatus(s).phrase, "content": content} for s in statuses}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 400)


def for_the_public(refusal: Refusal) -> Refusal:
    """Where the database is, and what ails it, is for the server's log alone."""
    if status_of(refusal) == 503 and refusal.code != "newer-log":
        _log.error("%s", refusal)
        return StorageFault(
            refusal.code, "The database cannot be used just now; try again, or tell the director."
        )
    if refusal.code == "no-database":
        return NotFound(refusal.code, "There are no tournaments here yet.")
    return refusal


async def on_refusal(request: Request, refusal: Refusal) -> Response:
    refusal = for_the_public(refusal)
    status = status_of(refusal)
    headers = {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        headers["Retry-After"] = str(refusal.fields.get("seconds", 1))
    return _problem(request, status, refusal.code, refusal.message, headers)


async def on_invalid(request: Request, error: RequestValidationError) -> Response:
    return await on_refusal(request, malformed(error))


async def on_http_error(request: Request, error: HTTPException) -> Response:
    if isinstance(error.__cause__, Refusal):  # FastAPI wraps whatever reading a body raises.
        return await on_refusal(request, error.__cause__)
    status = HTTPStatus(error.status_code)
    code = status.name.lower().replace("_", "-")
    told = Message("{title}.", SEE_SCHEMA, title=_title(status))
    return _problem(request, status, code, told, error.headers)


async def on_crash(request: Request, _: Exception) -> Response:
    return _problem(request, 500, "crash", Message("The service failed; its log says why."), None)


def _title(status: int) -> Label | str:
    return _TITLES.get(status) or HTTPStatus(status).phrase


def _problem(
    request: Request, status: int, code: str, told: Message, headers: Mapping[str, str] | None
) -> Response:
    reader = reader_for(request)
    ways = (follower for follower in told.followers if isinstance(follower, Hint))
    ways_out = (way_out(p, told.fields | way.fields) for way in ways for p in way.pointers)
    problem = Problem.model_construct(
        title=reader.say(_title(status)),
        status=status,
        detail=reader.say(told),
        code=code,
        fields=reader.fields(told),
        ways_out=[vars(way) for way in ways_out if way],
    )
    # Unlike pydantic, this encoder takes the lone surrogates that a field may echo.
    return Response(json.dumps(dict(problem), default=str), status, headers, MEDIA_TYPE)
