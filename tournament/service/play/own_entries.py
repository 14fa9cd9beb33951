"""What the one who signs a stream has entered in a match. The log says who entered what."""

from tournament.domain import events, taking_back
from tournament.domain.events import Event
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Row
from tournament.service.core.event_stream import EventStream
from tournament.store.chain import Stored

_NOT_PLAY = (
    events.PlayerReady
    | events.TableChanged
    | events.ClockPaused
    | events.ClockResumed
    | events.TimeGiven
    | events.MoveHeld
)


def take_back(stream: EventStream, match: Match) -> list[Event]:
    log = [s for s in stream.log.of_match(match.number) if not isinstance(s.fact.event, _NOT_PLAY)]
    entry = [s.fact.event for s in log if s.command == log[-1].command and _is_own(stream, s)]
    return taking_back.take_back(stream.state, match, entry)


def code(stream: EventStream, match: Match) -> Row | None:
    """The code in play, if it was they who typed it or last corrected it."""
    if game := match.game_in_play:
        for stored in reversed(stream.log.of_match(match.number)):
            event = stored.fact.event
            if isinstance(event, events.CodeSet | events.CodeCorrected) and event.salt == game.salt:
                return game.code if _is_own(stream, stored) else None
    return None


def _is_own(stream: EventStream, stored: Stored) -> bool:
    return stored.actor == stream.signature.actor
