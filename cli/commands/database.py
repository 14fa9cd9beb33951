"""`db`: looking after the database."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from tournament.domain.text import counted

from ..context import open_desk
from ..groups import db
from ..output import print_json, say
from ..parameters import Json

if TYPE_CHECKING:
    from tournament.service.use_cases.database import LogView


def _extent(logs: "list[LogView]") -> str:
    events = sum(log.events for log in logs)
    return f"{counted(events, 'event')} in {counted(len(logs), 'tournament')}"


def _say_heads(logs: "list[LogView]") -> None:
    for log in logs:
        say(f"{log.tournament}:{log.head}")


@db.command()
def info(ctx: Context, as_json: Json = False) -> None:
    """Say where the database is, what it holds, and each log's head hash."""
    view = open_desk(ctx).database.info()
    if as_json:
        print_json(view)
    elif not view.exists:
        say(f"There is no database at {view.location} yet; the first write creates it.")
    else:
        size = f", {view.bytes / 1e6:,.1f} MB" if view.bytes else ""
        say(f"{view.location} (schema {view.schema}{size})")
        say(f"{counted(view.players, 'player')}; {_extent(view.tournaments)}.")
        _say_heads(view.tournaments)


@db.command()
def upgrade(ctx: Context) -> None:
    """Create the database, or bring it up to date. Any command does this when it must."""
    before, after = open_desk(ctx).database.upgrade()
    if before == after:
        say(f"The database is up to date, at schema {after}.")
    elif before:
        say(f"Upgraded the database from schema {before} to {after}.")
    else:
        say(f"Created the database, at schema {after}.")


@db.command()
def rebuild(ctx: Context, as_json: Json = False) -> None:
    """Refill the projections from the log alone."""
    logs = open_desk(ctx).database.rebuild()
    if as_json:
        print_json(logs)
    else:
        say(f"Rebuilt the projections from {_extent(logs)}. `db verify` checks them.")


@db.command()
def verify(
    ctx: Context,
    head: Annotated[
        list[str] | None,
        Option(metavar="SLUG:HASH", help="A hash from an export, which the log must still hold."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Check the hash chain, every feedback and score, and the projections."""
    logs = open_desk(ctx).database.verify(head or ())
    if as_json:
        print_json(logs)
    else:
        say(f"Verified {_extent(logs)}: hashes, feedback, scores and projections are sound.")
        _say_heads(logs)


@db.command()
def backup(
    ctx: Context,
    file: Annotated[str, Argument(metavar="FILE", help="Where the copy goes.")],
    replace: Annotated[bool, Option("--replace", help="Overwrite an earlier backup.")] = False,
) -> None:
    """Copy the database, safely even during play. The copy holds the codes in play."""
    open_desk(ctx).database.backup(file, replace=replace)
    say(f"Backed up to {file}; --db opens the copy.")
