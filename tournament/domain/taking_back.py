"""Taking back what was just entered in a match, which needs no ruling while nothing rests on it."""

from collections.abc import Sequence

from tournament.domain import events, reasons
from tournament.domain.errors import Conflict
from tournament.domain.events import Event, Fact
from tournament.domain.play.match import Match
from tournament.domain.play.moves import require_real
from tournament.domain.settle import settle, voided_matches
from tournament.domain.tournament import Tournament
from tournament.messages import Hint, Message, command

_REASON = reasons.TAKEN_BACK.text


def take_back(tournament: Tournament, match: Match, entry: Sequence[Event]) -> list[Event]:
    """`entry` is the last command that changed play in the match. Empty if it is another's."""
    require_real(match)
    decided = _reversed(entry)
    if not decided:
        raise Conflict(
            "nothing-to-take-back",
            "The last change to {match} is not a code, a row, a timeout or a result that you "
            "entered.",
            _by_a_ruling(),
            match=match.number,
        )
    if why := match.result and _what_rests_on(tournament, match, decided):
        raise Conflict(
            "entry-relied-on",
            "It is too late to take that back, as {why}.",
            _by_a_ruling(),
            why=why,
            match=match.number,
        )
    return decided


def _reversed(entry: Sequence[Event]) -> list[Event]:
    """A command begins with what was entered, and the rest of it followed from that."""
    match entry:
        case [events.CodeSet(game=game), *_]:
            return [events.CodeUndone(game, _REASON)]
        case [events.GuessMade(game=game, row=row), *_]:
            return [events.GuessUndone(game, row, _REASON)]
        case [events.TimeRanOut(game=game), *_]:
            return [events.TimeoutUndone(game, _REASON)]
        case [events.GameReported(), *_]:
            reported = (each for each in entry if isinstance(each, events.GameReported))
            return [events.GameVoided(each.game, _REASON) for each in reported]
    return []


def directors_alone(tournament: Tournament, match: Match, *, is_over: bool) -> Message | None:
    """Why a result is no longer a scorekeeper's to change."""
    field = tournament.field
    if not match.result:
        return None
    if match.fixture.stage is None and (field.cut or match.fixture.round < len(field.rounds)):
        return Message("the next round has been drawn")
    return Message("the tournament is over") if is_over else None


def _what_rests_on(tournament: Tournament, match: Match, decided: list[Event]) -> Message | None:
    field = tournament.field
    if field.finished_early:
        return Message("the director has finished the tournament")
    if why := directors_alone(tournament, match, is_over=False):
        return why
    if field.withdrawn.intersection(match.players):
        return Message("one of its players has left the tournament")
    followed = settle(tournament, [Fact(match.number, event) for event in decided])
    if voided_matches(followed):
        return Message("a match that it leads to has begun")
    if any(isinstance(event, events.DecisionLapsed) for _, event in followed):
        return Message("a tie has been settled since")
    return None


def _by_a_ruling() -> Hint:
    return Hint("To change it, use {how}.", command("matches.correct"), command("matches.reset"))
