"""The rules that a log is judged by: for each event, those of the version that it was stored in.

To change what one of these functions decides, raise the `VERSION` of the event that records it, and
keep a copy of the old function here under the old number. Earlier logs then still verify.
A fair score names its own edition, which is kept in `domain/play/luck.py`.
"""

from tournament.domain.play.game import judge
from tournament.domain.play.match import verdict
from tournament.domain.play.pegs import mark
from tournament.domain.settle import seats_for

MARKS = {1: mark}
"""For `FeedbackGiven` and `FeedbackCorrected`."""
ENDINGS = {1: judge}
"""For `GameFinished`."""
VERDICTS = {1: verdict, 2: verdict}
"""For `MatchFinished`. Version 2 differs only under a scoring that version 1 did not have."""
SEATS = {1: seats_for}
"""For `MatchSeated`."""
