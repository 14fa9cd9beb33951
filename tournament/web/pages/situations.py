"""What is happening to an entrant, in words for someone else. `advice` has their own."""

from typing import get_args

from tournament.messages import Message
from tournament.service.live.play import SeatView
from tournament.service.live.position import AtTheBoard, State

_OVER = Message("The tournament is over.")

SITUATIONS: dict[State, Message] = {
    **dict.fromkeys(get_args(AtTheBoard), Message("Playing at table {table}.")),
    "paused": Message("At table {table}, with the clock paused."),
    "not-started": Message("Entered, and waiting for the tournament to start."),
    "queued": Message("Waiting for a free board."),
    "in-line": Message("Waiting for the next match."),
    "on-a-break": Message("Is taking a break."),
    "opponent-busy": Message("Waiting for the opponent to finish another match."),
    "sits-out": Message("Sits out this round."),
    "opponent-unknown": Message("Waiting to learn who is next."),
    "losers-bracket": Message("Has a second chance, in the losers’ bracket."),
    "between-rounds": Message("Has finished this round."),
    "won-by-forfeit": Message("Has won this round by forfeit."),
    "lost-by-forfeit": Message("Has lost this round by forfeit."),
    "bye": Message("Has a bye this round."),
    "half-bye": Message("Has a half bye this round."),
    "absent": Message("Is absent this round."),
    "unpaired": Message("Joined after this round was paired."),
    "awaiting-cut": Message("Waiting to learn who goes on to the playoff."),
    "all-played": Message("Has played every match. Others are still playing."),
    "removed": Message("Is no longer on the list of players."),
    "left-out": Message("Had not checked in, so is not in the draw, and should go to the desk."),
    "moved": Message("Has been moved to {section}."),
    "withdrawn": Message("Has withdrawn from the tournament."),
    "disqualified": Message("Has been disqualified."),
    "knocked-out": Message("Has been knocked out."),
    "missed-cut": Message("Did not reach the playoff."),
    "champion": Message("Won the tournament!"),
    "shared-first": Message("Shares first place!"),
    "finished": _OVER,
    "finished-early": _OVER,
    "cancelled": Message("This tournament has been cancelled."),
}


def situation(seat: SeatView) -> Message:
    assert seat.state
    if seat.match and seat.match.is_solo and is_at_the_board(seat):
        return Message("Playing.")
    if not (seat.match and seat.match.status == "ready" and is_at_the_board(seat)):
        return SITUATIONS[seat.state]
    if seat.table_in_use:
        return Message("Plays next at table {table}, once it is free.")
    return Message("Due at table {table}.")


def is_at_the_board(seat: SeatView) -> bool:
    return seat.state in get_args(AtTheBoard)
