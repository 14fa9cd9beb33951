"""`tournament check-in` and `festival check-in`."""

from typing import Annotated

from typer import Argument, Context, Option

from ..context import open_desk
from ..groups import festival, tournament
from ..output import show, tell
from ..parameters import Json


@tournament.command("check-in")
@festival.command("check-in")
def check_in(
    ctx: Context,
    slug: Annotated[str, Argument(metavar="SLUG", help="Its short name.")],
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Those who have come.")
    ] = None,
    clubs: Annotated[
        list[str] | None,
        Option("--club", metavar="TEXT", help="Everyone of this school. May be repeated."),
    ] = None,
    everyone: Annotated[bool, Option("--all", help="Everyone who is entered.")] = False,
    undo: Annotated[bool, Option("--undo", help="They have not come after all.")] = False,
    as_json: Json = False,
) -> None:
    """Tick off those who have come. With nobody named, list who has, by school.

    Example: mastermind festival check-in spring Ada Ben --club "North School"
    """
    desk = open_desk(ctx)
    if not (names or clubs or everyone or undo):
        from ..views import series

        show(desk.tournaments.roll(slug), as_json, series.roll)
        return
    group = (
        desk.festivals if ctx.parent and ctx.parent.info_name == "festival" else desk.tournaments
    )
    tell(
        group.check_in(slug, names or (), clubs=clubs or (), everyone=everyone, undo=undo), as_json
    )
