"""A ledger that takes no lock and stores nothing, for work too slow to do under the lock."""

from collections.abc import Iterable
from functools import cached_property

from tournament.domain import events
from tournament.domain.play.match import OPEN
from tournament.domain.play.summary import MatchSummary, summarise
from tournament.domain.tournament import Tournament
from tournament.messages import Reader
from tournament.service.transaction.ledger import Changes, Command, Ledger, Signature
from tournament.store.registry import Player
from tournament.store.transaction import Transaction

_WITHIN_A_GAME = events.GuessMade | events.FeedbackGiven | events.PlayerReady | events.ClockRuling
"""These change nothing that another match, or a pairing, depends on."""


class Rehearsal(Ledger):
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
        self._players: dict[int, Player] = dict(self.names.everyone())

    def perform_on(self, ledger: Ledger) -> bool:
        """Store its commands there, unless something that they depend on has changed since."""
        if not self._holds_for(ledger):
            return False
        if self.commands:
            ledger.adopt(self.commands, self._before, self.state)
        return True

    def summaries(self, entrant: int | None = None) -> list[MatchSummary]:
        every = self._summaries.values()
        return [match for match in every if entrant in (None, match.first, match.second)]

    def has_open_matches(self) -> bool:
        return any(match.status in OPEN for match in reversed(self._summaries.values()))

    @cached_property
    def _summaries(self) -> dict[int, MatchSummary]:
        return {match.number: match for match in super().summaries()}

    def _store(self, commands: Iterable[Command], before: Changes, after: Tournament) -> None:
        for command in commands:
            self.commands.append(command)
            self.head = self.head._replace(seq=self.head.seq + len(command.facts))
        for number, was in before.items():
            self._before.setdefault(number, was)
            if (match := after.match(number)).dropped == "cancelled":
                self._summaries.pop(number, None)
            else:
                self._summaries[number] = summarise(match)

    def _holds_for(self, ledger: Ledger) -> bool:
        restored = ledger.log.until(self._start.seq).head() != self._start
        if restored or ledger.names.everyone() != self._players:
            return False
        since = ledger.log.page(self._start.seq, ledger.head.seq)
        return not any(
            number is None
            or number in self._before
            or (self.state.has_read(number) and not isinstance(event, _WITHIN_A_GAME))
            for number, event in (stored.fact for stored in since)
        )
