"""Entries' clubs, ratings and categories: vouched for by the log, yet kept outside it.

An event holds only their digest. Erasing a person empties the values and the salt, after which no
guess at them can be tested against it. So a club that is kept then is no longer vouched for.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, insert, select, tuple_, update

from tournament.domain.people import Details
from tournament.store.codec import canonical
from tournament.store.tables import DetailsRow, EntrantRow, table_of
from tournament.store.transaction import Transaction

UNSEALED = ""
"""In place of a digest, for the details that an entry from release 0.1 began with."""


class Sealed(NamedTuple):
    entrant: int
    digest: str
    salt: str | None
    details: Details

    @property
    def is_intact(self) -> bool:
        return self.digest == _digest(self.salt, self.details)


_table = table_of(DetailsRow)
_d = _table.c
_ADD = insert(_table)
_OURS = select(_d.entrant, _d.digest, _d.salt, *(_d[name] for name in Details._fields)).where(
    _d.tournament_id == bindparam("tournament")
)


def seal(entrant: int, details: Details) -> Sealed:
    return with_salt(entrant, details, secrets.token_hex(16))


def with_salt(entrant: int, details: Details, salt: str | None) -> Sealed:
    return Sealed(entrant, _digest(salt, details), salt, details)


def _digest(salt: str | None, details: Details) -> str:
    if salt is None:
        return UNSEALED
    # Half a SHA-256, since one event can hold 4,096 digests.
    return hashlib.sha256(canonical([salt, *details]).encode()).hexdigest()[:32]


def add(transaction: Transaction, tournament: int, sealed: Iterable[Sealed]) -> None:
    rows = (
        {"tournament_id": tournament, "entrant": entrant, "digest": digest, "salt": salt}
        | details._asdict()
        for entrant, digest, salt, details in sealed
    )
    transaction.run_many(_ADD, rows)


def of(transaction: Transaction, tournament: int) -> list[Sealed]:
    """Past and present."""
    rows = transaction.all(_OURS, tournament=tournament)
    return [Sealed(entrant, digest, salt, Details(*rest)) for entrant, digest, salt, *rest in rows]


def erase(transaction: Transaction, player_id: int, *, keep_club: bool = False) -> None:
    theirs = _entered_by(player_id)
    emptied = {name: None for name in Details._fields if not (keep_club and name == "club")}
    transaction.orm.execute(update(_table).where(theirs).values(salt=None, **emptied))


def has_club(transaction: Transaction, player_id: int) -> bool:
    """In any entry. Of one who was erased, this tells whether their club was kept."""
    with_club = select(_d.entrant).where(_entered_by(player_id), _d.club.is_not(None))
    return transaction.orm.scalar(with_club.limit(1)) is not None


def _entered_by(player_id: int) -> ColumnElement[bool]:
    entrants = table_of(EntrantRow).c
    entries = select(entrants.tournament_id, entrants.number).where(entrants.player_id == player_id)
    return tuple_(_d.tournament_id, _d.entrant).in_(entries)
