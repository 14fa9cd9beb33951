"""`export` and `import`, which are the same under `tournament`, `festival` and `season`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tournament.messages import Plural

from ..context import open_desk
from ..filing import exports, output, save
from ..groups import festival, season, tournament
from ..output import report, with_progress
from ..parameters import DryRun, Json, Reveal
from ..wording import worded


@tournament.command()
@festival.command()
@season.command()
def export(
    ctx: Context,
    slug: Annotated[str, Argument(metavar="SLUG", help="Its short name.")],
    file: Annotated[Path, output("The JSON Lines file to write.")],
    reveal: Reveal = False,
) -> None:
    """Write a tournament, or a festival or season with its tournaments, to an archive.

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
    if header.tournaments:
        wrote.followers.append(
            Plural(
                "It also holds {count:,} tournament.",
                "It also holds {count:,} tournaments.",
                count=header.tournaments,
            )
        )
    save(desk, file, document, worded(wrote))


@tournament.command("import")
@festival.command("import")
@season.command("import")
def import_(
    ctx: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="From `export`.", readable=False)],
    slug: Annotated[
        str | None, Option("--slug", metavar="SLUG", help="A short name other than its own.")
    ] = None,
    decide: Annotated[
        list[str] | None,
        Option(metavar="ENTRANT=WHO", help="Answer a question: new, same, @ID, erase or keep."),
    ] = None,
    dry_run: DryRun = False,
    as_json: Json = False,
) -> None:
    """Verify an archive and store what it holds, or bring an older copy up to date.

    Example: mastermind tournament import cup.jsonl --slug cup-2025
    """
    from tournament.files.archives import read_archive

    from ..views import imports

    archive = read_archive(file)
    done = open_desk(ctx).archives.import_(
        archive, slug=slug, decide=decide or (), dry_run=dry_run, progress=with_progress
    )
    report(done, as_json, imports.archive(done))
