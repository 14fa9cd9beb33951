"""`sheet`: score sheets, in and out."""

from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Context, Option

from ..context import open_desk
from ..filing import (
    Lang,
    exports,
    format_of,
    output,
    save,
    save_to_print,
)
from ..groups import sheet
from ..output import report, with_progress
from ..parameters import AsGiven, DryRun, Json, Slug, SlugOrFestival
from ..wording import t


@sheet.command("print")
def print_(
    ctx: Context,
    slug: SlugOrFestival,
    file: Annotated[Path, output("The .html file to write.")],
    round_: Annotated[
        int | None, Option("--round", metavar="N", help="By default the current round.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Write a round's pairings, and a blank score sheet for each match.

    Example: mastermind sheet print cup -o round-1.html
    """
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, exports(desk).round_sheets(slug, round=round_))


@sheet.command(flags=("encoding", "worksheet", "column", "header_row"))
def import_(
    ctx: Context,
    slug: Slug,
    file: Annotated[
        Path, Argument(metavar="FILE", help="CSV, TSV, xlsx, xls or ods.", readable=False)
    ],
    as_given: AsGiven = False,
    decide: Annotated[
        list[str] | None,
        Option(metavar="ROWS=WORD", help="Answer a question: keep, skip, rematch or correction."),
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
    **reading: Any,
) -> None:
    """Check and store a sheet of moves, or of results only.

    Moves have the columns match, game, code, guess, and if wanted black, white and codemaker.

    Results have player, guesses, opponent, opponent_guesses, and if needed match.

    Example: mastermind sheet import cup round-1.csv --dry-run
    """
    from tournament.files.sheets import read_sheet

    from ..views import imports

    written = read_sheet(file, **reading)
    done = open_desk(ctx).sheets.import_(
        slug,
        written,
        as_given=as_given,
        decide=decide or (),
        dry_run=dry_run,
        progress=with_progress,
    )
    report(done, as_json, imports.sheet(done))


@sheet.command()
def export(
    ctx: Context,
    slug: Slug,
    file: Annotated[Path, output("A .csv, .tsv or .xlsx file to write.")],
    lang: Lang = None,
) -> None:
    """Write the finished games and forfeits as a sheet that `sheet import` reads.

    Example: mastermind sheet export cup -o games.xlsx
    """
    from tournament.files.exports import SheetFormat
    from tournament.files.sheet_export import ScoreSheet

    format_: SheetFormat = format_of(file, get_args(SheetFormat))
    desk = open_desk(ctx, lang)
    document = exports(desk).score_sheet(slug, format_, progress=with_progress)
    if desk.group(ScoreSheet).is_empty(slug):
        save(desk, file, document, t("Wrote {file}. No game is finished yet.", file=file))
    else:
        save(desk, file, document, t("Wrote {file}. Any game in play is left out.", file=file))
