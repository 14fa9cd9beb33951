"""The pages. Each is rendered on the server, which then pushes it whatever changes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import ceil
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from tournament.domain.errors import Conflict
from tournament.domain.play.match import OPEN
from tournament.domain.text import MAX_NAME, printable
from tournament.render.environment import stylesheet
from tournament.service.live.play import SeatView
from tournament.service.presentation.table_views import EncounterView
from tournament.service.presentation.views import EntrantView, MatchView, ReplayView
from tournament.service.use_cases.history import History
from tournament.service.use_cases.reviews import Reviews, ReviewView
from tournament.web.dependencies import Number
from tournament.web.pages import club, private, series
from tournament.web.pages.frame import PageRoute
from tournament.web.pages.hall import OVERVIEW, PAGE, SLIDE, Slide
from tournament.web.pages.live import Context, LivePage, within
from tournament.web.pages.situations import is_at_the_board, situation
from tournament.web.pages.slides import running_order
from tournament.web.screens.channel import Sight

router = APIRouter(route_class=PageRoute)
router.include_router(club.router)
router.include_router(private.router)

PageNumber = Annotated[int, Query(ge=1)]
Numbers = Annotated[str, Query(pattern="^([0-9]{1,9}(,[0-9]{1,9})*)?$", max_length=40)]
Kind = Literal["boards", "pairings", "resting", "standings", "entrants", "crosstables", "trees"]

_BULKY = "resting", "crosstables", "trees"
"""In a large field, these are shown only when asked for."""


@router.get("/shared.css")
def shared_styles() -> Response:
    """The styles that the printouts carry inside them."""
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=300"})


@router.get("/t/{slug}")
async def tournament(
    live: LivePage,
    page: PageNumber = 1,
    show: Kind | None = None,
    find: str = "",
    category: str = "",
) -> Response:
    """A little of every list, or much of the one to `show`, or else the players found."""
    find = " ".join(printable(find[:MAX_NAME]).split())
    match await live.kind():
        case "festival":
            return await series.festival(live, page, find)
        case "season":
            return await series.season(live, page, printable(category[:MAX_NAME]))

    def context(sight: Sight) -> Context:
        hall, look = sight.hall, sight.look
        size, playing = PAGE if show else OVERVIEW, look.count_playing()
        portions = hall.portions(size)
        lengths = {"boards": ceil(playing / size.boards)} if playing else {}
        lengths |= {kind: len(each) for kind, each in portions.items()}
        kinds = list(lengths)
        if find:
            found = hall.directory.search(find)
            lengths = {"found": ceil(len(found) / OVERVIEW.rows)}
        elif show:
            lengths = {show: lengths.get(show, 0)}
        elif hall.size > OVERVIEW.rows:
            lengths = {kind: lengths[kind] for kind in kinds if kind not in _BULKY}
        pages = max([1, *lengths.values()])
        at = within(page, pages, sight.pushed) - 1

        def items(kind: str) -> Sequence[object]:
            if kind == "boards":
                return look.playing(at * size.boards, size.boards)
            if kind == "found":
                return found[at * OVERVIEW.rows : (at + 1) * OVERVIEW.rows]
            return portions[kind][at]

        return {
            "hall": hall,
            "kinds": kinds,
            "parts": {kind: items(kind) for kind, length in lengths.items() if at < length},
            "lengths": lengths,
            "asked": {"find": find} if find else {"show": show} if show else {},
            "page": at + 1,
            "pages": pages,
        }

    return await live.show("tournament.html", context, page, show, find)


@router.get("/t/{slug}/players/{number}")
async def entrant(live: LivePage, number: Number) -> Response:
    def context(sight: Sight) -> Context:
        hall, look = sight.hall, sight.look
        if (seat := look.seat(number)).moved_to:
            return {"hall": hall, "seat": seat, "situation": situation(seat)}
        entrant = hall.directory.entrant(number)
        return {
            "hall": hall,
            "entrant": entrant,
            "seat": seat,
            "situation": situation(seat),
            "at_the_board": is_at_the_board(seat),
            "place": sight.place(number),
            "record": list(_results(sight, entrant, seat)),
        }

    return await live.show("entrant.html", context, number)


@router.get("/t/{slug}/projector")
async def projector(
    live: LivePage, page: PageNumber = 1, boards: Numbers = "", section: str = ""
) -> Response:
    """Slides come and go as matches do, so a page past the last starts the round again.

    A slide that is on the screen names the `boards` on it, to keep them when their matches end.
    """
    pinned = [int(number) for number in boards.split(",") if number]
    if await live.kind() == "festival":
        return await series.projector(live, page, section, pinned)

    def context(sight: Sight) -> Context:
        hall, look = sight.hall, sight.look
        of_boards = ceil(look.count_playing() / SLIDE.boards)
        order = running_order(len(hall.name_slides), of_boards, len(hall.table_slides))
        shown = page if page <= len(order) else 1
        pile, at = order[shown - 1] if order else (None, 0)
        if boards:
            slide = Slide("boards", list(map(look.match, pinned)))
        elif pile == "boards":
            slide = Slide(pile, look.playing(at * SLIDE.boards, SLIDE.boards), at + 1, of_boards)
        elif pile:
            slide = (hall.name_slides if pile == "names" else hall.table_slides)[at]
        else:
            slide = Slide("entrants", [])
        return {"hall": hall, "slide": slide, "page": shown, "pages": len(order)}

    return await live.show("projector.html", context, page, boards)


@router.get("/t/{slug}/matches")
async def matches(live: LivePage, page: PageNumber = 1) -> Response:
    """Every round, as the way in to earlier replays."""

    def context(sight: Sight) -> Context:
        hall = sight.hall
        portions = hall.every_round or [[]]
        shown = within(page, len(portions), sight.pushed)
        return {"hall": hall, "rounds": portions[shown - 1], "page": shown, "pages": len(portions)}

    return await live.show("matches.html", context, page)


@router.get("/t/{slug}/matches/{number}")
async def replay(live: LivePage, number: Number) -> Response:
    def context(sight: Sight) -> Context:
        look = sight.look
        match = look.match(number)
        return {
            "title": look.title,
            "rules": look.rules,
            "match": match,
            "games": look.use(History).replay(match.match),
            "review_of": partial(_review, look.use(Reviews)),
        }

    return await live.show("replay.html", context, number, audience="replays")


def _results(
    sight: Sight, entrant: EntrantView, seat: SeatView
) -> Iterator[MatchView | EncounterView]:
    """The tables may lag, and so lack a result that the seat has already moved on from."""
    to_come = {match.number for match in seat.upcoming}
    for item in sight.hall.directory.record(entrant.number):
        if isinstance(item, EncounterView):
            if not (entrant.withdrawn and item.kind == "absent"):
                yield item
        elif item.number not in to_come:
            match = sight.look.match(item.number) if item.status in OPEN else item
            if match.status == "finished" and entrant.number in match.entrants:
                yield match


def _review(reviews: Reviews, game: ReplayView) -> ReviewView | None:
    with suppress(Conflict):  # It is still in play, or has no moves.
        return reviews.review(game.game)[0]
    return None
