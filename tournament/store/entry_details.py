"""Entries' clubs, ratings and categories: vouched for by the log, yet kept outside it.

An event holds only their digest. Erasing a person empties the values and the salt, after which no
guess at them can be tested against it. So what is kept then is no longer vouched for.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, insert, or_, select, tuple_, update

from tournament.domain.age_groups import category_key
from tournament.domain.errors import StorageFault
from tournament.domain.people import Details
from tournament.store.codec import canonical
from tournament.store.log import Log
from tournament.store.register import with_signposts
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


def kept(entrant: int, details: Details, everyone: Iterable[Sealed]) -> Details:
    """What an erasure leaves, so that no prize or club table changes.

    A category that nobody else in the tournament has wins nothing, and would single the child out.
    """
    others = {category_key(each.details.category) for each in everyone if each.entrant != entrant}
    shared = category_key(details.category) in others
    return Details(details.club, None, details.category if shared else None)


def erase(transaction: Transaction, player_id: int, *, keep_club: bool) -> None:
    key = _d.tournament_id, _d.entrant, _d.digest
    theirs = select(*key, *(_d[name] for name in Details._fields)).where(_entered_by(player_id))
    for tournament, entrant, digest, *details in transaction.orm.execute(theirs).all():
        left = Details()
        if keep_club and _may_score(Log(transaction, tournament, ""), entrant, digest):
            left = kept(entrant, Details(*details), of(transaction, tournament))
        row = update(_table).where(tuple_(*key) == (tournament, entrant, digest))
        transaction.orm.execute(row.values(salt=None, **left._asdict()))


def _may_score(log: Log, entrant: int, digest: str) -> bool:
    """No table goes by an entry's earlier details, nor by an entry that was never in the draw."""
    try:
        field = log.field
    except StorageFault:  # A damaged log must not stand in the way of an erasure.
        return True
    return entrant in field.seeds and digest == field.details.get(entrant, UNSEALED)


def any_kept(transaction: Transaction, player_id: int) -> bool:
    """Of one who was erased, whether a club or a category was kept in any entry."""
    with_any = or_(_d.club.is_not(None), _d.category.is_not(None))
    theirs = select(_d.entrant).where(_entered_by(player_id), with_any)
    return transaction.orm.scalar(theirs.limit(1)) is not None


def none_kept(transaction: Transaction, erased: Iterable[int]) -> set[int]:
    """Those of these players who had entries, and of whom the erasure left no detail."""

    def was_entered(player_id: int) -> bool:
        theirs = select(_d.entrant).where(_entered_by(player_id))
        return transaction.orm.scalar(theirs.limit(1)) is not None

    return {each for each in erased if was_entered(each) and not any_kept(transaction, each)}


def _entered_by(player_id: int) -> ColumnElement[bool]:
    entrants = table_of(EntrantRow).c
    theirs = entrants.player_id.in_(with_signposts(player_id))
    entries = select(entrants.tournament_id, entrants.number).where(theirs)
    return tuple_(_d.tournament_id, _d.entrant).in_(entries)
