"""`token`: access to the live service."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.messages import Hint, Message, Plural, command

from ..asking import answers_to, can_ask
from ..context import open_desk
from ..filing import Lang
from ..groups import token
from ..output import complain, print_json, say, show
from ..parameters import Json, SlugOrFestival, argument
from ..wording import reader, t, worded

if TYPE_CHECKING:
    from tournament.service.core.access.token_views import TokenView

Url = Annotated[
    str | None,
    Option(
        "--url",
        envvar="MASTERMIND_URL",
        metavar="URL",
        help="Where phones reach the service, such as http://192.168.1.20:8000.",
    ),
]
Page = Annotated[Path, Option("--output", "-o", metavar="FILE", help="An .html file.")]
_PAGES = ".html", ".htm"
_ONLY_HERE = Message(
    "Without --url, a link opens only on this computer; phones need its network address."
)


@token.command()
def create(
    ctx: Context,
    role: Annotated[
        str | None, Option(metavar="director|scorekeeper", help="For the desk.")
    ] = None,
    player: Annotated[str | None, Option(metavar="PLAYER", help="For this entrant.")] = None,
    tournament: Annotated[
        str | None, Option(metavar="SLUG", help="The only tournament in which it serves.")
    ] = None,
    name: Annotated[
        str | None, Option("--name", metavar="TEXT", help="Whose it is, as the log will say.")
    ] = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make a token and its private link.

    Example: mastermind token create --player Ada --tournament cup
    """
    from ..views.tokens import created

    tokens = open_desk(ctx).tokens
    new = tokens.create(role, tournament=tournament, player=player, url=url, name=name)
    if as_json:
        print_json(new)
        return
    say(created(new))
    # Not `say`, which would wrap a line that has to be copied whole.
    print(t("Token: {token}\nLink:  {link}", token=new.token, link=new.link))
    _warn_of(new, url, say)


@token.command()
def spectator(
    ctx: Context,
    url: Url = None,
    page: Annotated[
        str | None, Option(metavar="PATH", help="Where it leads, such as /t/cup/projector.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Make a new one, and shut out all who have the old.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show the link that lets spectators into `serve --private`.

    Example: mastermind token spectator --page /t/cup --url http://192.168.1.20:8000
    """
    tokens = open_desk(ctx).tokens
    link_for = tokens.replace_spectator_link if replace else tokens.spectator_link
    shown = link_for(url=url, page=page)
    if as_json:
        print_json(shown)
        return
    if replace:
        say(t("The old spectator link no longer works."))
    say_spectator_link(shown.link)
    _warn_of(shown, url, say)


def say_spectator_link(link: str) -> None:
    say(t("Whoever has this spectator link can watch, and can change nothing:"))
    print(link, flush=True)


@token.command()
def poster(ctx: Context, output: Page, url: Url = None, lang: Lang = None) -> None:
    """Print a poster with the spectators' link as a QR code.

    Example: mastermind token poster -o poster.html
    """
    from tournament.files import papers
    from tournament.service.admin.outputs import replacing

    if output.suffix.lower() not in _PAGES:
        raise BadInput("bad-format", "A poster is a page to print; end the file's name in .html.")
    desk = open_desk(ctx, lang)
    spectators = desk.tokens.poster(url=url)
    with replacing(output, desk.database.path) as draft:
        draft.write_bytes(papers.poster(spectators, reader(lang).language.code).content)
    say(t("Wrote the poster to {file}.", file=output))
    _warn_of(spectators, url, complain)


@token.command()
def website(
    ctx: Context,
    slug: Annotated[str, Argument(metavar="SLUG", help="A tournament, a festival or a season.")],
    origins: Annotated[list[str], Argument(metavar="ADDRESS...", help="Each website's address.")],
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Let a school's own website frame or read live standings, with short names.

    Example: mastermind token website cup https://school.example --url https://cup.example
    """
    from ..views.tokens import created

    desk = open_desk(ctx)
    if can_ask(ctx.params):
        desk.players.settle_order(slug, answers_to)
    new = desk.tokens.website(slug, origins, url=url)
    if as_json:
        print_json(new)
        return
    say(created(new))
    print(t("In a page: {frame}\nAs JSON:   {link}", frame=new.frame, link=new.link))
    check = Hint("To check the short names, use {how}.", command("players.public_names"), slug=slug)
    say("\n".join([*new.warnings, worded(check)]))


@token.command()
def address(
    ctx: Context,
    url: Annotated[str | None, Argument(metavar="[URL]", help="To keep from now on.")] = None,
    forget: Annotated[
        bool, Option("--forget", help="Go back to this computer's likeliest address.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show or choose the hall's address, which links and cards use when there is no --url.

    Example: mastermind token address http://192.168.1.20:8000
    """
    hall = open_desk(ctx).address
    view = hall.choose(url) if url or forget else hall.show()
    if as_json:
        print_json(view)
        return
    if view.url:
        say(t("The hall's address is {url}.", url=view.url))
    else:
        say(t("The hall's address is not known yet."))
    if others := [offer.url for offer in view.offers if offer.url != view.url]:
        say(t("This computer can also be reached at {urls}.", urls=others))
    for warning in view.warnings:
        say(warning)


@token.command("list")
def list_(ctx: Context, as_json: Json = False) -> None:
    """List the tokens. An id is the actor of what its token stored."""
    from ..views.tokens import token_table

    show(open_desk(ctx).tokens.all(), as_json, token_table)


token.offer(
    "revoke",
    "tokens.revoke",
    "Stop a token from working, at once and for good.",
    says="tokens:revoked",
    token_id=argument("ID", "As `token list` shows it."),
)


@token.command()
def cards(
    ctx: Context,
    slug: SlugOrFestival,
    output: Page,
    url: Url = None,
    player: Annotated[
        list[str] | None, Option(metavar="PLAYER", help="Only for this entrant. May be repeated.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Revoke their earlier tokens.")] = False,
    lang: Lang = None,
) -> None:
    """Print a card for each player, with a private link as a QR code. A festival's are by school.

    Example: mastermind token cards cup -o cards.html --url http://192.168.1.20:8000
    """
    from tournament.files import papers
    from tournament.service.admin.outputs import replacing

    if output.suffix.lower() not in _PAGES:
        raise BadInput("bad-format", "Cards are a page to print; end the file's name in .html.")
    desk = open_desk(ctx, lang)
    roll = desk.tournaments.roll(slug)
    with (
        desk.tokens.dealing(slug, player or (), url=url, replace=replace) as dealt,
        replacing(output, desk.database.path) as draft,
    ):
        draft.chmod(0o600)
        draft.write_bytes(papers.cards(roll, dealt, reader(lang).language.code).content)
    wrote = Plural(
        "Wrote {count:,} card to {file}.",
        "Wrote {count:,} cards to {file}.",
        Message(
            "Whoever holds a card can move for its player, so hand them out and delete the file."
        ),
        count=len(dealt),
        file=output,
    )
    say(worded(wrote))
    _warn_of(dealt[0], url, complain)


def _warn_of(new: "TokenView", given: str | None, tell: Callable[[str], None]) -> None:
    from tournament.service.admin.address import out_of_reach, real_address

    if not (new.url and (warning := out_of_reach(new.url))):
        return
    if given:  # On standard error, which a script does not read.
        complain(worded(warning))
    else:
        tell(worded(Message("{warning}", real_address(new.url), warning=_ONLY_HERE)))
