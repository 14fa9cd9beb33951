"""What a tournament's public pages show, whether they are served or published."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import ceil

from tournament.domain.errors import Conflict
from tournament.domain.play.match import OPEN
from tournament.service.core.receipts.views import EntrantView, MatchView, ReplayView
from tournament.service.live.paging import Paged, locate, paged
from tournament.service.live.play import SeatView
from tournament.service.play.history import History
from tournament.service.play.reviews import Reviews, ReviewView
from tournament.service.results.table_views import EncounterView
from tournament.web.pages.context import RenderContext, TemplateVars
from tournament.web.pages.hall import OVERVIEW, PAGE, Hall
from tournament.web.pages.situations import is_at_the_board, situation

_BULKY = "resting", "crosstables", "trees"
"""In a large field, these are shown only when asked for."""


def tournament(
    context: RenderContext[Hall],
    page: int,
    show: str | None = None,
    find: str = "",
    *,
    boards: bool = True,
) -> TemplateVars:
    """A little of every list, or much of the one to `show`, or else the players found."""
    hall, live = context.tables, context.tournament
    size, playing = PAGE if show else OVERVIEW, live.count_playing() if boards else 0
    lists = hall.pages(size)
    lengths = {"boards": ceil(playing / size.boards)} if playing else {}
    lengths |= {kind: len(each) for kind, each in lists.items()}
    kinds = list(lengths)
    if find:
        found = hall.directory.search(find)
        lengths = {"found": ceil(len(found) / OVERVIEW.rows)}
    elif show:
        lengths = {show: lengths.get(show, 0)}
    elif hall.size > OVERVIEW.rows:
        lengths = {kind: lengths[kind] for kind in kinds if kind not in _BULKY}
    page, pages = locate(page, max(lengths.values(), default=0), strict=not context.pushed)

    def items(kind: str) -> Sequence[object]:
        if kind == "boards":
            return live.playing(page, size.boards)
        if kind == "found":
            return paged(found, page, OVERVIEW.rows).shown
        return lists[kind][page - 1]

    shown = {kind: items(kind) for kind, length in lengths.items() if page <= length}
    return {
        "hall": hall,
        "kinds": kinds,
        "listed": Paged(shown, page, pages),
        "lengths": lengths,
        "asked": {"find": find} if find else {"show": show} if show else {},
    }


def entrant(context: RenderContext[Hall], number: int) -> TemplateVars:
    hall, live = context.tables, context.tournament
    if (seat := live.seat(number)).moved_to:
        return {"hall": hall, "seat": seat, "situation": situation(seat)}
    entrant = hall.directory.entrant(number)
    return {
        "hall": hall,
        "entrant": entrant,
        "seat": seat,
        "situation": situation(seat),
        "at_the_board": is_at_the_board(seat),
        "place": context.place(number),
        "record": list(_results(context, entrant, seat)),
    }


def matches(context: RenderContext[Hall], page: int) -> TemplateVars:
    """Every round, as the way in to earlier replays."""
    hall = context.tables
    every = hall.every_round or [[]]
    page, pages = locate(page, len(every), strict=not context.pushed)
    return {"hall": hall, "listed": Paged(every[page - 1], page, pages)}


def replay(context: RenderContext[Hall], number: int, *, reviews: bool = True) -> TemplateVars:
    live = context.tournament
    match = live.match(number)
    return {
        "title": live.title,
        "rules": live.rules,
        "match": match,
        "games": live.use(History).replay(match.match),
        "review_of": partial(_review, live.use(Reviews)) if reviews else lambda _: None,
    }


def _results(
    context: RenderContext[Hall], entrant: EntrantView, seat: SeatView
) -> Iterator[MatchView | EncounterView]:
    """The tables may lag, and so lack a result that the seat has already moved on from."""
    to_come = {match.number for match in seat.upcoming}
    for item in context.tables.directory.record(entrant.number):
        if isinstance(item, EncounterView):
            if not (entrant.withdrawn and item.kind == "absent"):
                yield item
        elif item.number not in to_come:
            match = context.tournament.match(item.number) if item.status in OPEN else item
            if match.status == "finished" and entrant.number in match.entrants:
                yield match


def _review(reviews: Reviews, game: ReplayView) -> ReviewView | None:
    with suppress(Conflict):  # It is still in play, or has no moves.
        return reviews.review(game.game)[0]
    return None
