"""Working a log's feedback, scores and seats out again from its moves."""

from collections.abc import Iterable

from tournament.domain import events
from tournament.domain.events import Fact
from tournament.domain.play.game import Ending, Game, Turn
from tournament.domain.play.match import Match
from tournament.domain.play.scoring import fair_score_given, lacks_fair_score
from tournament.domain.rules import Rules
from tournament.domain.tournament import Tournament
from tournament.messages import Message
from tournament.service.integrity.editions import ENDINGS, MARKS, SEATS, VERDICTS


def objection(before: Tournament, fact: Fact, version: int) -> Message | None:
    """Why this event does not follow from those before it. Never names a peg or a right mark."""
    number, event = fact
    if number is None:
        return None
    if isinstance(event, events.MatchScheduled):
        return (
            None
            if number == before.next_match_number
            else Message("the match is numbered out of turn")
        )
    match, rules = before.match(number), before.rules
    match event:
        case events.CodeSet() | events.CodeCorrected() if not _fits(before, event.code):
            return Message("the code does not fit the board")
        case events.GuessMade() | events.GuessCorrected() if not _fits(before, event.guess):
            return Message("the guess does not fit the board")
        case events.GuessMade() if event.row != len(match.game(event.game).turns) + 1:
            return Message("the guess is in the wrong row")
        case events.FeedbackGiven():
            game = match.game(event.game)
            right = MARKS[version](game.code or (), game.turns[event.row - 1].guess)
            if right != (event.black, event.white):
                return Message("the feedback is not what the guess earns")
        case events.GameFinished():
            if ENDINGS[version](match.game(event.game), rules) != Ending(
                event.status, event.score, event.rows
            ):
                return Message("the game's score does not follow from its moves")
        case events.FairScoreGiven() if not _is_due(event, match.game(event.game), rules):
            return Message("the game's fair score does not follow from its moves")
        case events.MatchFinished():
            if event != VERDICTS[version](match, rules, before.field.knockout_seed):
                return Message("the match's result does not follow from its games")
        case events.MatchSeated() if event.seats != SEATS[version](before, match):
            return Message("the players do not follow from the earlier results")
    return None


def loose_end(tournament: Tournament, matches: Iterable[int]) -> Message | None:
    """What a whole command has left undone in the matches that it touched."""
    for match in map(tournament.match, matches):
        if not match.dropped and (fault := _unsettled(tournament, match)):
            return fault
    return None


def _unsettled(tournament: Tournament, match: Match) -> Message | None:
    """Any edition of a rule will do here, since a match may have been played across an upgrade."""
    rules = tournament.rules
    for game in match.standing_games:
        if not all(_is_marked(game, turn) for turn in game.turns):
            return Message("a guess is left without its right feedback")
        if not game.reported and all(game.ending != end(game, rules) for end in ENDINGS.values()):
            return Message("a game is left without its right score")
        if lacks_fair_score(game, rules):
            return Message("a game is left without its fair score")
    seed = tournament.field.knockout_seed
    if all(match.result != declare(match, rules, seed) for declare in VERDICTS.values()):
        return Message("a match is left without its right result")
    return None


def _is_due(given: events.FairScoreGiven, game: Game, rules: Rules) -> bool:
    return lacks_fair_score(game, rules) and given == fair_score_given(game, rules, given.method)


def _is_marked(game: Game, turn: Turn) -> bool:
    return any(turn.feedback == marks(game.code or (), turn.guess) for marks in MARKS.values())


def _fits(tournament: Tournament, pegs: tuple[int, ...]) -> bool:
    rules = tournament.rules
    return len(pegs) == rules.pegs and all(0 <= peg < len(rules.colours) for peg in pegs)
