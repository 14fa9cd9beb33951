"""Reading and appending to the log of one tournament or series."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from operator import itemgetter
from typing import cast

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    bindparam,
    func,
    insert,
    literal_column,
    or_,
    select,
)

from tournament.domain.draw.field import Field, evolve
from tournament.domain.errors import StorageFault
from tournament.domain.events import (
    EVENT_TYPES,
    LISTED_RULINGS,
    RULINGS,
    Event,
    FeedbackGiven,
    GameFinished,
    GuessMade,
    HallPaused,
    HallResumed,
    MatchCancelled,
    MatchFinished,
    MatchScheduled,
    MoveHeld,
    RulesEvent,
    ServiceWasDown,
    TournamentCancelled,
    TournamentEvent,
    TournamentFinished,
)
from tournament.domain.play.match import Match, fold
from tournament.domain.rules import Rules
from tournament.domain.series.events import (
    SeriesAmended,
    SeriesCancelled,
    SeriesCreated,
    SeriesReopened,
    TournamentRemoved,
)
from tournament.domain.series.series import Series
from tournament.domain.series.series import evolve as evolve_series
from tournament.store.chain import Head, Stored
from tournament.store.codec import decode
from tournament.store.faults import NewerLog, missing
from tournament.store.tables import EventRow, TournamentRow, table_of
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
_LAST_OF_MATCH = select(func.max(_e.seq)).where(_OURS, _OF_MATCH)
_PAUSES = _STORED.where(
    _OF_NO_MATCH, _is_one_of(HallPaused, HallResumed, ServiceWasDown, TournamentCancelled)
)

_OWN_AFTER = _STORED.where(_OF_NO_MATCH, _e.seq > bindparam("after"))
_FIRST_GUESS = _STORED.where(_is_one_of(GuessMade)).limit(1)
_ENDED = (
    select(_e.at)
    .where(_OURS, _is_one_of(MatchFinished, TournamentFinished, TournamentCancelled))
    .order_by(_e.seq.desc())
    .limit(1)
)
_RULED_ON = (
    select(_e.match_number)
    .distinct()
    .where(_OURS, _e.seq > bindparam("after"), ~_OF_NO_MATCH, _is_one_of(*RULINGS.values()))
)
_WITH_LATE_MOVES = select(_e.match_number).distinct().where(_OURS, _is_one_of(MoveHeld))
_CANCELLED = select(_e.match_number).where(
    _OURS, _e.seq > bindparam("after"), _is_one_of(MatchCancelled)
)
_CANCELLED_PAIRINGS = _STORED.where(
    _is_one_of(MatchScheduled, MatchCancelled), _e.match_number.in_(_CANCELLED.correlate(None))
)
_GAMES_ENDED = (
    select(_e.match_number)
    .where(_OURS, _e.seq > bindparam("after"), _is_one_of(GameFinished))
    .order_by(_e.seq)
)
_BARE = select(_e.seq, _e.type, _e.version, _e.data, _e.match_number).where(_OURS, _SO_FAR)
_MATCH = _BARE.where(_OF_MATCH).order_by(_e.seq)
_IN_RANGE = _e.match_number.between(bindparam("first"), bindparam("last"))
_MATCHES = _BARE.where(_IN_RANGE).order_by(_e.match_number, _e.seq)
_FIELD = _BARE.where(_OF_NO_MATCH).order_by(_e.seq)
# A move reads only these of the tournament's own events, so any unknown one is fetched with them,
# to be refused: it may hold a rule.
_HOLDS_NO_RULES = or_(
    *(
        _is_one_of(kind) & (_e.version <= literal_column(str(kind.VERSION)))
        for kind in EVENT_TYPES.values()
        if issubclass(kind, TournamentEvent) and not issubclass(kind, RulesEvent)
    )
)
_RULES = _FIELD.where(~_HOLDS_NO_RULES)
_HEAD = (
    select(*(_e[name] for name in Head._fields))
    .where(_OURS, _SO_FAR)
    .order_by(_e.seq.desc())
    .limit(1)
)
_FIRST = select(_e.seq).where(_OURS).order_by(_e.seq).limit(1)
_NEXT_COMMAND = _FIRST.where(_e.seq > bindparam("seq"), _e.command == _e.seq)
_FIRST_LATER = _FIRST.where(_e.at > bindparam("at"))
_LAST_BUT_ROWS = (
    select(_e.seq)
    .where(_OURS, ~_is_one_of(GuessMade, FeedbackGiven))
    .order_by(_e.seq.desc())
    .limit(1)
)
_BACKWARDS = (
    select(_e.at, _e.seq)
    .where(_OURS, _e.at <= bindparam("at"))
    .order_by(_e.seq.desc())
    .limit(bindparam("most"))
)
_IS_A_RULING = _is_one_of(
    *LISTED_RULINGS.values(), SeriesAmended, TournamentRemoved, SeriesCancelled, SeriesReopened
)
_LAST_COMMANDS = _BACKWARDS.where(_e.command == _e.seq)
_LAST_RULINGS = _BACKWARDS.where(
    _e.seq.in_(select(_e.command).where(_OURS, _IS_A_RULING).correlate(None))
)
_LAST_MATCH = select(func.max(_e.match_number)).where(_OURS)

_t, _own = table_of(TournamentRow).c, _events.alias("own").c
_ITS_LAST = select(func.max(_own.seq)).where(_own.tournament_id == _t.id).scalar_subquery()
_ENDS = select(_t.slug, _ITS_LAST).where(_t.kind == literal_column("'tournament'")).order_by(_t.id)
_HEADS = select(_t.id, *(_e[name] for name in Head._fields)).where(
    _e.tournament_id == _t.id, _e.seq == _ITS_LAST.correlate(table_of(TournamentRow))
)


def ends(transaction: Transaction) -> dict[str, int]:
    """Each tournament's last `seq`, by slug, oldest first."""
    return dict(transaction.all(_ENDS))


def heads(transaction: Transaction) -> dict[int, Head]:
    """Of every log, by its id."""
    return {number: Head(*head) for number, *head in transaction.all(_HEADS)}


class Log:
    """The events up to `upto`. It is the `Past` from which a tournament folds its state."""

    def __init__(
        self, transaction: Transaction, tournament_id: int, slug: str, upto: int = END
    ) -> None:
        self._transaction = transaction
        self._id = tournament_id
        self._slug = slug
        self._upto = upto

    def until(self, seq: int) -> "Log":
        return Log(self._transaction, self._id, self._slug, seq)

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

    def last_seq_of(self, number: int) -> int:
        ((seq,),) = self._rows(_LAST_OF_MATCH, match=number)
        return int(seq)

    def of_no_match(self, after: int) -> list[Stored]:
        return list(map(Stored._make, self._rows(_OWN_AFTER, after=after)))

    def last_seq_but_for_rows(self) -> int:
        return sum(seq for (seq,) in self._rows(_LAST_BUT_ROWS))

    def first_guess(self) -> Stored | None:
        return next(map(Stored._make, self._rows(_FIRST_GUESS)), None)

    def ended(self) -> str | None:
        """Of a tournament that is over, when that came about."""
        return next((str(at) for (at,) in self._rows(_ENDED)), None)

    def matches_with_rulings(self, after: int = 0) -> list[int]:
        return [number for (number,) in self._rows(_RULED_ON, after=after)]

    def cancelled_pairings(self, after: int) -> list[Stored]:
        """Of each match that has been cancelled since, its scheduling and its cancelling."""
        return list(map(Stored._make, self._rows(_CANCELLED_PAIRINGS, after=after)))

    def matches_with_late_moves(self) -> list[int]:
        return [number for (number,) in self._rows(_WITH_LATE_MOVES)]

    def matches_with_games_ended(self, after: int) -> list[int]:
        """One for each ending, in order. A correction ends its game anew."""
        return [number for (number,) in self._rows(_GAMES_ENDED, after=after)]

    def hall_pauses(self) -> list[Stored]:
        """Every event that stops or starts all the clocks."""
        return list(map(Stored._make, self._rows(_PAUSES)))

    def end_of_command(self, seq: int) -> int:
        return self._before(self._rows(_NEXT_COMMAND, seq=seq))

    def last_commands(self, at: str, most: int, *, rulings: bool) -> list[tuple[str, int]]:
        """The time and the first `seq` of each, from the time `at` backwards."""
        rows = self._rows(_LAST_RULINGS if rulings else _LAST_COMMANDS, at=at, most=most)
        return [(time, seq) for time, seq in rows]

    def last_at(self, timestamp: str) -> int:
        return self._before(self._rows(_FIRST_LATER, at=timestamp))

    @property
    def rules(self) -> Rules:
        latest = [None, *self._decoded(self._rows(_RULES))][-1]
        if not isinstance(latest, RulesEvent):
            raise self.explained(missing(1))
        return latest.rules

    @property
    def field(self) -> Field:
        return reduce(evolve, self._decoded(self._rows(_FIELD)), Field())

    @property
    def series(self) -> Series:
        """If this is a festival's or a season's log."""
        events = list(self._decoded(self._rows(_FIELD)))
        if events and not isinstance(events[0], SeriesCreated):
            raise self.explained(missing(1))
        return reduce(evolve_series, events, Series())

    def match(self, number: int) -> Match:
        return fold(number, self._decoded(self._rows(_MATCH, match=number)))

    def every_match(self) -> Iterator[Match]:
        """A page at a time, so that a rebuild's memory does not grow with the log."""
        ((last,),) = self._rows(_LAST_MATCH)
        for first in range(1, (last or 0) + 1, _MATCHES_A_PAGE):
            rows = self._rows(_MATCHES, first=first, last=first + _MATCHES_A_PAGE - 1)
            for number, history in groupby(rows, itemgetter(-1)):
                yield fold(number, self._decoded(history))

    def explained(self, fault: StorageFault) -> StorageFault:
        """The fault with this log's name. An unknown event whose hash fails is damage after all."""
        if isinstance(fault, NewerLog):
            before = cast(int, fault.message.fields["seq"]) - 1
            try:
                self.page(before, 1)[0].require_sealed(self.until(before).head().hash)
            except StorageFault as damage:
                fault = damage
        fault.message.fields.setdefault("slug", self._slug)
        return fault

    def _decoded(self, rows: Iterable[Record]) -> Iterator[Event]:
        try:
            for seq, name, version, data, _ in rows:
                yield decode(seq, name, version, data)
        except StorageFault as fault:
            raise self.explained(fault) from None

    def _rows(self, statement: ClauseElement, **values: object) -> list[Record]:
        return self._transaction.all(statement, tournament=self._id, upto=self._upto, **values)

    def _before(self, found: list[Record]) -> int:
        return int(found[0][0]) - 1 if found else self.head().seq
