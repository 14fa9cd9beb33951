"""Who is in a tournament or a festival: the list, check-in, and each person's entry."""

from tournament.domain.collation import search_text, search_words
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import NotFound
from tournament.domain.text import fold, listed_number
from tournament.service.admin.address import Address
from tournament.service.live.paging import paged
from tournament.web.console.search import FEW, matching, named
from tournament.web.console.visit import AtTheDesk, Director, pages
from tournament.web.pages.frame import Page

router = pages()


@router.get("/console/t/{slug}/people")
def people(visit: AtTheDesk, q: str = "", page: int = 1) -> Page:
    roll, q = visit.desk.tournaments.roll(visit.where.slug), q.strip()
    everyone = roll.everyone
    number = listed_number(fold(q))
    numbered = [each for each in everyone if each.number == number]
    found = numbered or matching(everyone, q)
    meant = (numbered or named(found, q)) if q else []
    known = []
    if q and visit.holder.may("tournaments.enter"):
        entered = {each.id for each in everyone}
        known = [each for each in matching(visit.desk.players.all(), q) if each.id not in entered]
    return visit.show(
        "people/list.html",
        roll=roll,
        everyone=everyone,
        q=q,
        listed=paged(found, page),
        schools={(p.tournament, p.number): school for school in roll.clubs for p in school.players},
        # A school's button is shown only if the school fits the search, to prevent slips.
        whole_schools={
            school.club
            for school in roll.clubs
            if all(word in search_text(school.club) for word in search_words(q))
        },
        meant=meant[0] if len(meant) == 1 else None,
        known=known[:FEW],
        more_known=len(known) > FEW,
    )


@router.get("/console/t/{slug}/join")
def join(visit: Director) -> Page:
    slug = visit.where.slug
    return visit.show(
        "people/join.html",
        invitation=visit.desk.joining.invitation(slug),
        waiting=visit.desk.joining.waiting(slug),
        roll=visit.desk.tournaments.roll(slug),
        address=visit.ask(Address.show, tournament=slug),
    )


@router.get("/console/t/{slug}/people/{number}")
def person(visit: Director, number: int) -> Page:
    slug = visit.where.slug
    rules, roll = visit.desk.tournaments.rules(slug), visit.desk.tournaments.roll(slug)
    everyone = roll.everyone
    for each in everyone:
        if each.number == number:
            context = {"roll": roll, "everyone": everyone, "format": format_of(rules)}
            context["kept_from"] = visit.desk.tournaments.kept_from(slug, number)
            festival = next(iter(visit.where.family), None)
            ages = visit.desk.lists.categories_open_to(festival, each.category) if festival else {}
            return visit.show("people/person.html", person=each, ages=ages, **context)
    raise NotFound("unknown-entrant", "There is no such player.")
