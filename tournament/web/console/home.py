"""The console's first page."""

from tournament.web.console.visit import Director, pages
from tournament.web.pages.frame import Page

router = pages()


@router.get("/console")
def home(visit: Director) -> Page:
    return visit.show("home.html", tournaments=visit.desk.tournaments.all())


@router.get("/console/t/{slug}")
def today(visit: Director) -> Page:
    return visit.show("today.html", tournament=visit.desk.tournaments.show(visit.where.slug))
