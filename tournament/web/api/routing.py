"""A route from its address and a declared use case, which says all the rest."""

import asyncio
import hashlib
import inspect
import json
import re
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, params
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tournament.domain.text import fold
from tournament.files.documents import Document
from tournament.service.core.access.declarations import USE_CASES, UseCase, use_case_of
from tournament.service.core.access.permissions import Attempt
from tournament.service.core.access.retries import MAX_KEY, IdempotencyKey
from tournament.web.api.documents import Upload, answer_schema, respond
from tournament.web.api.inputs import (
    EXPECTED_SEQ,
    Fields,
    field_of,
    fields_of,
    inputs_in,
    model_of,
    values_in,
)
from tournament.web.api.misplaced import refuse_misplaced, refuse_repeated_player
from tournament.web.console import answers
from tournament.web.dependencies import (
    BEARER,
    Number,
    address_of,
    bearer_of,
    came_to,
    may_be_overheard,
    secret_of,
)
from tournament.web.problems import documented
from tournament.web.readers import ADDRESSES, OF_THE_READER, Address, reader_for

_REFERENCE = {"slug": str, "n": Number, "g": Number}
"""In a path, these make up `cup/3/1`, which is the use case's first input."""

# Described by hand and read straight from the request: solving dependencies would slow every move.
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A retry with the same key and body is carried out once.",
    "schema": {"type": "string", "pattern": f"^[ -~]{{1,{MAX_KEY}}}$"},
}


class WriterThreads:
    """The threads that write, apart from those that read. A tournament always has the same one.

    Its writes take turns at its lock anyway, and in a queue each can reuse the last one's state.
    """

    def __init__(self, count: int = 8) -> None:
        self._threads = [ThreadPoolExecutor(1, "writer") for _ in range(count)]

    def __getitem__(self, slug: str) -> ThreadPoolExecutor:
        return self._threads[hash(fold(slug)) % len(self._threads)]


class Routes(APIRouter):
    def __init__(self, prefix: str, tag: str) -> None:
        super().__init__(prefix=prefix, tags=[tag], route_class=_AccessFirst)

    def offer(
        self,
        path: str,
        method: Callable[..., Any],
        answer: Callable[..., Any] | None = None,
        *,
        upload: Upload | None = None,
        one: str | None = None,
        alias: bool = False,
    ) -> None:
        """A GET with a query if the use case reads, and a POST with a JSON body if it writes.

        `answer(result, request)` reshapes its result. An `upload` is the body instead of JSON.
        An `alias` is a further address, to which no refusal points. `one` is a field that stands
        for a list of one, as `name` does for `names`.
        """
        use_case = use_case_of(method)
        endpoint = _Endpoint(self.prefix + path, use_case, answer, upload, one)
        verb = "POST" if use_case.writes else "GET"
        gives = inspect.signature(answer) if answer else use_case.signature
        statuses = [404, 409, 422, 503]
        extra: dict[str, Any] = {}
        if use_case.roles:
            statuses += [401, 403, 429]
            extra |= BEARER
        if use_case.writes:
            statuses += [400, 413]
            extra |= {"parameters": [_KEY], **(upload.body_schema if upload else {})}
        self.add_api_route(
            path,
            endpoint,
            methods=[verb],
            name=use_case.name,
            summary=use_case.name,
            description=inspect.getdoc(answer or method) or inspect.getdoc(method) or " ",
            openapi_extra=extra,
            **answer_schema(gives.return_annotation, documented(*sorted(statuses))),
        )
        if not alias:
            is_file = gives.return_annotation is Document
            address = Address(verb, endpoint.path, set(endpoint.fields), is_file)
            ADDRESSES.setdefault(use_case.name, address)


class _Endpoint:
    def __init__(
        self,
        path: str,
        use_case: UseCase,
        answer: Callable[..., Any] | None,
        upload: Upload | None,
        one: str | None,
    ) -> None:
        self.path = path.replace(":path}", "}")
        self._use_case, self._answer, self._upload, self._one = use_case, answer, upload, one
        parameters = use_case.signature.parameters
        in_path = {
            name: _REFERENCE.get(name) or field_of(parameters[name])[0]
            for name in re.findall(r"{(\w+)}", self.path)
        }
        given = [*_inputs_in_path(dict.fromkeys(in_path, ""), use_case)]
        self.fields: Fields = fields_of(use_case, given + (upload.fills if upload else []))
        self.fields |= upload.fields if upload else {}
        if one:
            del self.fields[f"{one}s"]
            self.fields = {one: (str, ...)} | self.fields
        self.fields |= EXPECTED_SEQ if use_case.changes_a_tournament else {}
        takes = [_parameter(name, kind) for name, kind in {"request": Request, **in_path}.items()]
        if self.fields or use_case.writes:
            takes.append(self._fields_parameter())
        self.__signature__ = inspect.Signature(takes)

    def _fields_parameter(self) -> inspect.Parameter:
        use_case = self._use_case
        fields = self.fields
        if use_case.writes and not self._upload:
            body = model_of(use_case.name, fields, strict=True)
            needed = any(default is ... for _, default in fields.values())
            how = params.Body() if needed else params.Body(default_factory=body)
            return _parameter("sent", Annotated[body, how])
        fields = fields | dict.fromkeys(OF_THE_READER, (str | None, None))
        query = model_of(use_case.name, fields, strict=use_case.writes)
        return _parameter("sent", Annotated[query, Query()])

    async def __call__(
        self, request: Request, sent: BaseModel | None = None, **in_path: object
    ) -> Response:
        use_case, state = self._use_case, request.app.state
        refuse_repeated_player(request)
        if use_case.writes and not self._upload:
            await refuse_misplaced(request, self.fields)
        given = values_in(sent)
        # Left out of the request's digest, since a retry may come with a newer `expected_seq`.
        expected_seq = given.pop("expected_seq", None)
        inputs = inputs_in(given, use_case) | _inputs_in_path(in_path, use_case)
        if self._one:
            inputs[f"{self._one}s"] = [inputs.pop(self._one)]
        if inputs.get("url", "") is None:
            inputs["url"] = await run_in_threadpool(state.desk.address.for_links, came_to(request))
        attempt = _attempt(request, use_case, inputs, expected_seq)
        if self._upload or (use_case.roles and state.sign_ins.wait(address_of(request))):
            # A bad token costs no reading of a file, and a flood of them takes no write lock.
            await run_in_threadpool(state.desk.authorise, attempt)
        if self._upload:
            given["file"] = await self._upload.take(request, inputs)
        reader, key = reader_for(request), _key(request, given)

        def answer() -> Response:
            result = state.desk.attempt(attempt, key, reader)
            result = self._answer(result, request) if self._answer else result
            if answers.is_wanted(request) and not isinstance(result, Document):
                result = answers.shown(use_case, result, request)
            return respond(result)

        # Anything slow stays out of the queue in which moves wait.
        if use_case.slow or not (attempt.slug and use_case.gives_receipt):
            return await run_in_threadpool(answer)
        thread = state.writer_threads[attempt.slug]
        return await asyncio.get_running_loop().run_in_executor(thread, answer)


class _AccessFirst(APIRoute):
    """Tells a caller who has no right to a route so, before it finds fault with their request."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, use_case = super().get_route_handler(), USE_CASES[self.name]

        async def handler(request: Request) -> Response:
            state = request.app.state
            with state.sign_ins.counting(address_of(request)):
                try:
                    return await handle(request)
                except RequestValidationError as error:
                    sent = error.body if isinstance(error.body, dict) else {}
                    inputs = sent | _inputs_in_path(request.path_params, use_case)
                    attempt = _attempt(request, use_case, inputs)
                    await run_in_threadpool(state.desk.authorise, attempt)
                    raise

        return handler if use_case.roles else handle


def _parameter(name: str, kind: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind)


def _inputs_in_path(in_path: Mapping[str, object], use_case: UseCase) -> dict[str, object]:
    inputs = {name: value for name, value in in_path.items() if name not in _REFERENCE}
    if reference := [str(in_path[name]) for name in _REFERENCE if name in in_path]:
        inputs[next(iter(use_case.signature.parameters))] = "/".join(reference)
    return inputs


def _attempt(
    request: Request, use_case: UseCase, inputs: dict[str, Any], expected_seq: int | None = None
) -> Attempt:
    secret = secret_of(request) if use_case.roles else bearer_of(request)
    return Attempt(secret, use_case, inputs, may_be_overheard(request), expected_seq)


def _key(request: Request, sent: dict[str, object]) -> IdempotencyKey | None:
    key = request.headers.get("idempotency-key")
    if key is None:
        return None
    asked = json.dumps([request.scope["path"], sent], sort_keys=True)
    return IdempotencyKey(key, hashlib.sha256(asked.encode()).hexdigest())
