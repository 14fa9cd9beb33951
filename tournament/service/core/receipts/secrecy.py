"""The one place that decides whether a row of pegs may be seen."""

from typing import NamedTuple

from tournament.domain.events import Event, FairScoreGiven, MatchFinished
from tournament.domain.play.game import Game
from tournament.domain.play.match import Match
from tournament.domain.play.pegs import Row


class Secrecy(NamedTuple):
    now: Match
    """The match as it stands today, whatever moment is being viewed."""
    reveal: bool = False

    def shows_code(self, viewed: Game) -> bool:
        """Only a code that stands in a game finished both now and at the moment viewed.

        So an undone code stays hidden, as it is often entered again.
        """
        return self.reveal or (
            viewed.ending is not None and self.stands(viewed.number, viewed.salt)
        )

    def shows_fair_totals(self, viewed: Match) -> bool:
        """A fair score tells of its game's code, so an undo hides it until the match ends again."""
        played = (game for game in viewed.counted_games if game.ending and game.turns)
        return self.now.result is not None or all(map(self.shows_code, played))

    def hides_luck_in(self, event: Event, viewed: Match) -> bool:
        """Whether telling this event would give a fair score that may not be seen."""
        if isinstance(event, FairScoreGiven):
            return not self.stands(event.game, event.salt)
        decided_fairly = isinstance(event, MatchFinished) and event.fair
        return decided_fairly and not self.shows_fair_totals(viewed)

    def stands(self, number: int, salt: str | None) -> bool:
        """Whether the code that was set with this salt is that of a finished game."""
        game = self._finished(number)
        return self.reveal or (game is not None and game.salt == salt)

    def shows_guess(self, viewed: Game, guess: Row) -> bool:
        """A winning guess is the code, and an undo can put that code back in play."""
        now = self._now(viewed.number)
        if not self.reveal and now and not now.ending and now.code == guess:
            return False  # Perhaps it was no winner when it was made, and the code was corrected.
        if guess != viewed.code or self.stands(viewed.number, viewed.salt):
            return True
        game = self._finished(viewed.number)  # Its code was corrected, and the row still stands.
        return game is not None and any(turn.guess == guess for turn in game.turns)

    def is_a_finished_code(self, number: int, row: Row) -> bool:
        game = self._now(number)
        return bool(game and game.ending and game.code == row)

    def _now(self, number: int) -> Game | None:
        return self.now.games[number - 1] if number <= len(self.now.games) else None

    def _finished(self, number: int) -> Game | None:
        """A game that was reset and is being entered again counts as in play."""
        game = self._now(number)
        if game is None or game.ending is None:
            return None
        in_play = self.now.game_in_play
        return None if game.struck_out and in_play and in_play.code == game.code else game
