"""What a tournament's public pages show, whether they are served or published."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import ceil

from tournament.domain.errors import Conflict
from tournament.domain.play.match import OPEN
from tournament.service.core.receipts.views import EntrantView, MatchView, ReplayView
from tournament.service.live.play import SeatView
from tournament.service.play.history import History
from tournament.service.play.reviews import Reviews, ReviewView
from tournament.service.results.table_views import EncounterView
from tournament.web.pages.hall import OVERVIEW, PAGE
from tournament.web.pages.live import Context, within
from tournament.web.pages.situations import is_at_the_board, situation
from tournament.web.screens.channel import Sight

_BULKY = "resting", "crosstables", "trees"
"""In a large field, these are shown only when asked for."""


def tournament(
    sight: Sight, page: int, show: str | None = None, find: str = "", *, boards: bool = True
) -> Context:
    """A little of every list, or much of the one to `show`, or else the players found."""
    hall, look = sight.hall, sight.look
    size, playing = PAGE if show else OVERVIEW, look.count_playing() if boards else 0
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


def entrant(sight: Sight, number: int) -> Context:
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


def matches(sight: Sight, page: int) -> Context:
    """Every round, as the way in to earlier replays."""
    hall = sight.hall
    portions = hall.every_round or [[]]
    shown = within(page, len(portions), sight.pushed)
    return {"hall": hall, "rounds": portions[shown - 1], "page": shown, "pages": len(portions)}


def replay(sight: Sight, number: int, *, reviews: bool = True) -> Context:
    look = sight.look
    match = look.match(number)
    return {
        "title": look.title,
        "rules": look.rules,
        "match": match,
        "games": look.use(History).replay(match.match),
        "review_of": partial(_review, look.use(Reviews)) if reviews else lambda _: None,
    }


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
