"""Reading the read tables."""

from sqlalchemy import ColumnElement, Integer, bindparam, func, literal_column, select

from tournament.domain.play.match import OPEN, PLAYABLE, Status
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


def _is(statuses: tuple[Status, ...]) -> ColumnElement[bool]:
    return _m.status.in_([literal_column(f"'{status}'") for status in statuses])


_ANY_OPEN = select(_m.number).where(_OUR_MATCHES, _is(OPEN)).limit(1)
# Only when it is asked for the numbers alone does SQLite use the index, and skip the other matches.
_NUMBERS = select(_m.number).where(_OUR_MATCHES, _is(PLAYABLE)).correlate(None)
_PLAYABLE = _MATCHES.where(_m.number.in_(_NUMBERS))
_PLAYABLE_AT = _MATCHES.where(_m.number.in_(_NUMBERS.where(_m.table == bindparam("at"))))
_LAST_ROUND = (
    select(_m.round)
    .where(_OUR_MATCHES, _m.bracket == bindparam("of"))
    .order_by(_m.number.desc())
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


def playable(transaction: Transaction, tournament: int, table: int | None) -> list[MatchSummary]:
    statement = _PLAYABLE if table is None else _PLAYABLE_AT
    rows = transaction.all(statement, tournament=tournament, at=table)
    return list(map(MatchSummary._make, rows))


def last_round(transaction: Transaction, tournament: int, bracket: str) -> int:
    """That of the bracket's last match, since a knockout's final is the last to be drawn."""
    row = transaction.first(_LAST_ROUND, tournament=tournament, of=bracket)
    return int(row[0]) if row else 0


def games(transaction: Transaction, tournament: int) -> list[GameSummary]:
    return list(map(GameSummary._make, transaction.all(_GAMES, tournament=tournament)))
