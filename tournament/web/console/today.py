"""The state of the day, and its settings."""

from tournament.service.admin.address import Address
from tournament.service.console.calendar import Calendar
from tournament.service.console.drafts import Drafts
from tournament.service.console.results_sheets import ResultsSheets
from tournament.service.console.today import Today
from tournament.web.console.home import drafting
from tournament.web.console.visit import Director, Visit, pages
from tournament.web.pages.frame import Page

router = pages()


@router.get("/console/t/{slug}")
def today(visit: Director) -> Page:
    desk, slug = visit.desk, visit.where.slug
    if visit.where.kind == "season":
        return visit.show("season.html", season=desk.seasons.show(slug), others=_others(visit))
    view = desk.group(Today).of(slug)
    backs_up = desk.database.path and visit.holder.may("backups.copy_to")
    context = {
        "today": view,
        "alerts": desk.group(ResultsSheets).alerts(slug),
        "arenas": desk.group(ResultsSheets).arenas(slug),
        "address": visit.ask(Address.show, tournament=slug),
        "second": desk.backups.second() if backs_up else None,
    }
    if view.day.task == "add-sections":
        context |= drafting(visit, desk.group(Drafts).new(visit.request.query_params, slug))
    return visit.show("today.html", **context)


@router.get("/console/t/{slug}/settings")
def settings(visit: Director) -> Page:
    desk, slug, typed = visit.desk, visit.where.slug, visit.request.query_params
    drafts = desk.group(Drafts)
    match visit.where.kind:
        case "tournament":
            draft = drafting(visit, drafts.of(slug, typed))
            return visit.show("settings.html", own=drafts.own(slug), **draft)
        case "festival":
            return visit.show(
                "series-settings.html",
                series=desk.festivals.show(slug),
                others=_others(visit),
                cancelled=desk.group(Calendar).cancelled_in(slug),
                **drafting(visit, drafts.new(typed, slug)),
            )
        case "season":
            return visit.show("series-settings.html", series=desk.seasons.show(slug))


def _others(visit: Visit) -> dict[str, str]:
    if visit.holder.confined_to:
        return {}
    return visit.desk.group(Calendar).could_join(visit.where.slug)
