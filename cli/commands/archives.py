"""`export` and `import`, which are the same under `tournament`, `festival` and `season`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from tournament.messages import Hint, Message, Plural, command

from ..context import open_desk
from ..filing import ending, exports, output, save
from ..groups import festival, season, tournament
from ..output import complain, report, with_progress
from ..parameters import DryRun, Json, Reveal
from ..wording import t, worded

_FOR_READING = "pdf", "html", "xlsx", "xls", "csv", "docx"


@tournament.command()
@festival.command()
@season.command()
def export(
    ctx: Context,
    slug: Annotated[str, Argument(metavar="SLUG", help="Its short name.")],
    file: Annotated[Path, output("The JSON Lines file to write.")],
    reveal: Reveal = False,
    template: Annotated[
        bool, Option("--template", help="Only the rules and age groups, for each school's heat.")
    ] = False,
) -> None:
    """Write a tournament, or a festival or season with its tournaments, to an archive.

    Example: mastermind tournament export cup -o cup.jsonl
    """
    from tournament.files.archives import header_of

    desk = open_desk(ctx)
    if ending(file) in _FOR_READING:
        warning = Message(
            "Whatever its ending, {file} will be an archive, which only this program reads.",
            Hint("For the results, use {how}.", command("exports.standings")),
            file=file,
            slug=slug,
        )
        complain(worded(warning))
    if template:
        sentence = t("Wrote {file}. Each school that imports it gets a heat of its own.", file=file)
        return save(desk, file, exports(desk).template(slug), sentence)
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
    return save(desk, file, document, worded(wrote))


@tournament.command("import")
@festival.command("import")
@season.command("import")
def import_(
    ctx: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="From `export`.", readable=False)],
    slug: Annotated[
        str | None, Option("--slug", metavar="SLUG", help="A short name other than its own.")
    ] = None,
    renumber: Annotated[
        bool, Option("--renumber", help="If its short name is taken, put a number after it.")
    ] = False,
    name: Annotated[
        str | None, Option(metavar="TEXT", help="For a template: the name of your school.")
    ] = None,
    decide: Annotated[
        list[str] | None,
        Option(metavar="ENTRANT=WHO", help="An answer: new, same, @ID, erase, rename or keep."),
    ] = None,
    take: Annotated[
        list[str] | None,
        Option(metavar="[SLUG=]COPY", help="Where both copies have changed: theirs or ours."),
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
        archive,
        slug=slug,
        renumber=renumber,
        name=name,
        decide=decide or (),
        take=take or (),
        dry_run=dry_run,
        progress=with_progress,
    )
    report(done, as_json, imports.archive(done))
