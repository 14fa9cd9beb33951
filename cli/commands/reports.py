"""`bracket` and `replay`: what can be shown, printed or exported."""

import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from ..context import open_desk
from ..filing import Lang, exports, format_of, output, save
from ..groups import RESULTS, root
from ..output import console, draw, print_json, show
from ..parameters import AsOf, GameOrMatch, Json, Reveal, Slug
from ..wording import t

if TYPE_CHECKING:
    from tournament.files.exports import BracketFormat

_BRACKET_FORMATS: "tuple[BracketFormat, ...]" = ("html", "svg")


@root.command(panel=RESULTS)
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


@root.command(panel=RESULTS)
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

    from rich.control import Control

    from tournament.service.core.references import parse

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
                console().control(Control.move(y=-1))
            draw(line)
        draw("")
