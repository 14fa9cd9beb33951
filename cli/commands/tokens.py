"""`token`: access to the live service."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.domain.text import counted

from ..context import open_desk
from ..groups import token
from ..output import complain, print_json, say, show
from ..parameters import Json, Slug

if TYPE_CHECKING:
    from rich.console import RenderableType

    from tournament.service.use_cases.tokens import TokenView

Url = Annotated[
    str | None,
    Option(
        "--url",
        envvar="MASTERMIND_URL",
        metavar="URL",
        help="Where phones reach the service, such as http://192.168.1.20:8000.",
    ),
]
_ONLY_HERE = "Without --url, a link opens only on this computer; phones need its network address."


@token.command()
def create(
    ctx: Context,
    role: Annotated[
        str | None, Option(metavar="director|scorekeeper", help="For the desk.")
    ] = None,
    player: Annotated[str | None, Option(metavar="NAME", help="For this entrant.")] = None,
    tournament: Annotated[
        str | None, Option(metavar="SLUG", help="The only tournament in which it serves.")
    ] = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make a token and its private link.

    Example: mastermind token create --player Ada --tournament cup
    """
    new = open_desk(ctx).tokens.create(role, tournament=tournament, player=player, url=url)
    if as_json:
        print_json(new)
        return
    say(f"Created {new.id} for {_holder(new)}. It is shown only this once.")
    print(f"Token: {new.token}\nLink:  {new.link}")
    if not url:
        say(_ONLY_HERE)


@token.command("list")
def list_(ctx: Context, as_json: Json = False) -> None:
    """List the tokens. An id is the actor of what its token stored."""
    show(open_desk(ctx).tokens.all(), as_json, _token_table)


@token.command()
def revoke(
    ctx: Context,
    token_id: Annotated[str, Argument(metavar="ID", help="As `token list` shows it.")],
    as_json: Json = False,
) -> None:
    """Stop a token from working, at once and for good."""
    revoked = open_desk(ctx).tokens.revoke(token_id)
    if as_json:
        print_json(revoked)
    else:
        say(f"Revoked {revoked.id}, the token of {_holder(revoked)}; `token create` makes another.")


@token.command()
def cards(
    ctx: Context,
    slug: Slug,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="An .html file.")],
    url: Url = None,
    player: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only for this entrant. May be repeated.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Revoke their earlier tokens.")] = False,
    lang: Annotated[str, Option(metavar="en|fa", help="The cards' language.")] = "en",
) -> None:
    """Print a card for each player, with a private link as a QR code.

    Example: mastermind token cards cup -o cards.html --url http://192.168.1.20:8000
    """
    from tournament.render.printouts import token_cards
    from tournament.service.transaction.outputs import replacing

    if output.suffix.lower() not in (".html", ".htm"):
        raise BadInput("bad-format", "Cards are a page to print; end the file's name in .html.")
    desk = open_desk(ctx)
    title = desk.tournaments.show(slug).name
    with (
        desk.tokens.dealing(slug, player or (), url=url, replace=replace) as dealt,
        replacing(output, desk.database.path) as draft,
    ):
        draft.chmod(0o600)
        faces = [(new.player or "", new.entrant or 0, new.link) for new in dealt]
        draft.write_text(token_cards(title, faces, lang), encoding="utf-8")
    say(
        f"Wrote {counted(len(dealt), 'card')} to {output}. Whoever holds a card can move for its "
        "player, so hand them out and delete the file."
    )
    if not url:
        complain(_ONLY_HERE)


def _holder(view: "TokenView") -> str:
    return f"{view.player or f'a {view.role}'} in {view.tournament or 'every tournament'}"


def _token_table(views: "list[TokenView]") -> Iterator["RenderableType"]:
    from ..views.tables import Rows

    if not views:
        yield "No tokens yet; `token create` makes one."
        return
    yield Rows(
        ["Id", "Role", "~Tournament", "~Player", "Created", "State"],
        (
            [
                *(view.id, view.role, view.tournament or "all", view.player),
                f"{view.created.astimezone():%Y-%m-%d}",
                "revoked" if view.revoked else "in force",
            ]
            for view in views
        ),
    )
