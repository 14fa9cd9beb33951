"""Reading and appending to one tournament's log."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from operator import itemgetter
from typing import get_args

from sqlalchemy import bindparam, func, insert, literal_column, select

from tournament.domain.events import Event, RulesEvent
from tournament.domain.field import Field, evolve
from tournament.domain.match import Match, fold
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
_OF_MATCH = _e.match_number == bindparam("match")
_SO_FAR = _e.seq + 0 <= bindparam("upto")  # The sum keeps SQLite off the index of the whole log.

_APPEND = insert(_events)
_STORED = select(*(_e[name] for name in Stored._fields)).where(_OURS)
_AFTER = _STORED.where(_e.seq > bindparam("after")).order_by(_e.seq).limit(bindparam("most"))
_MATCH_STORED = _STORED.where(_OF_MATCH)
_HEAD = (
    select(_e.seq, _e.hash, _e.at)
    .where(_OURS, _e.seq <= bindparam("upto"))
    .order_by(_e.seq.desc())
    .limit(1)
)
_NEXT_COMMAND = select(_e.seq).where(_OURS, _e.seq > bindparam("seq"), _e.command == _e.seq)
_NEXT_COMMAND = _NEXT_COMMAND.order_by(_e.seq).limit(1)
_FIRST_LATER = select(_e.seq).where(_OURS, _e.at > bindparam("at")).order_by(_e.seq).limit(1)
_LAST_MATCH = select(func.max(_e.match_number)).where(_OURS)

# These are sorted here rather than in SQL, where ORDER BY seq also tempts SQLite to that index.
_BARE = select(_e.seq, _e.type, _e.version, _e.data, _e.match_number).where(_OURS, _SO_FAR)
_FIELD = _BARE.where(_e.match_number.is_(None))
_RULES = _FIELD.where(
    _e.type.in_([literal_column(f"'{kind.__name__}'") for kind in get_args(RulesEvent)])
)
_MATCH = _BARE.where(_OF_MATCH)
_MATCHES = _BARE.where(_e.match_number.between(bindparam("first"), bindparam("last")))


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
        return Head(*self._transaction.first(_HEAD, tournament=self._id, upto=self._upto) or ())

    def page(self, after: int, most: int = _PAGE) -> list[Stored]:
        rows = self._transaction.all(_AFTER, tournament=self._id, after=after, most=most)
        return list(map(Stored._make, rows))

    def __iter__(self) -> Iterator[Stored]:
        page = self.page(0)
        while page:
            yield from page
            page = self.page(page[-1].seq)

    def of_match(self, number: int) -> list[Stored]:
        rows = self._transaction.all(_MATCH_STORED, tournament=self._id, match=number)
        return sorted(map(Stored._make, rows))

    def end_of_command(self, seq: int) -> int:
        following = self._transaction.value(_NEXT_COMMAND, tournament=self._id, seq=seq)
        return following - 1 if following else self.head().seq

    def last_at(self, timestamp: str) -> int:
        later = self._transaction.value(_FIRST_LATER, tournament=self._id, at=timestamp)
        return later - 1 if later else self.head().seq

    @property
    def rules(self) -> Rules:
        rows = self._transaction.all(_RULES, tournament=self._id, upto=self._upto)
        latest = next(_decoded(sorted(rows, reverse=True)), None)
        if not isinstance(latest, RulesEvent):
            raise unsound(1, "it is missing")
        return latest.rules

    @property
    def field(self) -> Field:
        rows = self._transaction.all(_FIELD, tournament=self._id, upto=self._upto)
        return reduce(evolve, _decoded(sorted(rows)), Field())

    def match(self, number: int) -> Match:
        rows = self._transaction.all(_MATCH, tournament=self._id, upto=self._upto, match=number)
        return fold(number, _decoded(sorted(rows)))

    def every_match(self) -> Iterator[Match]:
        """A page at a time, so that a rebuild's memory does not grow with the log."""
        last = self._transaction.value(_LAST_MATCH, tournament=self._id) or 0
        for first in range(1, last + 1, _MATCHES_A_PAGE):
            rows = self._transaction.all(
                _MATCHES,
                tournament=self._id,
                upto=self._upto,
                first=first,
                last=first + _MATCHES_A_PAGE - 1,
            )
            for number, history in groupby(sorted(rows, key=itemgetter(4, 0)), itemgetter(4)):
                yield fold(number, _decoded(history))
