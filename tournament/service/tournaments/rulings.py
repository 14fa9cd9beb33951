"""Use cases: an arbiter's rulings on players and places."""

from tournament.domain.standings import rulings
from tournament.service.core.access.declarations import DIRECTOR, writes
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import UseCases, optional_reason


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
    ) -> Receipt:
        """Give a bonus in a league or, with negative `points`, a penalty. They add up."""
        with self._session.changing(slug) as stream:
            entrant = stream.names.number(player)
            facts = rulings.adjust(stream.state, entrant, points, optional_reason(reason))
            return record(stream, facts)

    @writes(DIRECTOR, within="slug", slow=True)
    def disqualify(self, slug: str, player: str, *, reason: str | None = None) -> Receipt:
        """The player forfeits what is left and is ranked last. Their results stand."""
        with self._session.changing(slug) as stream:
            entrant = stream.names.number(player)
            facts = rulings.disqualify(stream.state, entrant, optional_reason(reason))
            return record(stream, facts)

    @writes(DIRECTOR, within="slug", slow=True)
    def decide(
        self,
        slug: str,
        *players: str,
        undo: bool = False,
        reason: str | None = None,
    ) -> Receipt:
        """Order players who are level after every tie-break. `undo` leaves them level again."""
        with self._session.changing(slug) as stream:
            rule = rulings.undecide if undo else rulings.decide
            facts = rule(stream.state, stream.names.numbers(players), optional_reason(reason))
            return record(stream, facts)
