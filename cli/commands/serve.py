"""`serve`: the live service."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from ..context import open_desk
from ..groups import PLAY, root
from ..output import say
from ..wording import t
from .tokens import Url, say_spectator_link

if TYPE_CHECKING:
    from tournament.web.server import Listener


@root.command(rich_help_panel=PLAY)
def serve(
    ctx: Context,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets the hall's network in.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", help="0 picks a free one.")] = 8000,
    workers: Annotated[
        int, Option(min=1, max=64, metavar="N", help="Processes to run, 1 to 64.")
    ] = 1,
    certificate: Annotated[
        Path | None, Option(metavar="FILE", help="A PEM certificate, to serve HTTPS.")
    ] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="The certificate's key.")] = None,
    private: Annotated[
        bool, Option("--private", help="Let only those with a token or the spectator link read.")
    ] = False,
    url: Url = None,
) -> None:
    """Serve the live pages and the API.

    Example: mastermind serve --host 0.0.0.0
    """
    from tournament.web import server

    # This upgrades it, or refuses it, once for all the workers. The desk then stays open, so that
    # the database is seen to be in use, and closes after them all, however they ended.
    desk = open_desk(ctx)
    database = desk.database.info()
    listener = server.Listener(host, port, certificate, key).checked()
    spectators = desk.tokens.spectator_link(url=url or listener.own_url) if private else None
    say(
        t("Serving {location} at {url} until Ctrl+C.", location=database.location, url=listener.url)
    )
    if not database.exists and private:  # Storing the link has made it.
        say(t("That database is new and empty; check --db, or begin with `player add`."))
    elif not database.exists:
        say(t("That database does not exist yet; check --db, or begin with `player add`."))
    for sentence in _advice(listener, private):
        say(sentence)
    if spectators:
        say_spectator_link(spectators.link, only_here=not url and listener.own_url != listener.url)
    server.serve(ctx.obj.database, listener, workers, private=private)


def _advice(listener: "Listener", private: bool) -> Iterator[str]:
    if listener.is_loopback:
        yield t("Only this computer can reach it; for a hall's network, add --host 0.0.0.0.")
    elif private:
        yield t("Only those with a link can watch. Give `token cards` this computer's address.")
    else:
        yield t("Anyone on the network can watch. Give `token cards` this computer's address.")
    if not listener.certificate:
        yield t(
            "Plain HTTP shows tokens and codes to whoever can listen on the network; for TLS, add "
            "--certificate and --key, or put a proxy in front."
        )
