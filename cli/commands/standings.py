"""`standings`, of a tournament, its clubs, a festival or a season; and the ladder."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Listed, command

from ..context import open_desk
from ..filing import Lang, ending, exports, format_of, output, save
from ..groups import RESULTS, festival, player, root, season
from ..output import complain, draw, say, show, with_progress
from ..parameters import AsOf, Best, Festival, Json, Places, Season
from ..wording import reader

if TYPE_CHECKING:
    from tournament import Desk
    from tournament.files.documents import Document, StandingsFormat
    from tournament.files.exports import Exports
    from tournament.service.results.clubs import Clubs
    from tournament.service.series.festivals import Festivals
    from tournament.service.series.seasons import Seasons

_FILE_FORMATS: "tuple[StandingsFormat, ...]" = ("csv", "json", "xlsx", "html", "md")

Format = Annotated[
    str | None, Option("--format", metavar="FORMAT", help="table, csv, json, xlsx, html or md.")
]
File = Annotated[Path | None, output("A file to write; its ending picks the format.")]
Explain = Annotated[
    str | None,
    Option(metavar="PLAYER_OR_CLUB", help="Show the arithmetic behind their place."),
]
OnlyCategory = Annotated[str | None, Option(metavar="TEXT", help="Only this age group or class.")]


class Asked(NamedTuple):
    """What every kind of standings may be asked for."""

    desk: "Desk"
    format: "StandingsFormat | Literal['table']"
    file: Path | None
    explain: str | None
    category: str | None
    lang: str | None

    @property
    def exports(self) -> "Exports":
        return exports(self.desk.speaking_to(reader(self.lang)))

    def deliver(self, document: "Document") -> None:
        if self.file:
            save(self.desk, self.file, document)
        else:
            sys.stdout.write(document.text)


@root.command(panel=RESULTS)
def standings(
    ctx: Context,
    slug: Annotated[
        str, Argument(metavar="SLUG", help="A tournament's, festival's or season's short name.")
    ],
    format_: Format = None,
    file: File = None,
    as_of: AsOf = None,
    explain: Explain = None,
    category: OnlyCategory = None,
    clubs: Annotated[
        bool, Option("--clubs", help="Rank the clubs, by their --best N players; by default 3.")
    ] = False,
    best: Best = None,
    places: Places = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Show or export the standings.

    Example: mastermind standings cup -o results.xlsx
    """
    asked = _asked(ctx, "json" if as_json else format_, file, explain, category, lang)
    kind = asked.desk.lists.kind_of(slug)
    if not clubs and (best is not None or places is not None):
        raise BadInput(
            "needs-clubs",
            "--best and --places go with --clubs, which ranks the clubs.",
            None
            if kind == "tournament"
            else Hint("To change the table of {slug}, use {how}.", command(f"{kind}s.amend")),
            slug=slug,
        )
    if kind == "tournament" and not clubs:
        _of_players(asked, slug, as_of)
    elif as_of is not None:
        raise BadInput(
            "no-as-of", "A table of clubs or of a season is only as it stands; leave out --as-of."
        )
    elif clubs:
        _combined(asked, "clubs", slug, best=best, places=places)
    else:
        _combined(asked, "season" if kind == "season" else "festival", slug)


@festival.command("standings")
def festival_standings(
    ctx: Context,
    slug: Festival,
    format_: Format = None,
    file: File = None,
    explain: Explain = None,
    category: OnlyCategory = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Show or export the club table.

    Example: mastermind festival standings spring --explain "Oak School"
    """
    asked = _asked(ctx, "json" if as_json else format_, file, explain, category, lang)
    _combined(asked, "festival", slug)


@season.command("standings")
def season_standings(
    ctx: Context,
    slug: Season,
    format_: Format = None,
    file: File = None,
    explain: Explain = None,
    category: OnlyCategory = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Show or export the season's table.

    Example: mastermind season standings club -o season.html
    """
    asked = _asked(ctx, "json" if as_json else format_, file, explain, category, lang)
    _combined(asked, "season", slug)


@player.command()
def ladder(
    ctx: Context,
    format_: Format = None,
    file: File = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Show or export the players' ratings over all finished tournaments.

    Example: mastermind player ladder -o ladder.html
    """
    from ..views import players as views

    asked = _asked(ctx, "json" if as_json else format_, file, None, None, lang)
    if asked.format == "table":
        draw(*views.ladder(asked.desk.players.ladder()))
    else:
        asked.deliver(asked.exports.ladder(asked.format))


def _asked(
    ctx: Context,
    format_: str | None,
    file: Path | None,
    explain: str | None,
    category: str | None,
    lang: str | None,
) -> Asked:
    chosen = _format(format_, file)
    if explain is not None and (file or chosen not in ("table", "json")):
        raise BadInput("not-exported", "--explain is for the screen; leave out -o and --format.")
    return Asked(open_desk(ctx), chosen, file, explain, category, lang)


def _of_players(asked: Asked, slug: str, as_of: str | None) -> None:
    from ..views import standings as views

    reports, category = asked.desk.reports, asked.category
    if asked.explain is not None:
        explained = reports.explain(slug, asked.explain, as_of=as_of, category=category)
        show(explained, asked.format == "json", views.explanation)
    elif asked.format == "table":
        draw(*views.standings(reports.standings(slug, as_of=as_of, category=category)))
    else:
        asked.deliver(
            asked.exports.standings(
                slug, asked.format, as_of=as_of, category=category, progress=with_progress
            )
        )


def _combined(
    asked: Asked, of: Literal["festival", "season", "clubs"], slug: str, **how: str | None
) -> None:
    from ..views import combined as views

    desk, how = asked.desk, how | {"category": asked.category}
    group: Festivals | Seasons | Clubs
    export: Callable[..., Document]
    match of:
        case "festival":
            group, export = desk.festivals, asked.exports.festival_standings
        case "season":
            group, export = desk.seasons, asked.exports.season_standings
        case "clubs":
            group, export = desk.clubs, asked.exports.club_standings
    if asked.explain is not None:
        show(group.explain(slug, asked.explain, **how), asked.format == "json", views.working)
        return
    view = group.standings(slug, **how)
    if asked.format == "table":
        draw(*views.table(view))
        for remark in view.notes:
            say(remark)
        return
    asked.deliver(export(slug, asked.format, **how))
    # A file is handed on, and these are for the director.
    for remark in view.notes:
        complain(remark)


def _format(asked: str | None, file: Path | None) -> "StandingsFormat | Literal['table']":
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
