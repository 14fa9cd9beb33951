"""Fair scores as people are shown them: in guesses, and in sentences."""

from collections.abc import Sequence
from typing import Literal

from tournament.domain.play.luck import GUESS
from tournament.domain.play.scoring import Total
from tournament.domain.rules import Rules
from tournament.domain.text import rounded
from tournament.messages import Fixed, Message, Plural

KEPT_BACK = Message("A fair score is kept back, as it tells of a code that is secret.")


def in_guesses(thousandths: int) -> float:
    return thousandths / GUESS


def fair_average(total: Total, games: int) -> float | None:
    return rounded(in_guesses(total.fair) / games) if games else None


def side_by_side(totals: Sequence[float]) -> list[Fixed]:
    """To two places, unless it takes the third to tell them apart."""
    places = 2 if len(set(map(rounded, totals))) == len(set(totals)) else 3
    return [Fixed(rounded(total, places), places) for total in totals]


def fair_result(
    players: Sequence[str | None], totals: Sequence[float], winner: str | None
) -> Message:
    """Of a match that fair scores decided. `totals` are in the order of the `players`."""
    first, second = players
    lower, higher = sorted(side_by_side(totals))
    if winner is None:
        return Message(
            "{first} and {second} draw, with a fair score of {each} each.",
            first=first,
            second=second,
            each=lower,
        )
    fields = {"winner": winner, "loser": second if winner == first else first, "lower": lower}
    if lower == higher:
        return Message(
            "Level at a fair score of {lower}; {winner} beats {loser} as the better seed.",
            **fields,
        )
    return Message(
        "{winner} beats {loser} on fair score, {lower} to {higher}.", higher=higher, **fields
    )


def solo_result(
    player: str | None, score: Sequence[int] | Literal[False] | None, *, stopped: bool = False
) -> Message:
    """Of a solo match that is over. With no `score`, they never guessed."""
    if not score:
        return Message("{player} did not play.", player=player)
    if stopped:
        return Message(
            "{player} was stopped. With the games left counted as unsolved, the total is {total}.",
            player=player,
            total=score[0],
        )
    return Plural(
        "{player} has finished, with {count} guess in all.",
        "{player} has finished, with {count} guesses in all.",
        count=score[0],
        player=player,
    )


def solo_points(rules: Rules) -> Message:
    earns = Message("Each game earns {unsolved} points, less the guesses used.")
    if rules.scoring == "fair":
        earns = Message(
            "Each game earns {unsolved} points, less its fair score: the guesses used, with the "
            "luck taken out."
        )
    left = Message("A game that is left unfinished earns none.")
    return Message(earns.text, left, unsolved=rules.unsolved_score)
