"""Who reads an answer: a program, which knows things by route and field, or a person at a page."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from starlette.requests import HTTPConnection

from tournament.domain.text import printable
from tournament.messages import Pointer, Reader
from tournament.messages.reader import Fields
from tournament.web.console.controls import ConsoleReader
from tournament.web.negotiation import language_of

OF_THE_READER = ("lang", "wording")
"""Any route takes these in its query."""


class Address(NamedTuple):
    method: str
    path: str
    fields: set[str]
    gives_file: bool = False


ADDRESSES = {"schema": Address("GET", "/openapi.json", set())}
"""By use case. The rest are added as the routes are made."""

QUERY_NAMES = {"open_only": "open", "heads": "head", "cancelled_too": "all"}
"""The inputs that have another name in a query."""


@dataclass(frozen=True)
class WayOut:
    """A field of the same request or, where there is a `path`, another request."""

    use_case: str | None
    method: str | None
    path: str | None
    field: str | None
    value: Any
    """What to send in it, if the refusal knows."""


class ApiReader(Reader):
    def name_for(self, pointer: Pointer, fields: Fields) -> str | None:
        way = way_out(pointer, fields)
        if way is None:
            return None
        field = f"`{way.field}`" if way.value is None else f"`{way.field}={_as_sent(way.value)}`"
        if way.path is None:
            return field
        return f"`{way.method} {way.path}`" + (f" ({field})" if way.field else "")

    def quote(self, text: str) -> str:
        return printable(text)


def _as_sent(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def way_out(pointer: Pointer, fields: Fields) -> WayOut | None:
    """A pointer as a route and a field, or None if the API has no such thing."""
    use_case, field, value = pointer
    sent_as = QUERY_NAMES.get(field or "", field)
    if use_case is None:
        taken = any(field in address.fields for address in ADDRESSES.values())
        return WayOut(None, None, None, sent_as, value) if taken else None
    if use_case not in ADDRESSES:
        return None
    method, path, *_ = ADDRESSES[use_case]
    if slug := fields.get("slug"):
        path = path.replace("{slug}", printable(str(slug)))
    if isinstance(match := fields.get("match"), str):
        path = path.replace("{n}", match.rpartition("/")[2])
    return WayOut(use_case, method, path, sent_as, value)


def reader_for(request: HTTPConnection) -> Reader:
    """Our own pages ask with `?wording=`, since they show the sentences as they come."""
    return _reader(language_of(request), request.query_params.get("wording", ""))


@lru_cache
def _reader(lang: str, wording: str) -> Reader:
    return ConsoleReader(lang) if wording in ("page", "console") else ApiReader(lang)
