"""The session from which a site is made: one snapshot, with the names that the public may see."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from tournament.domain import people
from tournament.domain.short_names import initials, is_surname_first, last_name_in, short_name
from tournament.service.core.competition import Competition, competition
from tournament.service.core.event_stream import StateCache
from tournament.service.core.names import Aliases
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.store import register
from tournament.store.register import Player


@contextmanager
def in_public(session: Session, slug: str, *, short: bool) -> Iterator[tuple[Session, Competition]]:
    """It takes no lock, and whatever is stored meanwhile is not seen."""
    with session.reading() as work:
        whole = competition(work, slug)
        whole.require_shown()
        session = replace(session, aliases=_aliases(whole, work, short), cached=StateCache())
        public = UnitOfWork(work.transaction, session, writes=False)
        yield session.within(public), competition(public, slug)


def order_is_guessed(player: Player) -> bool:
    told = player.given_name is not None or player.public_name
    return not told and bool(last_name_in(player.name or ""))


def names_for_public(
    schools: Mapping[Player, str | None], *, short: bool = True
) -> dict[Player, str]:
    """One that the director has set stands even beside full names."""
    turned = {
        people.club_key(school)
        for player, school in schools.items()
        if is_surname_first(player.name or "", player.given_name)
    }

    def shown(player: Player) -> str:
        name = player.name or ""
        if not short:
            return name
        # A latecomer may have been copied from the school's list, or typed the usual way round.
        if people.club_key(schools[player]) in turned and order_is_guessed(player):
            return initials(name)
        return short_name(name, player.given_name)

    return {player: player.public_name or shown(player) for player in schools}


def _aliases(whole: Competition, work: UnitOfWork, short: bool) -> Aliases:
    """Across all its tournaments, so that a child is called the same on every page."""
    entries = [
        (stream, number, stream.names.spelt(number))
        for stream in whole.tournaments
        for number, entry in stream.names.everyone().items()
        if entry.name is not None
    ]
    players = register.with_uids(work.transaction, (e.uid for *_, e in entries if e.uid))
    schools = {players[entry.uid or ""]: entry.details.club for *_, entry in entries}
    names = names_for_public(schools, short=short)
    present: dict[int, tuple[str, people.Details]] = {}
    gone: dict[int, people.Alias] = {}
    for stream, number, entry in entries:
        shown = names[players[entry.uid or ""]]
        if number in stream.state.field.entrants:
            present[entry.id] = shown, entry.details
        else:  # One who has left is in no table, so no namesake need be told apart from them.
            gone[entry.id] = people.Alias(shown, shown)
    return gone | people.aliases(present, work.reader.say)
