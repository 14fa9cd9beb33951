"""`tournament`: an arbiter's rulings on one player's entry, points or place."""

from typing import Annotated

from typer import Argument, Context, Option

from ..context import open_desk
from ..groups import tournament
from ..output import tell
from ..parameters import (
    Cascade,
    Category,
    Club,
    DryRun,
    Entrant,
    IdleCascade,
    Json,
    OptionalReason,
    Rating,
    Slug,
)


@tournament.command()
def edit_entry(
    ctx: Context,
    slug: Slug,
    name: Entrant,
    club: Club = None,
    rating: Rating = None,
    category: Category = None,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Mend one entry's details, even in a finished tournament. The register stays as it is.

    Example: mastermind tournament edit-entry cup Ada --category U14 --reason "playing up"
    """
    receipt = open_desk(ctx).tournaments.edit_entry(
        slug, name, club=club, rating=rating, category=category, reason=reason, dry_run=dry_run
    )
    tell(receipt, as_json)


@tournament.command()
def withdraw(
    ctx: Context,
    slug: Slug,
    name: Entrant,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Withdraw a player. After the start they keep their results and forfeit the rest.

    Example: mastermind tournament withdraw cup Ben --reason "went home ill"
    """
    tell(open_desk(ctx).tournaments.withdraw(slug, name, reason=reason, dry_run=dry_run), as_json)


@tournament.command()
def disqualify(
    ctx: Context,
    slug: Slug,
    name: Entrant,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Disqualify a player, who forfeits what is left and is ranked last. Results stand.

    Example: mastermind tournament disqualify cup Ben --reason "used a solver"
    """
    tell(open_desk(ctx).tournaments.disqualify(slug, name, reason=reason, dry_run=dry_run), as_json)


@tournament.command()
def reinstate(
    ctx: Context,
    slug: Slug,
    name: Entrant,
    section: Annotated[
        str | None, Option(metavar="SLUG", help="Where they play, if they are now in another.")
    ] = None,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: Cascade = False,
    as_json: Json = False,
) -> None:
    """Undo a withdrawal or a disqualification, with its forfeits.

    Example: mastermind tournament reinstate cup Ben --reason "the wrong Ben"
    """
    receipt = open_desk(ctx).tournaments.reinstate(
        slug, name, section=section, reason=reason, cascade=cascade, dry_run=dry_run
    )
    tell(receipt, as_json)


@tournament.command()
def adjust(
    ctx: Context,
    slug: Slug,
    name: Entrant,
    points: Annotated[str, Option(metavar="N", help="To add, or with a minus to take away.")],
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Give a penalty or a bonus in a league. To take one back, give its opposite.

    Example: mastermind tournament adjust cup Ben --points=-0.5 --reason "late"
    """
    receipt = open_desk(ctx).tournaments.adjust(slug, name, points, reason=reason, dry_run=dry_run)
    tell(receipt, as_json)


@tournament.command()
def decide(
    ctx: Context,
    slug: Slug,
    names: Annotated[list[str], Argument(metavar="NAME NAME...", help="The best first.")],
    undo: Annotated[bool, Option("--undo", help="Leave them level again.")] = False,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Order players who are level after every tie-break, as a play-off or a lot decided.

    Example: mastermind tournament decide cup Ben Ada --reason "play-off"
    """
    desk = open_desk(ctx)
    tell(desk.tournaments.decide(slug, *names, undo=undo, reason=reason, dry_run=dry_run), as_json)
