"""`log`: the events themselves."""

from typing import Annotated

from typer import Argument, Context, Option

from ..context import open_desk
from ..groups import RESULTS, root
from ..output import show
from ..parameters import Json, Reveal


@root.command(panel=RESULTS)
def log(
    ctx: Context,
    slug_or_match: Annotated[str, Argument(metavar="SLUG_OR_MATCH", help="cup, or cup/3.")],
    after: Annotated[int, Option(metavar="SEQ", help="Begin after this event.")] = 0,
    reveal: Reveal = False,
    as_json: Json = False,
) -> None:
    """List the events of a tournament or a match: who did what, and when."""
    from ..views import log as views

    show(open_desk(ctx).history.log(slug_or_match, after=after, reveal=reveal), as_json, views.log)
