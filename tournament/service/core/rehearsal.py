"""A stream that takes no lock and stores nothing, for work too slow to do under the lock."""

from collections.abc import Sequence
from functools import cached_property

from tournament.domain import events
from tournament.domain.draw.queue import has_queue
from tournament.domain.event_shape import Holds
from tournament.domain.events import Fact
from tournament.domain.play.match import OPEN, PLAYABLE
from tournament.domain.play.summary import MatchSummary, summarise
from tournament.domain.tournament import Tournament
from tournament.messages import Reader
from tournament.service.core.event_stream import Changes, Command, EventStream, Signature
from tournament.store.transaction import Transaction

_MAY_TAKE_A_TABLE = (
    events.MatchSeated | events.MatchReopened | events.MatchReset | events.TableChanged
)
_MAY_CHANGE_THE_QUEUE = _MAY_TAKE_A_TABLE | events.MatchFinished


class Rehearsal(EventStream):
    """It reads one snapshot, with its own commands laid over it."""

    def __init__(
        self,
        transaction: Transaction,
        tournament_id: int,
        slug: str,
        signature: Signature,
        reader: Reader,
    ) -> None:
        super().__init__(transaction, tournament_id, slug, signature, reader)
        self.commands: list[Command] = []
        self._start = self.head
        self._before: Changes = {}
        self._has_read_tables = False
        self._erased = self.names.erased()
        self._has_queue = has_queue(self.state.rules)

    def perform_on(self, stream: EventStream) -> bool:
        """Store its commands there, unless something that they depend on has changed since."""
        if not self._holds_for(stream):
            return False
        if self.commands:
            stream.adopt(self.commands, self._before, self.state)
        return True

    def summaries(self, entrant: int | None = None) -> list[MatchSummary]:
        every = self._summaries.values()
        return [match for match in every if entrant in (None, match.first, match.second)]

    def playable(self, table: int | None) -> list[MatchSummary]:
        self._has_read_tables = True
        every = self._summaries.values()
        return [m for m in every if m.status in PLAYABLE and table in (None, m.table)]

    def has_open_matches(self) -> bool:
        return any(match.status in OPEN for match in reversed(self._summaries.values()))

    @cached_property
    def _summaries(self) -> dict[int, MatchSummary]:
        return {match.number: match for match in super().summaries()}

    def _store(self, commands: Sequence[Command], before: Changes, after: Tournament) -> None:
        for command in commands:
            self.commands.append(command)
            self.head = self.head._replace(seq=self.head.seq + len(command.facts))
        for number, was in before.items():
            self._before.setdefault(number, was)
            if (match := after.match(number)).dropped == "cancelled":
                self._summaries.pop(number, None)
            else:
                self._summaries[number] = summarise(match)

    def _holds_for(self, stream: EventStream) -> bool:
        restored = stream.log.until(self._start.seq).head() != self._start
        # Its answer may name a player who has been erased since.
        if restored or stream.names.erased() != self._erased:
            return False
        chosen = {
            table
            for number, was in self._before.items()
            if (table := self.state.match(number).table) != (was and was.table)
        }
        if chosen and chosen & stream.tables_elsewhere():
            return False
        since = stream.log.page(self._start.seq, stream.head.seq)
        return not any(self._depends_on(stored.fact) for stored in since)

    def _depends_on(self, fact: Fact) -> bool:
        match, event = fact
        if match is None or match in self._before:
            return True
        if self._has_queue and isinstance(event, _MAY_CHANGE_THE_QUEUE):
            return True
        if self._has_read_tables and isinstance(event, _MAY_TAKE_A_TABLE):
            return True
        if not self.state.has_read(match):
            return False
        # Play can go on in a match that it has only read, but a ruling could undo what it saw.
        in_play = self.state.match(match).status in PLAYABLE
        return not in_play or bool(event.fields_holding(Holds.REASON))
