"""Registering and entering players, by name or from a roster."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Context, Option

from ..context import open_desk
from ..filing import Columns, Encoding, Worksheet, report
from ..groups import festival, player, tournament
from ..output import tell, with_progress
from ..parameters import DryRun, Festival, Json, Slug
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.intake.rosters import RosterReport

_ROSTER = "CSV, TSV, xlsx, ods, or one name a line."
Names = Annotated[list[str] | None, Argument(metavar="[NAME]...", help="Registered players.")]
Roster = Annotated[
    Path | None,
    Option(metavar="ROSTER", help=f"{_ROSTER} Registers its own players.", readable=False),
]
Update = Annotated[
    bool, Option("--update", help="Give known players the roster's club, rating and category.")
]
Namesakes = Annotated[
    bool,
    Option("--namesakes", help="One name with another club or category is another person."),
]


@player.command("import")
def import_(
    ctx: Context,
    file: Annotated[Path, Argument(metavar="FILE", help=_ROSTER, readable=False)],
    update: Update = False,
    namesakes: Namesakes = False,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    column: Columns = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Register everyone on a roster who is not registered yet.

    Example: mastermind player import entries.xlsx --dry-run
    """
    from tournament.files.rosters import read_roster

    from ..views import imports

    roster = read_roster(file, encoding=encoding, worksheet=worksheet, column=column)
    done = open_desk(ctx).rosters.register(
        roster, update=update, namesakes=namesakes, dry_run=dry_run, progress=with_progress
    )
    report(done, as_json, imports.roster(done))


@tournament.command()
def enter(
    ctx: Context,
    slug: Slug,
    names: Names = None,
    file: Roster = None,
    update: Update = False,
    namesakes: Namesakes = False,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    column: Columns = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Enter players. After the start, a Swiss takes late and returning ones.

    Example: mastermind tournament enter cup Ada "Ben Okri"
    """
    desk = open_desk(ctx)
    if _by_name_alone(ctx):
        tell(desk.tournaments.enter(slug, *names or ()), as_json)
    else:
        _enter_roster(ctx, desk.rosters.enter)


@festival.command("enter")
def enter_festival(
    ctx: Context,
    slug: Festival,
    names: Names = None,
    file: Roster = None,
    section: Annotated[
        str | None, Option(metavar="SLUG", help="For names: this section, whatever their category.")
    ] = None,
    update: Update = False,
    namesakes: Namesakes = False,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    column: Columns = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Enter players, each in their category's section.

    Example: mastermind festival enter spring --file entries.xlsx
    """
    desk = open_desk(ctx)
    if _by_name_alone(ctx):
        tell(desk.festivals.enter(slug, *names or (), section=section), as_json)
    elif section:
        raise BadParameter(t("--section goes with names alone, and not with --file or --dry-run."))
    else:
        _enter_roster(ctx, desk.rosters.enter_festival)


def _by_name_alone(ctx: Context) -> bool:
    if ctx.params["file"] is None and not ctx.params["names"]:
        raise BadParameter(t("name the players, or give a roster with --file."))
    return ctx.params["file"] is None and not ctx.params["dry_run"]


def _enter_roster(ctx: Context, use_case: "Callable[..., RosterReport]") -> None:
    from tournament.files.rosters import read_roster

    from ..views import imports

    given = ctx.params
    reading = {name: given[name] for name in ("encoding", "worksheet", "column")}
    roster = read_roster(Path(given["file"]), **reading) if given["file"] else []
    flags = {name: given[name] for name in ("update", "namesakes", "dry_run")}
    done = use_case(given["slug"], roster, *given["names"] or (), **flags, progress=with_progress)
    report(done, given["as_json"], imports.roster(done, given["slug"]))
