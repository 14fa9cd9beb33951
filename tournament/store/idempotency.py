"""What each token's keyed requests did, so that a retry does nothing more."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, select
from sqlmodel import col, delete, update

from tournament.store.tables import IdempotencyRow, table_of
from tournament.store.transaction import Transaction

FORGOTTEN = ""
"""The digest of a request that named someone who has since been erased."""


class RequestRecord(NamedTuple):
    key: str
    digest: str
    first_seq: int
    last_seq: int
    """The events that it stored. Less than `first_seq` if there were none."""
    answer: str | None
    """As JSON. A receipt is not kept, as a code that it showed may be secret again by now."""


# Every move from a phone has a key, so these two statements are compiled once.
_keys = table_of(IdempotencyRow)
_ADD = insert(_keys)
_FIND = select(*(_keys.c[name] for name in RequestRecord._fields)).where(
    _keys.c.token_id == bindparam("token"), _keys.c.key == bindparam("key")
)


def find(transaction: Transaction, token_id: str, key: str) -> RequestRecord | None:
    row = transaction.first(_FIND, token=token_id, key=key)
    return RequestRecord(*row) if row else None


def add(transaction: Transaction, token_id: str, record: RequestRecord) -> None:
    players = "".join(f" {player}" for player in transaction.players_seen) + " "
    transaction.run(_ADD, token_id=token_id, players=players, **record._asdict())


def drop(transaction: Transaction, token_id: str, key: str) -> None:
    theirs = col(IdempotencyRow.token_id) == token_id, col(IdempotencyRow.key) == key
    transaction.orm.exec(delete(IdempotencyRow).where(*theirs))


def forget(transaction: Transaction, player_id: int) -> None:
    """Empty the records that name this player. Their keys stay used, so nothing is done twice."""
    players = col(IdempotencyRow.players)
    emptied = update(IdempotencyRow).values(digest=FORGOTTEN, answer=None)
    transaction.orm.exec(emptied.values(players=" ").where(players.contains(f" {player_id} ")))
    transaction.players_seen.discard(player_id)
