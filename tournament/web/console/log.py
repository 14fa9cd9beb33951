"""The Log page: who did what."""

from typing import Annotated

from fastapi import Query

from tournament.service.console.journal import Journal, JournalView
from tournament.web.console.rendering import TableLinks
from tournament.web.console.visit import Director, PageNumber, pages
from tournament.web.dependencies import MAX_NUMBER
from tournament.web.pages.frame import Page

router = pages()


@router.get("/console/t/{slug}/log")
def log(
    visit: Director,
    page: PageNumber = 1,
    until: Annotated[str, Query(pattern="^[0-9TZ:.-]*$")] = "",
    rulings: bool = False,
    at: Annotated[int | None, Query(ge=1, le=MAX_NUMBER)] = None,
) -> Page:
    """With `at`, the whole of the one command that begins there."""
    slug, journal = visit.where.slug, visit.desk.group(Journal)
    if at:
        view = JournalView([journal.command(slug, at)], "", has_older=False)
    else:
        view = journal.page(slug, page, until=until, rulings=rulings)
    with_pegs = {each.slug for each in view.commands if any(event.pegs for event in each.events)}
    return visit.show(
        "log.html",
        journal=view,
        page=page,
        rulings=rulings,
        whole=bool(at),
        rules={each: visit.desk.tournaments.rules(each) for each in with_pegs},
        table_links=TableLinks(visit.lang, slug),
    )
