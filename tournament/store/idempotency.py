"""What each token's keyed requests stored, so that a retry stores nothing more."""

from typing import NamedTuple

from sqlalchemy import bindparam, insert, select

from tournament.store.tables import IdempotencyRow, table_of
from tournament.store.transaction import Transaction


class RequestRecord(NamedTuple):
    digest: str
    first_seq: int
    last_seq: int
    """Less than `first_seq` if the request changed nothing."""


_keys = table_of(IdempotencyRow)
_ADD = insert(_keys)
_FIND = select(*(_keys.c[name] for name in RequestRecord._fields)).where(
    _keys.c.token_id == bindparam("token"), _keys.c.key == bindparam("key")
)


def find(transaction: Transaction, token_id: str, key: str) -> RequestRecord | None:
    row = transaction.first(_FIND, token=token_id, key=key)
    return RequestRecord(*row) if row else None


def add(transaction: Transaction, token_id: str, key: str, served: RequestRecord) -> None:
    transaction.run(_ADD, token_id=token_id, key=key, **served._asdict())
