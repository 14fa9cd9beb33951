"""What the one who signs a stream has entered in a match. The log says who entered what."""

from tournament.domain import events, taking_back
from tournament.domain.events import Event
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Row
from tournament.service.core.event_stream import EventStream
from tournament.store.chain import Stored

_NOT_PLAY = (
    events.PlayerReady
    | events.TableChanged
    | events.MatchCalled
    | events.MatchQueued
    | events.LeftWaiting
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
    game = match.game_in_play
    entry = game and not match.is_solo and code_entry(stream, match, game)
    return game.code if game and entry and _is_own(stream, entry) else None


def code_entry(stream: EventStream, match: Match, game: Game) -> Stored | None:
    """The event that set the game's code, or last corrected it."""
    for stored in reversed(stream.log.of_match(match.number)):
        event = stored.fact.event
        if isinstance(event, events.CodeSet | events.CodeCorrected) and event.salt == game.salt:
            return stored
    return None


def _is_own(stream: EventStream, stored: Stored) -> bool:
    return stored.actor == stream.signature.actor
