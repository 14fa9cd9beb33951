"""What routes are handed. A dependency is async, or FastAPI would send it to a thread."""

from typing import Annotated, Any

from fastapi import Depends, Path, Request

from tournament.service.access.permissions import Unrecognised
from tournament.service.desk import Desk

MAX_NUMBER = 999_999_999
BEARER: dict[str, Any] = {"security": [{"token": []}]}
"""What OpenAPI says of a route that needs a token."""

Number = Annotated[int, Path(ge=0, le=MAX_NUMBER)]


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


DeskDep = Annotated[Desk, Depends(_desk)]


def secret_of(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unrecognised(
            "no-token", "This needs a token; send it as `Authorization: Bearer TOKEN`."
        )
    return secret.strip()


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""
