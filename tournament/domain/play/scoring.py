"""What a game counts for, and whose games win. Nothing else compares two players' totals."""

from collections.abc import Iterable
from typing import NamedTuple

from tournament.domain.events import PROGRAM, FairScoreGiven
from tournament.domain.play.game import Game
from tournament.domain.play.luck import GUESS, METHOD, METHODS
from tournament.domain.rules import Rules

FAIR_TIEBREAKS = {
    "guess-difference": "fair-score",
    "average-guesses": "fair-score",
    "common-guess-difference": "common-fair-score",
}
"""By the count of guesses that each takes the place of, where fair scores decide."""


class Total(NamedTuple):
    """One player's games as breaker."""

    guesses: int = 0
    luck: int = 0
    """In thousandths of a guess."""
    bare: bool = False
    """One of the games has no fair score."""

    @property
    def fair(self) -> int:
        return GUESS * self.guesses + self.luck


class Comparison(NamedTuple):
    ahead: int | None
    """Which of the two totals wins, 0 or 1, or None if they are level."""
    fair: bool
    """It was their fair scores that were compared."""


def total(games: Iterable[Game]) -> Total:
    """Only luck that is in the log is added, since nothing else may decide a match."""
    guesses, luck, bare = 0, 0, False
    for game in games:
        if game.score is not None:
            guesses, luck = guesses + game.score, luck + (game.luck or 0)
            bare |= game.luck is None
    return Total(guesses, luck, bare)


def have_fair_scores(first: Total, second: Total) -> bool:
    """A bare score still has its luck in it, so it cannot be set against one that has not."""
    # Where luck has changed neither total, there is no call to speak of fair scores.
    return bool(first.luck or second.luck) and not (first.bare or second.bare)


def is_on_fair_scores(first: Total, second: Total, rules: Rules, *, level: bool = False) -> bool:
    """Whether it is their fair scores that count. `level` is for a match that ends level."""
    return have_fair_scores(first, second) and (
        rules.scoring == "fair" or (rules.scoring == "fair-on-draws" and level)
    )


def compare(first: Total, second: Total, rules: Rules) -> Comparison:
    fair = is_on_fair_scores(first, second, rules, level=first.guesses == second.guesses)
    lead = second.fair - first.fair if fair else second.guesses - first.guesses
    return Comparison(int(lead < 0) if lead else None, fair)


def is_left_to_guesses(first: Total, second: Total, rules: Rules) -> bool:
    """Fair scores would have decided, if every game had one."""
    as_if = first._replace(bare=False), second._replace(bare=False)
    return compare(*as_if, rules).fair and not have_fair_scores(first, second)


def fair_scores_count(rules: Rules) -> bool:
    return rules.scoring != "guesses" or any(t in FAIR_TIEBREAKS.values() for t in rules.tiebreaks)


def luck_by_row(game: Game, rules: Rules, method: str = METHOD) -> tuple[int, ...]:
    """Empty unless the game was played out. It stops short of the first wrong mark.

    From there the breaker did not know what fitted, so the feedback did them no favour.
    """
    if not _was_played_out(game):
        return ()
    turns = game.scored_turns
    sound = next((at for at, turn in enumerate(turns) if turn.placed), len(turns))
    return METHODS[method](rules, tuple((turn.guess, turn.feedback) for turn in turns[:sound]))


def luck_in(game: Game, rules: Rules) -> int:
    """The luck on record or, where fair scores do not count, the luck worked out now."""
    return sum(luck_by_row(game, rules)) if game.luck is None else game.luck


def fair_score(game: Game, rules: Rules) -> int | None:
    return None if game.score is None else Total(game.score, luck_in(game, rules)).fair


def lacks_fair_score(game: Game, rules: Rules) -> bool:
    return game.luck is None and fair_scores_count(rules) and _was_played_out(game)


def fair_score_given(game: Game, rules: Rules, method: str = METHOD) -> FairScoreGiven:
    fair = Total(game.score or 0, sum(luck_by_row(game, rules, method))).fair
    if game.maker == PROGRAM:  # In solo play, trying must never cost more than giving up.
        fair = min(fair, GUESS * rules.unsolved_score)
    return FairScoreGiven(game.number, method, fair, game.salt or "")


def _was_played_out(game: Game) -> bool:
    """It was cracked or used up its rows, and was not entered as a score or ended by a ruling."""
    ended_by_itself = game.status == "cracked" or (
        game.status == "uncracked" and not game.out_of_time
    )
    return ended_by_itself and not game.reported
