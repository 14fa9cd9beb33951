"""Telling a practice event and its robots from real ones, by who signed their events."""

from collections.abc import Collection

from tournament.domain.events import PlayersEntered
from tournament.store import listings, register
from tournament.store.listings import LISTINGS, Listing
from tournament.store.log import Log
from tournament.store.register import Player
from tournament.store.tables import TournamentRow, table_of
from tournament.store.transaction import Transaction

PRACTICE = "practice"
"""It signs a practice event's first command, and begins its slug. A name alone proves nothing."""

_NAMED_SO = LISTINGS.where(table_of(TournamentRow).c.slug.startswith(PRACTICE))


def is_practice(transaction: Transaction, listing: Listing) -> bool:
    if not listing.slug.startswith(PRACTICE):
        return False
    (first,) = Log(transaction, listing.id, listing.slug).page(0, 1)
    return first.actor == PRACTICE


def tournaments(transaction: Transaction) -> dict[int, str]:
    """Their slugs by id, with any sections that the director has made for a practice festival.

    A real tournament that was added to one has a slug of its own, and is not among them.
    """
    named = list(map(Listing._make, transaction.all(_NAMED_SO)))
    signed = [each for each in named if is_practice(transaction, each)]
    festivals = (Log(transaction, e.id, e.slug) for e in signed if e.kind == "festival")
    sections = {uuid for log in festivals for uuid in log.series.members}
    return {
        each.id: each.slug
        for each in named
        if each.kind == "tournament" and (each in signed or each.uuid in sections)
    }


def robots(transaction: Transaction) -> set[int]:
    """Their rows' ids. Whoever has an entry in a real tournament is a person."""
    ours, entered = tournaments(transaction), set[int]()
    for tournament, slug in ours.items():
        players = listings.player_ids(transaction, tournament)
        for stored in Log(transaction, tournament, slug).of_no_match(0):
            if stored.actor == PRACTICE and isinstance(event := stored.fact.event, PlayersEntered):
                entered.update(players[entrant] for entrant in event.entrants)
    for slug, players in listings.entries(transaction, list(entered)).items() if entered else ():
        if slug not in ours.values():
            entered.difference_update(players.values())
    return entered


def people(transaction: Transaction, clubs: Collection[str] | None = None) -> list[Player]:
    """`register.everyone` but the robots."""
    hidden = robots(transaction)
    return [player for player in register.everyone(transaction, clubs) if player.id not in hidden]
