"""A player who arrives in a file is the registered player of that name, if there is one."""

from collections.abc import Sequence

from tournament.domain.text import fold
from tournament.messages import Message
from tournament.service.use_cases.players import NO_PLAYER, Rating, player_name, with_details
from tournament.store import registry
from tournament.store.registry import Player
from tournament.store.transaction import Transaction


def arriving(name: str, club: str | None, rating: Rating, category: str | None) -> Player:
    """A player as a file describes them, with every detail checked."""
    return with_details(NO_PLAYER, club, rating, category)._replace(name=player_name(name))


def link_or_add(transaction: Transaction, players: Sequence[Player]) -> list[tuple[Player, bool]]:
    """For each, the registered player and whether they are new. One with no name is always new."""
    known = registry.players_named(transaction, (p.name for p in players if p.name), lock=True)
    linked = [known.get(registry.key_of(player.name or "")) for player in players]
    new = [player for player, link in zip(players, linked, strict=True) if not link]
    added = iter(registry.add_players(transaction, new))
    return [(link, False) if link else (next(added), True) for link in linked]


def namesake_warning(known: Player, club: str | None) -> Message | None:
    if club and known.club and fold(club) != fold(known.club):
        return Message(
            "{name} of {club} is taken for the registered {name} of {known_club}.",
            name=known.name,
            club=club,
            known_club=known.club,
        )
    return None
