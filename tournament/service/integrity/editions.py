"""The rules that a log is judged by: for each event, those of the version that it was stored in.

To change what one of these functions decides, raise the `VERSION` of the event that records it, and
keep a copy of the old function here under the old number. Earlier logs then still verify.
A fair score names its own edition, which is kept in `domain/play/luck.py`.
"""

from collections.abc import Callable

from tournament.domain.events import MatchFinished
from tournament.domain.play.game import judge
from tournament.domain.play.match import Match, verdict
from tournament.domain.play.pegs import mark
from tournament.domain.rules import Rules
from tournament.domain.settle import seats_for


def _verdict_2(match: Match, rules: Rules, seed: Callable[[int], int]) -> MatchFinished | None:
    """A game with no fair score was taken to have had no luck."""
    games = tuple(game._replace(luck=game.luck or 0) for game in match.games)
    return verdict(match._replace(games=games), rules, seed)


MARKS = {1: mark}
"""For `FeedbackGiven` and `FeedbackCorrected`."""
ENDINGS = {1: judge}
"""For `GameFinished`."""
VERDICTS = {1: _verdict_2, 2: _verdict_2, 3: verdict}
"""For `MatchFinished`. Version 2 differs from 1 only under scorings that 1 did not have."""
SEATS = {1: seats_for}
"""For `MatchSeated`."""
