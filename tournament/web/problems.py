"""Errors as RFC 9457 problems. None repeats a request's body, which may hold a code."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from tournament.domain.errors import BadInput, Conflict, NotFound, Refusal, StorageFault
from tournament.domain.text import printable
from tournament.service.access.permissions import Forbidden, Unrecognised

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


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str
    fields: dict[str, Any]


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """These problems, as a route's `responses`."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {s: {"description": HTTPStatus(s).phrase, "content": content} for s in statuses}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 400)


def for_the_public(refusal: Refusal) -> Refusal:
    """Where the database is, and what ails it, is for the server's log alone."""
    if isinstance(refusal, StorageFault):
        _log.error("%s", refusal)
        return StorageFault(
            refusal.code, "The database cannot be used just now; try again, or tell the director."
        )
    if refusal.code == "no-database":
        return NotFound(refusal.code, "There are no tournaments here yet.")
    return refusal


def refused(refusal: Refusal) -> Response:
    refusal = for_the_public(refusal)
    status = status_of(refusal)
    headers = {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        headers["Retry-After"] = str(refusal.fields.get("seconds", 1))
    return _problem(status, refusal.code, str(refusal), refusal.fields, headers)


def malformed(error: RequestValidationError) -> BadInput:
    """Says where the first fault is. FastAPI's own answer would quote the input."""
    first = error.errors()[0]
    if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
        return BadInput("malformed", "The body must be JSON, sent as application/json.")
    return BadInput(
        "malformed",
        "The request is malformed at {where}: {why}; see /openapi.json.",
        where=".".join(map(str, first["loc"][:2]))[:60],
        why=first["msg"],
    )


async def on_refusal(_: Request, refusal: Refusal) -> Response:
    return refused(refusal)


async def on_invalid(_: Request, error: RequestValidationError) -> Response:
    return refused(malformed(error))


async def on_http_error(_: Request, error: HTTPException) -> Response:
    if isinstance(error.__cause__, Refusal):  # FastAPI wraps whatever reading a body raises.
        return refused(error.__cause__)
    status = HTTPStatus(error.status_code)
    code = status.name.lower().replace("_", "-")
    return _problem(status, code, f"{error.detail}; see /openapi.json.", {}, error.headers)


async def on_crash(_: Request, __: Exception) -> Response:
    return _problem(500, "crash", "The service failed; its log says why.", {}, None)


def _problem(
    status: int,
    code: str,
    detail: str,
    fields: dict[str, Any],
    headers: Mapping[str, str] | None,
) -> Response:
    title = HTTPStatus(status).phrase
    problem = Problem.model_construct(
        title=title, status=status, detail=printable(detail), code=code, fields=fields
    )
    # Unlike pydantic, this encoder takes the lone surrogates that a field may echo.
    return Response(json.dumps(dict(problem), default=str), status, headers, MEDIA_TYPE)
