"""Use cases: what a published site will call each player."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from tournament.domain.collation import sort_key
from tournament.domain.people import club_key
from tournament.domain.questions import Answer, Question, Undecided
from tournament.domain.short_names import (
    initials,
    is_order_known,
    is_surname_first,
    last_name_in,
    short_name,
)
from tournament.messages import Message
from tournament.service.core.access.declarations import DIRECTOR, reads, writes
from tournament.service.core.publicity import entered_with_clubs, name_for_public, order_is_guessed
from tournament.service.core.unit_of_work import UnitOfWork, UseCases
from tournament.service.tournaments.roll import unknown_club
from tournament.store import listings, register
from tournament.store.register import Player

_NEITHER = "initials"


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
        with self._session.reading() as work:
            unsure = {
                p: club for p, club in entered_with_clubs(work, slug).items() if order_is_guessed(p)
            }
        # All the answers first, so that no lock is held meanwhile.
        answers = [e for e in ask(_which_first(unsure)) if e.field != _NEITHER] if unsure else []
        if not answers:
            return
        with self._session.registering() as work:
            for _, first, uids, _ in answers:
                assert isinstance(uids, list)
                players = register.with_uids(work.transaction, uids).values()
                _save(work, slug, [_ordered(p, surname_first=first == "surname") for p in players])

    @writes(DIRECTOR)
    def surnames_first(
        self, slug: str, *, club: str | None = None, undo: bool = False, overrule: bool = False
    ) -> list[PublicNameView]:
        """Say that the names in doubt, or one school's, have the surname first. `undo` says last.

        With none in doubt, it asks before it turns any round, unless told to `overrule`.
        """
        with self._session.registering() as work:
            everyone = entered_with_clubs(work, slug)
            meant = [
                p for p, own in everyone.items() if club is None or club_key(own) == club_key(club)
            ]
            if club and not meant:
                raise unknown_club(club, slug, list(filter(None, set(everyone.values()))))
            unsure = [] if overrule else list(filter(order_is_guessed, meant))
            ordered = {p: _ordered(p, surname_first=not undo) for p in unsure or meant}
            if not (unsure or overrule):
                _require_none_turned(ordered)
            _save(work, slug, list(ordered.values()))
            return _views(work, slug)


def _ordered(player: Player, *, surname_first: bool) -> Player:
    """A given name from a roster's own column stays."""
    name, known = player.name or "", player.given_name
    is_from_a_roster = known and is_order_known(name, known) and not is_surname_first(name, known)
    if is_from_a_roster or not (last := last_name_in(name)):
        return player
    return player._replace(given_name=last if surname_first else "")


def _save(work: UnitOfWork, slug: str, players: Sequence[Player]) -> None:
    register.save(work.transaction, players)
    listings.note_renaming_in(work.transaction, [work.listing(slug).id])


def _require_none_turned(ordered: Mapping[Player, Player]) -> None:
    shown = ((name_for_public(old), name_for_public(new)) for old, new in ordered.items())
    if turned := [
        Message("“{was}” becomes “{now}”", was=was, now=now) for was, now in shown if was != now
    ]:
        asked = Message("These names would be turned round. Is no surname shown then?")
        answer = Answer(Message("Turn them round"), "overrule", True)
        raise Undecided("names-turned", Question(asked, [answer], turned))


def _which_first(clubs: Mapping[Player, str | None]) -> Question:
    """Its parts are the schools and, within one, each player."""
    schools: dict[str, dict[Player, str | None]] = defaultdict(dict)
    for player, club in clubs.items():
        schools[club_key(club)][player] = club
    parts = [*schools.values()] if len(schools) > 1 else [{p: clubs[p]} for p in clubs]
    uids, name = [player.uid or "" for player in clubs], next(iter(clubs)).name or ""
    given = Message("The given name, so show “{name}”", name=short_name(name))
    surname = Message("The surname, so show “{name}”", name=short_name(name, last_name_in(name)))
    neither = Message("I do not know, so show “{name}”", name=initials(name))
    return Question(
        Message("Surnames are kept from the public. Which comes first in these names?"),
        [
            Answer(given, "given-name", uids),
            Answer(surname, "surname", uids),
            Answer(neither, _NEITHER, uids),
        ],
        [
            Message(
                "{section}: {what}",
                section=next(iter(school.values())) or Message("No school"),
                what=[player.name for player in school],
            )
            for school in schools.values()
        ],
        parts=list(map(_which_first, parts)) if parts[1:] else (),
    )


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
        for p, club in entered_with_clubs(work, slug).items()
    )
    return sorted(views, key=lambda each: (sort_key(each.club or ""), sort_key(each.name)))
