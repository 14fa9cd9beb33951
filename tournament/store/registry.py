"""The names behind the log's numbers: players, tournaments' slugs, and who is which entrant."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as core
from sqlmodel import col, func, insert, select, update

from tournament.domain.text import fold, printable
from tournament.store.tables import EntrantRow, PlayerRow, TournamentRow, table_of
from tournament.store.transaction import Transaction

_KEYS_A_STATEMENT = 1000


class Player(NamedTuple):
    id: int
    name: str | None
    club: str | None
    rating: int | None
    category: str | None


# Every move looks up its tournament and its two players, so those statements are compiled once.
_p, _t, _e = (table_of(model).c for model in (PlayerRow, TournamentRow, EntrantRow))
_TOURNAMENT = core.select(_t.id).where(_t.slug == core.bindparam("slug"))
_LOCK_TOURNAMENT = _TOURNAMENT.with_for_update(key_share=True)
_ALL_ENTRANTS = core.select(_e.number, *(_p[name] for name in Player._fields)).where(
    _e.tournament_id == core.bindparam("tournament"), _e.player_id == _p.id
)
_ENTRANT = _ALL_ENTRANTS.where(_e.number == core.bindparam("number"))
_ENTRANT_NAMED = _ALL_ENTRANTS.where(_p.key == core.bindparam("key"))


def key_of(text: str) -> str:
    """A name as it is compared. Typed text may hold characters that a driver will not take."""
    return printable(fold(text))


def players(transaction: Transaction) -> list[Player]:
    """All but the erased, oldest first."""
    named = select(PlayerRow).where(col(PlayerRow.key).is_not(None)).order_by(col(PlayerRow.id))
    return list(map(_player, transaction.orm.exec(named)))


def count_players(transaction: Transaction) -> int:
    return transaction.orm.exec(select(func.count(col(PlayerRow.key)))).one()


def players_named(
    transaction: Transaction, names: Iterable[str], *, lock: bool = False
) -> dict[str, Player]:
    """Those who are registered, by `key_of` their name.

    Whoever means to save them takes their `lock`, or could write back a name just erased.
    """
    keys, found = list(map(key_of, names)), {}
    for at in range(0, len(keys), _KEYS_A_STATEMENT):
        wanted = col(PlayerRow.key).in_(keys[at : at + _KEYS_A_STATEMENT])
        rows = select(PlayerRow).where(wanted)
        for row in transaction.orm.exec(rows.with_for_update(key_share=True) if lock else rows):
            found[row.key or ""] = _player(row)
            transaction.players_seen.add(row.id)
    return found


def player_named(transaction: Transaction, name: str, *, lock: bool = False) -> Player | None:
    return players_named(transaction, [name], lock=lock).get(key_of(name))


def add_players(transaction: Transaction, new: Sequence[Player]) -> list[Player]:
    """The ids given are ignored, and the players come back with new ones."""
    adding = insert(PlayerRow).returning(col(PlayerRow.id), sort_by_parameter_order=True)
    # Without this, rows with different columns empty would each need a statement of their own.
    adding = adding.execution_options(render_nulls=True)
    ids: list[int] = []
    for at in range(0, len(new), _KEYS_A_STATEMENT):
        rows = [_columns(player) for player in new[at : at + _KEYS_A_STATEMENT]]
        ids += transaction.orm.scalars(adding, rows)
    transaction.players_seen.update(ids)
    return [player._replace(id=id) for player, id in zip(new, ids, strict=True)]


def save_players(transaction: Transaction, edited: Sequence[Player]) -> None:
    if edited:
        rows = [_columns(player) | {"id": player.id} for player in edited]
        transaction.orm.exec(update(PlayerRow), params=rows)


def _player(row: PlayerRow) -> Player:
    return Player(row.id, row.name, row.club, row.rating, row.category)


def _columns(player: Player) -> dict[str, object]:
    _, name, club, rating, category = player
    key = key_of(name) if name else None
    return {"name": name, "key": key, "club": club, "rating": rating, "category": category}


def slugs(transaction: Transaction) -> list[str]:
    """Oldest first."""
    return list(transaction.orm.exec(select(TournamentRow.slug).order_by(col(TournamentRow.id))))


def tournament_id(transaction: Transaction, slug: str, *, lock: bool = False) -> int | None:
    statement = _LOCK_TOURNAMENT if lock else _TOURNAMENT
    found: int | None = transaction.value(statement, slug=key_of(slug))
    return found


def add_tournament(transaction: Transaction, slug: str) -> int:
    transaction.orm.add(row := TournamentRow(slug=slug))
    transaction.orm.flush()
    return row.id


def entrants(transaction: Transaction, tournament: int) -> dict[int, Player]:
    return _entrants(transaction, _ALL_ENTRANTS, tournament=tournament)


def entrant(transaction: Transaction, tournament: int, number: int) -> Player | None:
    return _entrants(transaction, _ENTRANT, tournament=tournament, number=number).get(number)


def entrant_named(transaction: Transaction, tournament: int, name: str) -> int | None:
    found = _entrants(transaction, _ENTRANT_NAMED, tournament=tournament, key=key_of(name))
    return next(iter(found), None)


def _entrants(
    transaction: Transaction, statement: core.ClauseElement, **values: object
) -> dict[int, Player]:
    found = {number: Player(*p) for number, *p in sorted(transaction.all(statement, **values))}
    transaction.players_seen.update(player.id for player in found.values())
    return found


def last_entrant(transaction: Transaction, tournament: int) -> int:
    last = select(func.max(EntrantRow.number)).where(EntrantRow.tournament_id == tournament)
    return transaction.orm.exec(last).one() or 0


def add_entrants(transaction: Transaction, tournament: int, player_ids: Mapping[int, int]) -> None:
    transaction.orm.add_all(
        EntrantRow(tournament_id=tournament, number=number, player_id=player)
        for number, player in player_ids.items()
    )
    transaction.orm.flush()


def entries(transaction: Transaction, player: Player) -> list[tuple[str, int]]:
    """The player's tournaments, oldest first, with their entrant number in each."""
    theirs = select(TournamentRow.slug, EntrantRow.number).join(EntrantRow)
    theirs = theirs.where(EntrantRow.player_id == player.id).order_by(col(TournamentRow.id))
    return list(transaction.orm.exec(theirs))
