"""The Results page: tables and their arithmetic, ties, prizes, and everything to take away."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, Field

from tournament.domain.collation import search_words
from tournament.domain.draw.formats import format_of
from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.render import arithmetic
from tournament.render.crosstables import crosstables
from tournament.service.console.ties import Ties, TieView
from tournament.service.live.paging import paged
from tournament.service.people.players import Players
from tournament.service.results.paper_views import ContestView
from tournament.web.console.rendering import TableLinks
from tournament.web.console.visit import Director, Visit, pages
from tournament.web.pages.directory import Directory
from tournament.web.pages.frame import Page
from tournament.web.pages.hall import PAGE

router = pages()

Context = dict[str, Any]


class Asked(BaseModel):
    """The page's query. What is typed goes to the service as it is."""

    show: str = ""
    page: int = Field(1, ge=1)
    who: str = ""
    category: str = ""
    why: int | None = None
    """The entrant whose arithmetic is shown."""
    of: str = ""
    """The club, or the player in a season, whose arithmetic is shown."""
    tie: int | None = None
    """An entrant in the tie that is being settled."""
    order: str = ""
    """The numbers of those who have been placed in it so far."""
    back: str = ""
    """The slug whose prizes led to that tie."""

    @property
    def filters(self) -> Context:
        return {"category": self.category} if self.category else {}


@router.get("/console/t/{slug}/site")
def site(visit: Director, of: str = "") -> Page:
    """`of` is the id of the player whose public name is being changed."""
    names = visit.ask(Players.public_names, slug=visit.where.slug)
    schools = [list(theirs) for _, theirs in groupby(names, lambda each: each.club)]
    return visit.show("site.html", schools=schools, of=of)


@router.get("/console/t/{slug}/lesson")
def lesson(visit: Director, habit: str = "") -> Page:
    """For the wall. The position stays as it was first shown, whatever is played meanwhile."""
    if visit.request.headers.get("if-none-match"):
        visit.keep()
    habits = visit.desk.reviews.stats(visit.where.slug).habits
    return visit.show("lesson.html", lesson=next((e for e in habits if e.habit == habit), None))


@router.get("/console/t/{slug}/results")
def results(visit: Director, asked: Annotated[Asked, Query()]) -> Page:
    where = visit.where
    parts = dict(_PARTS[where.kind])
    if where.kind == "tournament" and format_of(visit.desk.tournaments.rules(where.slug)).is_solo:
        del parts["crosstable"]
    show = asked.show if asked.show in parts else next(iter(parts))
    try:
        context, cause = parts[show](visit, asked), None
    except (BadInput, Conflict, NotFound) as refusal:
        # Said within the page, which keeps its tabs and its way back.
        context, cause = {}, visit.t.say(refusal)
    return visit.show(
        "results.html",
        parts=list(parts),
        show=show,
        asked=asked,
        cause=cause,
        table_links=TableLinks(visit.lang, where.slug, asked.filters),
        categories=visit.desk.lists.categories(where.slug),
        **context,
    )


def _standings(visit: Visit, asked: Asked) -> Context:
    reports, slug, category = visit.desk.reports, visit.where.slug, asked.category or None
    if asked.why:
        explained = reports.explain(slug, str(asked.why), category=category)
        matches = visit.desk.matches.all(slug)
        return {
            "explained": explained,
            "neighbours": arithmetic.neighbours(explained),
            "matches": [m for m in matches if asked.why in m.entrants and m.status == "finished"],
        }
    view = reports.standings(slug, category=category)
    rows = view.rows
    if asked.who.strip():
        sought = {each.number for each in Directory(reports.schedule(slug)).search(asked.who)}
        rows = [row for row in rows if row.number in sought]
    return {"view": view, "listed": paged(rows, asked.page)}


def _crosstable(visit: Visit, asked: Asked) -> Context:
    view = visit.desk.reports.bracket(visit.where.slug)
    tables = crosstables(view, visit.t, PAGE.columns)
    lines = [(at, line) for at, table in enumerate(tables) for line in table.lines]
    return {
        "crosstables": tables,
        "rules": view.tournament.rules,
        "listed": paged(lines, asked.page),
    }


def _table(visit: Visit, asked: Asked) -> Context:
    """The clubs of a tournament or a festival, or the players of a season."""
    desk, slug = visit.desk, visit.where.slug
    groups = {"tournament": desk.clubs, "festival": desk.festivals, "season": desk.seasons}
    group: Any = groups[visit.where.kind]
    options = asked.filters
    view = group.standings(slug, **options)
    if asked.of:
        working = group.explain(slug, asked.of, **options)
        return {"view": view, "working": working, "rivals": arithmetic.rivals(working)}
    words = search_words(asked.who)
    rows = [r for r in view.rows if all(w in "".join(search_words(r.label)) for w in words)]
    return {"view": view, "listed": paged(rows, asked.page), "options": options}


def _ties(visit: Visit, asked: Asked) -> Context:
    ties, slug = visit.desk.group(Ties), visit.where.slug
    level = ties.open(slug)
    tie = next((each for each in level if asked.tie in each.players), None)
    return {
        "listed": paged(level, asked.page),
        "decided": ties.decided(slug),
        "tie": tie,
        "order": _order(tie, asked.order) if tie else [],
        "back": asked.back if asked.back in (slug, *visit.where.family) else "",
    }


def _order(tie: TieView, picked: str) -> list[int]:
    """The last needs no picking."""
    numbers = dict.fromkeys(map(int, re.findall("[0-9]{1,9}", picked)))
    order = [number for number in numbers if number in tie.players]
    rest = [number for number in tie.players if number not in order]
    return order + rest if len(rest) == 1 else order


def _prizes(visit: Visit, _: Asked) -> Context:
    desk, slug = visit.desk, visit.where.slug
    view = desk.prizes.show(slug)
    tied = {c.tournament for c in view.prizes if c.tournament and c.ties and not c.provisional}
    ties = {section: desk.group(Ties).open(section) for section in tied}
    return {
        "view": view,
        "settling": [_to_settle(each, ties.get(each.tournament or "", [])) for each in view.prizes],
        "roll": desk.tournaments.roll(slug),
    }


def _to_settle(contest: ContestView, ties: list[TieView]) -> dict[int, int]:
    """By place, an entrant in each tie that has two or more of this contest's winners."""
    sharing = ([w for w in contest.winners if w.shared and w.number in t.players] for t in ties)
    return {winners[0].place: winners[0].number or 0 for winners in sharing if winners[1:]}


def _lessons(visit: Visit, _: Asked) -> Context:
    return {"stats": visit.desk.reviews.stats(visit.where.slug)}


def _files(visit: Visit, _: Asked) -> Context:
    where = visit.where
    ours = [where.slug] if where.kind == "tournament" else list(where.family)[1:]
    may_add = ours and not where.practice and visit.holder.may("seasons.add")
    series = visit.desk.lists.series() if may_add else []
    return {"ours": may_add and ours, "seasons": [each for each in series if each.kind == "season"]}


_PARTS: dict[str, dict[str, Callable[[Visit, Asked], Context]]] = {
    "tournament": {
        "standings": _standings,
        "crosstable": _crosstable,
        "table": _table,
        "ties": _ties,
        "prizes": _prizes,
        "lessons": _lessons,
        "files": _files,
    },
    "festival": {"table": _table, "prizes": _prizes, "files": _files},
    "season": {"table": _table, "files": _files},
}
"""By what is looked at. Each has its template in `results/`."""
