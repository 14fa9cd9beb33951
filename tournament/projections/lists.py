"""Reading across tournaments: those that are over, and one player's part in them."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Integer, bindparam, exists, func, select

from tournament.domain.draw.field import Status
from tournament.domain.events import QualifyingSet
from tournament.projections.outcomes import Outline, Place, Tally
from tournament.projections.tables import OutlineRow, PlaceRow, TallyRow
from tournament.store.listings import LISTINGS, Listing
from tournament.store.tables import EntrantRow, EventRow, TournamentRow, table_of
from tournament.store.transaction import Transaction


class Window(NamedTuple):
    """Some of a list that is newest first. By default, all of it."""

    skip: int = 0
    most: int = 2**31 - 1


class Totals(NamedTuple):
    tournaments: int
    won: int
    drawn: int
    lost: int


_t, _e, _o, _p, _y = (
    table_of(model).c for model in (TournamentRow, EntrantRow, OutlineRow, PlaceRow, TallyRow)
)
_SKIP, _MOST = bindparam("skip", type_=Integer), bindparam("most", type_=Integer)
_THEIRS = _e.player_id == bindparam("player")

_UNDER_WAY = (
    select(_t.slug)
    .where(_t.kind == "tournament", ~exists().where(_o.tournament_id == _t.id))
    .order_by(_t.id)
)
_own = table_of(EventRow).c
_FINALS = LISTINGS.where(
    _t.kind == "tournament",
    ~exists().where(_o.tournament_id == _t.id),
    exists().where(
        _own.tournament_id == _t.id,
        _own.match_number.is_(None),
        _own.type == QualifyingSet.__name__,
    ),
).order_by(_t.id)
_THEIRS_UNDER_WAY = (
    select(_t.slug, _e.number)
    .where(_THEIRS, ~exists().where(_o.tournament_id == _e.tournament_id))
    .where(_t.id == _e.tournament_id)
)
_IS_FINISHED = _o.status == "finished"
_COUNT_FINISHED = select(func.count()).where(_IS_FINISHED)
_FINISHED = (
    select(_t.slug, *(_o[name] for name in Outline._fields))
    .where(_IS_FINISHED, _t.id == _o.tournament_id)
    .order_by(_o.tournament_id.desc())
    .offset(_SKIP)
    .limit(_MOST)
)
_OVER = select(_o.tournament_id, _o.status, _o.title, _o.entered)
_IS_OVER = select(_o.status).where(_o.tournament_id == bindparam("tournament"))
_THEIR_PLACE = _THEIRS, _p.tournament_id == _e.tournament_id, _p.entrant == _e.number
_PLACES = (
    select(_t.id, _t.slug, _o.title, *(_p[name] for name in Place._fields))
    .where(*_THEIR_PLACE, _t.id == _e.tournament_id, _o.tournament_id == _e.tournament_id)
    .order_by(_e.tournament_id.desc())
    .offset(_SKIP)
    .limit(_MOST)
)
_TOTALS = select(func.count(), *map(func.sum, (_p.won, _p.drawn, _p.lost))).where(*_THEIR_PLACE)
_GAMES = (
    select(func.min(_y.entrant), _y.status, _y.score, func.sum(_y.games), func.sum(_y.luck))
    .where(_THEIRS, _y.tournament_id == _e.tournament_id, _y.entrant == _e.number)
    .group_by(_y.status, _y.score)
)


def under_way(transaction: Transaction) -> list[str]:
    """The slugs of those that are neither finished nor cancelled, oldest first."""
    return [slug for (slug,) in transaction.all(_UNDER_WAY)]


def finals_under_way(transaction: Transaction) -> list[Listing]:
    """Those that heats feed."""
    return list(map(Listing._make, transaction.all(_FINALS)))


def over(transaction: Transaction) -> dict[int, tuple[Status, str | None, int]]:
    """By id, the status, title and size of those that are finished or cancelled."""
    return {id: (status, title, size) for id, status, title, size in transaction.all(_OVER)}


def is_over(transaction: Transaction, tournament: int) -> bool:
    return transaction.first(_IS_OVER, tournament=tournament) is not None


def count_finished(transaction: Transaction) -> int:
    return int(transaction.value(_COUNT_FINISHED))


def finished(transaction: Transaction, window: Window) -> dict[str, Outline]:
    """By slug, newest first."""
    return {slug: Outline(*rest) for slug, *rest in transaction.all(_FINISHED, **window._asdict())}


def entries_under_way(transaction: Transaction, player: int) -> list[tuple[str, int]]:
    """The slug and the entrant's number."""
    return [(slug, number) for slug, number in transaction.all(_THEIRS_UNDER_WAY, player=player)]


def places(
    transaction: Transaction, player: int, window: Window
) -> Iterator[tuple[int, str, str | None, Place]]:
    """In finished tournaments, each after that tournament's id, slug and title."""
    for id, slug, title, *place in transaction.all(_PLACES, player=player, **window._asdict()):
        yield id, slug, title, Place(*place)


def totals(transaction: Transaction, player: int) -> Totals:
    """Over finished tournaments."""
    (sums,) = transaction.all(_TOTALS, player=player)
    return Totals(*(total or 0 for total in sums))


def tallies(transaction: Transaction, player: int) -> list[Tally]:
    """Their games as breaker in finished tournaments, whatever number they had in each."""
    return list(map(Tally._make, transaction.all(_GAMES, player=player)))
