"""Which language a request is to be answered in."""

import re
from functools import lru_cache

from starlette.requests import HTTPConnection

from tournament.messages.language import LANGUAGES, SOURCE

_WEIGHTED_LANGUAGE = re.compile(r"([a-z]+)[\w-]*(?:\s*;\s*q=([01](?:\.[0-9]*)?))?")


def language_of(request: HTTPConnection) -> str:
    """By `?lang=`, or else by `Accept-Language`. One that we do not have is passed over."""
    asked = request.query_params.get("lang", "")
    return _preferred(asked) or _preferred(request.headers.get("accept-language", "")) or SOURCE


@lru_cache(maxsize=256)
def _preferred(languages: str) -> str | None:
    offers = _WEIGHTED_LANGUAGE.findall(languages.lower())
    weighted = [(float(weight or 1), code) for code, weight in offers if code in LANGUAGES]
    weight, code = max(weighted, key=lambda offer: offer[0], default=(0, ""))
    return code if weight else None
