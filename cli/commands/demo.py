"""`demo`: a tournament or a festival of simulated players."""

import os
import random
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from tournament.domain.draw.formats import FORMATS
from tournament.domain.errors import BadInput
from tournament.messages import Listed

from ..context import open_desk
from ..groups import SET_UP, root
from ..output import console, draw, say
from ..wording import reader, t

if TYPE_CHECKING:
    from tournament import Desk
    from tournament.service.core.receipts.views import MatchDetail


@root.command(panel=SET_UP)
def demo(
    ctx: Context,
    players: Annotated[
        int | None, Option(metavar="N", help="The size of the field; by default 8.")
    ] = None,
    format: Annotated[
        str | None,
        Option(metavar="NAME", help=f"{', '.join(FORMATS)}."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed plays the same games, except solo.")
    ] = None,
    rules: Annotated[str | None, Option(metavar="PRESET_OR_FILE", help="See `rules list`.")] = None,
    scoring: Annotated[
        str | None, Option(metavar="METHOD", help="guesses, fair-on-draws or fair.")
    ] = None,
    festival: Annotated[
        bool, Option("--festival", help="A school day instead: three sections and a club table.")
    ] = False,
) -> None:
    """Watch simulated players play a tournament, in a database of its own."""
    from tournament.demo import fresh_database

    if festival and (players, format, rules) != (None, None, None):
        raise BadInput(
            "festival-is-set",
            "--festival has its own sections; leave out --players, --format and --rules.",
        )
    if ctx.obj.db is None:
        ctx.obj = ctx.obj._replace(db=str(fresh_database()))
    desk, rng = open_desk(ctx), random.Random(seed)
    if festival:
        _festival(desk, rng, scoring)
    else:
        _tournament(desk, 8 if players is None else players, format, rules, rng, scoring)


def _tournament(
    desk: "Desk",
    players: int,
    format: str | None,
    rules: str | None,
    rng: random.Random,
    scoring: str | None,
) -> None:
    from tournament import demo as simulation

    from ..views.boards import board
    from ..views.brackets import bracket
    from ..views.standings import standings

    slug = simulation.SLUG
    field = simulation.set_up(desk, players, format, rules, rng, t("Demo Cup"), scoring=scoring)
    _watch(simulation.play(desk, field, rng))

    view = desk.reports.bracket(slug)
    final = simulation.showpiece(view)
    games = desk.history.replay(final.match)
    if final.is_solo:
        games = games[-1:]
    else:
        draw(*bracket(view), "")
        say(t("The final:") if final.knockout else t("The winner's last match:"))
    for game in games:
        draw(*board(game, view.tournament.rules), "")
    draw(*standings(desk.reports.standings(slug)), "")
    _suggest(
        desk,
        _result(slug, view.tournament.winners),
        f"replay {final.match} --step",
        f"review {final.match}",
        f"stats {slug}",
        f"log {final.match}",
        "db verify",
        "serve",
    )


def _festival(desk: "Desk", rng: random.Random, scoring: str | None) -> None:
    from tournament import demo as simulation

    from ..views.combined import table

    day = simulation.set_up_festival(desk, rng, lang=reader().language.code, scoring=scoring)
    simulation.start_festival(desk, day)
    say(
        t(
            "{count} simulated children are entered. {absent} stay at home, and {late} comes in "
            "time for round 2.",
            count=len(day.players),
            absent=Listed(day.absent, "and"),
            late=day.late,
        )
    )
    _watch(simulation.play_festival(desk, day, rng))
    for section in day.sections:
        say(_result(section, desk.tournaments.show(section).winners))
    slug, view = day.slug, desk.festivals.standings(day.slug)
    draw("", *table(view), "")
    _suggest(
        desk,
        _result(slug, [row.label for row in view.rows if row.rank == 1]),
        f"festival show {slug}",
        f"prizes {slug}",
        f"certificates {slug} -o certificates.html",
        f"report {slug} -o report.html",
        f"publish {slug} -o site",
        "serve",
    )


def _watch(matches: "Iterable[MatchDetail]") -> None:
    with console(stderr=True).status(t("Playing the matches")) as status:
        for match in matches:
            status.update(t("Played {match}", match=match.match))


def _suggest(desk: "Desk", result: str, *commands: str) -> None:
    location = desk.database.info().location
    onward = t("The database is {location}. Try next:", location=location)
    say(f"{result} {onward}")
    for command in commands:
        print(f"  {_quoted(*_program(), '--db', location)} {command}")


def _result(slug: str, winners: list[str]) -> str:
    from tournament.service.core.names import briefly

    if len(winners) == 1:
        return t("{winner} wins {slug}.", winner=winners[0], slug=slug)
    return t(
        "{slug} is finished, with {players} ranked first.", slug=slug, players=briefly(winners)
    )


def _program() -> list[str]:
    """`make demo` runs it from a virtual environment that is not on the path."""
    if shutil.which("mastermind"):
        return ["mastermind"]
    as_a_module = Path(sys.argv[0]).name == "__main__.py"
    program, *rest = [sys.executable, "-m", "tournament_cli"] if as_a_module else sys.argv[:1]
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        program = os.path.relpath(program)
    return [program, *rest]


def _quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
