"""The short names of tournaments, festivals and seasons: typed, or made from a name."""

import re
import unicodedata
from collections.abc import Callable
from itertools import chain, count

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.text import fold
from tournament.messages import Hint, Message, option, term
from tournament.service.core.competition import competition
from tournament.service.core.unit_of_work import UnitOfWork
from tournament.store import listings
from tournament.store.listings import Kind

MAX_SLUG = 64
_MAX_MADE = 32
"""It goes into every QR code, where a Persian letter takes the room of six."""


def valid_slug(typed: str) -> str:
    slug = fold(typed)
    if len(slug) > MAX_SLUG or not re.fullmatch(r"\w[\w-]*", slug):
        raise BadInput(
            "bad-slug",
            "'{slug}' cannot be a short name; use up to 64 letters, digits and "
            "hyphens, as in winter-cup.",
            Hint("For the full title, use {how}.", option("name")),
            slug=typed,
        )
    return slug


def slug_for(typed: str | None, name: str | None, kind: Kind) -> Callable[[UnitOfWork], str]:
    """Checks at once, before a database is made. What it gives then chooses, under the lock."""
    if typed is not None:
        slug = valid_slug(typed)
        return lambda _: slug
    if not name:
        raise BadInput("no-name", "Give the {kind} a name.", kind=term("kind", kind))
    return lambda work: free_slug(work, stem(name) or kind)


def stem(name: str, most: int = _MAX_MADE) -> str:
    """`winter-cup` from `Winter Cup!`, in any script. Empty if it has no letter or digit."""
    unmarked = (c for c in fold(name) if c != "'" and not unicodedata.category(c).startswith("M"))
    words = "-".join(re.findall(r"\w+", fold("".join(unmarked))))
    return words if len(words) <= most else words[: most + 1].rpartition("-")[0] or words[:most]


def free_slug(work: UnitOfWork, wanted: str) -> str:
    """`cup`, or else `cup-2`, and so on."""
    tries = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    taken = listings.slugs_from(work.transaction, wanted)
    return next(slug for slug in tries if slug not in taken)


def claim(work: UnitOfWork, slug: str, kind: Kind, uuid: str) -> int:
    """Reserve a slug for a new log, and give its id."""
    if taken := listings.called(work.transaction, slug):
        kept = Message("It is cancelled, but keeps its name and its log.")
        raise Conflict(
            "slug-taken",
            "There is already a {kind} '{slug}'; choose another.",
            kept if competition(work, slug).status == "cancelled" else None,
            slug=slug,
            kind=term("kind", taken.kind),
        )
    return listings.add_log(work.transaction, slug, kind, uuid)
