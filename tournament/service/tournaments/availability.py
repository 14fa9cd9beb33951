"""Use cases: who may be paired, and with whom."""

from tournament.domain.draw import availability
from tournament.service.core.access.declarations import DESK, DIRECTOR, PLAYER, writes
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.unit_of_work import UseCases


class Availability(UseCases):
    PART_OF = "tournaments"

    @writes(PLAYER + DESK, within="slug", own="player")
    def take_break(self, slug: str, player: str, *, back: bool = False) -> Receipt:
        """Leave an arena's line or, with `back`, join it again. Nobody forfeits."""
        with self._session.changing(slug) as stream:
            entrant = stream.names.number(player)
            return record(stream, availability.take_break(stream.state, entrant, back=back))

    @writes(DIRECTOR, within="slug")
    def keep_apart(self, slug: str, *players: str, undo: bool = False) -> Receipt:
        """Keep these from meeting in an arena or a Swiss, as long as a pairing is possible."""
        with self._session.changing(slug) as stream:
            entrants = stream.names.numbers(players)
            return record(stream, availability.keep_apart(stream.state, entrants, undo=undo))

    def kept_from(self, slug: str, entrant: int) -> dict[int, str]:
        """The labels, by number, of those whom this entrant is not to meet."""
        with self._session.viewing(slug) as stream:
            pairs = (pair for pair in stream.state.field.apart if entrant in pair)
            return {n: stream.names(n) for n in sorted(n for p in pairs for n in p - {entrant})}
