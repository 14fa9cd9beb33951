"""From heats to a final."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from ..context import open_desk
from ..filing import Lang, format_of, output, papers, save_to_print
from ..groups import festival, tournament
from ..output import show
from ..parameters import Json, SlugOrFestival, argument, switch, text, texts

_FINAL = argument("FINAL", "The final's short name: a tournament's or a festival's.")
_QUALIFY = texts("PLAYER", "Who goes through from a tie for the last place.", "--qualify")

for group in festival, tournament:
    group.offer(
        "promote {slug}",
        "finals.promote",
        "Enter the best of each heat in a final. With no options, bring it into line with them.",
        example="promote final --from oak --from river --top 2",
        slug=_FINAL,
        heats=texts("SLUG", "A heat: a tournament, a festival, or a season of them.", "--from"),
        top=text("N", "How many of each heat go through. 0 takes the heat out."),
        per_school=text("N", "The most places for one school in a section. 0 for no limit."),
        fill_to=text("N", "Make up N places in each section with the best runners-up."),
        qualify=_QUALIFY,
        partial=switch("Go on without the heats that are not finished.", "--partial"),
        mixed_rules=switch("Compare runners-up who played by other rules.", "--mixed-rules"),
    )
    group.offer(
        "substitute {slug} NAME",
        "finals.substitute",
        "A qualifier cannot come: bring in the next in line from their heat.",
        example="substitute final Ada",
        slug=_FINAL,
        qualify=_QUALIFY,
    )
    group.offer(
        "let-stand {slug}",
        "finals.let_stand",
        "Keep a final as it is, although a heat has been corrected.",
        slug=_FINAL,
    )


@tournament.command()
@festival.command()
def qualifiers(
    ctx: Context,
    slug: SlugOrFestival,
    file: Annotated[Path | None, output("An .html file, with a page for each school.")] = None,
    school: Annotated[
        str | None, Option(metavar="SCHOOL", help="With -o, only this school.")
    ] = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """List who has qualified for a final and from where, and who is next in line.

    Example: mastermind tournament qualifiers final -o letters.html
    """
    from ..views import finals as views

    if not file:
        show(open_desk(ctx).finals.qualifiers(slug), as_json, views.qualifiers)
        return
    format_of(file, ["html"])
    desk = open_desk(ctx, lang)
    save_to_print(desk, file, papers(desk).qualifiers(slug, school=school))
