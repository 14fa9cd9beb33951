"""`demo`: a tournament of simulated players."""

import os
import random
import shlex
import shutil
import subprocess
import sys
from typing import Annotated

from typer import Context, Option

from ..context import open_desk
from ..groups import SET_UP, root
from ..output import console, draw, say
from ..wording import t


@root.command(rich_help_panel=SET_UP)
def demo(
    ctx: Context,
    players: Annotated[int, Option(metavar="N", help="The size of the field.")] = 8,
    format: Annotated[
        str | None,
        Option(
            metavar="NAME", help="single-elimination, double-elimination, round-robin or swiss."
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed plays the same games.")
    ] = None,
    rules: Annotated[str | None, Option(metavar="PRESET_OR_FILE", help="See `rules list`.")] = None,
) -> None:
    """Watch simulated players play a tournament, in a database of its own."""
    from tournament import demo as simulation

    from ..views.boards import board
    from ..views.brackets import bracket
    from ..views.standings import standings

    if ctx.obj.db is None:
        ctx.obj = ctx.obj._replace(db=str(simulation.fresh_database()))
    desk, slug, rng = open_desk(ctx), simulation.SLUG, random.Random(seed)
    field = simulation.set_up(desk, players, format, rules, rng, t("Demo Cup"))
    with console(stderr=True).status(t("Playing the matches")) as status:
        for match in simulation.play(desk, field, rng):
            status.update(t("Played {match}", match=match.match))

    view = desk.reports.bracket(slug)
    final = simulation.showpiece(view)
    draw(*bracket(view), "")
    say(t("The final:") if final.knockout else t("The winner's last match:"))
    for game in desk.history.replay(final.match):
        draw(*board(game, view.tournament.rules), "")
    draw(*standings(desk.reports.standings(slug)), "")

    location = desk.database.info().location
    onward = t("The database is {location}. Try next:", location=location)
    say(f"{_result(slug, view.tournament.winners)} {onward}")
    for command in (
        f"replay {final.match} --step",
        f"review {final.match}",
        f"stats {slug}",
        f"log {final.match}",
        "db verify",
        "serve",
    ):
        print(f"  {_quoted(_program(), '--db', location)} {command}")


def _result(slug: str, winners: list[str]) -> str:
    from tournament.service.transaction.names import briefly

    if len(winners) == 1:
        return t("{winner} wins {slug}.", winner=winners[0], slug=slug)
    return t(
        "{slug} is finished, with {players} ranked first.", slug=slug, players=briefly(winners)
    )


def _program() -> str:
    """`make demo` runs it from a virtual environment that is not on the path."""
    return "mastermind" if shutil.which("mastermind") else os.path.relpath(sys.argv[0])


def _quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
