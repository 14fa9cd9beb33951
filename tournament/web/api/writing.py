"""The way of every write: one hop to a thread, one transaction, and one encoding of its receipt."""

import asyncio
import hashlib
import json
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response, params
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from tournament.domain.text import fold, whole_number
from tournament.service.access.attempts import MAX_KEY, IdempotencyKey
from tournament.service.access.permissions import Action, Attempt
from tournament.service.desk import Desk
from tournament.service.presentation.views import Receipt
from tournament.service.use_cases.tokens import Token
from tournament.web.api.bodies import Body
from tournament.web.dependencies import BEARER, address_of, secret_of
from tournament.web.problems import documented

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

# Declared by hand and read straight from the request: solving dependencies would slow every move.
_HEADERS = BEARER | {
    "parameters": [
        {
            "name": "Idempotency-Key",
            "in": "header",
            "description": "A retry with the same key and body is stored once.",
            "schema": {"type": "string", "pattern": f"^[ -~]{{1,{MAX_KEY}}}$"},
        }
    ]
}


class WriterThreads:
    """The threads that write, apart from those that read. A tournament always has the same one.

    Its writes take turns at its lock anyway, and in a queue each finds the last one's folded state.
    """

    def __init__(self, count: int = 8) -> None:
        self._threads = [ThreadPoolExecutor(1, "writer") for _ in range(count)]

    def __getitem__(self, slug: str) -> ThreadPoolExecutor:
        return self._threads[hash(fold(slug)) % len(self._threads)]


class _AccessFirst(APIRoute):
    """Tells a caller who may not write so, before it tells them what is wrong with their body."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handler(request: Request) -> Response:
            state = request.app.state
            request.scope["action"] = Action(self.name)
            with state.sign_ins.counting(address_of(request)):
                try:
                    return await handle(request)
                except RequestValidationError as error:
                    sent = error.body if isinstance(error.body, dict) else {}
                    await run_in_threadpool(state.desk.authorise, _attempt(request, sent))
                    raise

        return handler


class Writes(APIRouter):
    def __init__(self, prefix: str, tag: str) -> None:
        problems = documented(400, 401, 403, 404, 409, 413, 422, 429, 503)
        super().__init__(prefix=prefix, tags=[tag], route_class=_AccessFirst, responses=problems)

    def action(self, path: str, action: Action) -> Callable[[Endpoint], Endpoint]:
        return self.post(path, name=action.value, response_model=Receipt, openapi_extra=_HEADERS)


def optional(kind: type[Body]) -> Any:
    """Marks a body that may be left out, as all its fields may."""
    return params.Body(default_factory=kind)


async def write(
    request: Request, body: Body | None, change: Callable[[Desk, Token], Receipt]
) -> Response:
    state = request.app.state
    sent = vars(body) if body else {}
    attempt, once = _attempt(request, sent), _once(request, sent)
    suspect = state.sign_ins.wait(address_of(request))

    def work() -> bytes:
        if suspect:  # A flood of bad tokens is kept away from the lock that moves need.
            state.desk.tokens.recognise(attempt.secret)
        return to_json(state.desk.attempt(attempt, change, once))

    receipt = await asyncio.get_running_loop().run_in_executor(
        state.writer_threads[attempt.slug], work
    )
    return Response(receipt, media_type="application/json")


def _attempt(request: Request, sent: Mapping[str, object]) -> Attempt:
    path, game = request.path_params, sent.get("game")
    return Attempt(
        secret=secret_of(request),
        action=request.scope["action"],
        slug=path["slug"],
        match=_match_number(path["n"]) if "n" in path else None,
        game=game if isinstance(game, int) else None,
        options=[name for name, value in sent.items() if value is not None and value is not False],
    )


def _match_number(typed: str) -> int:
    """There is no match 0, so what is no plain number can never pass for a player's own match."""
    return whole_number(typed) or 0


def _once(request: Request, sent: Mapping[str, object]) -> IdempotencyKey | None:
    key = request.headers.get("idempotency-key")
    if key is None:
        return None
    asked = json.dumps([request.scope["path"], sent], sort_keys=True)
    return IdempotencyKey(key, hashlib.sha256(asked.encode()).hexdigest())
