"""What the desk needs to know of a match, beyond what anyone may see."""

from dataclasses import dataclass

from tournament.domain.errors import Conflict
from tournament.domain.play.clock import Sides, is_timed
from tournament.domain.play.match import Match
from tournament.domain.play.moves import went_on_at_the_board
from tournament.domain.play.results import games_on_the_sheet, scores_as_typed
from tournament.domain.rules import Rules
from tournament.domain.taking_back import directors_alone
from tournament.service.live.clocks import ClockView, clock_view
from tournament.service.presentation.presenter import match_detail
from tournament.service.presentation.receipts import next_move
from tournament.service.presentation.secrecy import Secrecy
from tournament.service.presentation.views import MatchDetail
from tournament.service.support import own_entries, references
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import UseCases


@dataclass(frozen=True)
class ScoreSheetView:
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
    games: list[Sides]
    """Those that stand, and those that must still be played."""
    may_swap: bool
    """Either player may make the next code."""
    going_on: list[int]
    """The games that a wrong mark has ended, though play went on at the board."""
    closed_to_scorekeepers: bool
    clock: ClockView | None
    paused_singly: bool
    """Its own clock is paused, whether or not the hall's are."""
    may_take_back: bool
    typed_the_code: bool
    """Of the game in play."""


class ScoreSheets(UseCases):
    def of(self, match: str, first_maker: int | None = None) -> ScoreSheetView:
        """For whoever signs this desk's events."""
        reference = references.parse(match, most=1)
        with self._session.viewing(reference.slug) as ledger:
            found, rules = references.find_match(ledger, reference), ledger.state.rules
            detail = match_detail(found, rules, ledger.names, Secrecy(found))
            awaited = detail.turn and next_move(found, detail.turn, rules.games)
            return ScoreSheetView(
                tournament=ledger.slug,
                title=ledger.title,
                seq=ledger.head.seq,
                rules=rules,
                match=detail,
                next=ledger.reader.say(awaited) if awaited else None,
                scores=scores_as_typed(found),
                games=games_on_the_sheet(found, rules, first_maker),
                may_swap=found.between_pairs,
                going_on=[g.number for g in found.games if went_on_at_the_board(g, rules)],
                closed_to_scorekeepers=bool(
                    directors_alone(ledger.state, found, is_over=ledger.is_over)
                ),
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
