"""Use cases: erasing a person, with word of what that does to the club tables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from tournament.domain.errors import Refusal
from tournament.messages import Hint, Message, option
from tournament.projections import members
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.names import briefly
from tournament.service.core.people import registered
from tournament.service.core.unit_of_work import Session, UnitOfWork, UseCases
from tournament.service.people.players import Players, scrubbed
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


def _finish(session: Session, answer: ErasureView | dict[str, Any] | bool) -> ErasureView:
    """A retry's answer is as its first try stored it, and an earlier release stored a flag."""
    if not isinstance(answer, ErasureView):
        answer = ErasureView(**answer) if isinstance(answer, dict) else ErasureView(answer)
    return answer if answer.dry_run else replace(answer, scrubbed=scrubbed(session))


class Erasures(UseCases):
    PART_OF = "players"

    @writes(DIRECTOR, private=True, afterwards=_finish)
    def erase(self, player: str, *, keep_club: bool = True, dry_run: bool = False) -> ErasureView:
        """Take a person's name and details out of the database for good. Their results stay.

        Their entries keep the club and the category unseen, so that no table or prize changes.
        With `keep_club` false, those go too.
        """
        session = self._session
        with session.registering() as work:
            person = registered(work.transaction, player)
            losses = {} if keep_club else {each.slug: each for each in _losses(work, person.id)}
            if not dry_run:
                Players(session.within(work)).erase(player, keep_club=keep_club)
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
