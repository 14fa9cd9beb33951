"""`tournament`: creating, amending and ending one."""

from typing import Annotated, Any

from typer import BadParameter, Context, Option

from ..context import open_desk
from ..groups import tournament
from ..output import show, tell
from ..parameters import (
    Arbiter,
    BestOfAClub,
    CancelledToo,
    ClubPlaces,
    Date,
    DryRun,
    EveryCategory,
    IdleCascade,
    Json,
    OneEach,
    OptionalReason,
    Preset,
    Slug,
    Title,
    Top,
    TopCategory,
    TopClubs,
    Venue,
)
from ..wording import t

_GAME, _MATCH, _FORMAT = "The game", "Matches and standings", "The format"


def _value(panel: str, metavar: str, help_text: str, *flags: str) -> Any:
    return Option(*flags, metavar=metavar, help=help_text, rich_help_panel=panel)


def _switch(panel: str, help_text: str) -> Any:
    return Option(help=help_text, rich_help_panel=panel, show_default=False)


@tournament.command(
    "amend",
    help="Change the settings. The start fixes all rules but --rounds, --top-cut and "
    "--first-table.\n\n"
    "Example: mastermind tournament amend cup --rounds 5",
)
@tournament.command(
    "create",
    help="Create a tournament. Flags override the preset or file.\n\n"
    'Example: mastermind tournament create cup --name "Winter Cup" --format swiss',
)
def create_or_amend(
    ctx: Context,
    slug: Slug,
    name: Title = None,
    date: Date = None,
    venue: Venue = None,
    arbiter: Arbiter = None,
    rules: Preset = None,
    format: Annotated[
        str | None,
        _value(
            _FORMAT,
            "NAME",
            "single-elimination (default), double-elimination, round-robin or swiss.",
        ),
    ] = None,
    third_place: Annotated[bool | None, _switch(_FORMAT, "Play for third place.")] = None,
    cycles: Annotated[
        str | None, _value(_FORMAT, "N", "Round robin: how often each pair meets.")
    ] = None,
    groups: Annotated[str | None, _value(_FORMAT, "N", "Round robin: how many groups.")] = None,
    rounds: Annotated[str | None, _value(_FORMAT, "N", "Swiss: how many rounds.")] = None,
    top_cut: Annotated[
        str | None, _value(_FORMAT, "N", "A playoff for a league's best N; 0 for none.")
    ] = None,
    avoid_same_club: Annotated[
        bool | None, _switch(_FORMAT, "Swiss: keep club-mates apart.")
    ] = None,
    first_table: Annotated[
        str | None, _value(_FORMAT, "N", "Number the tables from N; 1 by default.")
    ] = None,
    pegs: Annotated[str | None, _value(_GAME, "N", "3 to 6; 4 by default.")] = None,
    colours: Annotated[
        str | None,
        _value(_GAME, "N|NAMES", "2 to 10, or their names; 8 by default.", "--colours", "--colors"),
    ] = None,
    max_guesses: Annotated[str | None, _value(_GAME, "N", "1 to 30; 10 by default.")] = None,
    duplicates: Annotated[bool | None, _switch(_GAME, "Both of the next two.")] = None,
    code_duplicates: Annotated[
        bool | None, _switch(_GAME, "A colour may repeat in a code.")
    ] = None,
    guess_duplicates: Annotated[
        bool | None, _switch(_GAME, "A colour may repeat in a guess.")
    ] = None,
    repeat_guesses: Annotated[bool | None, _switch(_GAME, "A row may be guessed twice.")] = None,
    unsolved_score: Annotated[str | None, _value(_GAME, "N", "The score if a code holds.")] = None,
    wrong_feedback: Annotated[
        str | None, _value(_GAME, "POLICY", "correct (default), award or replay.")
    ] = None,
    breaker_minutes: Annotated[
        str | None, _value(_GAME, "N", "The breaker's time a game, on phones.")
    ] = None,
    maker_minutes: Annotated[
        str | None, _value(_GAME, "N", "The maker's time a game, on phones.")
    ] = None,
    games: Annotated[str | None, _value(_MATCH, "N", "Even, 2 to 10; 2 by default.")] = None,
    scoring: Annotated[
        str | None, _value(_MATCH, "METHOD", "guesses (default), fair-on-draws or fair.")
    ] = None,
    extra_pairs: Annotated[
        str | None, _value(_MATCH, "N", "The most pairs added to a level knockout.")
    ] = None,
    points: Annotated[str | None, _value(_MATCH, "W,D,L", "1,0.5,0 by default.")] = None,
    tiebreaks: Annotated[
        str | None, _value(_MATCH, "LIST", "In order, such as buchholz,wins.")
    ] = None,
    top: Top = None,
    top_category: TopCategory = None,
    top_clubs: TopClubs = None,
    one_each: OneEach = None,
    every_category: EveryCategory = None,
    best: BestOfAClub = None,
    places: ClubPlaces = None,
    reason: Annotated[str | None, Option(metavar="TEXT", help="Amend: why, for the log.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Amend: store nothing.")] = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    # The two commands take the same flags, and every flag not named here is passed on as it is.
    others = ("slug", "name", "rules", "reason", "dry_run", "cascade", "as_json")
    settings = {
        k: value for k, value in ctx.params.items() if value is not None and k not in others
    }
    desk = open_desk(ctx).tournaments
    if ctx.info_name == "amend":
        receipt = desk.amend(
            slug, name=name, rules=rules, reason=reason, dry_run=dry_run, **settings
        )
    elif reason or dry_run:
        raise BadParameter(t("--reason and --dry-run are for `tournament amend`."))
    else:
        receipt = desk.create(slug, name=name, rules=rules, **settings)
    tell(receipt, as_json)


@tournament.command()
def finish(
    ctx: Context,
    slug: Slug,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """End a tournament early. Otherwise it ends with its last match."""
    tell(open_desk(ctx).tournaments.finish(slug, reason=reason, dry_run=dry_run), as_json)


@tournament.command()
def cancel(
    ctx: Context,
    slug: Slug,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Take a mistaken or practice tournament out of the lists, pages, careers and ladder."""
    tell(open_desk(ctx).tournaments.cancel(slug, reason=reason, dry_run=dry_run), as_json)


@tournament.command()
def reopen(
    ctx: Context,
    slug: Slug,
    reason: OptionalReason = None,
    dry_run: DryRun = False,
    cascade: IdleCascade = False,
    as_json: Json = False,
) -> None:
    """Undo `tournament finish` or `tournament cancel`."""
    tell(open_desk(ctx).tournaments.reopen(slug, reason=reason, dry_run=dry_run), as_json)


@tournament.command("list")
def list_(
    ctx: Context,
    cancelled_too: CancelledToo = False,
    as_json: Json = False,
) -> None:
    """List the tournaments."""
    from ..views.tournaments import tournament_table

    show(open_desk(ctx).tournaments.all(cancelled_too=cancelled_too), as_json, tournament_table)


@tournament.command("show")
def show_(ctx: Context, slug: Slug, as_json: Json = False) -> None:
    """Show a tournament's rules, its entrants with their numbers, and what comes next."""
    from ..views import tournaments

    show(open_desk(ctx).tournaments.show(slug), as_json, tournaments.tournament)
