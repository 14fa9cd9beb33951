"""Working a log's feedback, scores and seats out again from its moves."""

from collections.abc import Iterable

from tournament.domain import events
from tournament.domain.events import Fact
from tournament.domain.play.game import Ending, judge
from tournament.domain.play.match import Match, verdict
from tournament.domain.play.pegs import mark
from tournament.domain.settle import seats_for
from tournament.domain.tournament import Tournament


def objection(before: Tournament, fact: Fact) -> str | None:
    """Why this event does not follow from those before it. Never names a peg or a right mark."""
    number, event = fact
    if number is None:
        return None
    if isinstance(event, events.MatchScheduled):
        return None if number == before.next_match_number else "the match is numbered out of turn"
    match, rules = before.match(number), before.rules
    match event:
        case events.CodeSet() | events.CodeCorrected() if not _fits(before, event.code):
            return "the code does not fit the board"
        case events.GuessMade() | events.GuessCorrected() if not _fits(before, event.guess):
            return "the guess does not fit the board"
        case events.GuessMade() if event.row != len(match.game(event.game).turns) + 1:
            return "the guess is in the wrong row"
        case events.FeedbackGiven():
            game = match.game(event.game)
            right = mark(game.code or (), game.turns[event.row - 1].guess)
            if right != (event.black, event.white):
                return "the feedback is not what the guess earns"
        case events.GameFinished():
            if judge(match.game(event.game), rules) != Ending(
                event.status, event.score, event.rows
            ):
                return "the game's score does not follow from its moves"
        case events.MatchFinished() if event != verdict(match, rules, before.field.knockout_seed):
            return "the match's result does not follow from its games"
        case events.MatchSeated() if event.seats != seats_for(before, match):
            return "the players do not follow from the earlier results"
    return None


def loose_end(tournament: Tournament, matches: Iterable[int]) -> str | None:
    """What a whole command has left undone in the matches that it touched."""
    for match in map(tournament.match, matches):
        if not match.dropped and (fault := _unsettled(tournament, match)):
            return fault
    return None


def _unsettled(tournament: Tournament, match: Match) -> str | None:
    rules = tournament.rules
    for game in match.standing_games:
        if any(turn.feedback != mark(game.code or (), turn.guess) for turn in game.turns):
            return "a guess is left without its right feedback"
        if not game.reported and game.ending != judge(game, rules):
            return "a game is left without its right score"
    if match.result != verdict(match, rules, tournament.field.knockout_seed):
        return "a match is left without its right result"
    return None


def _fits(tournament: Tournament, pegs: tuple[int, ...]) -> bool:
    rules = tournament.rules
    return len(pegs) == rules.pegs and all(0 <= peg < len(rules.colours) for peg in pegs)
