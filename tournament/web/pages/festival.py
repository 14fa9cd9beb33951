"""What the hall sees of a festival: its sections' tables, side by side, and the club table."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from tournament.domain.collation import sort_key
from tournament.render.pairings import Assignment
from tournament.service.core.receipts.views import EntrantView
from tournament.service.live.paging import even_size, paged, split
from tournament.service.results.paper_views import ContestView
from tournament.service.results.table_views import StandingView
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.views import MemberView, SeriesView
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.directory import SEARCHES_KEPT
from tournament.web.pages.hall import OVERVIEW, PAGE, SLIDE, Hall, Slide, slides, slides_by_name

_LEADERS = 3
_SECTIONS_SLIDES = 20
"""Of boards and of tables, shared among the sections, to keep a large festival's cycle short."""
_CLUB_SLIDES = 3


class Section(NamedTuple):
    view: MemberView
    hall: Hall

    @property
    def leaders(self) -> list[StandingView]:
        """Nobody leads before the first result, nor a knockout while many are still in."""
        ranked = [] if self.still_in > _LEADERS else self._ranked()
        return ranked[:_LEADERS]

    @property
    def level(self) -> int:
        """How many more share the last leader's place."""
        last = [row.rank for row in self.leaders[-1:] if not row.still_in]
        return sum(row.rank in last for row in self._ranked()[_LEADERS:])

    @property
    def still_in(self) -> int:
        return sum(row.still_in for row in self.hall.standings.rows)

    def _ranked(self) -> list[StandingView]:
        rows = (row for row in self.hall.standings.rows if row.place and not row.disqualified)
        winners = self.hall.tournament.winners
        ahead = (row for row in rows if row.points or row.still_in or row.label in winners)
        return sorted(ahead, key=lambda row: (not row.still_in, row.rank, -row.points))


class HallLine(NamedTuple):
    """One line of the hall's list by name."""

    entrant: EntrantView
    section: str
    section_name: str
    posting: Assignment | None
    left_out: bool


class Festival:
    """It is made of tables that are worked out already, and so costs little."""

    def __init__(self, view: SeriesView, clubs: CombinedView, halls: Mapping[str, Hall]) -> None:
        self.view, self.clubs = view, clubs
        self.prizes: list[ContestView] = []
        """The schools'. Each section has its own."""
        self.sections = [Section(e, halls[e.slug]) for e in view.tournaments if e.slug in halls]
        self.halls = {section.view.slug: section.hall for section in self.sections}
        self.names = {each.slug: each.name for each in view.tournaments}
        self.search = lru_cache(SEARCHES_KEPT)(self._search)

    @cached_property
    def by_name(self) -> list[HallLine]:
        """Those with a round to play or, when none has, those whose section has not started."""
        halls = [section.hall for section in self.sections]
        lines = [
            _hall_line(hall, entrant)
            for hall in halls
            if hall.postings
            for entrant in (*map(hall.directory.entrant, hall.postings), *hall.tournament.left_out)
        ] or [
            _hall_line(hall, entrant)
            for hall in halls
            if hall.tournament.status == "open"
            for entrant in hall.tournament.entrants
        ]
        return _in_order(lines)

    @cached_property
    def name_slides(self) -> list[Slide]:
        return slides_by_name(self.by_name)

    @cached_property
    def table_slides(self) -> list[Slide]:
        """The sections in brief, the head of each one's standings or trees, and the clubs."""
        shown = slides("sections", split(self.sections, SLIDE.rows) or [[]])
        for slug, hall in self.halls.items():
            own = [slide for slide in hall.table_slides if slide.kind in ("standings", "trees")]
            if hall.tournament.status == "finished":
                own = [slide for slide in own if slide.kind == "standings"]
            own = own[: self.slides_per_section]
            shown += (
                slide._replace(number=at, of=len(own), section=slug)
                for at, slide in enumerate(own, 1)
            )
        scoring = self.clubs.rows if any(row.points for row in self.clubs.rows) else []
        return shown + slides("clubs", split(scoring, SLIDE.rows)[:_CLUB_SLIDES])

    @property
    def slides_per_section(self) -> int:
        """The most slides of boards, and of tables, that one section has in the cycle."""
        return max(_SECTIONS_SLIDES // max(len(self.sections), 1), 1)

    @property
    def pairing(self) -> str:
        """It changes when any section's does."""
        return " ".join(hall.pairing for hall in self.halls.values())

    def _search(self, typed: str) -> list[HallLine]:
        halls = (section.hall for section in self.sections)
        return _in_order([_hall_line(h, e) for h in halls for e in h.directory.search(typed)])


def festival_page(context: RenderContext[Festival], page: int, find: str = "") -> TemplateVars:
    """The pages are those of the club table, or of the players found."""
    festival = context.tables
    rows = festival.search(find) if find else festival.clubs.rows
    size = even_size(len(rows), OVERVIEW.rows if find else PAGE.rows)
    return {
        "festival": festival,
        "listed": paged(rows, page, size, strict=not context.pushed),
        "asked": {"find": find} if find else {},
    }


def _hall_line(hall: Hall, entrant: EntrantView) -> HallLine:
    section, number = hall.tournament, entrant.number
    return HallLine(
        entrant, section.slug, section.name, hall.postings.get(number), number in hall.left_out
    )


def _in_order(lines: list[HallLine]) -> list[HallLine]:
    return sorted(lines, key=lambda line: sort_key(line.entrant.label))
