"""`standings`, `bracket` and `replay`: what can be shown, printed or exported."""

import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from tournament.domain.errors import BadInput, listed

from ..context import open_desk
from ..filing import Lang, ending, format_of, output, save
from ..groups import RESULTS, root
from ..output import draw, print_json, show, with_progress
from ..parameters import AsOf, GameOrMatch, Json, Reveal, Slug

if TYPE_CHECKING:
    from tournament import Desk
    from tournament.service.presentation.views import MatchDetail, StandingsView

_FILE_FORMATS = ("csv", "json", "xlsx", "html", "md")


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
        str | None, Option(metavar="NAME", help="Show the arithmetic behind a player's place.")
    ] = None,
    category: Annotated[
        str | None, Option(metavar="TEXT", help="Only this age group or class.")
    ] = None,
    lang: Lang = "en",
    as_json: Json = False,
) -> None:
    """Show or export the standings.

    Example: mastermind standings cup -o results.xlsx
    """
    from ..views import standings as views

    format_ = _standings_format("json" if as_json else format_, file)
    desk = open_desk(ctx)
    if explain is not None:
        if file or format_ not in ("table", "json"):
            raise BadInput(
                "not-exported", "--explain is for the screen; leave out -o and --format."
            )
        explained = desk.reports.explain(slug, explain, as_of=as_of, category=category)
        show(explained, format_ == "json", views.explanation)
        return
    view = desk.reports.standings(slug, as_of=as_of, category=category)
    if format_ == "table":
        draw(*views.standings(view))
        return

    from tournament.files.standings import standings_text, standings_xlsx
    from tournament.files.writing import for_excel

    if file is None:
        sys.stdout.write(standings_text(view, format_, lang))
    elif format_ == "xlsx":
        save(desk, file, standings_xlsx(view, None if as_of else _matches_of(desk, view)))
    else:
        text = standings_text(view, format_, lang)
        save(desk, file, for_excel(text) if format_ == "csv" else text)


def _standings_format(asked: str | None, file: Path | None) -> str:
    if asked is None:
        return format_of(file, _FILE_FORMATS) if file else "table"
    asked = asked.lower()
    formats = _FILE_FORMATS if file else ("table", *_FILE_FORMATS)
    if asked not in formats:
        raise BadInput(
            "bad-format",
            "--format is {known}, not '{asked}'.",
            known=listed(formats, "or"),
            asked=asked,
        )
    if file and ending(file) in _FILE_FORMATS and ending(file) != asked:
        raise BadInput(
            "bad-ending", "{file} would hold {asked}; change its ending.", file=file, asked=asked
        )
    if asked == "xlsx" and not file:
        raise BadInput("needs-file", "A workbook needs a file; add -o standings.xlsx.")
    return asked


def _matches_of(desk: "Desk", view: "StandingsView") -> list["MatchDetail"]:
    """In one category's table, those that its players are in."""
    players = {row.number for row in view.rows}
    matches = desk.matches.all(view.tournament)
    theirs = [m for m in matches if not view.category or players.intersection(m.entrants)]
    return [desk.matches.show(match.match) for match in with_progress(theirs, "Exporting")]


@root.command(rich_help_panel=RESULTS)
def bracket(
    ctx: Context,
    slug: Slug,
    file: Annotated[Path | None, output("An .html or .svg file to write, for print.")] = None,
    lang: Lang = "en",
    as_json: Json = False,
) -> None:
    """Draw a knockout's tree or a league's crosstable.

    Example: mastermind bracket cup -o wall.svg
    """
    desk = open_desk(ctx)
    view = desk.reports.bracket(slug)
    if file:
        from tournament.render.printouts import bracket_page, bracket_svg

        render = bracket_svg if format_of(file, ["html", "svg"]) == "svg" else bracket_page
        save(desk, file, render(view, lang))
    else:
        from ..views import brackets

        show(view, as_json, brackets.bracket)


@root.command(rich_help_panel=RESULTS)
def replay(
    ctx: Context,
    game_or_match: GameOrMatch,
    step: Annotated[bool, Option("--step", help="Wait for Enter after each row.")] = False,
    upto: Annotated[int | None, Option(metavar="ROW", min=0, help="Stop at this row.")] = None,
    as_of: AsOf = None,
    reveal: Reveal = False,
    file: Annotated[Path | None, output("An .html file to write.")] = None,
    lang: Lang = "en",
    as_json: Json = False,
) -> None:
    """Replay a game or a match, with any corrections.

    Example: mastermind replay cup/3/1 --step
    """
    from dataclasses import replace

    from tournament.service.use_cases.references import parse

    from ..views.boards import board

    desk = open_desk(ctx)
    games = desk.history.replay(game_or_match, as_of=as_of, reveal=reveal)
    rules = desk.tournaments.rules(game_or_match)
    so_far = [replace(game, rows=game.rows[:upto]) for game in games]
    if file:
        from tournament.render.printouts import replay_page

        format_of(file, ["html"])
        title = desk.tournaments.show(parse(game_or_match).slug).name
        save(desk, file, replay_page(title, so_far, rules, lang))
        return
    if as_json:
        print_json(so_far[0] if parse(game_or_match).game else so_far)
        return
    if not games:
        draw("No game has begun.")
    for game in games:
        rows = len(game.rows[:upto])
        for number, line in enumerate(board(game, rules, upto)):
            if step and 0 < number <= rows and sys.stdin.isatty():
                getpass("")
                sys.stdout.write("\x1b[A" if sys.stdout.isatty() else "")
            draw(line)
        draw("")
