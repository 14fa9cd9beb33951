"""The session from which a site is made: one snapshot, with the names that the public may see."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tournament.domain import people
from tournament.domain.short_names import initials, is_order_known, short_name
from tournament.messages import Message, Plural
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
    return not (player.public_name or is_order_known(player.name or "", player.given_name))


def name_for_public(player: Player, *, short: bool = True) -> str:
    """One that the director has set stands even beside full names."""
    name = player.name or ""
    if short and order_is_guessed(player):
        return initials(name)
    return player.public_name or (short_name(name, player.given_name) if short else name)


def _aliases(whole: Competition, work: UnitOfWork, short: bool) -> Aliases:
    """Across all its tournaments, so that a child is called the same on every page."""
    entries = [
        (stream, number, stream.names.spelt(number))
        for stream in whole.tournaments
        for number, entry in stream.names.everyone().items()
        if entry.name is not None
    ]
    players = register.with_uids(work.transaction, (e.uid for *_, e in entries if e.uid))
    present: dict[int, tuple[str, people.Details]] = {}
    gone: dict[int, people.Alias] = {}
    for stream, number, entry in entries:
        shown = name_for_public(players[entry.uid or ""], short=short)
        if number in stream.state.field.entrants:
            present[entry.id] = shown, entry.details
        else:  # One who has left is in no table, so no namesake need be told apart from them.
            gone[entry.id] = people.Alias(shown, shown)
    return gone | people.aliases(present, work.reader.say)


def notes_on_initials(work: UnitOfWork, slug: str) -> list[Message]:
    if not (count := sum(map(order_is_guessed, entered_with_clubs(work, slug)))):
        return []
    told = Plural(
        "{count:,} player is shown by initials, as it is not known which name is the surname.",
        "{count:,} players are shown by initials, as it is not known which name is the surname.",
        count=count,
    )
    return [told]


def entered_with_clubs(work: UnitOfWork, slug: str) -> dict[Player, str | None]:
    """Each with their entry's club."""
    entries = (stream.names.spelt(number) for stream, number in competition(work, slug).entries())
    clubs = {entry.uid: entry.details.club for entry in entries if entry.uid}
    return {p: clubs[uid] for uid, p in register.with_uids(work.transaction, clubs).items()}
