"""Luck and fair scores in words, for pages, papers and the terminal alike."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from tournament.domain.play.scoring import fair_scores_count
from tournament.domain.rules import Rules
from tournament.domain.text import rounded
from tournament.messages import Fixed, Listed, Message, Plural
from tournament.service.core.receipts.fair_scores import side_by_side
from tournament.service.core.receipts.views import GameView, MatchView

if TYPE_CHECKING:  # A board is drawn after every move, which must not wait for the analysis.
    from tournament.service.play.reviews import PlayerStats, ReviewView

_FIGURES = {
    "fair": Message("These are fair scores: luck is taken out where the rows were recorded."),
    "fair-on-draws": Message("A match that is level on guesses shows its fair scores."),
}
_WHO_WINS = {
    "fair": Message(
        "The lower fair score wins the match. It is the guesses used, with the luck taken out."
    ),
    "fair-on-draws": Message(
        "If the guesses are level, the lower fair score wins. It is the guesses used, with the "
        "luck taken out."
    ),
}


def about_figures(rules: Rules) -> Message | None:
    """What the legend of a table of results must add under this scoring."""
    return _FIGURES.get(rules.scoring)


def who_wins(rules: Rules, on_guesses: Message) -> Message:
    """`on_guesses` is the boxed game's rule, as the caller would put it."""
    holds = on_guesses if rules.scoring != "fair" else None
    return Listed([holds, _WHO_WINS.get(rules.scoring)], "sentences")


def fair_sums(match: MatchView) -> list[Message]:
    """Each player's sum, a line each, and the rule, if fair scores decided the match."""
    if not (match.fair_result and match.fair_score and match.score):
        return []
    totals = side_by_side(match.fair_score)
    sums = list(map(_sum, match.players, match.score, totals))
    return sums if len(set(totals)) == 1 else [*sums, Message("The lower fair score wins.")]


def _sum(player: str | None, guesses: int, fair: Fixed) -> Message:
    fields = {
        "player": player,
        "guesses": Plural("{count:,} guess", "{count:,} guesses", count=guesses),
        "luck": Fixed(abs(fair - guesses), fair.places),
        "fair": fair,
    }
    if fair < guesses:
        return Message("{player}: {guesses} − {luck} bad luck = {fair}", **fields)
    return Message("{player}: {guesses} + {luck} luck = {fair}", **fields)


def luck_reach(games: Iterable[GameView], rules: Rules) -> float:
    """The luck that fills a bar in a match's charts: one guess, unless a row had more."""
    return max([1, *(abs(row) for game in games for row in Luck(game, rules).rows if row)])


def saved_a_game(player: "PlayerStats") -> float | None:
    """The guesses that luck saved them, on average. None if no row of theirs had any luck."""
    if player.luck is None or player.average_fair_score is None or player.average_guesses is None:
        return None
    return rounded(player.average_fair_score - player.average_guesses) + 0.0


class Luck:
    """A finished game's luck, rounded so that the score and the rows add up to the fair score."""

    def __init__(self, game: "GameView | ReviewView", rules: Rules) -> None:
        self._game = game
        self.counts = fair_scores_count(rules)
        self.places = 2 if self.counts else 1
        """Decimal places. Where fair scores count, as many as a match's result shows."""
        exact = [row.luck_guesses for row in game.rows if row.luck_guesses is not None]
        self.is_measured = bool(exact)
        score = game.score or 0
        so_far = [self._rounded(total) for total in accumulate(exact, initial=score)]
        steps = [self._rounded(after - before) for before, after in pairwise(so_far)]
        self.rows: Sequence[float | None] = [*steps, *[None] * (len(game.rows) - len(steps))]
        self.fair_score = self._rounded(game.fair_score or 0)
        self.saved = self._rounded(self.fair_score - score)

    def _rounded(self, guesses: float) -> float:
        return rounded(guesses, self.places) + 0.0

    def sentence(self, *, own: bool = False, brief: bool = False) -> Message | None:
        """`own` is for the breaker to read. `brief` leaves out a fair score that cannot count."""
        game = self._game
        if game.fair_score is None:
            return None
        if not self.is_measured:
            kept = Message("No luck is taken out of this game, so it keeps its ordinary score.")
            return kept if self.counts else None
        took, luck, fair = (_to_the_breaker if own else _of_the_breaker)(game, self.saved)
        return Message(
            "{took}, and {luck}.",
            fair if self.counts or not brief else None,
            took=took,
            luck=luck,
            player=game.codebreaker,
            guesses=Fixed(abs(self.saved), self.places),
            fair=Fixed(self.fair_score, self.places),
        )


def _to_the_breaker(game: "GameView | ReviewView", saved: float) -> tuple[Message, ...]:
    score = game.score or 0
    return (
        Plural("You took {count} guess", "You took {count} guesses", count=score)
        if game.status == "cracked"
        else Message("Your game counts as {score} guesses", score=score),
        _by_sign(
            saved, Message("luck saved you {guesses}"), Message("bad luck cost you {guesses}")
        ),
        Message("With the luck taken out, your fair score is {fair}."),
    )


def _of_the_breaker(game: "GameView | ReviewView", saved: float) -> tuple[Message, ...]:
    score = game.score or 0
    return (
        Plural("{player} took {count} guess", "{player} took {count} guesses", count=score)
        if game.status == "cracked"
        else Message("{player}’s game counts as {score} guesses", score=score),
        _by_sign(
            saved, Message("luck saved them {guesses}"), Message("bad luck cost them {guesses}")
        ),
        Message("With the luck taken out, their fair score is {fair}."),
    )


def _by_sign(saved: float, lucky: Message, unlucky: Message) -> Message:
    if not saved:
        return Message("luck made no difference")
    return lucky if saved > 0 else unlucky
