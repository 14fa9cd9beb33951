"""What is kept of a tournament that is over, so that no list has to work it out again.

One that is not over has no rows here, since keeping its places would cost every result a whole
table of standings. The lists work those few out as they go, with the same functions.
"""

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Integer, bindparam, delete, func, insert, select

from tournament.domain.draw.field import Field, Status
from tournament.domain.errors import Refusal
from tournament.domain.play.summary import MatchSummary, count_matches
from tournament.domain.standings.table import Standing, standings, winners
from tournament.domain.tournament import Tournament
from tournament.projections import ladder, projector, queries
from tournament.projections.tables import GameRow, OutlineRow, PlaceRow, TallyRow
from tournament.store.log import Log
from tournament.store.tables import TournamentRow, table_of
from tournament.store.transaction import Transaction

Standings = Callable[[], Sequence[Standing]]


class Outline(NamedTuple):
    status: Status
    title: str | None
    created: str
    entered: int
    matches: int
    matches_finished: int
    winners: str
    """Their entrant numbers, in JSON."""
    results: str
    """A digest of what the ladder rates."""


class Place(NamedTuple):
    entrant: int
    rank: int
    players: int
    won: int
    drawn: int
    lost: int
    disqualified: bool
    ranked: bool
    """False for one who never played, or who counts in another section."""


class Tally(NamedTuple):
    """How many of an entrant's games as breaker ended like this."""

    entrant: int
    status: str
    score: int
    games: int
    luck: int
    """Of them all, in thousandths."""


class Outcome(NamedTuple):
    outlines: Sequence[Outline] = ()
    places: Sequence[Place] = ()
    tallies: Sequence[Tally] = ()


_TABLES = [table_of(model) for model in (OutlineRow, PlaceRow, TallyRow)]
_HERE = bindparam("tournament", type_=Integer)
_ADD = [insert(table) for table in _TABLES]
_CLEAR = [delete(table).where(table.c.tournament_id == _HERE) for table in _TABLES]
_STORED = [
    select(*(table.c[name] for name in fields)).where(table.c.tournament_id == _HERE)
    for table, fields in zip(_TABLES, (Outline._fields, Place._fields, Tally._fields), strict=True)
]
_g = table_of(GameRow).c
_TALLIES = (
    select(_g.breaker, _g.status, _g.score, func.count(), func.sum(_g.luck))
    .where(_g.tournament_id == _HERE, _g.score > 0)
    .group_by(_g.breaker, _g.status, _g.score)
)
_t = table_of(TournamentRow).c
_TOURNAMENTS = select(_t.id, _t.slug).where(_t.kind == "tournament")


def outline(
    log: Log, field: Field, status: Status, matches: Sequence[MatchSummary], won: Sequence[int] = ()
) -> Outline:
    return Outline(
        status,
        field.name,
        log.until(1).head().at,
        len(field.entrants),
        *count_matches(matches)[:2],
        json.dumps(won),
        hashlib.sha256(json.dumps(ladder.rated(matches)).encode()).hexdigest()[:32],
    )


def place(row: Standing, players: int) -> Place:
    won, drawn, lost = row.card.count("won"), row.card.count("drawn"), row.card.count("lost")
    ranked = not (row.unplaced.no_show or row.unplaced.moved)
    return Place(row.entrant, row.rank, players, won, drawn, lost, row.disqualified, ranked)


def tallies(transaction: Transaction, tournament: int) -> list[Tally]:
    return list(map(Tally._make, transaction.all(_TALLIES, tournament=tournament)))


def project(
    transaction: Transaction,
    tournament: int,
    log: Log,
    state: Tournament,
    table: Standings | None = None,
) -> None:
    """Once its matches are projected. `table` gives the standings, if the caller keeps them."""
    outcome = _outcome(transaction, tournament, log, state, table)
    was_over = transaction.first(_STORED[0], tournament=tournament) is not None
    if was_over or outcome.outlines:
        _replace(transaction, tournament, outcome)


def rebuild(transaction: Transaction, tournament: int, log: Log, state: Tournament) -> None:
    _replace(transaction, tournament, _outcome(transaction, tournament, log, state))


def rebuild_all(transaction: Transaction) -> None:
    """The last step of an upgrade, since a migration cannot fold a log or rank players."""
    for tournament, slug in transaction.all(_TOURNAMENTS):
        log = Log(transaction, tournament, slug)
        # One damaged tournament must not keep the database shut. `db verify` will name it.
        with suppress(Refusal, LookupError, ValueError):
            state = Tournament(log)
            # Folded in full first, so that a log that cannot be read keeps the rows that it has.
            projector.rebuild(transaction, tournament, state.rules, list(log.every_match()))
            rebuild(transaction, tournament, log, state)


def is_stale(transaction: Transaction, tournament: int, log: Log, state: Tournament) -> bool:
    outcome = _outcome(transaction, tournament, log, state)
    stored = (transaction.all(statement, tournament=tournament) for statement in _STORED)
    return list(map(set, stored)) != list(map(set, outcome))


def _outcome(
    transaction: Transaction,
    tournament: int,
    log: Log,
    state: Tournament,
    table: Standings | None = None,
) -> Outcome:
    # Asked first, so that the end of a match need not read the field.
    if queries.any_open(transaction, tournament) and not log.head().is_cancellation:
        return Outcome()
    status = state.field.status(state.rules, open_matches=False)
    if status == "cancelled":
        return Outcome([outline(log, state.field, status, ())])
    if status != "finished":
        return Outcome()
    matches = queries.matches(transaction, tournament)
    rows = table() if table else standings(state.rules, state.field, matches)
    return Outcome(
        [outline(log, state.field, status, matches, winners(rows))],
        [place(row, len(rows)) for row in rows],
        tallies(transaction, tournament),
    )


def _replace(transaction: Transaction, tournament: int, outcome: Outcome) -> None:
    parts: list[Sequence[Outline | Place | Tally]] = [
        outcome.outlines,
        outcome.places,
        outcome.tallies,
    ]
    for clear, add, rows in zip(_CLEAR, _ADD, parts, strict=True):
        transaction.run(clear, tournament=tournament)
        transaction.run_many(add, ({"tournament_id": tournament, **row._asdict()} for row in rows))
    transaction.afterwards.add(ladder.catch_up)
