"""`db`: looking after the database."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tournament.domain.errors import BadInput
from tournament.messages.times import local_time

from ..context import open_desk
from ..groups import db
from ..output import print_json, report, say
from ..parameters import DryRun, Json, argument
from ..wording import digits, t

db.offer(
    "info",
    "database.info",
    "Say where the database is, what it holds, and each log's head hash.",
    says="database:info",
)


@db.command()
def upgrade(ctx: Context) -> None:
    """Create the database, or bring it up to date. Any command does this when it must."""
    before, after = open_desk(ctx).database.upgrade()
    if before == after:
        say(t("The database is up to date, at schema {schema}.", schema=after))
    elif before:
        say(t("Upgraded the database from schema {old} to {new}.", old=before, new=after))
    else:
        say(t("Created the database, at schema {schema}.", schema=after))


@db.command()
def rebuild(ctx: Context, as_json: Json = False) -> None:
    """Refill the projections from the log alone."""
    from ..views.database import rebuilt

    database = open_desk(ctx).database
    logs = database.rebuild()
    report(logs, as_json, rebuilt(logs + database.info().series))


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
    from ..views.database import verified

    logs = open_desk(ctx).database.verify(head or (), series_too=not as_json)
    report(logs, as_json, verified(logs))


@db.command()
def backup(
    ctx: Context,
    file: Annotated[str, Argument(metavar="FILE", help="Where the copy goes.")],
    replace: Annotated[bool, Option("--replace", help="Overwrite an earlier backup.")] = False,
) -> None:
    """Copy the database and verify the copy, safely even during play. It holds the codes."""
    open_desk(ctx).database.backup(file, replace=replace)
    say(t("Backed up to {file}; --db opens the copy.", file=file))


@db.command()
def backups(
    ctx: Context,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="The one to copy.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Where the copy goes.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the backups that the service has taken by itself, or copy one."""
    from tournament.service.admin.outputs import replacing

    desk = open_desk(ctx)
    if name or output:
        if not (name and output):
            raise BadInput("bad-backup", "To copy a backup, give both its name and -o FILE.")
        with replacing(output, desk.database.path) as draft:
            draft.chmod(0o600)
            draft.write_bytes(desk.backups.download(name).content)
        desk.backups.remember(output)
        say(t("Backed up to {file}; --db opens the copy.", file=output))
        return
    view = desk.backups.all()
    if as_json:
        print_json(view)
        return
    if view.folder is None:
        say(t("Back PostgreSQL up with pg_dump."))
    elif view.backups:
        say(t("In {folder}, newest first:", folder=view.folder))
    else:
        say(t("There are no automatic backups yet; `open` and `serve` take them."))
    for each in view.backups:
        say(f"{each.name}  {digits(local_time(each.taken))}")
    for each in view.elsewhere:
        say(f"{Path(each.folder, each.name)}  {digits(local_time(each.taken))}")
    if view.fault:
        say(view.fault)


db.offer(
    "copy-to FOLDER",
    "backups.copy_to",
    "Choose a second folder for backups, away from this disk. It is remembered.",
    example="copy-to /media/stick",
    says="database:second_folder",
    folder=argument("[FOLDER]", "Such as a USB stick. Without one, stop."),
)


@db.command()
def restore(
    ctx: Context,
    file: Annotated[str, Argument(metavar="FILE", help="The backup.")],
    dry_run: DryRun = False,
) -> None:
    """Verify a backup and put it in the database's place. What it replaces is kept."""
    database = open_desk(ctx).database
    if dry_run:
        trial = database.try_restoring(file)
        say(
            "\n".join(
                [*trial.holds, *(trial.lost or [t("Nothing on this computer would be lost.")])]
            )
        )
        say(t("This was a dry run, and nothing was stored."))
        return
    kept = database.restore(file)
    say(t("Verified {file} and restored it to {location}.", file=file, location=database.path))
    if kept:
        say(t("The database that was there is kept as {file}.", file=kept))


@db.command()
def scrub(ctx: Context) -> None:
    """Finish an erasure that could not clear away its old copies at the time."""
    open_desk(ctx).database.scrub()
    say(t("Old copies of erased details are cleared from the database."))
