"""The Log page: who did what."""

from typing import Annotated

from fastapi import Query

from tournament.service.console.journal import Journal, JournalView
from tournament.web.console.leads import Leads
from tournament.web.console.listing import PageNumber
from tournament.web.console.visit import Director, pages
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
        view = JournalView([journal.deed(slug, at)], "", has_older=False)
    else:
        view = journal.page(slug, page, until=until, rulings=rulings)
    with_pegs = {deed.slug for deed in view.deeds if any(event.pegs for event in deed.events)}
    return visit.show(
        "log.html",
        journal=view,
        page=page,
        rulings=rulings,
        whole=bool(at),
        rules={each: visit.desk.tournaments.rules(each) for each in with_pegs},
        leads=Leads(visit.lang, slug),
    )
