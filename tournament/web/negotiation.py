"""Which language a request is to be answered in."""

import re
from functools import lru_cache

from starlette.requests import HTTPConnection
from starlette.responses import Response

from tournament.messages.language import LANGUAGES, SOURCE

_COOKIE = "mastermind-lang"
_A_YEAR = 365 * 24 * 60 * 60
_WEIGHTED_LANGUAGE = re.compile(r"([a-z]+)[\w-]*(?:\s*;\s*q=([01](?:\.[0-9]*)?))?")


def language_of(request: HTTPConnection) -> str:
    """By `?lang=`, or else by `Accept-Language`. One that we do not have is passed over."""
    return _asked(request) or _preferred(request.headers.get("accept-language", "")) or SOURCE


def language_of_page(request: HTTPConnection) -> str:
    """For a page, and never the API, the device's last choice comes between those two."""
    return _asked(request) or _preferred(request.cookies.get(_COOKIE, "")) or language_of(request)


def remember_language(request: HTTPConnection, page: Response) -> None:
    """Only as a page is opened: one that updates itself in another tab has chosen nothing."""
    if (lang := _asked(request)) and "text/html" in request.headers.get("accept", ""):
        page.set_cookie(_COOKIE, lang, max_age=_A_YEAR, httponly=True)


def _asked(request: HTTPConnection) -> str | None:
    return _preferred(request.query_params.get("lang", ""))


@lru_cache(maxsize=256)
def _preferred(languages: str) -> str | None:
    offers = _WEIGHTED_LANGUAGE.findall(languages.lower())
    weighted = [(float(weight or 1), code) for code, weight in offers if code in LANGUAGES]
    weight, code = max(weighted, key=lambda offer: offer[0], default=(0, ""))
    return code if weight else None
