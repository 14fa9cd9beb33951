"""`standings`, `bracket` and `replay`: what can be shown, printed or exported."""

import sys
from getpass import getpass
from typing import Annotated

from typer import Context, Option

from ..context import open_desk
from ..groups import RESULTS, root
from ..output import draw, print_json, show
from ..parameters import AsOf, GameOrMatch, Json, Reveal, Slug


@root.command(rich_help_panel=RESULTS)
def standings(
    ctx: Context,
    slug: Slug,
    as_of: AsOf = None,
    explain: Annotated[
        str | None, Option(metavar="NAME", help="Show the arithmetic behind a player's place.")
    ] = None,
    category: Annotated[
        str | None, Option(metavar="TEXT", help="Only this age group or class.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or export the standings.

    Example: mastermind standings cup -o results.xlsx
    """
    from ..views import standings as views

    reports = open_desk(ctx).reports
    if explain is not None:
        explained = reports.explain(slug, explain, as_of=as_of, category=category)
        show(explained, as_json, views.explanation)
        return
    view = reports.standings(slug, as_of=as_of, category=category)
    show(view.rows, as_json, lambda _: views.standings(view))


@root.command(rich_help_panel=RESULTS)
def bracket(ctx: Context, slug: Slug, as_json: Json = False) -> None:
    """Draw a knockout's tree or a league's crosstable."""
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
    as_json: Json = False,
) -> None:
    """Replay a game or a match, with any corrections.

    Example: mastermind replay cup/3/1 --step
    """
    from dataclasses import replace

    from tournament.service.references import parse

    from ..views.boards import board

    desk = open_desk(ctx)
    games = desk.history.replay(game_or_match, as_of=as_of, reveal=reveal)
    if as_json:
        games = [replace(game, rows=game.rows[:upto]) for game in games]
        print_json(games[0] if parse(game_or_match).game else games)
        return
    if not games:
        draw("No game has begun.")
    rules = desk.tournaments.rules(game_or_match)
    for game in games:
        rows = len(game.rows[:upto])
        for number, line in enumerate(board(game, rules, upto)):
            if step and 0 < number <= rows and sys.stdin.isatty():
                getpass("")
                sys.stdout.write("\x1b[A" if sys.stdout.isatty() else "")
            draw(line)
        draw("")
