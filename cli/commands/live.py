"""`token`, `serve` and `match clock`: the live service."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.domain.text import counted

from ..context import open_desk
from ..groups import PLAY, match, root, token
from ..output import complain, print_json, say, show, tell
from ..parameters import Json, OptionalReason, Slug

if TYPE_CHECKING:
    from rich.console import RenderableType

    from tournament.service.clocks import ClockView
    from tournament.service.tokens import TokenView
    from tournament.web.server import Listener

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
    """Make a token and its private link. Example: token create --player Ada --tournament cup"""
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

    Example: token cards cup -o cards.html --url http://192.168.1.20:8000
    """
    from tournament.render.printouts import token_cards
    from tournament.service.outputs import replacing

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


@root.command(rich_help_panel=PLAY)
def serve(
    ctx: Context,
    host: Annotated[str, Option(help="0.0.0.0 lets the hall's network in.")] = "127.0.0.1",
    port: Annotated[int, Option(help="0 picks a free one.")] = 8000,
    workers: Annotated[int, Option(min=1, max=64, metavar="N", help="Processes to run.")] = 1,
    certificate: Annotated[
        Path | None, Option(metavar="FILE", help="A PEM certificate, to serve HTTPS.")
    ] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="The certificate's key.")] = None,
) -> None:
    """Serve the live pages and the API. Example: serve --host 0.0.0.0"""
    from tournament.web import server

    desk = open_desk(ctx)
    database = desk.database.info()  # Upgrades it, or refuses it, once for all the workers.
    desk.close()
    listener = server.Listener(host, port, certificate, key).checked()
    say(f"Serving {database.location} at {listener.url} until Ctrl+C.")
    if not database.exists:
        say("That database does not exist yet; check --db, or begin with `player add`.")
    for sentence in _advice(listener):
        say(sentence)
    server.serve(ctx.obj.database, listener, workers)


@match.command()
def clock(
    ctx: Context,
    target: Annotated[
        str, Argument(metavar="SLUG_OR_MATCH", help="A match, or a tournament for all its clocks.")
    ],
    pause: Annotated[bool, Option("--pause", help="Stop play from phones.")] = False,
    resume: Annotated[bool, Option("--resume", help="Let it go on.")] = False,
    give: Annotated[
        int | None,
        Option(metavar="SECONDS", help="Add time; with a tournament's --pause, undo an outage."),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Who is given it, if not the player to move.")
    ] = None,
    reason: OptionalReason = None,
    as_json: Json = False,
) -> None:
    """Show, pause or resume a clock, or give time. Example: match clock cup --pause --give 300"""
    clocks, whole_hall = open_desk(ctx).clocks, "/" not in target
    if whole_hall and pause and not resume:
        tell(clocks.pause_hall(target, outage=give or 0, reason=reason), as_json)
    elif pause + resume + (give is not None) > 1 or (whole_hall and not resume):
        raise BadInput(
            "bad-options",
            "A match takes one of --pause, --resume and --give; a tournament, --pause or --resume.",
        )
    elif resume:
        tell(clocks.resume_hall(target) if whole_hall else clocks.resume(target), as_json)
    elif pause:
        tell(clocks.pause(target, reason=reason), as_json)
    elif give is not None:
        tell(clocks.give(target, give, player=player, reason=reason), as_json)
    else:
        show(clocks.show(target), as_json, _dials)


def _dials(view: "ClockView | None") -> Iterator[str]:
    yield f"The clock is {view.state}." if view else "This tournament has no clocks."
    for dial in view.players if view else ():
        left = (
            "no limit"
            if dial.seconds is None
            else "{}:{:02} left".format(*divmod(ceil(dial.seconds), 60))
        )
        yield f"{dial.player}, {dial.side}: {left}{'' if dial.ready else ', not ready'}."


def _advice(listener: "Listener") -> Iterator[str]:
    if listener.is_loopback:
        yield "Only this computer can reach it; for a hall's network, add --host 0.0.0.0."
    else:
        yield "Anyone on the network can watch. Give `token cards` this computer's address."
    if not listener.certificate:
        yield (
            "Plain HTTP shows tokens and codes to whoever can listen on the network; for TLS, add "
            "--certificate and --key, or put a proxy in front."
        )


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
