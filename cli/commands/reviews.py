"""`review` and `stats`: what was skill, and what was luck."""

from functools import partial

from typer import Context

from ..context import open_desk
from ..groups import RESULTS, root
from ..output import draw, print_json, show, with_progress
from ..parameters import GameOrMatch, Json, Slug


@root.command(panel=RESULTS)
def review(ctx: Context, game_or_match: GameOrMatch, as_json: Json = False) -> None:
    """Judge each guess of a finished game for skill and luck.

    Example: mastermind review cup/3/1
    """
    from tournament.service.core.references import parse

    from ..views.reviews import reviews

    desk = open_desk(ctx)
    games = desk.reviews.review(game_or_match)
    if as_json:
        print_json(games[0] if parse(game_or_match).game else games)
    else:
        draw(*reviews(games, desk.tournaments.rules(games[0].game)))


@root.command(panel=RESULTS)
def stats(ctx: Context, slug: Slug, as_json: Json = False) -> None:
    """Sum a tournament up for the prize-giving, and say what to teach next."""
    from ..views import reviews

    desk = open_desk(ctx)
    view = desk.reviews.stats(slug, progress=with_progress)
    show(view, as_json, partial(reviews.stats, rules=desk.tournaments.rules(slug)))
