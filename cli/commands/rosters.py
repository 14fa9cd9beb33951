"""Registering and entering players, by name or from a roster."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Context, Option

from ..context import open_desk
from ..filing import Columns, Encoding, Worksheet, report
from ..groups import player, tournament
from ..output import tell, with_progress
from ..parameters import DryRun, Json, Slug
from ..wording import t

_ROSTER = "CSV, TSV, xlsx, ods, or one name a line."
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
    names: Annotated[
        list[str] | None, Argument(metavar="[NAME]...", help="Registered players.")
    ] = None,
    file: Annotated[
        Path | None,
        Option(metavar="ROSTER", help=f"{_ROSTER} Registers its own players.", readable=False),
    ] = None,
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
    if file is None and not names:
        raise BadParameter(t("name the players, or give a roster with --file."))
    desk = open_desk(ctx)
    if file is None and not dry_run:
        tell(desk.tournaments.enter(slug, *names or ()), as_json)
        return

    from tournament.files.rosters import read_roster

    from ..views import imports

    roster = (
        read_roster(file, encoding=encoding, worksheet=worksheet, column=column) if file else []
    )
    done = desk.rosters.enter(
        slug,
        roster,
        *names or (),
        update=update,
        namesakes=namesakes,
        dry_run=dry_run,
        progress=with_progress,
    )
    report(done, as_json, imports.roster(done, slug))
