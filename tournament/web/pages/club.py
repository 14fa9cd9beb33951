"""The pages that look across tournaments: the list of them, and a player's career."""

from typing import Annotated

from fastapi import APIRouter, Query

from tournament.web.pages.frame import Page, PageRoute, VisitorDep

router = APIRouter(route_class=PageRoute)


@router.get("/")
def tournaments(visitor: VisitorDep, page: int = 1) -> Page:
    listed = visitor.desk.lists.tournaments(page)
    return Page(visitor.render("tournaments.html", listed=listed, for_desk=False))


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
