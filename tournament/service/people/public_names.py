"""Use cases: what a published site will call each player."""

from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.people import club_key
from tournament.domain.questions import Answer, Question
from tournament.domain.short_names import given_name_if_needed, last_name_in
from tournament.messages import Hint, Message, command
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import competition
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.service.people.publicity import public_name
from tournament.service.tournaments.roll import unknown_club
from tournament.store import listings, register
from tournament.store.register import Player


@dataclass(frozen=True)
class PublicNameView:
    name: str
    public_name: str
    club: str | None
    id: str
    chosen: bool
    """The director has set it."""


class PublicNames(UseCases):
    PART_OF = "players"

    @reads(DIRECTOR, within="slug")
    def public_names(self, slug: str) -> list[PublicNameView]:
        """Of a tournament, a festival or a season, by school."""
        with self._session.reading() as work:
            return _views(work, slug)

    def order_of_names(self, slug: str) -> Question | None:
        """What to ask before publishing, if any short name rests on the order of its words."""
        with self._session.reading() as work:
            one_a_school = {
                club_key(club): Message(
                    "{name} would be “{short}”.", name=p.name, short=public_name(p)
                )
                for p, club in _entered(work, slug).items()
                if last_name_in(p.name or "") and not (p.given_name or p.public_name)
            }
        if not one_a_school:
            return None
        mixed = Hint(
            "If lists differ, stop and use {how}.", command("players.public_names"), slug=slug
        )
        return Question(
            Message("The site leaves out surnames. Which comes first in these players’ names?"),
            [
                Answer(Message("The given name"), "surnames_first", False),
                Answer(Message("The surname"), "surnames_first", True),
            ],
            [*one_a_school.values(), mixed],
        )

    @writes(DIRECTOR)
    def surnames_first(
        self, slug: str, *, club: str | None = None, undo: bool = False
    ) -> list[PublicNameView]:
        """Say that these players' names, or one school's, are written with the surname first."""
        with self._session.registering() as work:
            everyone = _entered(work, slug)
            meant = [
                p for p, own in everyone.items() if club is None or club_key(own) == club_key(club)
            ]
            if club and not meant:
                raise unknown_club(club, slug, list(filter(None, set(everyone.values()))))
            last = {p: last_name_in(p.name or "") for p in meant}
            meant = [p for p in meant if p.given_name in (None, last[p])]  # Or its roster said.
            given = {p: None if undo else last[p] for p in meant}
            register.save(
                work.transaction,
                [
                    p._replace(given_name=given_name_if_needed(p.name or "", given[p]))
                    for p in meant
                ],
            )
            listings.note_renaming_in(work.transaction, [work.listing(slug).id])
            return _views(work, slug)


def _entered(work: UnitOfWork, slug: str) -> dict[Player, str | None]:
    """Each with their entry's club."""
    entries = (stream.names.spelt(number) for stream, number in competition(work, slug).entries())
    clubs = {entry.uid: entry.details.club for entry in entries if entry.uid}
    return {p: clubs[uid] for uid, p in register.with_uids(work.transaction, clubs).items()}


def _views(work: UnitOfWork, slug: str) -> list[PublicNameView]:
    views = (
        PublicNameView(p.name or "", public_name(p), club, p.uid or "", bool(p.public_name))
        for p, club in _entered(work, slug).items()
    )
    return sorted(views, key=lambda each: (sort_key(each.club or ""), sort_key(each.name)))
