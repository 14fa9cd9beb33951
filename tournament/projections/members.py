"""Which series a tournament is in, which its own log does not say."""

from collections.abc import Iterable

from sqlalchemy import Integer, bindparam, delete, insert, select

from tournament.projections.tables import MatchRow, MemberRow
from tournament.store.listings import LISTINGS, Listing
from tournament.store.tables import TournamentRow, table_of
from tournament.store.transaction import Transaction

_members = table_of(MemberRow)
_s, _t, _m = _members.c, table_of(TournamentRow).c, table_of(MatchRow).c
_OF_SERIES = _s.series_id == bindparam("series", type_=Integer)
_HERE = bindparam("tournament", type_=Integer)

_ADD = insert(_members)
_CLEAR = delete(_members).where(_OF_SERIES)
_STORED = select(_s.tournament_id).where(_OF_SERIES)
_HOLDING = LISTINGS.where(_t.id == _s.series_id, _s.tournament_id == _HERE).order_by(_t.id)
_TABLES_ELSEWHERE = (
    select(_m.table)
    .distinct()
    .where(_m.tournament_id.in_(_STORED.where(_s.tournament_id != _HERE)))
)


def project(transaction: Transaction, series: int, tournaments: Iterable[int]) -> None:
    transaction.run(_CLEAR, series=series)
    transaction.run_many(_ADD, ({"series_id": series, "tournament_id": t} for t in tournaments))


def stored(transaction: Transaction, series: int) -> set[int]:
    return {tournament for (tournament,) in transaction.all(_STORED, series=series)}


def holding(transaction: Transaction, tournament: int) -> list[Listing]:
    """Its festival, if it has one, and its seasons. Oldest first."""
    return list(map(Listing._make, transaction.all(_HOLDING, tournament=tournament)))


def festival_of(transaction: Transaction, tournament: int) -> Listing | None:
    return next((s for s in holding(transaction, tournament) if s.kind == "festival"), None)


def tables_elsewhere(transaction: Transaction, festival: int, tournament: int) -> frozenset[int]:
    rows = transaction.all(_TABLES_ELSEWHERE, series=festival, tournament=tournament)
    return frozenset(table for (table,) in rows)
