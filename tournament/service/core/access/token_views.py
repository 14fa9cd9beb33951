"""Tokens as they are shown."""

from dataclasses import dataclass
from datetime import datetime

from tournament.store.tokens import Role


@dataclass(frozen=True)
class TokenView:
    id: str
    """The actor of every event that the token stores."""
    role: Role
    tournament: str | None
    player: str | None
    entrant: int | None
    created: datetime
    revoked: datetime | None
    name: str | None
    """What the director calls a desk's token. A website's has its origins."""
    url: str | None
    """The address in its link. None for one that release 0.1 made."""


@dataclass(frozen=True)
class NewTokenView(TokenView):
    token: str
    """Shown this once, unless it is the spectators'."""
    link: str


@dataclass(frozen=True)
class WebsiteView(NewTokenView):
    """Its `link` gives JSON."""

    frame: str
    """The HTML to put in a page. A festival's has a frame for each section, and for the clubs."""
    warnings: list[str]
