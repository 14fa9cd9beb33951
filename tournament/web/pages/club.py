"""The pages that look across tournaments: the list of them, the ladder, and a player's career."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query

from tournament.service.core.receipts.views import OutlineView
from tournament.service.live.lists import SeriesOutline
from tournament.service.live.paging import Paged, split
from tournament.web.pages.frame import Page, PageRoute, VisitorDep
from tournament.web.pages.hall import SLIDE, slides

router = APIRouter(route_class=PageRoute)


@router.get("/")
def tournaments(visitor: VisitorDep, page: int = 1) -> Page:
    listed, series = visitor.desk.lists.tournaments(page), visitor.desk.lists.series()
    groups = by_festival(listed, series)
    seasons = [each for each in series if each.kind == "season" and page == 1]
    return Page(visitor.render("tournaments.html", listed=listed, groups=groups, seasons=seasons))


@router.get("/ladder")
def ladder(visitor: VisitorDep, page: int = 1) -> Page:
    every = slides("ladder", split(visitor.desk.players.ladder(), SLIDE.rows) or [[]])
    return Page(
        visitor.render("ladder.html", slide=every[page - 1 if 0 < page <= len(every) else 0])
    )


@router.get("/player")
def career(
    visitor: VisitorDep,
    name: Annotated[list[str], Query(max_length=1)],
    slug: Annotated[str | None, Query(alias="t")] = None,
    page: int = 1,
) -> Page:
    """Taken as a list, so that a second name is refused rather than chosen."""
    listed = visitor.desk.lists.career(name[0], tournament=slug, page=page)
    return Page(visitor.render("career.html", career=listed.shown, listed=listed))


def by_festival(
    listed: Paged[list[OutlineView]], series: Sequence[SeriesOutline]
) -> list[tuple[SeriesOutline | None, list[OutlineView]]]:
    """A festival takes its first section's place in the list. One with none comes first."""
    festivals = [each for each in series if each.kind == "festival"]
    holder = {slug: festival for festival in festivals for slug in festival.tournaments}
    shown = {each.slug: each for each in listed.shown}
    groups: list[tuple[SeriesOutline | None, list[OutlineView]]] = [
        (each, []) for each in festivals if not each.tournaments and listed.page == 1
    ]
    for festival, run in groupby(listed.shown, lambda each: holder.get(each.slug)):
        if festival is None and groups and groups[-1][0] is None:
            groups[-1][1].extend(run)
        elif festival is None:
            groups.append((None, list(run)))
        elif sections := [shown.pop(slug) for slug in festival.tournaments if slug in shown]:
            groups.append((festival, sections))
    return groups
