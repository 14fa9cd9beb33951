"""Reading and appending to one tournament's log."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from operator import itemgetter
from typing import get_args

from sqlalchemy import ClauseElement, ColumnElement, bindparam, func, insert, literal_column, select

from tournament.domain.draw.field import Field, evolve
from tournament.domain.events import Event, HallPaused, HallResumed, RulesEvent
from tournament.domain.play.match import Match, fold
from tournament.domain.rules import Rules
from tournament.store.chain import Head, Stored, decode, unsound
from tournament.store.tables import EventRow, table_of
from tournament.store.transaction import Record, Transaction

END = 2**31 - 1
"""Later than any `seq`."""
_PAGE = 5000
_MATCHES_A_PAGE = 200

_events = table_of(EventRow)
_e = _events.c
_OURS = _e.tournament_id == bindparam("tournament")
_SO_FAR = _e.seq <= bindparam("upto")
_OF_MATCH = _e.match_number == bindparam("match")
_OF_NO_MATCH = _e.match_number.is_(None)


def _is_one_of(*kinds: type[Event]) -> ColumnElement[bool]:
    return _e.type.in_([literal_column(f"'{kind.__name__}'") for kind in kinds])


_APPEND = insert(_events)
_STORED = select(*(_e[name] for name in Stored._fields)).where(_OURS).order_by(_e.seq)
_AFTER = _STORED.where(_e.seq > bindparam("after")).limit(bindparam("most"))
_MATCH_STORED = _STORED.where(_OF_MATCH)
_PAUSES = _STORED.where(_OF_NO_MATCH, _is_one_of(HallPaused, HallResumed))

_BARE = select(_e.seq, _e.type, _e.version, _e.data, _e.match_number).where(_OURS, _SO_FAR)
_MATCH = _BARE.where(_OF_MATCH).order_by(_e.seq)
_IN_RANGE = _e.match_number.between(bindparam("first"), bindparam("last"))
_MATCHES = _BARE.where(_IN_RANGE).order_by(_e.match_number, _e.seq)
_FIELD = _BARE.where(_OF_NO_MATCH).order_by(_e.seq)
_RULES = (
    _BARE.where(_OF_NO_MATCH, _is_one_of(*get_args(RulesEvent))).order_by(_e.seq.desc()).limit(1)
)

_HEAD = select(_e.seq, _e.hash, _e.at).where(_OURS, _SO_FAR).order_by(_e.seq.desc()).limit(1)
_FIRST = select(_e.seq).where(_OURS).order_by(_e.seq).limit(1)
_NEXT_COMMAND = _FIRST.where(_e.seq > bindparam("seq"), _e.command == _e.seq)
_FIRST_LATER = _FIRST.where(_e.at > bindparam("at"))
_LAST_MATCH = select(func.max(_e.match_number)).where(_OURS)


def _decoded(rows: Iterable[Record]) -> Iterator[Event]:
    return (decode(seq, name, version, data) for seq, name, version, data, _ in rows)


class Log:
    """The events up to `upto`. It is the `Past` from which a tournament folds its state."""

    def __init__(self, transaction: Transaction, tournament_id: int, upto: int = END) -> None:
        self._transaction = transaction
        self._id = tournament_id
        self._upto = upto

    def until(self, seq: int) -> "Log":
        return Log(self._transaction, self._id, seq)

    def append(self, stored: Iterable[Stored]) -> None:
        rows = (dict(zip(Stored._fields, s, strict=True), tournament_id=self._id) for s in stored)
        self._transaction.run_many(_APPEND, rows)

    def head(self) -> Head:
        return next(map(Head._make, self._rows(_HEAD)), Head())

    def page(self, after: int, most: int = _PAGE) -> list[Stored]:
        return list(map(Stored._make, self._rows(_AFTER, after=after, most=most)))

    def __iter__(self) -> Iterator[Stored]:
        page = self.page(0)
        while page:
            yield from page
            page = self.page(page[-1].seq)

    def of_match(self, number: int) -> list[Stored]:
        return list(map(Stored._make, self._rows(_MATCH_STORED, match=number)))

    def hall_pauses(self) -> list[Stored]:
        return list(map(Stored._make, self._rows(_PAUSES)))

    def end_of_command(self, seq: int) -> int:
        return self._before(self._rows(_NEXT_COMMAND, seq=seq))

    def last_at(self, timestamp: str) -> int:
        return self._before(self._rows(_FIRST_LATER, at=timestamp))

    @property
    def rules(self) -> Rules:
        latest = next(_decoded(self._rows(_RULES)), None)
        if not isinstance(latest, RulesEvent):
            raise unsound(1, "it is missing")
        return latest.rules

    @property
    def field(self) -> Field:
        return reduce(evolve, _decoded(self._rows(_FIELD)), Field())

    def match(self, number: int) -> Match:
        return fold(number, _decoded(self._rows(_MATCH, match=number)))

    def every_match(self) -> Iterator[Match]:
        """A page at a time, so that a rebuild's memory does not grow with the log."""
        ((last,),) = self._rows(_LAST_MATCH)
        for first in range(1, (last or 0) + 1, _MATCHES_A_PAGE):
            rows = self._rows(_MATCHES, first=first, last=first + _MATCHES_A_PAGE - 1)
            for number, history in groupby(rows, itemgetter(-1)):
                yield fold(number, _decoded(history))

    def _rows(self, statement: ClauseElement, **values: object) -> list[Record]:
        return self._transaction.all(statement, tournament=self._id, upto=self._upto, **values)

    def _before(self, found: list[Record]) -> int:
        return int(found[0][0]) - 1 if found else self.head().seq
