"""`tournament export` and `import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tournament.domain.text import counted

from ..context import open_desk
from ..filing import output, report
from ..groups import tournament
from ..output import say, with_progress
from ..parameters import Json, Reveal, Slug


@tournament.command()
def export(
    ctx: Context,
    slug: Slug,
    file: Annotated[Path, output("The JSON Lines file to write.")],
    reveal: Reveal = False,
) -> None:
    """Write a tournament's whole log, with its players, to an archive.

    Example: mastermind tournament export cup -o cup.jsonl
    """
    from tournament.files.archives import write_archive
    from tournament.service.transaction.outputs import replacing

    desk = open_desk(ctx)
    archive = desk.archives.export(slug, reveal=reveal)
    with replacing(file, desk.database.path) as draft:
        write_archive(archive, draft)
    events = archive.events
    say(f"Wrote {file}: {counted(len(events), 'event')}, head {archive.slug}:{events[-1].hash}.")


@tournament.command("import")
def import_(
    ctx: Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help="From `tournament export`.", readable=False)
    ],
    slug: Annotated[
        str | None, Option("--slug", metavar="SLUG", help="A short name other than its own.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Verify an archive and store its tournament, linking players by name.

    Example: mastermind tournament import cup.jsonl --slug cup-2025
    """
    from tournament.files.archives import read_archive

    from ..views import imports

    archive = read_archive(file)
    done = open_desk(ctx).archives.import_(archive, slug=slug, progress=with_progress)
    report(done, as_json, imports.archive(done))
