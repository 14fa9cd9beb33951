"""`standings`, `bracket` and `replay`: what can be shown, printed or exported."""

import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Context, Option

from tournament.domain.errors import BadInput
from tournament.messages import Listed

from ..context import open_desk
from ..filing import Lang, ending, exports, format_of, output, save
from ..groups import RESULTS, root
from ..output import draw, print_json, show, with_progress
from ..parameters import AsOf, GameOrMatch, Json, Reveal, Slug
from ..wording import t

if TYPE_CHECKING:
    from tournament.files.exports import BracketFormat, StandingsFormat

_FILE_FORMATS: "tuple[StandingsFormat, ...]" = ("csv", "json", "xlsx", "html", "md")
_BRACKET_FORMATS: "tuple[BracketFormat, ...]" = ("html", "svg")


@root.command(rich_help_panel=RESULTS)
def standings(
    ctx: Context,
    slug: Slug,
    format_: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help="table, csv, json, xlsx, html or md."),
    ] = None,
    file: Annotated[Path | None, output("A file to write; its ending picks the format.")] = None,
    as_of: AsOf = None,
    explain: Annotated[
        str | None, Option(metavar="PLAYER", help="Show the arithmetic behind a player's place.")
    ] = None,
    category: Annotated[
        str | None, Option(metavar="TEXT", help="Only this age group or class.")
    ] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Show or export the standings.

    Example: mastermind standings cup -o results.xlsx
    """
    from ..views import standings as views

    chosen = _standings_format("json" if as_json else format_, file)
    if explain is not None:
        if file or chosen not in ("table", "json"):
            raise BadInput(
                "not-exported", "--explain is for the screen; leave out -o and --format."
            )
        explained = open_desk(ctx).reports.explain(slug, explain, as_of=as_of, category=category)
        show(explained, chosen == "json", views.explanation)
        return
    if chosen == "table":
        view = open_desk(ctx).reports.standings(slug, as_of=as_of, category=category)
        draw(*views.standings(view))
        return
    desk = open_desk(ctx, lang)
    document = exports(desk).standings(
        slug, chosen, as_of=as_of, category=category, progress=with_progress
    )
    if file:
        save(desk, file, document)
    else:
        sys.stdout.write(document.text)


def _standings_format(asked: str | None, file: Path | None) -> "StandingsFormat | Literal['table']":
    if asked is None:
        return format_of(file, _FILE_FORMATS) if file else "table"
    asked = asked.lower()
    if asked == "table" and not file:
        return "table"
    if asked not in _FILE_FORMATS:
        raise BadInput(
            "bad-format",
            "--format is {known}, not '{asked}'.",
            known=Listed(_FILE_FORMATS if file else ("table", *_FILE_FORMATS), "or"),
            asked=asked,
        )
    if file and ending(file) in _FILE_FORMATS and ending(file) != asked:
        raise BadInput(
            "bad-ending", "{file} would hold {asked}; change its ending.", file=file, asked=asked
        )
    if asked == "xlsx" and not file:
        raise BadInput("needs-file", "A workbook needs a file; add -o standings.xlsx.")
    return asked


@root.command(rich_help_panel=RESULTS)
def bracket(
    ctx: Context,
    slug: Slug,
    file: Annotated[Path | None, output("An .html or .svg file to write, for print.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Draw a knockout's tree or a league's crosstable.

    Example: mastermind bracket cup -o wall.svg
    """
    if file:
        desk = open_desk(ctx, lang)
        save(desk, file, exports(desk).bracket(slug, format_of(file, _BRACKET_FORMATS)))
    else:
        from ..views import brackets

        show(open_desk(ctx).reports.bracket(slug), as_json, brackets.bracket)


@root.command(rich_help_panel=RESULTS)
def replay(
    ctx: Context,
    game_or_match: GameOrMatch,
    step: Annotated[bool, Option("--step", help="Wait for Enter after each row.")] = False,
    upto: Annotated[int | None, Option(metavar="ROW", min=0, help="Stop at this row.")] = None,
    as_of: AsOf = None,
    reveal: Reveal = False,
    file: Annotated[Path | None, output("An .html file to write.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Replay a game or a match, with any corrections.

    Example: mastermind replay cup/3/1 --step
    """
    from dataclasses import replace

    from tournament.service.use_cases.references import parse

    from ..views.boards import board

    if file:
        format_of(file, ["html"])
        desk = open_desk(ctx, lang)
        save(desk, file, exports(desk).replay(game_or_match, upto=upto, as_of=as_of, reveal=reveal))
        return
    desk = open_desk(ctx)
    games = desk.history.replay(game_or_match, as_of=as_of, reveal=reveal)
    rules = desk.tournaments.rules(game_or_match)
    if as_json:
        so_far = [replace(game, rows=game.rows[:upto]) for game in games]
        print_json(so_far[0] if parse(game_or_match).game else so_far)
        return
    if not games:
        draw(t("No game has begun."))
    for game in games:
        rows = len(game.rows[:upto])
        for number, line in enumerate(board(game, rules, upto)):
            if step and 0 < number <= rows and sys.stdin.isatty():
                getpass("")
                sys.stdout.write("\x1b[A" if sys.stdout.isatty() else "")
            draw(line)
        draw("")
