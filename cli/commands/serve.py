"""`open` and `serve`: the live service."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from tournament.domain.errors import Conflict, StorageFault

from ..context import open_desk
from ..groups import PLAY, root
from ..output import say
from ..wording import reader, t
from .tokens import Url, say_spectator_link

if TYPE_CHECKING:
    from tournament import Desk
    from tournament.service.admin.opening import Endpoint
    from tournament.web.server import Listener

Host = Annotated[str, Option(metavar="ADDRESS", help="0.0.0.0 lets the hall's network in.")]
Workers = Annotated[int, Option(min=1, max=64, metavar="N", help="Processes to run, 1 to 64.")]
Certificate = Annotated[
    Path | None, Option(metavar="FILE", help="A PEM certificate, to serve HTTPS.")
]
Key = Annotated[Path | None, Option(metavar="FILE", help="The certificate's key.")]
Private = Annotated[bool, Option(help="Let only those with a token or the spectator link read.")]

_PATIENCE = 60
"""Seconds to wait for a service that another start is bringing up."""


@root.command("open", panel=PLAY)
def open_(
    ctx: Context,
    host: Host = "0.0.0.0",
    port: Annotated[
        int | None, Option(metavar="N", help="By default the last, or else 8000 or near it.")
    ] = None,
    workers: Workers = 1,
    certificate: Certificate = None,
    key: Key = None,
    private: Private = True,
    url: Url = None,
    browser: Annotated[bool, Option(help="Open the director's link, or else print it.")] = True,
) -> None:
    """Run the whole day from a browser: serve the hall, and sign the director in.

    Example: mastermind open
    """
    from tournament.service.admin.opening import Endpoint, Opening
    from tournament.web import launch, server

    desk = open_desk(ctx)
    listener = server.Listener(host, port or 0, certificate, key)

    def find_place(last: str | None) -> "Endpoint":
        nonlocal listener
        listener = listener.on_a_usual_port(last) if port is None else listener.checked()
        return Endpoint(listener.url, listener.own_url)

    with desk.group(Opening).opened(find_place, url) as opened:
        lang = f"?lang={reader().language.code}" if os.environ.get("MASTERMIND_LANG") else ""
        sign_in = partial(_sign_in, f"{opened.console}/console{lang}#{opened.token}", browser)
        if opened.already:
            _await_the_other(opened.console)
            sign_in()
            return
        _, lines = _announcement(desk, listener, workers, private)
        if not certificate:
            lines.append(t("The connection is not encrypted, so use a network that you trust."))
        lines.append(t("Leave this window open for as long as the event lasts."))
        with launch.backing_up(desk), launch.greeting(opened.console, sign_in):
            server.serve(
                ctx.obj.database,
                listener,
                workers,
                private=private,
                on_listening=partial(_announce, lines),
            )


@root.command(panel=PLAY)
def serve(
    ctx: Context,
    host: Host = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", help="0 picks a free one.")] = 8000,
    workers: Workers = 1,
    certificate: Certificate = None,
    key: Key = None,
    private: Private = True,
    url: Url = None,
) -> None:
    """Serve the live pages and the API.

    Example: mastermind serve --host 0.0.0.0
    """
    from tournament.service.admin.opening import Opening
    from tournament.web import launch, server

    # This upgrades it, or refuses it, once for all the workers. The desk then stays open, so that
    # the database is seen to be in use, and closes after them all, however they ended.
    desk = open_desk(ctx)
    existed = desk.database.info().exists
    listener = server.Listener(host, port, certificate, key).checked()
    if noted := existed or private or url:
        with suppress(StorageFault):  # One that cannot be written to can still be shown.
            desk.group(Opening).note_start(listener.url, url)
    address, lines = _announcement(desk, listener, workers, private)
    if not certificate:
        lines.append(
            t(
                "Plain HTTP shows tokens and codes to whoever can listen on the network; for TLS, "
                "add --certificate and --key, or put a proxy in front."
            )
        )
    if not noted:
        lines.append(t("That database does not exist yet; check --db, or begin with `player add`."))
    elif not existed:
        lines.append(t("That database is new and empty; check --db, or begin with `player add`."))
    link = desk.tokens.spectator_link(url=address).link if private else None
    announce = partial(_announce, lines, link)
    with launch.backing_up(desk):
        server.serve(ctx.obj.database, listener, workers, private=private, on_listening=announce)


def _announce(lines: list[str], spectator_link: str | None = None) -> None:
    for line in lines:
        say(line)
    if spectator_link:
        say_spectator_link(spectator_link)


def _announcement(
    desk: "Desk", listener: "Listener", workers: int, private: bool
) -> tuple[str, list[str]]:
    """The address for a link, and what to say once it can be followed."""
    from tournament.web import server

    hall = desk.serving(listener.url).address.show()
    address = hall.url or listener.own_url
    serving = t(
        "Serving {location} at {url} until Ctrl+C.",
        location=desk.database.location,
        url=listener.url if listener.url == listener.own_url else address,
    )
    lines = [serving, *hall.warnings]
    if hall.offers and private:
        lines.append(t("Only those with a link can watch."))
    elif hall.offers:
        lines.append(t("Anyone on the network can watch."))
    if others := [offer.url for offer in hall.offers if offer.url != address]:
        lines.append(t("This computer can also be reached at {urls}.", urls=others))
    if server.usable(workers) < workers:
        lines.append(t("On Windows it runs as one process, whatever --workers says."))
    return address, lines


def _await_the_other(console: str) -> None:
    from tournament.web import launch

    say(t("It is already running at {url}, with the options that it was given then.", url=console))
    deadline = time.monotonic() + _PATIENCE

    def given_up(seconds: float) -> bool:
        time.sleep(seconds)
        return time.monotonic() > deadline

    if not launch.awaited(console, given_up):
        raise Conflict("not-answering", "It does not answer. Close its window, and start it again.")
    say(t("The director is signed in afresh, so the earlier link no longer works."))


def _sign_in(link: str, browser: bool) -> None:
    import webbrowser

    if browser and webbrowser.open(link):
        say(t("The console has opened in your browser. To open it again, start the program again."))
        return
    say(t("Open this link on this computer. Keep it to yourself: it signs in the director."))
    print(link, flush=True)
