"""`log`: the events themselves."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Context, Option

from tournament.domain.text import fold

from ..context import open_desk
from ..groups import RESULTS, root
from ..output import print_json, say, show
from ..parameters import Json, Reveal

if TYPE_CHECKING:
    from tournament import Desk
    from tournament.service.core.receipts.views import EventView


@root.command(panel=RESULTS)
def log(
    ctx: Context,
    slug_or_match: Annotated[
        str | None, Argument(metavar="SLUG_OR_MATCH", help="cup, or cup/3.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Every event in the database, without the codes.")
    ] = False,
    after: Annotated[
        str | None,
        Option(metavar="SEQ", help="Begin after this event. With --all, a cursor, or now."),
    ] = None,
    follow: Annotated[bool, Option("--follow", help="Wait for more, until Ctrl+C.")] = False,
    reveal: Reveal = False,
    as_json: Json = False,
) -> None:
    """List the events of a tournament or a match: who did what, and when.

    With --all or --follow, each event takes one line, in JSON too.

    Example: mastermind log --all --follow --json
    """
    from ..views import log as views

    if everything == (slug_or_match is not None):
        raise BadParameter("Name a tournament or a match, such as cup, or else give --all.")
    if slug_or_match is None:
        if reveal:
            raise BadParameter("--all shows no codes. For those, name a tournament or a match.")
        return _in_lines(open_desk(ctx).feed.follow(after, wait=follow), as_json)
    if not (seq := fold(after or "0")).removeprefix("-").isdecimal():
        raise BadParameter("That is no event's number.", param_hint="--after")
    if follow:
        return _in_lines(_followed(open_desk(ctx), slug_or_match, int(seq), reveal), as_json)
    events = open_desk(ctx).history.log(slug_or_match, after=int(seq), reveal=reveal)
    return show(events, as_json, views.log)


def _followed(desk: "Desk", slug_or_match: str, seq: int, reveal: bool) -> Iterator["EventView"]:
    from tournament.service.live.feed import POLL

    while True:
        for event in desk.history.log(slug_or_match, after=seq, reveal=reveal):
            seq = event.seq
            yield event
        time.sleep(POLL)


def _in_lines(events: Iterable["EventView"], as_json: bool) -> None:
    from ..views.log import line

    with suppress(KeyboardInterrupt):
        for event in events:
            if as_json:
                print_json(event, indent=None)
            else:
                say(line(event))
