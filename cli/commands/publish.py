"""`publish`: the results as a site that needs no service."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ..asking import answers_to, can_ask
from ..context import open_desk
from ..groups import RESULTS, player, root
from ..output import report, show, with_progress
from ..parameters import Json


@root.command(panel=RESULTS)
def publish(
    ctx: Context,
    slug: Annotated[str, Argument(metavar="SLUG", help="A tournament, a festival or a season.")],
    folder: Annotated[
        Path,
        Option("--output", "-o", metavar="FOLDER", help="Or a .zip file.", readable=False),
    ],
    short_names: Annotated[
        bool, Option("--short-names/--full-names", help='Show Ada Lovelace as "Ada L.", or whole.')
    ] = True,
    reviews: Annotated[
        bool, Option("--reviews", help="Add each game's review to its replay. It takes longer.")
    ] = False,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="The site's language, if not MASTERMIND_LANG.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the results as a site, to open from a disk or put on any host.

    Example: mastermind publish spring -o site
    """
    from tournament.web.site.publishing import Sites

    desk = open_desk(ctx)
    if short_names and can_ask(ctx.params):
        desk.players.settle_order(slug, answers_to)
    done = desk.group(Sites).publish(
        slug, folder, short_names=short_names, reviews=reviews, lang=lang, progress=with_progress
    )
    report(done, as_json, done.sentences)


@player.command("public-names")
def public_names(
    ctx: Context,
    slug: Annotated[str, Argument(metavar="SLUG", help="A tournament, a festival or a season.")],
    surnames_first: Annotated[
        bool | None, Option(help="Say that the names are, or are not, written surname first.")
    ] = None,
    club: Annotated[str | None, Option(metavar="TEXT", help="Say so of this school alone.")] = None,
    overrule: Annotated[
        bool, Option("--overrule", help="Also of the names for which it has been said already.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List what a published site will call each player. `player edit --public-name` sets one.

    Example: mastermind player public-names spring --surnames-first --club North
    """
    from ..views.players import public_name_table

    players = open_desk(ctx).players
    if surnames_first is None:
        names = players.public_names(slug)
    else:
        names = players.surnames_first(slug, club=club, undo=not surnames_first, overrule=overrule)
    show(names, as_json, public_name_table)
