"""The reasons that the program itself writes into events.

An event stores the English `.text`, and logs already hold it, so the wording must not change.
"""

from tournament.messages import Message

RESEATED = Message("an earlier result changed who plays")
GAME_NOT_NEEDED = Message("the match was decided without it")
WITHDRAWAL = Message("a player has withdrawn")
UNDONE_WHILE_RECORDING = Message("undone while recording")
TAKEN_BACK = Message("taken back by whoever entered it")
TYPED_AGAIN = Message("typed again at the desk")
ARRIVED_IN_TIME = Message("the move had arrived in time")
LATE_MOVE_ACCEPTED = Message("a late move was accepted")
AS_ON_THE_SHEET = Message("as on the imported sheet")
TIE_CHANGED = Message("the tie is no longer as it was")
AS_IN_THE_REGISTER = Message("as changed in the register")
TABLE_TAKEN = Message("another match has its table")
MOVED = Message("moved to another section")
MOVED_BACK = Message("moved back to this section")
ENTERED_TWICE = Message("the same person was entered twice")
CANNOT_COME = Message("cannot come, and gives up the place")
NO_LONGER_QUALIFIES = Message("no longer qualifies from the heat")
RESTORED = Message("its code may have been seen since the backup was taken")
RENUMBERED = Message("the first table has changed")

_BY_TEXT = {reason.text: reason for reason in [*globals().values()] if isinstance(reason, Message)}


def as_told(reason: str) -> Message | str:
    """A stored reason, ready to be shown. One that a person typed stays as it is."""
    return _BY_TEXT.get(reason, reason)
