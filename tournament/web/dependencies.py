"""What routes read from a request: its numbers, its token and where it came from."""

from typing import Annotated, Any

from fastapi import Path, Request
from pydantic import Field

from tournament.service.admin.interfaces import is_loopback
from tournament.service.core.access.permissions import Unrecognised

MAX_NUMBER = 999_999_999

_PASSED_ON = ("forwarded", "via", "x-forwarded-for", "x-real-ip")
"""Any of these shows that a proxy passed the request on, from who knows where."""
BEARER: dict[str, Any] = {"security": [{"token": []}]}
"""What OpenAPI says of a route that needs a token."""

Number = Annotated[int, Path(ge=0, le=MAX_NUMBER)]
After = Annotated[int, Field(ge=0, le=MAX_NUMBER, description="The last `seq` already seen.")]


def bearer_of(request: Request) -> str:
    """The token that was sent, or else nothing."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def secret_of(request: Request) -> str:
    if secret := bearer_of(request):
        return secret
    raise Unrecognised("no-token", "This needs a token; send it as `Authorization: Bearer TOKEN`.")


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def may_be_overheard(request: Request) -> bool:
    """Unless it came over TLS, or from this computer."""
    return request.scope["scheme"] != "https" and not is_from_here(request)


def came_to(request: Request) -> str:
    return str(request.base_url).rstrip("/")


def is_from_here(request: Request) -> bool:
    """Uvicorn puts the client that a trusted proxy reports in place of the proxy itself."""
    client, server = address_of(request), request.scope.get("server")
    # A browser here that opens this computer's network address comes from that same address.
    here = is_loopback(client) or (bool(client) and server is not None and client == server[0])
    return here and not any(header in request.headers for header in _PASSED_ON)
