"""What the desk needs to know of a match, beyond what anyone may see."""

from dataclasses import dataclass

from tournament.domain.errors import Conflict
from tournament.domain.play.clock import Sides, is_timed
from tournament.domain.play.match import Match
from tournament.domain.play.moves import went_on_at_the_board
from tournament.domain.play.results import games_on_the_sheet, scores_as_typed
from tournament.domain.rules import Rules
from tournament.domain.taking_back import directors_alone
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.match_views import match_detail
from tournament.service.core.receipts.recording import next_move
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.core.references import viewing_match
from tournament.service.core.unit_of_work import UseCases
from tournament.service.play import own_entries
from tournament.service.play.clocks import ClockView, clock_view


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
        with viewing_match(self._session, match) as (stream, found):
            rules = stream.state.rules
            detail = match_detail(found, rules, stream.names, Secrecy(found))
            awaited = detail.turn and next_move(found, detail.turn, rules.games)
            return ScoreSheetView(
                tournament=stream.slug,
                title=stream.title,
                seq=stream.head.seq,
                rules=rules,
                match=detail,
                next=stream.reader.say(awaited) if awaited else None,
                scores=scores_as_typed(found),
                games=games_on_the_sheet(found, rules, first_maker),
                may_swap=found.between_pairs and not found.is_solo,
                going_on=[g.number for g in found.games if went_on_at_the_board(g, rules)],
                closed_to_scorekeepers=bool(
                    directors_alone(stream.state, found, is_over=stream.is_over)
                ),
                clock=clock_view(stream, found),
                paused_singly=is_timed(rules) and stream.clock(found).paused,
                may_take_back=_may_take_back(stream, found),
                typed_the_code=own_entries.code(stream, found) is not None,
            )


def _may_take_back(stream: EventStream, match: Match) -> bool:
    try:
        return bool(own_entries.take_back(stream, match))
    except Conflict:
        return False
