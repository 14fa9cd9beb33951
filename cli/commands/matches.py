"""`match`: listing matches, and entering and correcting their results."""

from typing import Annotated

from typer import Context, Option

from tournament.domain.errors import BadInput

from ..context import open_desk
from ..groups import match as group
from ..output import show
from ..parameters import (
    Json,
    Match,
    Reveal,
    argument,
    arguments,
    switch,
    text,
)


def _by_name(words: list[str]) -> list[tuple[str, str]]:
    scores: list[str] = []
    for word in words or ():
        if scores and scores[-1].endswith("="):  # The shell adds a space when it completes `Ada=`.
            scores[-1] += word
        else:
            scores.append(word)
    parts = [score.rpartition("=") for score in scores]
    for typed, (name, _, _) in zip(scores, parts, strict=True):
        if not name:
            raise BadInput(
                "bad-score",
                "'{typed}' is not NAME=SCORE; write Ada=5, or \"Ada Lovelace=5\" in quotes.",
                typed=typed,
            )
    return [(name, score) for name, _, score in parts]


Scores = arguments(
    "NAME=SCORE...",
    "Guesses used as breaker: Ada=5, Ada=x if unsolved, Ada=5,4 for two games. An entrant's "
    "number will do for the name, as in 3=5.",
    callback=_by_name,
)

group.offer(
    "list {slug}",
    "matches.all",
    "List a tournament's matches.",
    example="list cup --open",
    draws="matches:match_table",
    open_only=switch("Only those not finished.", "--open"),
    round=Annotated[int | None, Option(metavar="N", help="Only this round's.")],
    player=text("PLAYER", "Only this player's."),
)


@group.command("show")
def show_(ctx: Context, match: Match, reveal: Reveal = False, as_json: Json = False) -> None:
    """Show a match with its boards, and whose move it is."""
    from ..views.matches import match_detail

    desk = open_desk(ctx)
    detail = desk.matches.show(match, reveal=reveal)
    show(detail, as_json, lambda view: match_detail(view, desk.tournaments.rules(view.match)))


group.offer(
    "result {match}",
    "matches.result",
    "Enter scores without their moves. The names can stand in for the match's number.",
    example="result cup Ada=5 Ben=4",
    scores=Scores,
)
group.offer(
    "take-back {match}",
    "matches.take_back",
    "Take back your own last code, row, timeout or result, while nothing depends on it.",
    example="take-back cup/3",
)
group.offer(
    "correct {match}",
    "matches.correct",
    "Replace a finished match's scores.",
    example='correct cup/3 Ada=4 Ben=5 --reason "scores swapped"',
    scores=Scores,
)
group.offer(
    "reset {match}",
    "matches.reset",
    "Void a match's games or its forfeit, so that it is ready again.",
)
group.offer(
    "forfeit {match}",
    "matches.forfeit",
    "Give a match against one player, or both.",
    example='forfeit cup/3 Ben --reason "did not come"',
    losers=arguments("NAME...", "Who loses: one, or both."),
)
group.offer(
    "table {match} N",
    "matches.set_table",
    "Move a match to another table. A table that is taken is refused, unless you --swap.",
    example='table cup/3 12 --reason "nearer the door"',
    table=argument("N", "The table's number."),
    swap=switch("If the table is taken, exchange with the match there.", "--swap"),
)
