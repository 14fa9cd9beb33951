"""Where each of an archive's logs goes: it is new here, is continued, or has parted from ours."""

import uuid
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.series.series import Series
from tournament.domain.text import fold
from tournament.messages import Hint, option
from tournament.messages.terms import term
from tournament.service.archives.archived import Archive
from tournament.service.core.slugs import MAX_SLUG, free_slug, valid_slug
from tournament.service.core.unit_of_work import UnitOfWork
from tournament.store import hosting, listings
from tournament.store.chain import Stored
from tournament.store.listings import Kind, Listing
from tournament.store.log import Log

Outcome = Literal["new", "updated", "same", "ahead", "replaced", "set-aside"]
"""`ahead`: the log here holds all of the archive's, and goes on."""
THEIRS, OURS = "theirs", "ours"
_LONGEST_STEM = MAX_SLUG - len("-99999")


class Parting(NamedTuple):
    """Both copies have been changed since they were the same."""

    ours: Listing
    after: int
    """Their last event in common."""
    taking: str | None
    """Until the director says, theirs is stored as if set aside, to be compared."""


@dataclass(frozen=True)
class ImportTarget:
    archive: Archive
    listing: Listing
    log: Log
    held: int
    """How many events it had before."""
    parting: Parting | None = None

    @property
    def fresh(self) -> Sequence[Stored]:
        return self.archive.events[self.held :]

    @property
    def outcome(self) -> Outcome:
        if self.parting:
            return "replaced" if self.parting.taking == THEIRS else "set-aside"
        if self.fresh:
            return "updated" if self.held else "new"
        return "same" if self.held == len(self.archive.events) else "ahead"

    @property
    def standing(self) -> Listing:
        """The copy that goes on."""
        return self.parting.ours if self.parting and self.outcome == "set-aside" else self.listing

    @property
    def aside(self) -> Listing | None:
        return self.parting and (self.parting.ours if self.outcome == "replaced" else self.listing)


def import_targets(
    work: UnitOfWork, archive: Archive, slug: str | None, take: Sequence[str], *, renumber: bool
) -> list[ImportTarget]:
    """The archive's own, then its tournaments'. `slug` is the one asked for, if any was."""
    taking = _taking(take)
    own = _existing(work, archive, taking)
    if not (own or renumber) and (taken := listings.called(work.transaction, slug or archive.slug)):
        raise Conflict(
            "slug-taken",
            "Another {kind} here is called '{slug}'.",
            Hint("To give this one another name, use {how}.", option("slug"), option("renumber")),
            slug=taken.slug,
            kind=term("kind", taken.kind),
        )
    own = own or _new(work, archive, slug or archive.slug)
    if own.outcome != "new" and slug not in (None, own.standing.slug):
        raise already_here(own.standing)
    every = [own]
    for each in archive.tournaments:
        # Festivals share section slugs such as u8, so a taken one gets the series' as a prefix.
        name = each.slug
        if listings.called(work.transaction, name):
            name = f"{own.standing.slug}-{name.removeprefix(f'{archive.slug}-')}"[:MAX_SLUG]
        every.append(_existing(work, each, taking) or _new(work, each, name))
    if not (
        take or any(each.fresh for each in every)
    ):  # The director may have had second thoughts.
        return [replace(e, parting=e.parting and e.parting._replace(taking=None)) for e in every]
    return every


def already_here(listing: Listing) -> Conflict:
    return Conflict(
        "already-imported",
        "That {kind} is already here, as {slug}.",
        Hint(
            "To keep a second copy, import it into another database with {how}.", option("database")
        ),
        slug=listing.slug,
        kind=term("kind", listing.kind),
    )


def _taking(typed: Sequence[str]) -> dict[str, str]:
    """By slug, or by none for all."""
    taking = {slug: word for slug, _, word in (fold(each).rpartition("=") for each in typed)}
    if wrong := set(taking.values()) - {THEIRS, OURS}:
        raise BadInput(
            "bad-decision",
            "Take theirs or ours, as in SLUG=theirs, and not '{typed}'.",
            typed=min(wrong),
        )
    return taking


def _existing(work: UnitOfWork, archive: Archive, taking: Mapping[str, str]) -> ImportTarget | None:
    transaction = work.transaction
    ours = listings.with_uuid(transaction, archive.uuid)
    if ours is None:
        return None
    if ours.kind == "tournament":
        listings.called(transaction, ours.slug, lock=True)
    log = Log(transaction, ours.id, ours.slug)
    shorter = min(log.head().seq, len(archive.events))

    def differs(seq: int) -> bool:
        """A hash covers all before it."""
        return log.until(seq).head().hash != archive.events[seq - 1].hash

    if not differs(shorter):
        return ImportTarget(archive, ours, log, log.head().seq)
    after = bisect_left(range(1, shorter), True, key=differs)
    parting = Parting(ours, after, taking.get(ours.slug) or taking.get(""))
    aside = f"{ours.slug}-set-aside"[:_LONGEST_STEM]
    if parting.taking == THEIRS:
        renamed = ours._replace(slug=free_slug(work, aside), uuid=str(uuid.uuid4()))
        listings.relist(transaction, renamed)
        hosting.note(transaction, restored=renamed.uuid)
        work.streams.pop(ours.slug, None)
        return replace(_new(work, archive, ours.slug), parting=parting._replace(ours=renamed))
    # Made from its head, so that the same file is known again and is not asked about twice.
    known_as = str(uuid.uuid5(uuid.NAMESPACE_OID, archive.events[-1].hash))
    if earlier := listings.with_uuid(transaction, known_as):
        kept = Log(transaction, earlier.id, earlier.slug)
        return ImportTarget(
            archive, earlier, kept, len(archive.events), parting._replace(taking=OURS)
        )
    return replace(_new(work, archive, aside, known_as), parting=parting)


def _new(
    work: UnitOfWork, archive: Archive, slug: str, known_as: str | None = None
) -> ImportTarget:
    """A slug that is taken is numbered."""
    slug = valid_slug(slug)
    if listings.called(work.transaction, slug):
        slug = free_slug(work, slug[:_LONGEST_STEM])
    kind: Kind = archive.state.kind if isinstance(archive.state, Series) else "tournament"
    number = listings.add_log(work.transaction, slug, kind, known_as or archive.uuid)
    listing = Listing(number, slug, kind, known_as or archive.uuid)
    return ImportTarget(archive, listing, Log(work.transaction, number, slug), held=0)
