"""Which slide the projector shows, of a tournament or of a festival."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Literal

from tournament.domain.draw.formats import format_of
from tournament.service.live.watch import Snapshot
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.festival import Festival
from tournament.web.pages.hall import SLIDE, Hall, Slide

SlideGroup = Literal["names", "boards", "tables"]
Order = list[tuple[SlideGroup, int]]

_BETWEEN = 2
"""The fewest slides of boards, and of tables, that come before the names come round again."""
_BETWEEN_IN_A_FESTIVAL = 4
"""Or more, if its list of names is long."""


def tournament(context: RenderContext[Hall], page: int, pinned: Sequence[int]) -> TemplateVars:
    hall, snapshot = context.tables, context.snapshot
    if hall.is_an_arena:
        page, pages = page if page <= len(hall.arena_slides) else 1, len(hall.arena_slides)
        return {"hall": hall, "slide": hall.arena_slides[page - 1], "page": page, "pages": pages}
    slide, page, pages = _slide_at(page, hall, _board_slides(snapshot, snapshot.slug))
    slide = _pinned(snapshot, snapshot.slug, pinned) if pinned else _filled(snapshot, slide)
    return {"hall": hall, "slide": slide, "page": page, "pages": pages}


def festival(
    context: RenderContext[Festival], page: int, section: str, pinned: Sequence[int]
) -> TemplateVars:
    if context.pushed and not pinned:  # Only its boards change on a slide that is up.
        return {"slide": None}
    festival, snapshot = context.tables, context.snapshot
    if context.pushed:
        slide, page, pages, names = _pinned(snapshot, section, pinned), 1, 1, 0
    else:
        most, names = festival.slides_per_section, len(festival.name_slides)
        boards = [each for slug in festival.halls for each in _board_slides(snapshot, slug, most)]
        between = max(_BETWEEN_IN_A_FESTIVAL, ceil(names / 2))
        slide, page, pages = _slide_at(page, festival, boards, between)
        slide = _filled(snapshot, slide)
    shown = {"slide": slide, "page": page, "pages": pages, "names": names}
    return {"festival": festival, "hall": festival.halls.get(slide.section), **shown}


def _board_slides(snapshot: Snapshot, slug: str, most: int | None = None) -> list[Slide]:
    """Empty, since only the one that is shown needs its matches."""
    live = snapshot.tournament(slug)
    if format_of(live.rules).is_solo:  # A child's every slip would be on the wall.
        return []
    count = ceil(live.count_playing() / SLIDE.boards)
    count = min(count, most or count)
    return [Slide("boards", (), at + 1, count, slug) for at in range(count)]


def _filled(snapshot: Snapshot, slide: Slide) -> Slide:
    if slide.kind != "boards":
        return slide
    matches = snapshot.tournament(slide.section).playing(slide.number, SLIDE.boards)
    return slide._replace(items=matches)


def _pinned(snapshot: Snapshot, slug: str, matches: Sequence[int]) -> Slide:
    return Slide("boards", list(map(snapshot.tournament(slug).match, matches)), section=slug)


def _slide_at(
    page: int, tables: Hall | Festival, boards: list[Slide], between: int = 0
) -> tuple[Slide, int, int]:
    """With its page and the page count. Slides come and go, so a page past the end is page 1."""
    groups = {"names": tables.name_slides, "boards": boards, "tables": tables.table_slides}
    order = running_order(*map(len, groups.values()), between)
    if not order:
        return Slide("entrants", []), 1, 0
    page = page if page <= len(order) else 1
    group, at = order[page - 1]
    return groups[group][at], page, len(order)


@lru_cache(maxsize=8)
def running_order(names: int, boards: int, tables: int, between: int = 0) -> Order:
    """From how many slides each group has, the group and the index of every slide shown.

    The boards go round as often as it takes, so that a match that begins or ends while the slides
    are turning seldom shifts the others.
    """
    between = max(between, _BETWEEN)
    step = between if names and boards + tables > 2 * between else max(boards, tables, 1)
    order: Order = []
    for run in range(max(ceil(max(boards, tables) / step), 1)):
        first = run * step
        order += (("names", at) for at in range(names))
        order += (("boards", (first + at) % boards) for at in range(min(step, boards)))
        order += (("tables", at) for at in range(first, min(first + step, tables)))
    return order
