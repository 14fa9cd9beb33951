"""What the hall sees of a festival: its sections' tables, side by side, and the club table."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from tournament.domain.collation import sort_key
from tournament.render.pairings import Assignment
from tournament.render.reader import DocumentReader
from tournament.service.core.receipts.views import EntrantView
from tournament.service.desk import Desk
from tournament.service.results.paper_views import ContestView
from tournament.service.results.table_views import StandingView
from tournament.service.series.combined_views import CombinedView
from tournament.service.series.views import MemberView, SeriesView
from tournament.web.pages.controls import Onlooker
from tournament.web.pages.directory import SEARCHES_KEPT
from tournament.web.pages.hall import (
    OVERVIEW,
    PAGE,
    SLIDE,
    Hall,
    Slide,
    cut,
    slides,
    slides_by_name,
)

_LEADERS = 3
_SECTIONS_SLIDES = 20
"""Of each pile, shared among the sections, so that a large festival still comes round."""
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
        shown = slides("sections", cut(self.sections, SLIDE.rows) or [[]])
        for slug, hall in self.halls.items():
            own = [slide for slide in hall.table_slides if slide.kind in ("standings", "trees")]
            if hall.tournament.status == "finished":
                own = [slide for slide in own if slide.kind == "standings"]
            own = own[: self.share]
            shown += (
                slide._replace(number=at, of=len(own), section=slug)
                for at, slide in enumerate(own, 1)
            )
        scoring = self.clubs.rows if any(row.points for row in self.clubs.rows) else []
        return shown + slides("clubs", cut(scoring, SLIDE.rows)[:_CLUB_SLIDES])

    @property
    def share(self) -> int:
        """The most slides of boards, and of tables, that one section has in the cycle."""
        return max(_SECTIONS_SLIDES // max(len(self.sections), 1), 1)

    @property
    def pairing(self) -> str:
        """It changes when any section's does."""
        return " ".join(hall.pairing for hall in self.halls.values())

    def _search(self, typed: str) -> list[HallLine]:
        halls = (section.hall for section in self.sections)
        return _in_order([_hall_line(h, e) for h in halls for e in h.directory.search(typed)])


def read_festival(desk: Desk, slug: str, t: DocumentReader) -> Festival:
    """As it stands now. `desk` speaks to the reader `t`."""
    view = desk.speaking_to(Onlooker(t.language.code)).feed.overview(slug)
    halls = {each.slug: Hall(desk, each.slug, t) for each in view.tournaments}
    festival = Festival(view, desk.festivals.standings(slug), halls)
    if view.status == "finished":
        festival.prizes = [each for each in desk.prizes.show(slug).prizes if each.kind == "clubs"]
    return festival


def festival_page(festival: Festival, page: int = 1, find: str = "") -> dict[str, object]:
    """For `festival.html`. The pages are those of the club table, or of the players found."""
    portions: Sequence[Sequence[object]] = (
        cut(festival.search(find), OVERVIEW.rows) if find else cut(festival.clubs.rows, PAGE.rows)
    ) or [[]]
    page = min(page, len(portions))
    return {
        "festival": festival,
        "rows": portions[page - 1],
        "asked": {"find": find} if find else {},
        "page": page,
        "pages": len(portions),
    }


def _hall_line(hall: Hall, entrant: EntrantView) -> HallLine:
    section, number = hall.tournament, entrant.number
    return HallLine(
        entrant, section.slug, section.name, hall.postings.get(number), number in hall.left_out
    )


def _in_order(lines: list[HallLine]) -> list[HallLine]:
    return sorted(lines, key=lambda line: sort_key(line.entrant.label))
