"""`festival`: setting one up, and starting its sections."""

from typing import Annotated

from typer import Argument, Context, Option

from ..context import open_desk
from ..groups import festival
from ..output import tell
from ..parameters import (
    Arbiter,
    Best,
    BestOfAClub,
    Category,
    CheckedIn,
    ClubPlaces,
    Date,
    DryRun,
    EveryCategory,
    Festival,
    Json,
    Lot,
    Name,
    OneEach,
    OptionalReason,
    Places,
    Preset,
    Seeding,
    Title,
    Top,
    TopCategory,
    TopClubs,
    Venue,
)


@festival.command()
def create(
    ctx: Context,
    slug: Festival,
    name: Title = None,
    date: Date = None,
    venue: Venue = None,
    arbiter: Arbiter = None,
    best: Best = None,
    places: Places = None,
    as_json: Json = False,
) -> None:
    """Create a festival. A club scores its --best N players, and by default 3.

    Example: mastermind festival create spring --name "Spring Day" --date 2027-03-14
    """
    receipt = open_desk(ctx).festivals.create(
        slug, name=name, date=date, venue=venue, arbiter=arbiter, best=best, places=places
    )
    tell(receipt, as_json)


@festival.command()
def amend(
    ctx: Context,
    slug: Festival,
    name: Title = None,
    date: Date = None,
    venue: Venue = None,
    arbiter: Arbiter = None,
    top: Top = None,
    top_category: TopCategory = None,
    top_clubs: TopClubs = None,
    one_each: OneEach = None,
    every_category: EveryCategory = None,
    best: BestOfAClub = None,
    places: ClubPlaces = None,
    reason: OptionalReason = None,
    as_json: Json = False,
) -> None:
    """Change what `create` was given, or the prizes of every section. An empty text clears it."""
    given = {name: value for name, value in ctx.params.items() if name not in ("slug", "as_json")}
    tell(open_desk(ctx).festivals.amend(slug, **given), as_json)


@festival.command()
def add(
    ctx: Context,
    slug: Festival,
    tournaments: Annotated[list[str], Argument(metavar="TOURNAMENT...", help="In order.")],
    categories: Annotated[
        list[str] | None,
        Option("--category", metavar="TEXT", help="An age group that it takes. May be repeated."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a tournament a section, or change the categories that a section takes.

    Example: mastermind festival add spring u8 --category U7 --category U8
    """
    tell(open_desk(ctx).festivals.add(slug, *tournaments, categories=categories or None), as_json)


@festival.command()
def add_sections(
    ctx: Context,
    slug: Festival,
    categories: Annotated[list[str], Argument(metavar="CATEGORY...", help="The age groups.")],
    rules: Preset = None,
    format: Annotated[str | None, Option(metavar="NAME", help="Such as swiss.")] = None,
    rounds: Annotated[str | None, Option(metavar="N", help="Swiss: how many rounds.")] = None,
    as_json: Json = False,
) -> None:
    """Create a section for each age group, by default with the settings of the last one.

    Example: mastermind festival add-sections spring U12 U14 --format swiss
    """
    settings = {key: value for key, value in (("format", format), ("rounds", rounds)) if value}
    tell(open_desk(ctx).festivals.add_sections(slug, categories, rules=rules, **settings), as_json)


@festival.command()
def move(
    ctx: Context,
    slug: Festival,
    player: Name,
    section: Annotated[str, Argument(metavar="SECTION", help="Where they are to play.")],
    category: Category = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Move a player to another section. One who is in a draw withdraws from it.

    Example: mastermind festival move spring Ada u10
    """
    festivals = open_desk(ctx).festivals
    tell(festivals.move(slug, player, section, category=category, dry_run=dry_run), as_json)


@festival.command()
def start(
    ctx: Context,
    slug: Festival,
    sections: Annotated[
        list[str] | None, Argument(metavar="[SECTION]...", help="By default, all.")
    ] = None,
    seeding: Seeding = "entry",
    lot: Lot = None,
    checked_in: CheckedIn = False,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Start the sections, with tables numbered across the hall.

    Example: mastermind festival start spring --checked-in
    """
    receipt = open_desk(ctx).festivals.start(
        slug, sections or (), seeding=seeding, lot=lot, checked_in=checked_in, dry_run=dry_run
    )
    tell(receipt, as_json)
