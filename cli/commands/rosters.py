"""Registering and entering players, by name or from a roster."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Context, Option

from ..context import open_desk
from ..groups import festival, player, tournament
from ..output import report, show, tell, with_progress
from ..parameters import Festival, Json, Slug
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.people.rosters.rosters import RosterReport

_ROSTER = "CSV, TSV, xlsx, xls, ods, or one name a line."
_DECIDING = "update", "namesakes", "decide", "respell", "age_on", "age_groups"
_READING = "encoding", "worksheet", "all_worksheets", "worksheet_as", "column", "header_row", "mend"
_FLAGS = *_DECIDING, *_READING

Names = Annotated[list[str] | None, Argument(metavar="[NAME]...", help="Registered players.")]
Roster = Annotated[
    Path | None,
    Option(metavar="ROSTER", help=f"{_ROSTER} Registers its own players.", readable=False),
]
TheirCategory = Annotated[
    str | None, Option(metavar="TEXT", help="For the names, and for rows that have no category.")
]
CheckedIn = Annotated[bool, Option("--checked-in", help="They are here: check them in too.")]
Section = Annotated[
    str | None, Option(metavar="SLUG", help="For names: this section, whatever their category.")
]
RosterFile = Annotated[Path, Argument(metavar="FILE", help=_ROSTER, readable=False)]


@player.command(flags=_FLAGS)
def review(
    ctx: Context,
    file: RosterFile,
    into: Annotated[
        str | None, Option(metavar="SLUG", help="The tournament or festival that it is for.")
    ] = None,
    category: TheirCategory = None,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Show a roster row by row, with what is left to decide. Nothing is stored.

    Example: mastermind player review entries.xlsx --into spring
    """
    from tournament.files.previews import preview_roster

    from ..views.rosters import review

    preview = preview_roster(file, **_reading(given))
    if preview.refusal:
        raise preview.refusal
    reviewed = open_desk(ctx).rosters.review(preview, into=into, category=category, **given)
    show(reviewed, as_json, review)


@player.command(flags=(*_FLAGS, "dry_run"))
def import_(
    ctx: Context,
    file: RosterFile,
    category: TheirCategory = None,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Register everyone on a roster who is not registered yet.

    Example: mastermind player import entries.xlsx --dry-run
    """
    from tournament.files.rosters import read_roster

    from ..views import imports

    roster, rosters = read_roster(file, **_reading(given)), open_desk(ctx).rosters
    done = rosters.register(roster, category=category, progress=with_progress, **given)
    report(done, as_json, imports.roster(done))


@tournament.command(flags=(*_FLAGS, "dry_run"))
def enter(
    ctx: Context,
    slug: Slug,
    names: Names = None,
    file: Roster = None,
    checked_in: CheckedIn = False,
    category: TheirCategory = None,
    as_json: Json = False,
    **given: Any,
) -> None:
    """Enter players. After the start, a Swiss takes late and returning ones.

    Example: mastermind tournament enter cup Ada "Ben Okri"
    """
    desk = open_desk(ctx)
    if _by_name_alone(ctx):
        done = desk.tournaments.enter(slug, *names or (), category=category, checked_in=checked_in)
        tell(done, as_json)
    else:
        _enter_roster(ctx, desk.rosters.enter, given)


@festival.command("enter", flags=(*_FLAGS, "dry_run"))
def enter_festival(
    ctx: Context,
    slug: Festival,
    names: Names = None,
    file: Roster = None,
    checked_in: CheckedIn = False,
    section: Section = None,
    category: TheirCategory = None,
    as_json: Json = False,
    **given: Any,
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
        _enter_roster(ctx, desk.rosters.enter_festival, given)


tournament.offer(
    "enter-new {slug} NAME",
    "tournaments.enter_new",
    "Register a newcomer and enter them, in one step.",
    example='enter-new cup "Zed Amini" --club North --checked-in',
    checked_in=CheckedIn,
)
festival.offer(
    "enter-new {slug} NAME",
    "festivals.enter_new",
    "Register a newcomer and enter them in their category's section, in one step.",
    example='enter-new spring "Zed Amini" --category U10 --checked-in',
    checked_in=CheckedIn,
    section=Section,
)


def _reading(given: dict[str, Any]) -> dict[str, Any]:
    """The options for the file's reader, taken out of what is `given`."""
    return {name: given.pop(name) for name in _READING if name in given}


def _by_name_alone(ctx: Context) -> bool:
    if ctx.params["file"] is None and not ctx.params["names"]:
        raise BadParameter(t("name the players, or give a roster with --file."))
    return ctx.params["file"] is None and not ctx.params["dry_run"]


def _enter_roster(
    ctx: Context, use_case: "Callable[..., RosterReport]", flags: dict[str, Any]
) -> None:
    from tournament.files.rosters import read_roster

    from ..views import imports

    given = ctx.params
    if given["checked_in"]:
        raise BadParameter(
            t("--checked-in goes with names alone, and not with --file or --dry-run.")
        )
    reading, flags["category"] = _reading(flags), given["category"]
    roster = read_roster(Path(given["file"]), **reading) if given["file"] else []
    done = use_case(given["slug"], roster, *given["names"] or (), **flags, progress=with_progress)
    report(done, given["as_json"], imports.roster(done, given["slug"]))
