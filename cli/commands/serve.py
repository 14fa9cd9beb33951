"""`serve`: the live service."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from ..context import open_desk
from ..groups import PLAY, root
from ..output import say
from ..wording import t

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
) -> None:
    """Serve the live pages and the API.

    Example: mastermind serve --host 0.0.0.0
    """
    from tournament.web import server

    # This upgrades it, or refuses it, once for all the workers. The desk then stays open, so that
    # the database is seen to be in use, and closes after them all, however they ended.
    database = open_desk(ctx).database.info()
    listener = server.Listener(host, port, certificate, key).checked()
    say(
        t("Serving {location} at {url} until Ctrl+C.", location=database.location, url=listener.url)
    )
    if not database.exists:
        say(t("That database does not exist yet; check --db, or begin with `player add`."))
    for sentence in _advice(listener):
        say(sentence)
    server.serve(ctx.obj.database, listener, workers)


def _advice(listener: "Listener") -> Iterator[str]:
    if listener.is_loopback:
        yield t("Only this computer can reach it; for a hall's network, add --host 0.0.0.0.")
    else:
        yield t("Anyone on the network can watch. Give `token cards` this computer's address.")
    if not listener.certificate:
        yield t(
            "Plain HTTP shows tokens and codes to whoever can listen on the network; for TLS, add "
            "--certificate and --key, or put a proxy in front."
        )
