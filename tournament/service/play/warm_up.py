"""One game against the program, for its own sake. Nothing of it is stored."""

import random
from dataclasses import dataclass
from functools import reduce

from tournament.analysis.review import review
from tournament.domain import events
from tournament.domain.errors import Refusal
from tournament.domain.events import PROGRAM, Source
from tournament.domain.play import moves
from tournament.domain.play.game import judge
from tournament.domain.play.match import evolve, scheduled
from tournament.domain.play.program import next_code
from tournament.domain.rules import Rules
from tournament.messages import Label, Reader
from tournament.service.core.names import COMPUTER
from tournament.service.core.receipts.match_views import game_view
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import GameView
from tournament.service.play.habits import HabitView, habits_in
from tournament.service.play.judging import SEARCHING, clues
from tournament.service.play.reviews import Reviewed, ReviewView, review_view
from tournament.service.play.typed_rows import Pegs

_SEATS = Source("entrant", 1), Source("entrant", PROGRAM)


@dataclass(frozen=True)
class WarmUpView:
    rules: Rules
    game: GameView
    review: ReviewView | None = None
    habit: HabitView | None = None
    """These two come when it is over."""


class WarmUp:
    def __init__(self, rules: Rules, player: str, reader: Reader, rng: random.Random) -> None:
        self._rules, self._player, self._reader = rules, player, reader
        match = scheduled(1, events.MatchScheduled("main", 0, 1, _SEATS))
        self._match = reduce(evolve, next_code(match, rules, rng), match)

    def guess(self, pegs: Pegs) -> None:
        rules = self._rules
        row = rules.palette.parse(pegs, rules.pegs)
        if self._match.game(1).ending:
            raise moves.game_over(self._match.game(1))
        try:
            decided = moves.guess(self._match, rules, row)
        except Refusal as refusal:
            refusal.message.followers = []  # Its way out is for a desk.
            raise
        self._match = reduce(evolve, decided, self._match)
        if ending := judge(self._match.game(1), rules):
            self._match = evolve(self._match, events.GameFinished(1, *ending))

    @property
    def code(self) -> list[str]:
        """For one who gives up."""
        return self._rules.palette.names(self._match.game(1).code or ())

    def view(self) -> WarmUpView:
        rules, game = self._rules, self._match.game(1)
        view = game_view(game, rules, self, Secrecy(self._match))
        if not game.ending:
            return WarmUpView(rules, view)
        with SEARCHING:
            judgements = review(rules, clues(game))
        reviewed = review_view(Reviewed(game, view, judgements), rules, self._reader)
        habits = habits_in([(rules, judgements)], self._reader)
        return WarmUpView(rules, view, reviewed, next(iter(habits), None))

    def __call__(self, number: int) -> str:
        return self._reader.say(COMPUTER) if number == PROGRAM else self._player

    def match(self, number: int) -> str:
        return self._reader.say(Label("a game that does not count", "Practice"))
