"""`rules`: presets and rule files."""

from typing import Annotated

from typer import Argument

from ..groups import rules
from ..output import show
from ..parameters import Json


@rules.command("list")
def list_(as_json: Json = False) -> None:
    """List the presets."""
    from tournament.service.use_cases.presets import presets

    from ..views.tournaments import preset_table

    show(presets(), as_json, preset_table)


@rules.command("show")
def show_(
    preset: Annotated[str, Argument(metavar="PRESET_OR_FILE", help="A preset or a TOML file.")],
    as_json: Json = False,
) -> None:
    """Show every setting that a preset or a file gives.

    Example: mastermind rules show olympiad
    """
    from tournament.service.use_cases.presets import rules_from

    from ..views import tournaments

    show(rules_from(preset), as_json, tournaments.rules)
