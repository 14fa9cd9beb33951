"""Which match a phone is on. In a round robin, all of a player's matches are ready at once."""

from collections.abc import Sequence
from typing import NamedTuple

from tournament.domain import events
from tournament.domain.draw.formats import rounds_overlap
from tournament.domain.errors import Conflict
from tournament.domain.play.match import Match
from tournament.domain.play.moves import no_board_yet
from tournament.domain.play.summary import MatchSummary
from tournament.service.core.event_stream import EventStream


class Engagement(NamedTuple):
    player: int
    match: MatchSummary


def match_in_hand(
    stream: EventStream, entrant: int, theirs: Sequence[MatchSummary]
) -> MatchSummary | None:
    """The one that their phone last acted in, else one that has begun, else their earliest.

    So nothing that an opponent or the desk does elsewhere takes them from a running clock.
    """
    playing = [match for match in theirs if match.status == "playing"]
    # Two ready ones: they may have said "ready" in the later, before the earlier was reset.
    choices = playing + [match for match in theirs if match.status == "ready"][:2]
    if len(choices) < 2:
        return next(iter(choices), None)
    return max(choices, key=lambda match: _last_act(stream, entrant, match.number))


def engaged_elsewhere(stream: EventStream, match: Match) -> Engagement | None:
    """What keeps phones from beginning this match."""
    if not in_round_robin(stream, match.fixture.stage) or match.status != "ready":
        return None
    for player in match.players:
        due = match_in_hand(stream, player, stream.summaries(player))
        if due and due.number != match.number:
            return Engagement(player, due)
    return None


def require_due(stream: EventStream, match: Match) -> None:
    """The desk may enter matches in any order."""
    if stream.signature.via == "phone" and match.status == "queued":
        raise no_board_yet(match)
    if stream.signature.via == "phone" and (engaged := engaged_elsewhere(stream, match)):
        raise Conflict(
            "due-elsewhere",
            "{player} has to play {other} first, so {match} cannot begin yet.",
            player=engaged.player,
            other=stream.names.match(engaged.match.number),
            match=match.number,
        )


def in_round_robin(stream: EventStream, stage: int | None = None) -> bool:
    """A match with a `stage` is in its playoff."""
    return rounds_overlap(stream.state.rules) and stage is None


def _last_act(stream: EventStream, entrant: int, number: int) -> int:
    """The `seq` of the last thing that they did in this match by phone, or 0."""
    breaks = {game.number for game in stream.state.match(number).games if game.breaker == entrant}
    for stored in reversed(stream.log.of_match(number)):
        match stored.fact.event if stored.via == "phone" else None:
            case events.PlayerReady(entrant=who) | events.CodeSet(maker=who) if who == entrant:
                return stored.seq
            case events.GuessMade(game=game) if game in breaks:
                return stored.seq
    return 0
