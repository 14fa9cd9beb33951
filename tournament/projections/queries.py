"""Reading the read tables."""

from sqlalchemy import Integer, bindparam, func, literal_column, select

from tournament.domain.play.match import OPEN
from tournament.domain.play.summary import GameSummary, MatchSummary
from tournament.projections.tables import GameRow, MatchRow
from tournament.store.tables import table_of
from tournament.store.transaction import Transaction

_m, _g = table_of(MatchRow).c, table_of(GameRow).c
_OUR_MATCHES = _m.tournament_id == bindparam("tournament")
_MATCHES = (
    select(*(_m[name] for name in MatchSummary._fields)).where(_OUR_MATCHES).order_by(_m.number)
)
_ENTRANT = bindparam("entrant", type_=Integer)
_MATCHES_OF = _MATCHES.where((_m.first == _ENTRANT) | (_m.second == _ENTRANT))
_ANY_OPEN = (
    select(_m.number)
    .where(_OUR_MATCHES, _m.status.in_([literal_column(f"'{status}'") for status in OPEN]))
    .limit(1)
)
_PLAYING = _OUR_MATCHES, _m.status == literal_column("'playing'")
_COUNT_PLAYING = select(func.count()).where(*_PLAYING)
_SOME_PLAYING = (
    select(_m.number)
    .where(*_PLAYING)
    .order_by(_m.number)
    .limit(bindparam("most"))
    .offset(bindparam("skip"))
)
_GAMES = (
    select(*(_g[name] for name in GameSummary._fields))
    .where(_g.tournament_id == bindparam("tournament"))
    .order_by(_g.match_number, _g.number)
)


def matches(
    transaction: Transaction, tournament: int, entrant: int | None = None
) -> list[MatchSummary]:
    statement = _MATCHES if entrant is None else _MATCHES_OF
    rows = transaction.all(statement, tournament=tournament, entrant=entrant)
    return list(map(MatchSummary._make, rows))


def any_open(transaction: Transaction, tournament: int) -> bool:
    return transaction.first(_ANY_OPEN, tournament=tournament) is not None


def count_playing(transaction: Transaction, tournament: int) -> int:
    return int(transaction.value(_COUNT_PLAYING, tournament=tournament))


def playing(transaction: Transaction, tournament: int, skip: int, most: int) -> list[int]:
    """The numbers of some of the matches in play."""
    rows = transaction.all(_SOME_PLAYING, tournament=tournament, skip=skip, most=most)
    return [number for (number,) in rows]


def games(transaction: Transaction, tournament: int) -> list[GameSummary]:
    return list(map(GameSummary._make, transaction.all(_GAMES, tournament=tournament)))
