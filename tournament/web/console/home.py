"""The console's first page, and setting up a new event."""

from typing import Literal

from tournament.render.rules_in_words import rules_in_words
from tournament.service.admin.backups import Backups
from tournament.service.console.calendar import Calendar
from tournament.service.console.drafts import Drafts, DraftView
from tournament.service.live.paging import paged
from tournament.web.console import setting_words
from tournament.web.console.visit import Director, PageNumber, Visit, pages
from tournament.web.pages.frame import Page

router = pages()

_PAST = 20


@router.get("/console")
def home(visit: Director, page: PageNumber = 1) -> Page:
    events = visit.desk.group(Calendar).all()
    if own := visit.holder.confined_to:
        events = [e for each in events for e in (each, *each.tournaments) if e.slug == own][:1]
    standing = [each for each in events if each.status != "cancelled"]
    days = [each for each in standing if each.kind != "season"]
    past = [each for each in days if each.status == "finished" and not each.practice]
    lone = (each for each in days if each.kind == "tournament" and not each.practice)
    newest = max(lone, key=lambda each: each.order, default=None)
    return visit.show(
        "home.html",
        kept=None if events or own else visit.ask(Backups.all),
        current=[each for each in days if each.status != "finished" or each.practice],
        seasons=[each for each in standing if each.kind == "season"],
        past=paged(past, page, _PAST),
        last=newest if newest and newest.status != "open" else None,
        cancelled=[each for each in events if each.status == "cancelled"],
    )


@router.get("/console/new/{kind}")
def new(visit: Director, kind: Literal["tournament", "festival", "season"]) -> Page:
    draft = visit.desk.group(Drafts).new(visit.request.query_params)
    return visit.show("new.html", kind=kind, **drafting(visit, draft))


def drafting(visit: Visit, draft: DraftView) -> dict[str, object]:
    """What the rules in `setup/fields.html` need."""
    return {
        "draft": draft,
        "typed": visit.request.query_params,
        "presets": visit.desk.presets.all(),
        "words": setting_words,
        "in_words": rules_in_words(draft.rules),
    }
