"""`rules`: presets and rule files."""

from typing import Annotated

from typer import Argument, Context

from ..context import open_desk
from ..groups import rules
from ..output import show
from ..parameters import Json

rules.offer("list", "presets.all", "List the presets.", draws="tournaments:preset_table")


@rules.command("show")
def show_(
    ctx: Context,
    preset: Annotated[str, Argument(metavar="PRESET_OR_FILE", help="A preset or a TOML file.")],
    as_json: Json = False,
) -> None:
    """Show every setting that a preset or a file gives.

    Example: mastermind rules show olympiad
    """

    from ..views import tournaments

    show(open_desk(ctx).presets.show(preset), as_json, tournaments.rules)
