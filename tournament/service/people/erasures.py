"""Use cases: erasing a person, with word of what that does to the club tables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from tournament.domain.errors import Refusal
from tournament.messages import Hint, Message, option
from tournament.projections import members
from tournament.service.admin.scrubbing import scrub
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.names import briefly
from tournament.service.core.people import (
    erase_person,
    registered,
)
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.service.series.combined import PlaceChange, Table
from tournament.store import listings


@dataclass(frozen=True)
class ErasureView:
    scrubbed: bool
    """False if old copies may linger in the database, until `database.scrub` clears them."""
    dry_run: bool = False
    keep_club: bool = False
    club_tables: list[str] = field(default_factory=list)
    """The festivals and tournaments whose club table it changes."""
    warnings: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.scrubbed


def _finish(session: Session, answer: ErasureView | dict[str, Any]) -> ErasureView:
    """A retry's answer is as its first try stored it."""
    view = ErasureView(**answer) if isinstance(answer, dict) else answer
    return view if view.dry_run else replace(view, scrubbed=scrubbed(session))


class Erasures(UseCases):
    PART_OF = "players"

    @writes(DIRECTOR, private=True, afterwards=_finish)
    def erase(self, player: str, *, keep_club: bool = True) -> ErasureView:
        """Take a person's name and details out of the database and the copies made of it.

        Their tokens are revoked, and their results stay. Their entries keep the club and the
        category unseen, so that no table or prize changes. With `keep_club` false, those go too.
        """
        session, dry_run = self._session, self._session.dry_run
        with session.registering() as work:
            person = registered(work.transaction, player)
            losses = {} if keep_club else {each.slug: each for each in _losses(work, person.id)}
            had = erase_person(
                work.transaction, person, session.signature.now(), keep_club=keep_club
            )
            session.just_erased.extend((each, keep_club) for each in had)
        warning = (_foretold if dry_run else _told)(list(losses.values()))
        warnings = [session.reader.say(warning)] if losses else []
        return _finish(session, ErasureView(False, dry_run, keep_club, list(losses), warnings))


def _losses(work: UnitOfWork, player_id: int) -> Iterator[PlaceChange]:
    """A section's own table is spoken of only if its festival's stays as it is."""
    for slug, entries in listings.entries(work.transaction, [player_id]).items():
        # A damaged log must not stand in the way of an erasure.
        with suppress(Refusal, LookupError, ValueError):
            stream = work.stream(slug)
            if stream.cancelled or not any(stream.names.details(n).club for n in entries):
                continue
            festival = members.festival_of(work.transaction, stream.id)
            for table in [festival.slug, slug] if festival else [slug]:
                if loss := Table(work, table).without(player_id):
                    yield loss
                    break


def _foretold(losses: list[PlaceChange]) -> Message:
    falls = [
        Message("In {title}, {club} falls from place {was} to place {now}.", **loss._asdict())
        for loss in losses
        if loss.now and loss.now != loss.was
    ]
    return Message(
        "This will change the club table of {titles}, as their results will count for no club.",
        *falls,
        Hint("To keep their points for the club, use {how}.", option("keep_club")),
        titles=briefly([loss.title for loss in losses]),
    )


def _told(losses: list[PlaceChange]) -> Message:
    """It may be stored for a retry, so it gives no clue to the club."""
    return Message(
        "This has changed the club table of {titles}, as their results now count for no club. "
        "Check any prizes and certificates that were printed.",
        titles=briefly([loss.title for loss in losses]),
    )


def scrubbed(session: Session) -> bool:
    """The erasure is stored by now, so a failure here must not be reported as its refusal."""
    if session.batch or session.dry_run:
        return False
    try:
        scrub(session)
    except Refusal:
        return False
    return True
