"""What every page has: a language, links that keep it, and a kind word when it cannot be shown."""

import re
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute

from tournament.domain.errors import Refusal
from tournament.render.environment import environment
from tournament.render.language import LANGUAGES, Language, language
from tournament.web.problems import for_the_public, status_of

_WEIGHTED_LANGUAGE = re.compile(r"([a-z]+)[\w-]*(?:\s*;\s*q=([01](?:\.[0-9]*)?))?")


@dataclass(frozen=True)
class Links:
    lang: str
    slug: str = ""

    def to(self, path: str, **query: object) -> str:
        return f"{quote(path)}?{urlencode({**query, 'lang': self.lang})}"

    def tournament(self, part: str = "", **query: object) -> str:
        return self.to(f"/t/{self.slug}{part}", **query)

    def match(self, number: int) -> str:
        return self.tournament(f"/matches/{number}")

    def desk(self, **query: object) -> str:
        """It names no path, which tells the page's script to carry its token along."""
        return self.to("", **query)

    def player(self, name: str) -> str:
        # A name can be anything, `..` included, so it cannot be part of a path.
        return self.to("/player", name=name)


class Reader:
    """Whoever asked for a page."""

    def __init__(self, request: Request) -> None:
        asked = request.query_params.get("lang", "")
        accepted = request.headers.get("accept-language", "")
        self.lang = asked if asked in LANGUAGES else _preferred(accepted)

    @property
    def t(self) -> Language:
        return language(self.lang)

    def render(self, template: str, slug: str = "", **context: object) -> str:
        others = [language(code) for code in LANGUAGES if code != self.lang]
        page = environment(self.lang, "tournament.web").get_template(template)
        return page.render(links=Links(self.lang, slug), other_languages=others, **context)


ReaderDep = Annotated[Reader, Depends()]


class Page(HTMLResponse):
    def __init__(self, content: str, status_code: int = 200) -> None:
        headers = {"Cache-Control": "no-store", "Vary": "Accept-Language"}
        super().__init__(content, status_code, headers)


class PageRoute(APIRoute):
    """Answers a refusal with a page, where the API would answer with JSON."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_kindly(request: Request) -> Response:
            try:
                return await handle(request)
            except RequestValidationError:
                return _sorry(request, 404)
            except Refusal as refusal:
                return _sorry(request, status_of(for_the_public(refusal)), refusal.code)

        return handle_kindly


def _sorry(request: Request, status: int, code: str = "") -> Page:
    # A refusal's own sentence is in English, and its way out is a command.
    reader = Reader(request)
    phrases = reader.t.phrases
    cause = phrases.get(f"sorry.{code}", phrases["sorry.fault" if status >= 500 else "sorry.page"])
    return Page(reader.render("sorry.html", status=status, cause=cause), status)


def _preferred(accept_language: str) -> str:
    offers = _WEIGHTED_LANGUAGE.findall(accept_language.lower())
    weighted = [(float(weight or 1), code) for code, weight in offers if code in LANGUAGES]
    weight, code = max(weighted, key=lambda offer: offer[0], default=(0, ""))
    return code if weight else LANGUAGES[0]
