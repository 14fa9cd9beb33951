"""Refusing the parts of a request that would otherwise be passed over without a word."""

import json
import re
from collections import Counter
from collections.abc import Container
from contextlib import suppress

from fastapi import Request
from fastapi.exceptions import RequestValidationError

_DRY_RUN = re.compile("dry.?run", re.IGNORECASE)


async def refuse_misplaced(request: Request, fields: Container[str]) -> None:
    """Of a write: an option sent where it is not read, `dry_run` above all, or a key sent twice."""
    for name in request.query_params:
        if name in fields:
            raise _fault("in_the_query", "query", name)
        if _DRY_RUN.search(name):
            raise _fault("extra_forbidden", "query", name)
    body = await request.body()
    with suppress(ValueError, RecursionError):  # An empty body.
        _DECODER.decode(body.decode())


def refuse_repeated_player(request: Request) -> None:
    if len(request.query_params.getlist("player")) > 1:
        raise _fault("repeated", "query", "player")


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise _fault("repeated", "body", Counter(name for name, _ in pairs).most_common(1)[0][0])


_DECODER = json.JSONDecoder(object_pairs_hook=_refuse_repeated_keys)


def _fault(kind: str, part: str, name: str) -> RequestValidationError:
    return RequestValidationError([{"type": kind, "loc": (part, name)}])
