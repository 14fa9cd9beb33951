"""`tournament check-in` and `festival check-in`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput

from ..context import open_desk
from ..filing import Lang, format_of, output, papers, save_to_print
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
    file: Annotated[Path | None, output("An .html file to write: the list, to tick.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Tick off those who have come. With nobody named, list who has, by school.

    Example: mastermind festival check-in spring Ada Ben --club "North School"
    """
    ticking = names or clubs or everyone or undo
    if file:
        if ticking:
            raise BadInput("not-exported", "-o prints the whole list; check players in without it.")
        format_of(file, ["html"])
        desk = open_desk(ctx, lang)
        save_to_print(desk, file, papers(desk).check_in(slug))
        return
    desk = open_desk(ctx)
    if not ticking:
        from ..views import series

        show(desk.tournaments.roll(slug), as_json, series.roll)
        return
    group = (
        desk.festivals if ctx.parent and ctx.parent.info_name == "festival" else desk.tournaments
    )
    tell(
        group.check_in(slug, names or (), clubs=clubs or (), everyone=everyone, undo=undo), as_json
    )
