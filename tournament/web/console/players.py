"""The register: everybody who has ever been entered, their careers, and the ladder."""

from tournament.service.live.paging import paged
from tournament.service.people.players import Players
from tournament.web.console.search import FEW, matching
from tournament.web.console.visit import Director, pages
from tournament.web.pages.frame import Page

router = pages()


@router.get("/console/players")
def players(visit: Director, q: str = "", page: int = 1) -> Page:
    everyone = visit.desk.players.all()
    listed = paged(matching(everyone, q), page)
    return visit.show("people/register.html", everyone=everyone, q=q.strip(), listed=listed)


@router.get("/console/players/ladder")
def ladder(visit: Director, page: int = 1) -> Page:
    return visit.show("people/ladder.html", listed=paged(visit.desk.players.ladder(), page))


@router.get("/console/players/{uid}/progress")
def progress(visit: Director, uid: str) -> Page:
    return visit.show("people/progress.html", view=visit.ask(Players.progress, player=f"@{uid}"))


@router.get("/console/players/{uid}")
def player(visit: Director, uid: str, q: str = "") -> Page:
    """`q` looks for their double. Until then, their namesakes are offered."""
    career = visit.desk.players.career(f"@{uid}")
    everyone = [each for each in visit.desk.players.all() if each.id != career.id]
    others = matching(everyone, q.strip() or career.name)[:FEW]
    return visit.show("people/player.html", career=career, everyone=everyone, q=q, others=others)
