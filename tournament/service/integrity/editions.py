"""The rules that a log is judged by: for each event, those of the version that it was stored in.

To change what one of these functions decides, raise the `VERSION` of the event that records it, and
keep a copy of the old function here under the old number. Earlier logs then still verify.
"""

from tournament.domain.play.game import judge
from tournament.domain.play.match import verdict
from tournament.domain.play.pegs import mark
from tournament.domain.settle import seats_for

MARKS = {1: mark}
"""For `FeedbackGiven` and `FeedbackCorrected`."""
ENDINGS = {1: judge}
"""For `GameFinished`."""
VERDICTS = {1: verdict}
"""For `MatchFinished`."""
SEATS = {1: seats_for}
"""For `MatchSeated`."""
