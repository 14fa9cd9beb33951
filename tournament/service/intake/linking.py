"""A player who arrives in a file is the registered player of that name, if there is one."""

from tournament.domain.errors import Conflict
from tournament.domain.text import fold
from tournament.messages import Message
from tournament.service.presentation.views import PlayerView
from tournament.service.use_cases.players import Players, Rating


def link_or_add(
    players: Players, name: str, club: str | None, rating: Rating, category: str | None
) -> tuple[PlayerView, bool]:
    """The player, and whether they are new. Adding is tried first, as it checks every detail."""
    try:
        return players.add(name, club=club, rating=rating, category=category)[0], True
    except Conflict:
        if known := players.find(name):
            return known, False
        raise


def namesake_warning(known: PlayerView, club: str | None) -> Message | None:
    if club and known.club and fold(club) != fold(known.club):
        return Message(
            "{name} of {club} is taken for the registered {name} of {known_club}.",
            name=known.name,
            club=club,
            known_club=known.club,
        )
    return None
