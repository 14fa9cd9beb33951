"""What an archive holds, and all the checks of it that need no database."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tournament.domain.errors import BadInput
from tournament.domain.people import Details, stored_name, tag_of
from tournament.domain.series.events import SeriesCreated
from tournament.domain.series.series import Series
from tournament.domain.text import fold
from tournament.domain.tournament import Tournament
from tournament.messages import Message
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.slugs import valid_slug
from tournament.service.integrity.archive import vetted
from tournament.service.integrity.series import vetted_series
from tournament.store.chain import Stored, uuid_of
from tournament.store.entry_details import Sealed, with_salt
from tournament.store.register import Player

ArchivedEvent: TypeAlias = Stored


@dataclass(frozen=True)
class ArchivedDetails:
    club: str | None
    rating: int | None
    category: str | None
    salt: str | None


class ArchivedEntrant(NamedTuple):
    """With their entry's present details. What follows `category` is not in version 1."""

    entrant: int
    name: str | None
    """None for a player who was erased, and who may still have a `club` and a `category`."""
    club: str | None
    rating: int | None
    category: str | None
    salt: str | None = None
    earlier: tuple[ArchivedDetails, ...] = ()
    id: str | None = None
    """An erased player has none, or one that only joins their entries within a series' archive."""
    namesakes: tuple[str, ...] = ()
    """The ids of the other players of that name in its database."""
    label: str | None = None
    """This and the next two are from version 4, and only where there is one."""
    given_name: str | None = None
    public_name: str | None = None


class Archive(NamedTuple):
    """A tournament's, or a series', which has `tournaments` in place of `entrants`."""

    slug: str
    entrants: Sequence[ArchivedEntrant]
    events: Sequence[ArchivedEvent]
    state: Tournament | Series | None = None
    """What the events add up to, once they have been verified."""
    tournaments: Sequence["Archive"] = ()
    is_a_template: bool = False
    """It holds settings alone, and each import makes a new event from them."""

    @property
    def is_of_a_series(self) -> bool:
        return bool(self.events) and self.events[0].type == SeriesCreated.__name__

    @property
    def uuid(self) -> str:
        """Once it has been verified."""
        return uuid_of(self.events)

    def verified(self, progress: Progress = quietly) -> "Archive":
        if self.state:
            return self
        if self.is_of_a_series or self.tournaments:
            return _verified_series(self, progress)
        return _verified_tournament(self, progress)


class CheckedEntrant(NamedTuple):
    player: Player
    namesakes: Sequence[str]
    details: list[Sealed]
    """One who was erased has none."""
    present: Details
    """The entry's, some of which an erasure may have kept."""


def checked(entrants: Sequence[ArchivedEntrant]) -> dict[int, CheckedEntrant]:
    """By entrant number."""
    numbered = {}
    for place, entrant in enumerate(entrants, 1):
        if entrant.entrant != place:
            raise _bad_entrant(place, Message("It is missing, or out of order."))
        try:
            numbered[place] = _with_all_checked(entrant)
        except BadInput as refusal:
            raise _bad_entrant(place, refusal.message) from None
    return numbered


def damaged(why: Message) -> BadInput:
    return BadInput(
        "bad-archive",
        "Nothing was imported, as the archive is damaged: {why}. Export it again.",
        why=why,
    )


def _verified_tournament(archive: Archive, progress: Progress) -> Archive:
    entrants = checked(archive.entrants)
    state = vetted(archive.events, {n: each.details for n, each in entrants.items()}, progress)
    _require_distinct(entrants, set(state.field.expected))
    return archive._replace(state=state)


def _verified_series(archive: Archive, progress: Progress) -> Archive:
    state, tournaments = vetted_series(archive.events, progress), []
    for each in archive.tournaments:
        with _naming(valid_slug(each.slug)):
            tournaments.append(_verified_tournament(each, progress))
    uuids = [each.uuid for each in tournaments]
    if archive.entrants or uuids != list(state.members) or archive.uuid in uuids:
        raise damaged(Message("its tournaments are not those that its log names"))
    return archive._replace(state=state, tournaments=tournaments)


@contextmanager
def _naming(slug: str) -> Iterator[None]:
    try:
        yield
    except BadInput as fault:
        raise BadInput(fault.code, "{section}: {what}", section=slug, what=fault.message) from None


def _with_all_checked(entrant: ArchivedEntrant) -> CheckedEntrant:
    present = Details().edited(entrant.club, None, entrant.category)
    if entrant.name is None:
        # The space keeps this id apart from that of any player who has a name.
        return CheckedEntrant(Player(uid=entrant.id and f"erased {entrant.id}"), (), [], present)
    name = stored_name(entrant.name)
    every: list[ArchivedEntrant | ArchivedDetails] = [entrant, *entrant.earlier]
    codes = (entrant.id, *entrant.namesakes, *(each.salt for each in every))
    if not all(code is None or re.fullmatch("[0-9a-z]{1,64}", code) for code in codes):
        raise BadInput("bad-archive", "It has an id or a salt that this program never makes.")
    sealed = [
        with_salt(entrant.entrant, Details().edited(e.club, e.rating, e.category), e.salt)
        for e in every
    ]
    once = {each.digest: each for each in reversed(sealed)}
    player = Player(
        0, name, entrant.id, sealed[0].details, *(e and tag_of(e) for e in entrant[-3:])
    )
    return CheckedEntrant(player, entrant.namesakes, list(once.values()), present)


def _require_distinct(entrants: Mapping[int, CheckedEntrant], playing: Container[int]) -> None:
    numbers: dict[str, int] = {}
    for number, (player, *_) in entrants.items():
        known_as = f"@{player.uid}" if player.uid else fold(player.name or "")
        counts = player.name and (number in playing or not player.uid)
        if counts and (first := numbers.setdefault(known_as, number)) != number:
            same = Message("Entrant {first} has the same name.", first=first)
            if player.uid:
                same = Message("Entrant {first} has the same id.", first=first)
            raise _bad_entrant(number, same)


def _bad_entrant(number: int, why: Message) -> BadInput:
    return BadInput(
        "bad-archive",
        "Nothing was imported, as entrant {number} of the archive is wrong. {why}",
        number=number,
        why=why,
    )
