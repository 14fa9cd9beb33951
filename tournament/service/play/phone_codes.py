"""A phone's code, or the program's, is on no paper, so no token may try it and leave no trace.

A refused mark, a dry run's marks and "that is on record already" would each tell of it.
"""

from tournament.domain.errors import Conflict
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match
from tournament.service.core.event_stream import EventStream
from tournament.service.play.own_entries import code_entry


def is_guarded(stream: EventStream, match: Match, game: Game | None) -> bool:
    if stream.signature.role is None or game is None or game.ending:
        return False
    entry = code_entry(stream, match, game)
    return match.is_solo or (entry is not None and entry.via == "phone")


def refuse_marks(stream: EventStream, match: Match, game: Game | None) -> None:
    if is_guarded(stream, match, game):
        raise Conflict(
            "marks-on-a-phone",
            "This code is on no board, so the program gives the marks. Give the pegs alone.",
        )
