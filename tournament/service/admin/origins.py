"""The address of a website, as a browser names it in `Origin`."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from tournament.domain.errors import BadInput

_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(typed: str) -> str:
    """The address of any of its pages will do. With no scheme, it is taken to be https."""
    with suppress(ValueError):  # From a port or a host that makes no sense.
        parts = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in _USUAL_PORTS and re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", host):
            is_usual = parts.port in (None, _USUAL_PORTS[parts.scheme])
            return f"{parts.scheme}://{host}" + ("" if is_usual else f":{parts.port}")
    raise BadInput(
        "bad-origin",
        "Give the website's address, such as https://school.example, and not '{typed}'.",
        typed=typed,
    )
