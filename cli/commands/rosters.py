"""Entering players, by name or from a roster."""

from typing import Annotated

from typer import Argument, Context

from ..context import open_desk
from ..groups import tournament
from ..output import tell
from ..parameters import Json, Slug


@tournament.command()
def enter(
    ctx: Context,
    slug: Slug,
    names: Annotated[list[str], Argument(metavar="NAME...", help="Registered players.")],
    as_json: Json = False,
) -> None:
    """Enter players. After the start, a Swiss takes late and returning ones.

    Example: mastermind tournament enter cup Ada "Ben Okri"
    """
    tell(open_desk(ctx).tournaments.enter(slug, *names), as_json)
