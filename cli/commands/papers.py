"""`prizes`, `certificates` and `report`: paper for the prize-giving."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from ..context import open_desk
from ..filing import Lang, format_of, output, papers, save_to_print
from ..groups import RESULTS, root
from ..output import complain, say, show
from ..parameters import (
    Json,
    SlugOrFestival,
)
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.results.paper_views import PrizesView

_PRIZES = "top", "top_category", "top_clubs", "one_each", "every_category", "best", "places"

Page = Annotated[Path, output("The .html file to write.")]


@root.command(panel=RESULTS, flags=_PRIZES)
def prizes(
    ctx: Context,
    slug: SlugOrFestival,
    file: Annotated[Path | None, output("An .html file to write.")] = None,
    lang: Lang = None,
    as_json: Json = False,
    **terms: Any,
) -> None:
    """List the prizes to read out: overall, by category and by club.

    With -o, the options become the event's settings, which every paper follows.

    Example: mastermind prizes spring --one-each -o prizes.html
    """
    from ..views import prizes as views

    if not file:
        show(open_desk(ctx).prizes.show(slug, **terms), as_json, views.prizes)
        return
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).prizes(slug, **terms))
    _say_if_kept(terms)
    _point_out(open_desk(ctx).prizes.show(slug))


@root.command(panel=RESULTS, flags=_PRIZES)
def certificates(
    ctx: Context,
    slug: SlugOrFestival,
    file: Page,
    players: Annotated[
        list[str] | None,
        Option("--player", metavar="PLAYER", help="Only for this entrant. May be repeated."),
    ] = None,
    clubs: Annotated[
        list[str] | None,
        Option("--club", metavar="TEXT", help="Only for this school. May be repeated."),
    ] = None,
    lang: Lang = None,
    **terms: Any,
) -> None:
    """Write a certificate for everyone who played, by school. They follow the prize list.

    Example: mastermind certificates spring -o certificates.html
    """
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    pages = papers(desk).certificates(slug, players=players or (), clubs=clubs or (), **terms)
    save_to_print(desk, file, pages)
    _say_if_kept(terms)
    if not (players or clubs):
        _point_out(open_desk(ctx).prizes.show(slug))


@root.command(panel=RESULTS, flags=("best", "places"))
def report(
    ctx: Context,
    slug: SlugOrFestival,
    file: Page,
    lang: Lang = None,
    **terms: Any,
) -> None:
    """Write the arbiter's report: rules, standings, prizes, rulings, and lines to sign.

    Example: mastermind report spring -o report.html
    """
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).report(slug, **terms))
    _say_if_kept(terms)


def _say_if_kept(terms: dict[str, Any]) -> None:
    if terms:
        say(t("These options are now the event's settings, and every paper follows them."))


def _point_out(view: "PrizesView") -> None:
    """What is better put right before the paper is used up."""
    if view.provisional:
        complain(t("Play is not finished, so these results may change."))
    for warning in view.warnings:
        complain(t("Warning: {warning}", warning=warning))
    for contest in view.prizes:
        for tie in contest.ties if not contest.provisional else ():
            complain(f"{contest.title}: {tie}")
