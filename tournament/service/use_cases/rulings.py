"""Use cases: an arbiter's rulings on players and places."""

from tournament.domain.standings import rulings
from tournament.service.access.declarations import DIRECTOR, writes
from tournament.service.presentation.receipts import record
from tournament.service.presentation.views import Receipt
from tournament.service.transaction.unit_of_work import UseCases, optional_reason


class Rulings(UseCases):
    PART_OF = "tournaments"

    @writes(DIRECTOR, within="slug", slow=True)
    def adjust(
        self,
        slug: str,
        player: str,
        points: float | str,
        *,
        reason: str | None = None,
        dry_run: bool = False,
    ) -> Receipt:
        """Give a bonus in a league or, with negative `points`, a penalty. They add up."""
        with self._session.changing(slug) as ledger:
            entrant = ledger.names.number(player)
            facts = rulings.adjust(ledger.state, entrant, points, optional_reason(reason))
            return record(ledger, facts, dry_run=dry_run)

    @writes(DIRECTOR, within="slug", slow=True)
    def disqualify(
        self, slug: str, player: str, *, reason: str | None = None, dry_run: bool = False
    ) -> Receipt:
        """The player forfeits what is left and is ranked last. Their results stand."""
        with self._session.changing(slug) as ledger:
            entrant = ledger.names.number(player)
            facts = rulings.disqualify(ledger.state, entrant, optional_reason(reason))
            return record(ledger, facts, dry_run=dry_run)

    @writes(DIRECTOR, within="slug", slow=True)
    def decide(
        self,
        slug: str,
        *players: str,
        undo: bool = False,
        reason: str | None = None,
        dry_run: bool = False,
    ) -> Receipt:
        """Order players who are level after every tie-break. `undo` leaves them level again."""
        with self._session.changing(slug) as ledger:
            rule = rulings.undecide if undo else rulings.decide
            facts = rule(ledger.state, ledger.names.numbers(players), optional_reason(reason))
            return record(ledger, facts, dry_run=dry_run)
