"""`season`, and the commands that `festival` shares with it."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context

from ..context import open_desk
from ..groups import festival, season
from ..output import show, tell
from ..parameters import Best, CancelledToo, DryRun, Json, OptionalReason, Places, Season, Title

if TYPE_CHECKING:
    from tournament.service.series.festivals import Festivals
    from tournament.service.series.seasons import Seasons

Series = Annotated[str, Argument(metavar="SLUG", help="The festival's or season's short name.")]


def use_cases(ctx: Context) -> "Festivals | Seasons":
    """Those of the group under which this command was typed."""
    desk = open_desk(ctx)
    return desk.festivals if ctx.parent and ctx.parent.info_name == "festival" else desk.seasons


@season.command()
def create(
    ctx: Context,
    slug: Season,
    name: Title = None,
    best: Best = None,
    places: Places = None,
    as_json: Json = False,
) -> None:
    """Create a season. A player scores their --best N tournaments, and by default all.

    Example: mastermind season create club --best 6
    """
    tell(open_desk(ctx).seasons.create(slug, name=name, best=best, places=places), as_json)


@season.command()
def amend(
    ctx: Context,
    slug: Season,
    name: Title = None,
    best: Best = None,
    places: Places = None,
    reason: OptionalReason = None,
    as_json: Json = False,
) -> None:
    """Change a season's name, or how its table is made."""
    seasons = open_desk(ctx).seasons
    tell(seasons.amend(slug, name=name, best=best, places=places, reason=reason), as_json)


@season.command()
def add(
    ctx: Context,
    slug: Season,
    tournaments: Annotated[list[str], Argument(metavar="TOURNAMENT...", help="In order.")],
    as_json: Json = False,
) -> None:
    """Add tournaments. Each counts once it is finished.

    Example: mastermind season add club jan feb
    """
    tell(open_desk(ctx).seasons.add(slug, *tournaments), as_json)


@festival.command()
@season.command()
def remove(
    ctx: Context,
    slug: Series,
    tournament: Annotated[str, Argument(metavar="TOURNAMENT", help="Its short name.")],
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Take a tournament out. It is left as it is."""
    tell(use_cases(ctx).remove(slug, tournament, reason=reason, dry_run=dry_run), as_json)


@festival.command()
@season.command()
def cancel(
    ctx: Context,
    slug: Series,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Take it out of the lists. A festival's sections go with it; a season's tournaments stay."""
    tell(use_cases(ctx).cancel(slug, reason=reason, dry_run=dry_run), as_json)


@festival.command()
@season.command()
def reopen(
    ctx: Context,
    slug: Series,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Undo `cancel`."""
    tell(use_cases(ctx).reopen(slug, reason=reason, dry_run=dry_run), as_json)


@festival.command("list")
@season.command("list")
def list_(ctx: Context, cancelled_too: CancelledToo = False, as_json: Json = False) -> None:
    """List them."""
    from ..views import series

    group = use_cases(ctx)
    show(group.all(cancelled_too=cancelled_too), as_json, lambda v: series.table(v, group.KIND))


@festival.command("show")
@season.command("show")
def show_(ctx: Context, slug: Series, as_json: Json = False) -> None:
    """Show its tournaments, and what each is waiting for."""
    from ..views import series

    show(use_cases(ctx).show(slug), as_json, series.overview)
