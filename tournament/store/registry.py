"""The names behind the log's numbers: players, tournaments' slugs, and who is which entrant."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, func, insert, select, update

from tournament.domain.text import fold, printable
from tournament.store.tables import EntrantRow, PlayerRow, TournamentRow, table_of
from tournament.store.transaction import Transaction


class Player(NamedTuple):
    id: int
    name: str | None
    club: str | None
    rating: int | None
    category: str | None


_players, _tournaments, _entrants = (
    table_of(PlayerRow),
    table_of(TournamentRow),
    table_of(EntrantRow),
)
_p, _t, _e = _players.c, _tournaments.c, _entrants.c
_PLAYER = [_p[name] for name in Player._fields]
_DETAILS: dict[str, object] = {name: bindparam(name) for name in ("key", *Player._fields[1:])}

_ALL_PLAYERS = select(*_PLAYER).where(_p.key.is_not(None))
_PLAYER_NAMED = select(*_PLAYER).where(_p.key == bindparam("key"))
_ADD_PLAYER = insert(_players).values(_DETAILS).returning(_p.id)
_SAVE_PLAYER = update(_players).where(_p.id == bindparam("player")).values(_DETAILS)

_ALL_TOURNAMENTS = select(_t.slug).order_by(_t.id)
_TOURNAMENT = select(_t.id).where(_t.slug == bindparam("slug"))
_LOCK_TOURNAMENT = _TOURNAMENT.with_for_update(key_share=True)
_ADD_TOURNAMENT = insert(_tournaments).values(slug=bindparam("slug")).returning(_t.id)

_OURS = _e.tournament_id == bindparam("tournament")
_ALL_ENTRANTS = select(_e.number, *_PLAYER).join_from(_entrants, _players).where(_OURS)
_ENTRANT = _ALL_ENTRANTS.where(_e.number == bindparam("number"))
_ENTRANT_NAMED = _ALL_ENTRANTS.where(_p.key == bindparam("key"))
_LAST_ENTRANT = select(func.max(_e.number)).where(_OURS)
_ADD_ENTRANT = insert(_entrants)
_ENTRIES = (
    select(_t.slug, _e.number)
    .join_from(_entrants, _tournaments)
    .where(_e.player_id == bindparam("player"))
    .order_by(_t.id)
)


def players(transaction: Transaction) -> list[Player]:
    """All but the erased, by name."""
    everyone = map(Player._make, transaction.all(_ALL_PLAYERS))
    return sorted(everyone, key=lambda player: fold(player.name or ""))


def player_named(transaction: Transaction, name: str) -> Player | None:
    row = transaction.first(_PLAYER_NAMED, key=_key(name))
    return Player(*row) if row else None


def add_player(transaction: Transaction, player: Player) -> Player:
    """The `id` given is ignored, and the player comes back with a new one."""
    return player._replace(id=transaction.value(_ADD_PLAYER, **_details(player)))


def save_player(transaction: Transaction, player: Player) -> None:
    transaction.run(_SAVE_PLAYER, player=player.id, **_details(player))


def _details(player: Player) -> dict[str, object]:
    return player._asdict() | {"key": _key(player.name) if player.name else None}


def _key(text: str) -> str:
    """Typed text may hold what no stored name does, and what a driver will not take."""
    return printable(fold(text))


def slugs(transaction: Transaction) -> list[str]:
    """Oldest first."""
    return [slug for (slug,) in transaction.all(_ALL_TOURNAMENTS)]


def tournament_id(transaction: Transaction, slug: str, *, lock: bool = False) -> int | None:
    found: int | None = transaction.value(
        _LOCK_TOURNAMENT if lock else _TOURNAMENT, slug=_key(slug)
    )
    return found


def add_tournament(transaction: Transaction, slug: str) -> int:
    return int(transaction.value(_ADD_TOURNAMENT, slug=slug))


def entrants(transaction: Transaction, tournament: int) -> dict[int, Player]:
    rows = transaction.all(_ALL_ENTRANTS, tournament=tournament)
    return {number: Player(*player) for number, *player in sorted(rows)}


def entrant(transaction: Transaction, tournament: int, number: int) -> Player | None:
    row = transaction.first(_ENTRANT, tournament=tournament, number=number)
    return Player(*row[1:]) if row else None


def entrant_named(transaction: Transaction, tournament: int, name: str) -> int | None:
    number: int | None = transaction.value(_ENTRANT_NAMED, tournament=tournament, key=_key(name))
    return number


def last_entrant(transaction: Transaction, tournament: int) -> int:
    return transaction.value(_LAST_ENTRANT, tournament=tournament) or 0


def add_entrants(transaction: Transaction, tournament: int, player_ids: Mapping[int, int]) -> None:
    transaction.run_many(
        _ADD_ENTRANT,
        (
            {"tournament_id": tournament, "number": number, "player_id": player}
            for number, player in player_ids.items()
        ),
    )


def entries(transaction: Transaction, player: Player) -> list[tuple[str, int]]:
    """The player's tournaments, oldest first, with their entrant number in each."""
    return [(slug, number) for slug, number in transaction.all(_ENTRIES, player=player.id)]
