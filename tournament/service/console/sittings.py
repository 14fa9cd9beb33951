"""What the desk needs to know of a match, beyond what anyone may see."""

from dataclasses import dataclass

from tournament.domain.errors import Conflict
from tournament.domain.play.clock import is_timed
from tournament.domain.play.match import Match
from tournament.domain.play.results import games_owed, scores_as_typed
from tournament.domain.rules import Rules
from tournament.service.live.clocks import ClockView, clock_view
from tournament.service.presentation.presenter import match_detail
from tournament.service.presentation.receipts import next_move
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.presentation.views import MatchDetail
from tournament.service.support import own_entries, references
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UseCases


@dataclass(frozen=True)
class SittingView:
    tournament: str
    title: str
    seq: int
    """The last event that this takes in."""
    rules: Rules
    match: MatchDetail
    next: str | None
    """The move that is awaited, as a receipt tells it."""
    scores: list[str]
    """Each player's so far, as they would be typed."""
    owed: list[int]
    """For each player, how many scores a result must bring."""
    clock: ClockView | None
    paused_singly: bool
    """Its own clock is paused, whether or not the hall's are."""
    may_take_back: bool
    typed_the_code: bool
    """Of the game in play."""


class Sittings(UseCases):
    def of(self, match: str) -> SittingView:
        """For whoever signs this desk's events."""
        reference = references.parse(match, most=1)
        with self._session.viewing(reference.slug) as ledger:
            found, rules = references.find_match(ledger, reference), ledger.state.rules
            detail = match_detail(found, rules, ledger.names, Secrecy(found))
            awaited = detail.turn and next_move(found, detail.turn, rules.games)
            return SittingView(
                tournament=ledger.slug,
                title=ledger.title,
                seq=ledger.head.seq,
                rules=rules,
                match=detail,
                next=ledger.reader.say(awaited) if awaited else None,
                scores=scores_as_typed(found),
                owed=games_owed(found, rules),
                clock=clock_view(ledger, found),
                paused_singly=is_timed(rules) and ledger.clock(found).paused,
                may_take_back=_may_take_back(ledger, found),
                typed_the_code=own_entries.code(ledger, found) is not None,
            )


def _may_take_back(ledger: Ledger, match: Match) -> bool:
    try:
        return bool(own_entries.take_back(ledger, match))
    except Conflict:
        return False
