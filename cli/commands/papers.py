"""`prizes`, `certificates` and `report`: paper for the prize-giving."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from ..context import open_desk
from ..filing import Lang, format_of, output, papers, save_to_print
from ..groups import RESULTS, root
from ..output import complain, say, show
from ..parameters import (
    BestOfAClub,
    ClubPlaces,
    EveryCategory,
    Json,
    OneEach,
    SlugOrFestival,
    Top,
    TopCategory,
    TopClubs,
)
from ..wording import t

if TYPE_CHECKING:
    from tournament.service.results.paper_views import PrizesView

Page = Annotated[Path, output("The .html file to write.")]


@root.command(rich_help_panel=RESULTS)
def prizes(
    ctx: Context,
    slug: SlugOrFestival,
    top: Top = None,
    top_category: TopCategory = None,
    top_clubs: TopClubs = None,
    one_each: OneEach = None,
    every_category: EveryCategory = None,
    best: BestOfAClub = None,
    places: ClubPlaces = None,
    file: Annotated[Path | None, output("An .html file to write.")] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """List the prizes to read out: overall, by category and by club.

    With -o, the options become the event's settings, which every paper follows.

    Example: mastermind prizes spring --one-each -o prizes.html
    """
    from ..views import prizes as views

    terms = _terms(ctx)
    if not file:
        show(open_desk(ctx).prizes.show(slug, **terms), as_json, views.prizes)
        return
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).prizes(slug, **terms))
    _say_if_kept(terms)
    _point_out(open_desk(ctx).prizes.show(slug))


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
    top: Top = None,
    top_category: TopCategory = None,
    top_clubs: TopClubs = None,
    one_each: OneEach = None,
    every_category: EveryCategory = None,
    best: BestOfAClub = None,
    places: ClubPlaces = None,
    lang: Lang = None,
) -> None:
    """Write a certificate for everyone who played, by school. They follow the prize list.

    Example: mastermind certificates spring -o certificates.html
    """
    terms = _terms(ctx)
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    pages = papers(desk).certificates(slug, players=players or (), clubs=clubs or (), **terms)
    save_to_print(desk, file, pages)
    _say_if_kept(terms)
    if not (players or clubs):
        _point_out(open_desk(ctx).prizes.show(slug))


@root.command(rich_help_panel=RESULTS)
def report(
    ctx: Context,
    slug: SlugOrFestival,
    file: Page,
    best: BestOfAClub = None,
    places: ClubPlaces = None,
    lang: Lang = None,
) -> None:
    """Write the arbiter's report: rules, standings, prizes, rulings, and lines to sign.

    Example: mastermind report spring -o report.html
    """
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).report(slug, **_terms(ctx)))
    _say_if_kept(_terms(ctx))


def _terms(ctx: Context) -> dict[str, Any]:
    """The options that say who wins what, as far as they are given."""
    from tournament.domain.standings.prize_options import PrizeOptions

    return PrizeOptions._make(map(ctx.params.get, PrizeOptions._fields)).given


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
