"""The live pages of festivals and seasons, which have the addresses that a tournament's have."""

from collections.abc import Sequence
from math import ceil
from typing import cast

from fastapi import Response

from tournament.service.live.series_watch import SeriesLook
from tournament.web.pages.festival import Festival, festival_page
from tournament.web.pages.hall import SLIDE, Slide
from tournament.web.pages.live import Context, LivePage, within
from tournament.web.pages.season import Season, season_page
from tournament.web.pages.slides import running_order
from tournament.web.screens.channel import SightOf

FestivalSight = SightOf[SeriesLook, Festival]

_BETWEEN = 4
"""Slides of boards, and of tables, between the names; more if the list of names is long."""


async def festival(live: LivePage, page: int, find: str) -> Response:
    def context(sight: FestivalSight) -> Context:
        return _paged(festival_page(sight.hall, page, find), page, sight.pushed)

    return await live.show_series("festival.html", context, page, find)


async def season(live: LivePage, page: int, category: str) -> Response:
    def context(sight: SightOf[SeriesLook, Season]) -> Context:
        return _paged(season_page(sight.hall, page, category), page, sight.pushed)

    return await live.show_series("season.html", context, page, category)


async def projector(live: LivePage, page: int, section: str, boards: Sequence[int]) -> Response:
    """As a tournament's. The `boards` that are on the screen are all of one `section`."""

    def context(sight: FestivalSight) -> Context:
        if not sight.pushed:
            return _turn(sight, page)
        if not boards:  # Nothing but its boards changes on a slide that is up.
            return {"slide": None}
        with sight.look.at(section) as look:
            return _showing(
                sight.hall, Slide("boards", [*map(look.match, boards)], section=section)
            )

    return await live.show_series("festival-projector.html", context, page, section, *boards)


def _turn(sight: FestivalSight, page: int) -> Context:
    festival, of_boards = sight.hall, []
    for slug in festival.halls:
        with sight.look.at(slug) as look:
            count = min(ceil(look.count_playing() / SLIDE.boards), festival.share)
        of_boards += [Slide("boards", (), at + 1, count, slug) for at in range(count)]
    piles = {"names": festival.name_slides, "boards": of_boards, "tables": festival.table_slides}
    between = max(_BETWEEN, ceil(len(festival.name_slides) / 2))
    order = running_order(*map(len, piles.values()), between)
    page = page if page <= len(order) else 1
    pile, at = order[page - 1]
    slide = piles[pile][at]
    if pile == "boards":
        with sight.look.at(slide.section) as look:
            shown = look.playing((slide.number - 1) * SLIDE.boards, SLIDE.boards)
        slide = slide._replace(items=shown)
    place = {"page": page, "pages": len(order), "names": len(festival.name_slides)}
    return _showing(festival, slide) | place


def _showing(festival: Festival, slide: Slide) -> Context:
    hall = festival.halls.get(slide.section)
    return {"festival": festival, "slide": slide, "hall": hall, "page": 1, "pages": 1, "names": 0}


def _paged(context: Context, page: int, pushed: bool) -> Context:
    within(page, cast(int, context["pages"]), pushed)
    return context
