"""A request for one of the console's pages.

The token is in the browser, and not in the address. So a page first comes as an empty shell, whose
script asks for it again with the token as a bearer header. While the page is open, the script goes
on asking with `If-None-Match`.
"""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, NoReturn

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.exceptions import RequestValidationError

from tournament.domain.errors import Forbidden, NotFound, Refusal
from tournament.messages import Message
from tournament.service.admin.holders import Holders
from tournament.service.console.navigation import LocationView, Navigation
from tournament.service.core.access.declarations import DESK, DIRECTOR, Roles, use_case_of
from tournament.service.core.access.permissions import Attempt, Unrecognised
from tournament.service.desk import Desk
from tournament.web.console.controls import ConsoleReader
from tournament.web.console.rendering import render
from tournament.web.dependencies import address_of, bearer_of, may_be_overheard, secret_of
from tournament.web.negotiation import language_of_page
from tournament.web.pages.frame import PAGE_HEADERS, Handler, Page, PageRoute
from tournament.web.problems import for_the_public, status_of


class _NotModified(Exception):
    """Its argument is the ETag."""


class Visit:
    def __init__(self, request: Request, roles: Roles) -> None:
        self.request = request
        self.lang = language_of_page(request)
        self.t = ConsoleReader(self.lang)
        self.desk: Desk = request.app.state.desk.speaking_to(self.t)
        self._slug = request.path_params.get("slug") or request.query_params.get("t")
        self.holder = self.desk.group(Holders).of(secret_of(request), self._slug)
        if self.holder.role not in roles:
            raise Forbidden("wrong-link", "This page is for the director.")
        # Taken before the page is, so that a change in between is fetched again and never missed.
        self.etag = self._slug and self.desk.group(Navigation).etag(self._slug)
        known = request.headers.get("if-none-match", "").split(",")
        if self.etag and any(_opaque(each) == _opaque(self.etag) for each in known):
            raise _NotModified(self.etag)

    @cached_property
    def where(self) -> LocationView:
        """The tournament, festival or season that the address names."""
        return self.desk.group(Navigation).of(self._slug or "")

    def keep(self) -> NoReturn:
        """Leave the page that is open as it is."""
        raise _NotModified(self.etag)

    def choose(self, slug: str) -> None:
        """For an address that names none. The holder must be allowed to see it."""
        self._slug = slug

    def ask(self, method: Callable[..., Any], /, **inputs: object) -> Any:
        """Call a use case that needs a role, as the holder."""
        secret, overheard = secret_of(self.request), may_be_overheard(self.request)
        return self.desk.attempt(Attempt(secret, use_case_of(method), inputs, overheard))

    def show(self, template: str, /, **context: object) -> Page:
        where = self.where if self._slug else None
        frame = {"holder": self.holder, "where": where, "now": time.time()}
        page = Page(render(template, self.lang, where.slug if where else "", **frame | context))
        if self.etag:
            page.headers["ETag"] = self.etag
        return page


def _opaque(etag: str) -> str:
    return etag.strip().removeprefix("W/")


def _director(request: Request) -> Visit:
    return Visit(request, DIRECTOR)


def _at_the_desk(request: Request) -> Visit:
    return Visit(request, DESK)


PageNumber = Annotated[int, Query(ge=1, le=100_000)]

Director = Annotated[Visit, Depends(_director)]
AtTheDesk = Annotated[Visit, Depends(_at_the_desk)]
"""A scorekeeper or a director."""


class _ConsoleRoute(PageRoute):
    async def answer(self, request: Request, handle: Handler) -> Response:
        if not bearer_of(request):
            return Page(render("shell.html", language_of_page(request)))
        try:
            with request.app.state.sign_ins.counting(address_of(request)):
                return await handle(request)
        except _NotModified as unchanged:
            return Response(status_code=304, headers={**PAGE_HEADERS, "ETag": str(unchanged)})
        except RequestValidationError:
            return _sorry(request, NotFound("unknown-page", Message("There is no such page.")))
        except Refusal as refusal:
            return _sorry(request, for_the_public(refusal))


def pages() -> APIRouter:
    return APIRouter(route_class=_ConsoleRoute)


def _sorry(request: Request, refusal: Refusal) -> Page:
    lang = language_of_page(request)
    cause = None if isinstance(refusal, Unrecognised) else ConsoleReader(lang).say(refusal)
    page = render("sorry.html", lang, cause=cause, to_the_desk=refusal.code == "wrong-link")
    return Page(page, status_of(refusal))
