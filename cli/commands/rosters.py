"""Registering and entering players, by name or from a roster."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, BadParameter, Context, Option

from ..context import open_desk
from ..filing import Columns, Encoding, HeaderRow, Worksheet, report
from ..groups import festival, player, tournament
from ..output import show, tell, with_progress
from ..parameters import Category, Club, DryRun, Festival, Json, Namesake, PlayerLabel, Rating, Slug
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.people.rosters.rosters import RosterReport

_ROSTER = "CSV, TSV, xlsx, xls, ods, or one name a line."
Names = Annotated[list[str] | None, Argument(metavar="[NAME]...", help="Registered players.")]
Roster = Annotated[
    Path | None,
    Option(metavar="ROSTER", help=f"{_ROSTER} Registers its own players.", readable=False),
]
Update = Annotated[
    bool,
    Option("--update", help="A known name is that player, whose details all follow the roster."),
]
Namesakes = Annotated[
    bool,
    Option("--namesakes", help="A known name with another club is another person."),
]
Decide = Annotated[
    list[str] | None,
    Option(metavar="ROWS=WORD", help="Answer a question, as in 2,5-7=new. May be repeated."),
]
Respell = Annotated[
    list[str] | None,
    Option(metavar="WRONG=RIGHT", help="Read one club or category as another. May be repeated."),
]
AllWorksheets = Annotated[
    bool, Option("--all-worksheets", help="Read every sheet of a workbook, as one list.")
]
WorksheetAs = Annotated[
    Literal["category", "club"] | None,
    Option(
        metavar="FIELD", help="Read every sheet, and take its name as the category or the club."
    ),
]
TheirCategory = Annotated[
    str | None, Option(metavar="TEXT", help="For the names, and for rows that have no category.")
]
AgeOn = Annotated[
    str | None,
    Option(metavar="DATE", help="Count ages on this day, and not at the end of the year before."),
]
AgeGroups = Annotated[
    list[str] | None,
    Option(metavar="LIST", help="For dates of birth, such as U8,U10. By default the event's."),
]
Mend = Annotated[
    list[str] | None,
    Option(metavar="ROW.FIELD=TEXT", help="Retype one cell, as in 7.rating=900. May be repeated."),
]
CheckedIn = Annotated[bool, Option("--checked-in", help="They are here: check them in too.")]
Section = Annotated[
    str | None, Option(metavar="SLUG", help="For names: this section, whatever their category.")
]
NewName = Annotated[str, Argument(metavar="NAME", help="Somebody who is not registered yet.")]
RosterFile = Annotated[Path, Argument(metavar="FILE", help=_ROSTER, readable=False)]


@player.command()
def review(
    ctx: Context,
    file: RosterFile,
    into: Annotated[
        str | None, Option(metavar="SLUG", help="The tournament or festival that it is for.")
    ] = None,
    update: Update = False,
    namesakes: Namesakes = False,
    decide: Decide = None,
    respell: Respell = None,
    category: TheirCategory = None,
    age_on: AgeOn = None,
    age_groups: AgeGroups = None,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    all_worksheets: AllWorksheets = False,
    worksheet_as: WorksheetAs = None,
    column: Columns = None,
    header_row: HeaderRow = None,
    mend: Mend = None,
    as_json: Json = False,
) -> None:
    """Show a roster row by row, with what is left to decide. Nothing is stored.

    Example: mastermind player review entries.xlsx --into spring
    """
    from tournament.files.previews import preview_roster

    from ..views.rosters import review

    glance = preview_roster(file, **_reading(ctx))
    if glance.refusal:
        raise glance.refusal
    show(open_desk(ctx).rosters.review(glance, into=into, **_deciding(ctx)), as_json, review)


@player.command("import")
def import_(
    ctx: Context,
    file: RosterFile,
    update: Update = False,
    namesakes: Namesakes = False,
    decide: Decide = None,
    respell: Respell = None,
    category: TheirCategory = None,
    age_on: AgeOn = None,
    age_groups: AgeGroups = None,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    all_worksheets: AllWorksheets = False,
    worksheet_as: WorksheetAs = None,
    column: Columns = None,
    header_row: HeaderRow = None,
    mend: Mend = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Register everyone on a roster who is not registered yet.

    Example: mastermind player import entries.xlsx --dry-run
    """
    from tournament.files.rosters import read_roster

    from ..views import imports

    done = open_desk(ctx).rosters.register(
        read_roster(file, **_reading(ctx)),
        **_deciding(ctx),
        dry_run=dry_run,
        progress=with_progress,
    )
    report(done, as_json, imports.roster(done))


@tournament.command()
def enter(
    ctx: Context,
    slug: Slug,
    names: Names = None,
    file: Roster = None,
    checked_in: CheckedIn = False,
    update: Update = False,
    namesakes: Namesakes = False,
    decide: Decide = None,
    respell: Respell = None,
    category: TheirCategory = None,
    age_on: AgeOn = None,
    age_groups: AgeGroups = None,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    all_worksheets: AllWorksheets = False,
    worksheet_as: WorksheetAs = None,
    column: Columns = None,
    header_row: HeaderRow = None,
    mend: Mend = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Enter players. After the start, a Swiss takes late and returning ones.

    Example: mastermind tournament enter cup Ada "Ben Okri"
    """
    desk = open_desk(ctx)
    if _by_name_alone(ctx):
        done = desk.tournaments.enter(slug, *names or (), category=category, checked_in=checked_in)
        tell(done, as_json)
    else:
        _enter_roster(ctx, desk.rosters.enter)


@festival.command("enter")
def enter_festival(
    ctx: Context,
    slug: Festival,
    names: Names = None,
    file: Roster = None,
    checked_in: CheckedIn = False,
    section: Section = None,
    update: Update = False,
    namesakes: Namesakes = False,
    decide: Decide = None,
    respell: Respell = None,
    category: TheirCategory = None,
    age_on: AgeOn = None,
    age_groups: AgeGroups = None,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    all_worksheets: AllWorksheets = False,
    worksheet_as: WorksheetAs = None,
    column: Columns = None,
    header_row: HeaderRow = None,
    mend: Mend = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Enter players, each in their category's section.

    Example: mastermind festival enter spring --file entries.xlsx
    """
    desk = open_desk(ctx)
    if _by_name_alone(ctx):
        done = desk.festivals.enter(
            slug, *names or (), section=section, category=category, checked_in=checked_in
        )
        tell(done, as_json)
    elif section:
        raise BadParameter(t("--section goes with names alone, and not with --file or --dry-run."))
    else:
        _enter_roster(ctx, desk.rosters.enter_festival)


@tournament.command("enter-new")
def enter_new(
    ctx: Context,
    slug: Slug,
    name: NewName,
    club: Club = None,
    rating: Rating = None,
    category: Category = None,
    namesake: Namesake = False,
    label: PlayerLabel = None,
    checked_in: CheckedIn = False,
    as_json: Json = False,
) -> None:
    """Register a newcomer and enter them, in one step.

    Example: mastermind tournament enter-new cup "Zed Amini" --club North --checked-in
    """
    tell(open_desk(ctx).tournaments.enter_new(slug, name, **_newcomer(ctx)), as_json)


@festival.command("enter-new")
def enter_new_in_festival(
    ctx: Context,
    slug: Festival,
    name: NewName,
    club: Club = None,
    rating: Rating = None,
    category: Category = None,
    section: Section = None,
    namesake: Namesake = False,
    label: PlayerLabel = None,
    checked_in: CheckedIn = False,
    as_json: Json = False,
) -> None:
    """Register a newcomer and enter them in their category's section, in one step.

    Example: mastermind festival enter-new spring "Zed Amini" --category U10 --checked-in
    """
    done = open_desk(ctx).festivals.enter_new(slug, name, section=section, **_newcomer(ctx))
    tell(done, as_json)


def _given(ctx: Context, *names: str) -> dict[str, Any]:
    return {name: ctx.params[name] for name in names if ctx.params[name] is not None}


def _newcomer(ctx: Context) -> dict[str, Any]:
    return _given(ctx, "club", "rating", "category", "namesake", "label", "checked_in")


def _reading(ctx: Context) -> dict[str, Any]:
    sheets = "worksheet", "all_worksheets", "worksheet_as"
    return _given(ctx, "encoding", *sheets, "column", "header_row", "mend")


def _deciding(ctx: Context) -> dict[str, Any]:
    return _given(
        ctx, "update", "namesakes", "decide", "respell", "category", "age_on", "age_groups"
    )


def _by_name_alone(ctx: Context) -> bool:
    if ctx.params["file"] is None and not ctx.params["names"]:
        raise BadParameter(t("name the players, or give a roster with --file."))
    return ctx.params["file"] is None and not ctx.params["dry_run"]


def _enter_roster(ctx: Context, use_case: "Callable[..., RosterReport]") -> None:
    from tournament.files.rosters import read_roster

    from ..views import imports

    given = ctx.params
    if given["checked_in"]:
        raise BadParameter(
            t("--checked-in goes with names alone, and not with --file or --dry-run.")
        )
    roster = read_roster(Path(given["file"]), **_reading(ctx)) if given["file"] else []
    flags = _deciding(ctx) | _given(ctx, "dry_run")
    done = use_case(given["slug"], roster, *given["names"] or (), **flags, progress=with_progress)
    report(done, given["as_json"], imports.roster(done, given["slug"]))
