"""One game: a code, the rows guessed at it, and how it ended."""

from typing import NamedTuple

from tournament.domain import events
from tournament.domain.events import GameEnd
from tournament.domain.play.luck import GUESS
from tournament.domain.play.pegs import Feedback, Row
from tournament.domain.rules import Rules

UNMARKED = Feedback(-1, -1)
"""A row's feedback between its guess and its marks, which one command always stores together."""


class Turn(NamedTuple):
    guess: Row
    feedback: Feedback = UNMARKED
    placed: Feedback | None = None
    flagged: bool = False

    @property
    def told(self) -> Feedback:
        return self.placed or self.feedback


class Ending(NamedTuple):
    status: GameEnd
    score: int | None
    rows: int


class Game(NamedTuple):
    number: int
    maker: int
    breaker: int
    code: Row | None = None
    salt: str | None = None
    turns: tuple[Turn, ...] = ()
    undone: tuple[Turn, ...] = ()
    out_of_time: int | None = None
    ending: Ending | None = None
    struck_out: bool = False
    """Voided by a ruling. A game that a wrong mark voided says so in its ending instead."""
    luck: int | None = None
    """What its fair score added to its latest ending's, in thousandths, if that is on record."""

    @property
    def status(self) -> str:
        if self.struck_out:
            return "void"
        return self.ending.status if self.ending else "playing"

    @property
    def score(self) -> int | None:
        return self.ending.score if self.ending and not self.struck_out else None

    @property
    def reported(self) -> bool:
        return self.code is None and self.out_of_time is None

    @property
    def is_untouched(self) -> bool:
        """The program has set its code, and no person has done anything in it."""
        return self.maker == events.PROGRAM and not (self.turns or self.ending)

    @property
    def scored_turns(self) -> tuple[Turn, ...]:
        return self.turns[: self.ending.rows] if self.ending else self.turns


def evolve(game: Game, event: events.GameEvent) -> Game:
    """A correction clears the ending; `settle` then records the one that follows from it."""
    match event:
        case events.GuessMade():
            return game._replace(turns=(*game.turns, Turn(event.guess, flagged=event.flagged)))
        case events.FeedbackGiven():
            turn = game.turns[event.row - 1]
            marked = Turn(
                turn.guess, Feedback(event.black, event.white), event.placed, turn.flagged
            )
            return _with_turn(game, event.row, marked)
        case events.GameFinished():
            return game._replace(ending=Ending(event.status, event.score, event.rows), luck=None)
        case events.FairScoreGiven():
            return game._replace(luck=event.thousandths - GUESS * (game.score or 0))
        case events.CodeSet() | events.CodeCorrected():
            return game._replace(code=event.code, salt=event.salt, ending=None)
        case events.GameReported():
            return game._replace(ending=Ending(event.status, event.score, 0))
        case events.TimeRanOut():
            return game._replace(out_of_time=event.entrant)
        case events.TimeoutUndone():
            return game._replace(out_of_time=None, ending=None)
        case events.GuessUndone():
            undone = (*game.undone, game.turns[event.row - 1])
            turns = (*game.turns[: event.row - 1], *game.turns[event.row :])
            return game._replace(turns=turns, undone=undone, ending=None)
        case events.GuessCorrected():
            return _corrected(game, event)._replace(ending=None)
        case events.WrongMarkRuled():
            turn = game.turns[event.row - 1]._replace(placed=event.placed)
            return _with_turn(game, event.row, turn)._replace(ending=None)
        case events.CodeUndone():
            return game._replace(code=None, salt=None)
        case events.GameVoided():
            return game._replace(struck_out=True)
    return game


def _corrected(game: Game, event: events.GuessCorrected) -> Game:
    at = event.row - 1
    if isinstance(event, events.GuessInserted):
        game = game._replace(turns=(*game.turns[:at], Turn(()), *game.turns[at:]))
    turn = game.turns[at]._replace(guess=event.guess, flagged=event.flagged)
    return _with_turn(game, event.row, turn)


def _with_turn(game: Game, row: int, turn: Turn) -> Game:
    return game._replace(turns=(*game.turns[: row - 1], turn, *game.turns[row:]))


def judge(game: Game, rules: Rules) -> Ending | None:
    """How the moves end the game, or None while it goes on."""
    for row, turn in enumerate(game.turns, 1):
        cracked = turn.guess == game.code
        if turn.placed and rules.wrong_feedback == "replay":
            return Ending("void", None, row)
        if turn.placed and rules.wrong_feedback == "award":
            return Ending("awarded", row if cracked else row + 1, row)
        if cracked:
            return Ending("cracked", row, row)
    rows = len(game.turns)
    if rows >= rules.max_guesses or game.out_of_time == game.breaker:
        return Ending("uncracked", rules.unsolved_score, rows)
    if game.out_of_time == game.maker:
        return Ending("awarded", rows + 1, rows)
    return None
