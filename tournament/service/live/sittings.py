"""What the desk needs to know of a match, beyond what anyone may see."""

from dataclasses import dataclass

from tournament.domain.errors import Conflict
from tournament.domain.play.results import games_owed
from tournament.service.presentation.presenter import turn_view
from tournament.service.presentation.receipts import next_move
from tournament.service.transaction.unit_of_work import UseCases
from tournament.service.use_cases import own_entries, references


@dataclass(frozen=True)
class SittingView:
    next: str | None
    """The move that is awaited, as a receipt tells it."""
    owed: list[int]
    """For each player, how many scores a result must bring."""
    may_take_back: bool
    typed_the_code: bool
    """Of the game in play."""


class Sittings(UseCases):
    def of(self, match: str) -> SittingView:
        """For whoever signs this desk's events."""
        reference = references.parse(match, most=1)
        with self._session.viewing(reference.slug) as ledger:
            found, rules = references.find_match(ledger, reference), ledger.state.rules
            turn = turn_view(found, rules, ledger.names)
            try:
                may_take_back = bool(own_entries.take_back(ledger, found))
            except Conflict:
                may_take_back = False
            return SittingView(
                next=ledger.reader.say(next_move(found, turn, rules.games)) if turn else None,
                owed=games_owed(found, rules),
                may_take_back=may_take_back,
                typed_the_code=own_entries.code(ledger, found) is not None,
            )
