"""The desk, where rows and results are entered and matches are ruled on."""

from typing import Annotated

from fastapi import Query

from tournament.domain.errors import NotFound
from tournament.domain.text import MAX_NAME, fold
from tournament.service.console.floor import Floor
from tournament.service.console.sittings import Sittings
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
    game: Place = None,
    row: Place = None,
    find: str = "",
    finished: bool = False,
    page: int | None = None,
) -> Page:
    """In a festival, a `match` is of a `section`. A `game`, and its `row`, are to be corrected."""
    if not t:
        slug = visit.holder.confined_to or (_under_way(visit) if page is None else None)
        if slug is None:
            return _choice(visit, 1 if page is None else page)
        visit.settle_on(slug)
    floor = visit.desk.group(Floor).of(visit.where.slug, find[:MAX_NAME], finished=finished)
    shown = {"floor": floor, "find": find, "finished": finished, "mending": (game, row)}
    if match is None or visit.where.status == "cancelled":
        return visit.show("desk/desk.html", sitting=None, **shown)
    slug = fold(section) or visit.where.slug
    if all(each.slug != slug for each in floor.sections):
        raise NotFound("unknown-match", "There is no such match.")
    sitting = visit.desk.signed(visit.holder.id).group(Sittings).of(f"{slug}/{match}")
    # The pulse takes no notice of rows, so with a board on the page it has none.
    return visit.show("desk/desk.html", sitting=sitting, seq=sitting.seq, pulse="", **shown)


def _under_way(visit: Visit) -> str | None:
    """The only tournament that is running, or the festival that has all those that are."""
    running = visit.desk.lists.running()
    for festival in visit.desk.lists.series(running[0]) if running else ():
        if festival.kind == "festival" and set(running) <= set(festival.tournaments):
            return festival.slug
    return running[0] if len(running) == 1 else None


def _choice(visit: Visit, page: int) -> Page:
    listed = visit.desk.lists.tournaments(page)
    festivals = [each for each in visit.desk.lists.series() if each.kind == "festival"]
    return visit.show("desk/choice.html", listed=listed, groups=by_festival(listed, festivals))
