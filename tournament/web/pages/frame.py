"""What every page has: a language, links that keep it, and an error page if it fails."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar
from urllib.parse import quote, urlencode

from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute

from tournament.domain.errors import Refusal
from tournament.messages import Message
from tournament.messages.language import LANGUAGES, language
from tournament.render.environment import environment
from tournament.service.desk import Desk
from tournament.web.assets import HALF_LOADED
from tournament.web.negotiation import language_of_page, remember_language
from tournament.web.pages.controls import BUTTONS, PageReader
from tournament.web.problems import for_the_public, status_of

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

PAGE_HEADERS = {"Cache-Control": "no-store", "Vary": "Accept-Language, Cookie"}

# By a refusal's code. Its own sentence is written for an organiser, and anyone may open a page.
_APOLOGIES = {
    "no-database": Message("There are no tournaments here yet."),
    "unknown-tournament": Message("There is no such tournament."),
    "unknown-match": Message("There is no such match."),
    "tournament-cancelled": Message("This tournament has been cancelled."),
    "festival-cancelled": Message("This festival has been cancelled."),
    "season-cancelled": Message("This season has been cancelled."),
    **dict.fromkeys(["unknown-player", "unknown-entrant"], Message("There is no such player.")),
    "ambiguous-player": Message("Several players have that name. Find yours in their tournament."),
    "no-token": Message(
        "This page opens from your own link. Scan your card again, or ask the director."
    ),
    "bad-token": Message(
        "This link is no longer valid. Scan the QR code on the wall again, or ask the director."
    ),
    "lapsed-token": Message("This card is for an event that is long over."),
    "beyond-the-card": Message("Your card shows only your own event, and your own career."),
    "too-many-failures": Message("This link is not valid. Ask the director for a new one."),
    "wrong-link": Message("Your link is for another page. Open it just as you were given it."),
}
_WITHIN_A_TOURNAMENT = {"unknown-page", "unknown-match", "unknown-entrant"}
_NO_PAGE = Message("There is no such page.")
_FAULT = Message("The results cannot be read just now. Try again in a moment.")


@dataclass(frozen=True)
class Links:
    lang: str
    slug: str = ""
    published: ClassVar[bool] = False
    """There is no service behind the pages, so they offer nothing that needs one."""

    def asset(self, name: str) -> str:
        return "/shared.css" if name == "shared.css" else f"/static/{name}"

    def to(self, path: str, **query: object) -> str:
        return f"{quote(path)}?{urlencode({**query, 'lang': self.lang})}"

    def of(self, slug: str) -> "Links":
        return replace(self, slug=slug)

    def tournament(self, part: str = "", **query: object) -> str:
        return self.to(f"/t/{self.slug}{part}", **query)

    def match(self, number: int) -> str:
        return self.tournament(f"/matches/{number}")

    def entrant(self, number: int) -> str:
        return self.tournament(f"/players/{number}")

    def player(self, name: str) -> str:
        # A name can be anything, `..` included, so it cannot be part of a path.
        return self.to("/player", name=name, t=self.slug)


def render(template: str, links: Links, /, buttons: object = BUTTONS, **context: object) -> str:
    page = environment(links.lang, "tournament.web").get_template(template)
    return page.render(
        links=links,
        other_languages=[language(code) for code in LANGUAGES if code != links.lang],
        buttons=buttons,
        half_loaded=HALF_LOADED,
        **context,
    )


class Visitor:
    """Whoever asked for a page."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.lang = language_of_page(request)
        self.t = PageReader(self.lang)

    @cached_property
    def desk(self) -> Desk:
        """The sentences in its views are in the visitor's language."""
        desk: Desk = self._request.app.state.desk
        return desk.speaking_to(self.t)

    def render(self, template: str, slug: str = "", **context: object) -> str:
        return render(template, Links(self.lang, slug), **context)


VisitorDep = Annotated[Visitor, Depends()]


class Page(HTMLResponse):
    def __init__(self, content: str, status_code: int = 200) -> None:
        super().__init__(content, status_code, PAGE_HEADERS)


class PageRoute(APIRoute):
    """Remembers the language that was chosen, whatever the `answer`."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def remembering(request: Request) -> Response:
            page = await self.answer(request, handle)
            remember_language(request, page)
            return page

        return remembering

    async def answer(self, request: Request, handle: Handler) -> Response:
        """Answers a refusal with a page, where the API would answer with JSON."""
        try:
            return await handle(request)
        except RequestValidationError:
            return sorry(request, 404)
        except Refusal as refusal:
            return sorry(request, status_of(for_the_public(refusal)), refusal.code)


def apology(status: int, code: str) -> Message:
    return _APOLOGIES.get(code, _FAULT if status >= 500 else _NO_PAGE)


def sorry(request: Request, status: int, code: str = "") -> Page:
    cause = apology(status, code)
    slug = request.path_params.get("slug", "") if code in _WITHIN_A_TOURNAMENT else ""
    return Page(Visitor(request).render("sorry.html", slug, cause=cause), status)
