"""Where each of the service's addresses lies in a site, and the way to it from another page."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import ClassVar

from tournament.domain.text import fold
from tournament.web.pages.frame import Links


@dataclass(frozen=True)
class Layout:
    """No name in it comes from a person's, and all are in lower-case ASCII."""

    home: str
    """The slug whose pages are at the top."""
    assets: set[str] = field(default_factory=set)
    """The styles, scripts and pictures that pages have asked for."""

    def file(self, path: str, page: object = 1, show: object = None, category: object = "") -> str:
        """`standings-2.html`, or in a festival `t-u8/standings-2.html`."""
        if path == "/":
            return "index.html"
        _, _, slug, *part = path.split("/")
        folder = "" if slug == self.home else f"{_safe('t', slug)}/"
        folder += f"{_safe('category', fold(str(category)))}/" if category else ""
        return f"{folder}{'/'.join(part) or show or 'index'}{'' if page == 1 else f'-{page}'}.html"


def _safe(prefix: str, name: str) -> str:
    """The prefix keeps it from our own names, and from those that Windows forbids, as `con`."""
    if re.fullmatch("[a-z0-9_-]{1,64}", name):
        return f"{prefix}-{name}"
    return f"{prefix}_{hashlib.sha256(name.encode()).hexdigest()[:12]}"


@dataclass(frozen=True, kw_only=True)
class SiteLinks(Links):
    published: ClassVar[bool] = True
    layout: Layout
    here: str
    """The file that the links are in."""

    def asset(self, name: str) -> str:
        self.layout.assets.add(name)
        return self._way_to(f"static/{name}")

    def to(self, path: str, **query: object) -> str:
        return self._way_to(self.layout.file(path, **query))

    def _way_to(self, file: str) -> str:
        return "../" * self.here.count("/") + file
