"""Use cases: what a published site will call each player."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.people import club_key
from tournament.domain.questions import Answer, Question
from tournament.domain.short_names import is_order_known, is_surname_first, last_name_in, short_name
from tournament.messages import Message, Plural
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.competition import competition
from tournament.service.core.names import briefly
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.service.people.publicity import name_for_public, order_is_guessed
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
    in_doubt: bool = False
    """Either name may be the surname, so it is initials until `surnames_first` says."""


class PublicNames(UseCases):
    PART_OF = "players"

    @reads(DIRECTOR, within="slug")
    def public_names(self, slug: str) -> list[PublicNameView]:
        """Of a tournament, a festival or a season, by school."""
        with self._session.reading() as work:
            return _views(work, slug)

    def settle_order(self, slug: str, ask: Callable[[Question], Iterable[Answer]]) -> None:
        """Have `ask` say which comes first, wherever a short name would rest on a guess."""
        schools = defaultdict(list)
        with self._session.reading() as work:
            for player, club in _entered(work, slug).items():
                if order_is_guessed(player):
                    schools[club_key(club)].append((player, club))
        if not schools:
            return
        parts = [_which_first([school]) for school in schools.values()]
        whole = _which_first([*schools.values()])._replace(parts=parts if parts[1:] else ())
        answers = list(ask(whole))  # All of them first, so that no lock is held meanwhile.
        with self._session.registering() as work:
            for _, first, uids, _ in answers:
                assert isinstance(uids, list)
                players = register.with_uids(work.transaction, uids).values()
                _note_order(work, slug, players, surname_first=first == "surname")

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
            _note_order(work, slug, meant, surname_first=not undo)
            return _views(work, slug)


def notes_on_initials(work: UnitOfWork, slug: str) -> list[Message]:
    if not (count := sum(map(order_is_guessed, _entered(work, slug)))):
        return []
    told = Plural(
        "{count:,} player is shown by initials, as it is not known which name is the surname.",
        "{count:,} players are shown by initials, as it is not known which name is the surname.",
        count=count,
    )
    return [told]


def _note_order(
    work: UnitOfWork, slug: str, players: Iterable[Player], *, surname_first: bool
) -> None:
    noted = []
    for player in players:
        name, known = player.name or "", player.given_name
        is_from_a_roster = (
            known and is_order_known(name, known) and not is_surname_first(name, known)
        )
        if (last := last_name_in(name)) and not is_from_a_roster:
            noted.append(player._replace(given_name=last if surname_first else ""))
    register.save(work.transaction, noted)
    listings.note_renaming_in(work.transaction, [work.listing(slug).id])


def _which_first(schools: Sequence[Sequence[tuple[Player, str | None]]]) -> Question:
    uids = [player.uid or "" for school in schools for player, _ in school]
    name = schools[0][0][0].name or ""
    given = Message("The given name, so show “{name}”", name=short_name(name))
    surname = Message("The surname, so show “{name}”", name=short_name(name, last_name_in(name)))
    return Question(
        Message("Surnames are kept from the public. Which comes first in these names?"),
        [Answer(given, "given-name", uids), Answer(surname, "surname", uids)],
        [
            Message(
                "{section}: {what}",
                section=school[0][1] or Message("No school"),
                what=briefly([player.name or "" for player, _ in school]),
            )
            for school in schools
        ],
    )


def _entered(work: UnitOfWork, slug: str) -> dict[Player, str | None]:
    """Each with their entry's club."""
    entries = (stream.names.spelt(number) for stream, number in competition(work, slug).entries())
    clubs = {entry.uid: entry.details.club for entry in entries if entry.uid}
    return {p: clubs[uid] for uid, p in register.with_uids(work.transaction, clubs).items()}


def _views(work: UnitOfWork, slug: str) -> list[PublicNameView]:
    views = (
        PublicNameView(
            p.name or "",
            name_for_public(p),
            club,
            p.uid or "",
            bool(p.public_name),
            order_is_guessed(p),
        )
        for p, club in _entered(work, slug).items()
    )
    return sorted(views, key=lambda each: (sort_key(each.club or ""), sort_key(each.name)))
