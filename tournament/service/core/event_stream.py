"""One tournament within one transaction: its state to decide from, and its log to append to."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from tournament.domain.draw.field import Field, Status, evolve
from tournament.domain.errors import Conflict, StorageFault
from tournament.domain.events import Fact, FeedbackGiven, GuessMade, MatchScheduled, WalkoverGiven
from tournament.domain.play import clock as clocks
from tournament.domain.play.clock import Clock, ClockEvent
from tournament.domain.play.match import OPEN, Match
from tournament.domain.play.summary import MatchSummary
from tournament.domain.settle import settle, voided_matches
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Message, Reader, hints, option
from tournament.messages.message import Slug
from tournament.projections import members, queries
from tournament.service.core.names import Aliases, Names
from tournament.store import hosting, listings
from tournament.store.chain import Head, Stored, seal
from tournament.store.listings import Listing
from tournament.store.log import END, Log
from tournament.store.transaction import Transaction

if TYPE_CHECKING:
    from tournament.domain.offer import Offer
    from tournament.domain.standings.table import Standing

_MOST_TO_CATCH_UP = 1000
"""Further behind than this, folding afresh the parts that are needed is cheaper."""


def are_only_rows(facts: Iterable[Fact]) -> bool:
    """As most commands are. No projection holds a row, and none undermines anything."""
    return all(type(event) in (GuessMade, FeedbackGiven) for _, event in facts)


class Signature(NamedTuple):
    actor: str
    via: str
    now: Callable[[], datetime]
    arrived: datetime | None = None
    """When the request came, if it came from afar."""
    role: str | None = None
    """Of its token."""


class Command(NamedTuple):
    """The facts that are stored together."""

    signature: Signature
    facts: Sequence[Fact]


Changes = dict[int, Match | None]
"""The matches that facts have changed, each as it was before. None if it is new."""


class Settled(NamedTuple):
    facts: list[Fact]
    """A decision with all that follows from it."""
    voided: list[int]
    """The matches whose play that throws away."""


class CachedState(NamedTuple):
    """State kept from an earlier command. Events never change, so it only needs catching up."""

    state: Tournament
    head: Head


class StateCache:
    """A tournament's state is taken out while in use, so that no two threads ever share it."""

    def __init__(self) -> None:
        self._states, self._lock = LRUCache[int, CachedState](maxsize=16), Lock()

    def take(self, tournament_id: int) -> CachedState | None:
        with self._lock:
            return self._states.pop(tournament_id, None)

    def clear(self) -> None:
        with self._lock:
            self._states.clear()

    def keep(self, stream: "EventStream") -> None:
        with self._lock:
            self._states[stream.id] = CachedState(stream.state, stream.head)


class Stream:
    """The log of a tournament or a series, open within one transaction."""

    head: Head

    def __init__(self, transaction: Transaction, log_id: int, slug: str) -> None:
        self.transaction, self.id, self.slug = transaction, log_id, slug
        self.log = Log(transaction, log_id, slug)

    def _append(self, commands: Sequence[Command]) -> None:
        stored: list[Stored] = []
        for signature, facts in commands:
            stored += seal(self.head, facts, signature.now(), signature.actor, signature.via)
            self.head = stored[-1].head
        self.log.append(stored)


class EventStream(Stream):
    def __init__(
        self,
        transaction: Transaction,
        tournament_id: int,
        slug: str,
        signature: Signature,
        reader: Reader,
        cached: CachedState | None = None,
        *,
        locked: bool = False,
        aliases: Aliases | None = None,
    ) -> None:
        super().__init__(transaction, tournament_id, slug)
        self.signature, self.reader = signature, reader
        self.changed = self.dry_run = False
        self._locked = locked
        self._table: tuple[Head, list[Standing]] | None = None
        self.state, self.head = (cached and self._caught_up(cached)) or self._afresh()
        self.state.tables_elsewhere = self.tables_elsewhere
        if reader.uses_titles:  # The title is in the field, which a move otherwise need not read.
            self.slug = slug = Slug.of(slug, self.title)
        self.names = Names(transaction, self.id, slug, reader, lambda: self.state.field, aliases)

    def beside(self, other: Listing) -> "EventStream":
        """Another tournament, read in the same transaction without its lock."""
        return EventStream(self.transaction, other.id, other.slug, self.signature, self.reader)

    def _afresh(self) -> CachedState:
        return CachedState(Tournament(self.log), self.log.head())

    def _caught_up(self, cached: CachedState) -> CachedState | None:
        page = self.log.page(cached.head.seq - 1, _MOST_TO_CATCH_UP)
        # A different hash means that a backup has been restored since the state was cached.
        if not page or page[0].hash != cached.head.hash or len(page) == _MOST_TO_CATCH_UP:
            return None
        cached.state.past = self.log
        try:
            for stored in page[1:]:
                cached.state.catch_up(stored.fact)
        except StorageFault as fault:
            raise self.log.explained(fault) from None
        return CachedState(cached.state, page[-1].head)

    def settled(self, facts: Sequence[Fact]) -> Settled:
        followed = settle(self.state, facts, self.playable)
        return Settled([*facts, *followed], voided_matches(followed))

    def commit(self, settled: Settled, *, cascade: bool) -> None:
        """Append and project. Any refusal comes before the first write."""
        facts, voided = settled
        if voided and not cascade:
            forfeited = {n for n, event in facts if isinstance(event, WalkoverGiven)} >= set(voided)
            raise Conflict(
                "needs-cascade",
                "This would void what has been played in {matches}. {why}",
                hints.CASCADE,
                Hint("To see every change first, use {how}.", option("dry_run")),
                matches=voided,
                why=Message("A withdrawn player would then forfeit.") if forfeited else "",
            )
        if not facts:
            return
        self.changed = True
        before: Changes = {}
        for fact in facts:
            if fact.match is not None and fact.match not in before:
                new = isinstance(fact.event, MatchScheduled)
                before[fact.match] = None if new else self.state.match(fact.match)
            self.state.evolve(fact)
        self._store([Command(self.signature, facts)], before, self.state)

    def adopt(self, commands: Sequence[Command], before: Changes, after: Tournament) -> None:
        """Store what was decided and settled on another stream of this tournament."""
        self.changed = True
        self.state = Tournament(self.log)
        self.state.tables_elsewhere = self.tables_elsewhere
        self._store(commands, before, after)

    def _store(self, commands: Sequence[Command], before: Changes, after: Tournament) -> None:
        self._append(commands)
        if all(are_only_rows(command.facts) for command in commands):
            return
        from tournament.projections import outcomes, projector

        changes = [(match, after.match(number)) for number, match in before.items()]
        projector.project(self.transaction, self.id, after.rules, changes)
        if None in before.values():
            self.names.forget()
        # Only a tournament that is over, or was until now, has an outcome to project.
        was_open = any(old and old.status in OPEN for old, _ in changes)
        is_open = any(new.status in OPEN for _, new in changes) or self.has_open_matches()
        if not (was_open and is_open):
            outcomes.project(self.transaction, self.id, self.log, self.state, self.standings)

    def before(self, holds: Callable[[Field], bool]) -> Tournament:
        """As it stood before the command that last made this true of the field."""
        field, start = Field(), self.head.seq + 1
        for stored in self.log.of_no_match(0):
            held, field = holds(field), evolve(field, stored.fact.event)
            if holds(field) and not held:
                start = stored.command
        return Tournament(self.log.until(start - 1))

    def clock(self, match: Match, *, before: int = END) -> Clock:
        """With `before`, as if the command that begins there had not been stored, nor any since."""
        log = sorted(self.log.of_match(match.number) + self.log.hall_pauses())
        history = [
            ClockEvent(e.time, e.fact.event, e.via == "phone") for e in log if e.seq < before
        ]
        now, alive = self.signature.now(), hosting.alive(self.transaction)
        clock = clocks.read(match.number, self.state.rules, history, now, alive)
        return clock.as_of(self.signature.arrived or clock.at)

    def summaries(self, entrant: int | None = None) -> list[MatchSummary]:
        """Of every match, or of one player's."""
        return queries.matches(self.transaction, self.id, entrant)

    def playable(self, table: int | None) -> list[MatchSummary]:
        """The matches that are ready or in play at a table or, given None, at any."""
        return queries.playable(self.transaction, self.id, table)

    def tables_elsewhere(self) -> frozenset[int]:
        """Sections take turns to choose tables, by their festival's lock, which comes last."""
        festival = members.festival_of(self.transaction, self.id)
        if festival is None:
            return frozenset()
        listings.called(self.transaction, festival.slug, lock=self._locked)
        return members.tables_elsewhere(self.transaction, festival.id, self.id)

    def has_open_matches(self) -> bool:
        return queries.any_open(self.transaction, self.id)

    def standings(self) -> list["Standing"]:
        """Kept until the next event, as the last result needs them to project and to narrate."""
        if not self._table or self._table[0] != self.head:
            self._table = self.head, self._standings_of(self.state.field)
        return self._table[1]

    def results(self) -> list["Standing"]:
        """The standings that prizes and combined tables go by: always by today's rules."""
        if not self.state.field.ranks_everyone:
            return self.standings()
        return self._standings_of(self.state.field._replace(ranks_everyone=False))

    def _standings_of(self, field: Field) -> list["Standing"]:
        from tournament.domain.standings.table import standings

        return standings(self.state.rules, field, self.summaries())

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def cancelled(self) -> bool:
        return self.head.is_cancellation

    @property
    def status(self) -> Status:
        return self.state.field.status(self.state.rules, self.has_open_matches())

    @property
    def title(self) -> str:
        return self.state.field.name or self.slug

    @property
    def offer(self) -> "Offer":
        return self.state.field.prizes.offer
