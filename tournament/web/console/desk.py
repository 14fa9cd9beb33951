"""The desk, where rows and results are entered and matches are ruled on."""

from typing import Annotated

from fastapi import Query

from tournament.domain.errors import NotFound
from tournament.domain.text import MAX_NAME, fold
from tournament.service.console.results_sheets import ResultsSheets
from tournament.service.console.score_sheets import ScoreSheets
from tournament.web.console.visit import AtTheDesk, Visit, pages
from tournament.web.dependencies import MAX_NUMBER
from tournament.web.pages.club import by_festival
from tournament.web.pages.frame import Page

router = pages()

Place = Annotated[int | None, Query(ge=1, le=MAX_NUMBER)]


@router.get("/desk")
def desk(
    visit: AtTheDesk,
    t: str = "",
    section: str = "",
    match: Place = None,
    first: Place = None,
    rounds: str = "",
    find: str = "",
    page: int | None = None,
) -> Page:
    """The results sheet of some `rounds`, or the score sheet of a `match` of a `section`.

    `first` is the entrant who makes the first code there.
    """
    if not t:
        slug = visit.holder.confined_to or (_under_way(visit) if page is None else None)
        if slug is None:
            return _choice(visit, 1 if page is None else page)
        visit.choose(slug)
        page = None
    is_a_match = match is not None and visit.where.status != "cancelled"
    results = visit.desk.group(ResultsSheets).of(
        visit.where.slug, rounds.split(","), find[:MAX_NAME], page=None if is_a_match else page or 1
    )
    shown = {"results": results, "find": find, "listed": results.lines}
    if not is_a_match:
        arenas = visit.desk.group(ResultsSheets).arenas(visit.where.slug)
        return visit.show("desk/desk.html", sheet=None, arenas=arenas, **shown)
    slug = fold(section) or visit.where.slug
    if all(each.slug != slug for each in results.sections):
        raise NotFound("unknown-match", "There is no such match.")
    sheet = visit.desk.signed(visit.holder.id).group(ScoreSheets).of(f"{slug}/{match}", first)
    # A guess does not change the ETag, so a page that shows guesses must not have one.
    visit.etag = None
    return visit.show("desk/desk.html", sheet=sheet, seq=sheet.seq, arenas=[], **shown)


def _under_way(visit: Visit) -> str | None:
    """The only tournament that is running, or the festival that has all those that are."""
    running = visit.desk.lists.running()
    for festival in visit.desk.lists.series(running[0]) if running else ():
        if festival.kind == "festival" and set(running) <= set(festival.tournaments):
            return festival.slug
    return running[0] if len(running) == 1 else None


def _choice(visit: Visit, page: int) -> Page:
    listed = visit.desk.lists.tournaments(page)
    groups = by_festival(listed, visit.desk.lists.series())
    return visit.show("desk/choice.html", listed=listed, groups=groups)
