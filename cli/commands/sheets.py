"""`sheet`: score sheets, in and out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ..context import open_desk
from ..filing import Encoding, Lang, Worksheet, format_of, output, report, save
from ..groups import sheet
from ..output import with_progress
from ..parameters import AsGiven, DryRun, Json, Slug


@sheet.command("print")
def print_(
    ctx: Context,
    slug: Slug,
    file: Annotated[Path, output("The .html file to write.")],
    round_: Annotated[
        int | None, Option("--round", metavar="N", help="By default the current round.")
    ] = None,
    lang: Lang = "en",
) -> None:
    """Write a round's pairings, and a blank score sheet for each match.

    Example: mastermind sheet print cup -o round-1.html
    """
    from tournament.render.printouts import round_sheets

    format_of(file, ["html"])
    desk = open_desk(ctx)
    page = round_sheets(desk.reports.bracket(slug), round_, lang)
    save(desk, file, page, "Open it in a browser to print it.")


@sheet.command("import")
def import_(
    ctx: Context,
    slug: Slug,
    file: Annotated[Path, Argument(metavar="FILE", help="CSV, TSV, xlsx or ods.", readable=False)],
    as_given: AsGiven = False,
    encoding: Encoding = None,
    worksheet: Worksheet = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Check and store a sheet of moves, or of results only.

    Moves have the columns match, game, code, guess, and if wanted black, white and codemaker.

    Results have player, guesses, opponent, opponent_guesses, and if needed match.

    Example: mastermind sheet import cup round-1.csv --dry-run
    """
    from tournament.files.sheets import read_sheet

    from ..views import imports

    written = read_sheet(file, encoding=encoding, worksheet=worksheet)
    done = open_desk(ctx).sheets.import_(
        slug, written, as_given=as_given, dry_run=dry_run, progress=with_progress
    )
    report(done, as_json, imports.sheet(done))


@sheet.command()
def export(
    ctx: Context, slug: Slug, file: Annotated[Path, output("A .csv, .tsv or .xlsx file to write.")]
) -> None:
    """Write the finished games and forfeits as a sheet that `sheet import` reads.

    Example: mastermind sheet export cup -o games.xlsx
    """
    from tournament.files.sheet_export import score_sheet
    from tournament.files.writing import as_csv, as_xlsx, for_excel

    format_ = format_of(file, ["csv", "tsv", "xlsx"])
    desk = open_desk(ctx)
    grid = score_sheet(desk, slug, with_progress)
    if format_ == "xlsx":
        content = as_xlsx({"Score sheet": grid})
    else:
        content = for_excel(as_csv(grid, "\t" if format_ == "tsv" else ","))
    remark = "Any game in play is left out." if grid.rows else "No game is finished yet."
    save(desk, file, content, remark)
