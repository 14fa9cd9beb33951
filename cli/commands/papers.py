"""`prizes`, `certificates` and `report`: paper for the prize-giving."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from ..context import open_desk
from ..filing import Lang, format_of, output, papers, save_to_print
from ..groups import RESULTS, root
from ..output import complain, show
from ..parameters import Json, Places, SlugOrFestival
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.presentation.paper_views import PrizesView

Page = Annotated[Path, output("The .html file to write.")]
Top = Annotated[str, Option(metavar="N", help="How many places win overall, or in each section.")]
TopCategory = Annotated[str, Option(metavar="N", help="How many places win in each category.")]
TopClubs = Annotated[str, Option(metavar="N", help="How many clubs or schools win.")]
OneEach = Annotated[
    bool, Option("--one-each", help="Nobody wins twice: the lesser prize passes down.")
]
EveryCategory = Annotated[
    bool,
    Option("--every-category", help="Even one with a single player, or outside its section."),
]
Best = Annotated[str | None, Option(metavar="N", help="How many players score for a club, or all.")]


@root.command(rich_help_panel=RESULTS)
def prizes(
    ctx: Context,
    slug: SlugOrFestival,
    top: Top = "3",
    top_category: TopCategory = "3",
    top_clubs: TopClubs = "3",
    one_each: OneEach = False,
    every_category: EveryCategory = False,
    best: Best = None,
    places: Places = None,
    file: Annotated[Path | None, output("An .html file to write.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """List the prizes to read out: overall, by category and by club.

    Example: mastermind prizes spring --one-each
    """
    from ..views import prizes as views

    terms = _terms(ctx)
    if not file:
        show(open_desk(ctx).prizes.show(slug, **terms), as_json, views.prizes)
        return
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).prizes(slug, **terms))
    _point_out(open_desk(ctx).prizes.show(slug, **terms))


@root.command(rich_help_panel=RESULTS)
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
    top: Top = "3",
    top_category: TopCategory = "3",
    top_clubs: TopClubs = "3",
    one_each: OneEach = False,
    every_category: EveryCategory = False,
    best: Best = None,
    places: Places = None,
    lang: Lang = None,
) -> None:
    """Write a certificate for everyone who played, by school. Give the options of `prizes` again.

    Example: mastermind certificates spring -o certificates.html --one-each
    """
    terms = _terms(ctx)
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    pages = papers(desk).certificates(slug, players=players or (), clubs=clubs or (), **terms)
    save_to_print(desk, file, pages)
    if not (players or clubs):
        _point_out(open_desk(ctx).prizes.show(slug, **terms))


@root.command(rich_help_panel=RESULTS)
def report(
    ctx: Context,
    slug: SlugOrFestival,
    file: Page,
    best: Best = None,
    places: Places = None,
    lang: Lang = None,
) -> None:
    """Write the arbiter's report: rules, standings, rulings, and lines to sign.

    Example: mastermind report spring -o report.html
    """
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).report(slug, best=best, places=places))


def _terms(ctx: Context) -> dict[str, Any]:
    """The options that say who wins what."""
    names = "top", "top_category", "top_clubs", "one_each", "every_category", "best", "places"
    return {name: ctx.params[name] for name in names}


def _point_out(view: "PrizesView") -> None:
    """What is better put right before the paper is used up."""
    if view.provisional:
        complain(t("Play is not finished, so these results may change."))
    for warning in view.warnings:
        complain(t("Warning: {warning}", warning=warning))
    for contest in view.prizes:
        for tie in contest.ties if not contest.provisional else ():
            complain(f"{contest.title}: {tie}")
