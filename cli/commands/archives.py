"""`tournament export` and `import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tournament.messages import Plural

from ..context import open_desk
from ..filing import exports, output, report, save
from ..groups import tournament
from ..output import with_progress
from ..parameters import DryRun, Json, Reveal, Slug
from ..wording import worded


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
    from tournament.files.archives import header_of

    desk = open_desk(ctx)
    document = exports(desk).archive(slug, reveal=reveal)
    header = header_of(document.content)
    head = f"{header.slug}:{header.head}"
    wrote = Plural(
        "Wrote {file}: {count:,} event, head {head}.",
        "Wrote {file}: {count:,} events, head {head}.",
        count=header.events,
        file=file,
        head=head,
    )
    save(desk, file, document, worded(wrote))


@tournament.command("import")
def import_(
    ctx: Context,
    file: Annotated[
        Path, Argument(metavar="FILE", help="From `tournament export`.", readable=False)
    ],
    slug: Annotated[
        str | None, Option("--slug", metavar="SLUG", help="A short name other than its own.")
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Verify an archive and store its tournament, linking players by name.

    Example: mastermind tournament import cup.jsonl --slug cup-2025
    """
    from tournament.files.archives import read_archive

    from ..views import imports

    archive = read_archive(file)
    done = open_desk(ctx).archives.import_(
        archive, slug=slug, dry_run=dry_run, progress=with_progress
    )
    report(done, as_json, imports.archive(done))
