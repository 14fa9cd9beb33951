"""Judging finished games, with each one's best guesses searched for once and then kept."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tournament.analysis.review import Judgement, basis, best_guesses, review
from tournament.analysis.rows import Clue
from tournament.analysis.search import is_searched
from tournament.domain.play.game import Game
from tournament.domain.play.pegs import Row
from tournament.domain.rules import Rules
from tournament.service.core.unit_of_work import Session

SEARCHING = threading.Lock()
"""One search at a time leaves room for moves, and whoever waited finds its game done."""


class Judge:
    """It takes only games whose code may be shown, as a best guess can give the code away."""

    def __init__(self, session: Session, rules: Rules) -> None:
        self._session, self._rules = session, rules

    def judgements(self, game: Game) -> tuple[Judgement, ...]:
        return review(self._rules, clues(game), self.best(game)) if game.scored_turns else ()

    def best(self, game: Game) -> list[Row | None]:
        rules, rows = self._rules, clues(game)
        if not (rows and is_searched(rules)):
            return [None] * len(rows)
        if found := self._kept(rows):
            return found
        with SEARCHING:
            if not (found := self._kept(rows)):
                found = best_guesses(rules, rows)
                self._session.best_guesses.add(basis(rules, rows), found)
        return found

    def _kept(self, rows: list[Clue]) -> list[Row | None] | None:
        """What is damaged counts as lacking."""
        with self._session.reading() as work:
            found = self._session.best_guesses.find(work.transaction, basis(self._rules, rows))
        sound = all(guess is None or self._is_a_row(guess) for guess in found)
        return found if sound and len(found) == len(rows) else None

    def _is_a_row(self, guess: Row) -> bool:
        colours = range(len(self._rules.colours))
        return len(guess) == self._rules.pegs and all(peg in colours for peg in guess)


@contextmanager
def judging(session: Session, rules: Rules) -> Iterator[Judge]:
    """What it searches for is stored in one write, after the block and after any open batch."""
    try:
        yield Judge(session, rules)
    finally:
        if session.batch:
            session.batch.transaction.afterwards.add(session.best_guesses.store)
        else:
            session.best_guesses.store(session.database)


def clues(game: Game) -> list[Clue]:
    return [(turn.guess, turn.told) for turn in game.scored_turns]
