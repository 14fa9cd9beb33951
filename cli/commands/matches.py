"""`match`: listing matches, and entering and correcting their results."""

from typing import Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput

from ..context import open_desk
from ..groups import match as group
from ..output import show, tell
from ..parameters import (
    Cascade,
    DryRun,
    Json,
    Match,
    OptionalReason,
    Reason,
    Reveal,
    Slug,
)

Scores = Annotated[
    list[str],
    Argument(
        metavar="NAME=SCORE...",
        help="Guesses used as breaker: Ada=5, Ada=x if unsolved, Ada=5,4 for two games.",
    ),
]


def _by_name(scores: list[str]) -> list[tuple[str, str]]:
    parts = [score.rpartition("=") for score in scores]
    for typed, (name, _, _) in zip(scores, parts, strict=True):
        if not name:
            raise BadInput(
                "bad-score",
                "'{typed}' is not NAME=SCORE; write Ada=5, or \"Ada Lovelace=5\" in quotes.",
                typed=typed,
            )
    return [(name, score) for name, _, score in parts]


@group.command("list")
def list_(
    ctx: Context,
    slug: Slug,
    open_only: Annotated[bool, Option("--open", help="Only those not finished.")] = False,
    round: Annotated[int | None, Option(metavar="N", help="Only this round's.")] = None,
    player: Annotated[str | None, Option(metavar="PLAYER", help="Only this player's.")] = None,
    as_json: Json = False,
) -> None:
    """List a tournament's matches.

    Example: mastermind match list cup --open
    """
    from ..views.matches import match_table

    matches = open_desk(ctx).matches.all(slug, open_only=open_only, round=round, player=player)
    show(matches, as_json, match_table)


@group.command("show")
def show_(ctx: Context, match: Match, reveal: Reveal = False, as_json: Json = False) -> None:
    """Show a match with its boards, and whose move it is."""
    from ..views.matches import match_detail

    desk = open_desk(ctx)
    detail = desk.matches.show(match, reveal=reveal)
    show(detail, as_json, lambda view: match_detail(view, desk.tournaments.rules(view.match)))


@group.command()
def result(
    ctx: Context, match: Match, scores: Scores, dry_run: DryRun = False, as_json: Json = False
) -> None:
    """Enter scores without their moves. The names can stand in for the match's number.

    Example: mastermind match result cup Ada=5 Ben=4
    """
    tell(open_desk(ctx).matches.result(match, _by_name(scores), dry_run=dry_run), as_json)


@group.command("take-back")
def take_back(ctx: Context, match: Match, dry_run: DryRun = False, as_json: Json = False) -> None:
    """Take back your own last code, row, timeout or result, while nothing depends on it.

    Example: mastermind match take-back cup/3
    """
    tell(open_desk(ctx).matches.take_back(match, dry_run=dry_run), as_json)


@group.command()
def correct(
    ctx: Context,
    match: Match,
    scores: Scores,
    reason: Reason,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Replace a finished match's scores.

    Example: mastermind match correct cup/3 Ada=4 Ben=5 --reason "scores swapped"
    """
    matches = open_desk(ctx).matches
    receipt = matches.correct(
        match, _by_name(scores), reason=reason, cascade=cascade, dry_run=dry_run
    )
    tell(receipt, as_json)


@group.command()
def reset(
    ctx: Context,
    match: Match,
    reason: Reason,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Void a match's games or its forfeit, so that it is ready again."""
    tell(
        open_desk(ctx).matches.reset(match, reason=reason, cascade=cascade, dry_run=dry_run),
        as_json,
    )


@group.command()
def forfeit(
    ctx: Context,
    match: Match,
    losers: Annotated[list[str], Argument(metavar="NAME...", help="Who loses: one, or both.")],
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: Cascade = False,
    as_json: Json = False,
) -> None:
    """Give a match against one player, or both.

    Example: mastermind match forfeit cup/3 Ben --reason "did not come"
    """
    matches = open_desk(ctx).matches
    tell(matches.forfeit(match, *losers, reason=reason, cascade=cascade, dry_run=dry_run), as_json)


@group.command()
def table(
    ctx: Context,
    match: Match,
    table: Annotated[str, Argument(metavar="N", help="The table's number.")],
    swap: Annotated[
        bool, Option("--swap", help="If the table is taken, exchange with the match there.")
    ] = False,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Move a match to another table. A table that is taken is refused, unless you --swap.

    Example: mastermind match table cup/3 12 --reason "nearer the door"
    """
    matches = open_desk(ctx).matches
    tell(matches.set_table(match, table, swap=swap, reason=reason, dry_run=dry_run), as_json)
