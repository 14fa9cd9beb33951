"""Players' skills, rated match by match over the finished tournaments.

Each rating depends on all before it, so an early correction means rating years again, which is too
slow for the write lock. Ladders are therefore stored after the commit, each under a digest of all
that it rests on. A reader starts from the latest one that still holds and rates the rest itself,
so it is right whatever has or has not been stored.
"""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select

from tournament.domain.errors import Refusal
from tournament.domain.play.summary import MatchSummary
from tournament.projections import queries
from tournament.projections.tables import LadderRow, OutlineRow
from tournament.store import listings, practice
from tournament.store.database import Database
from tournament.store.tables import PlayerRow, table_of
from tournament.store.transaction import Transaction

_KEPT = 8
"""The ladders after each of the last few tournaments, as those are the ones that get corrected."""

_ladders = table_of(LadderRow)
_l, _o = _ladders.c, table_of(OutlineRow).c
_ADD, _CLEAR = insert(_ladders), delete(_ladders)
_DROP = _CLEAR.where(_l.basis == bindparam("basis"))
_BASES = select(_l.basis)
_SKILLS = select(_l.skills).where(_l.basis == bindparam("basis"))
# In order of creation, which a late correction cannot change.
_FINISHED = (
    select(_o.tournament_id, _o.results)
    .where(_o.status == "finished")
    .order_by(_o.created, _o.tournament_id)
)
# Only a merge changes who an entrant is, so a change in this count makes stored ladders stale.
_MERGES = select(func.count()).where(table_of(PlayerRow).c.merged_into.is_not(None))


class Skill(NamedTuple):
    mu: float
    sigma: float
    ordinal: float
    matches: int


Skills = dict[int, Skill]
"""By player id."""


class _Step(NamedTuple):
    tournament: int
    basis: str
    """Of the ladder after it."""


def rated(matches: Iterable[MatchSummary]) -> list[tuple[int, int, int | None]]:
    """The two entrants and the winner, of each match that two people played."""
    played = (match for match in matches if match.how == "played" and not match.is_solo)
    return [(m.first, m.second, m.winner) for m in played if m.first and m.second]


def skills(transaction: Transaction) -> Skills:
    known, to_rate = _latest(transaction, _steps(transaction))
    if to_rate:  # An import leaves them to the first reader.
        transaction.afterwards.add(partial(catch_up, if_free=True))
    for _, after in _rating(transaction, known, to_rate):
        known = after
    return known


def catch_up(database: Database, *, if_free: bool = False) -> None:
    """Store the ladders that are lacking, holding a lock only to write them."""
    # The command is stored by now, so a failure here must not be reported as its refusal.
    with suppress(Refusal):
        with database.reading() as transaction:
            steps = _steps(transaction)
            if not steps or steps[-1].basis in _bases(transaction):
                return
            recent = {step.basis for step in steps[-_KEPT:]}
            rating = _rating(transaction, *_latest(transaction, steps))
            new = {basis: json.dumps(after) for basis, after in rating if basis in recent}
        if new:
            with database.writing_if_free() if if_free else database.writing() as transaction:
                database.lock_register(transaction)
                _store(transaction, new)


def rebuild(transaction: Transaction) -> None:
    transaction.run(_CLEAR)
    transaction.afterwards.add(catch_up)


def is_stale(transaction: Transaction) -> bool:
    """Whether a ladder that a reader could start from is wrong. One that is lacking is no fault."""
    stored = _bases(transaction)
    return not all(
        _agree(_stored(transaction, basis), after)
        for basis, after in _rating(transaction, {}, _steps(transaction))
        if basis in stored
    )


def _steps(transaction: Transaction) -> list[_Step]:
    steps = []
    digest = hashlib.sha256(f"{_model_version()} {transaction.value(_MERGES)}".encode())
    unrated = practice.tournaments(transaction)
    for tournament, results in (row for row in transaction.all(_FINISHED) if row[0] not in unrated):
        digest.update(f" {tournament} {results}".encode())
        steps.append(_Step(tournament, digest.hexdigest()))
    return steps


@cache
def _model_version() -> str:
    from importlib.metadata import version

    return version("openskill")


def _latest(transaction: Transaction, steps: Sequence[_Step]) -> tuple[Skills, Sequence[_Step]]:
    """The last stored ladder that still holds, and the steps that come after it."""
    stored = _bases(transaction)
    for done in range(len(steps), 0, -1):
        if (basis := steps[done - 1].basis) in stored and (known := _stored(transaction, basis)):
            return known, steps[done:]
    return {}, steps


def _rating(
    transaction: Transaction, known: Skills, steps: Sequence[_Step]
) -> Iterator[tuple[str, Skills]]:
    """The ladder after each step, with its basis."""
    for tournament, basis in steps:
        if results := rated(queries.matches(transaction, tournament)):
            known = known | _after(known, results, listings.player_ids(transaction, tournament))
        yield basis, known


def _after(
    known: Skills, results: Iterable[tuple[int, int, int | None]], players: dict[int, int]
) -> Skills:
    """Its entrants' new skills. `players` are ids, by entrant."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    ratings = {p: model.rating(*known[p][:2]) for p in players.values() if p in known}
    played = Counter({player: known[player].matches for player in ratings})
    for first, second, winner in results:
        pair = players[first], players[second]
        teams = [[ratings.get(player) or model.rating()] for player in pair]
        places = [float(winner == second), float(winner == first)]
        for player, (rating,) in zip(pair, model.rate(teams, ranks=places), strict=True):
            ratings[player] = rating
        played.update(pair)
    return {p: Skill(r.mu, r.sigma, r.ordinal(), played[p]) for p, r in ratings.items()}


def _bases(transaction: Transaction) -> set[str]:
    return {basis for (basis,) in transaction.all(_BASES)}


def _stored(transaction: Transaction, basis: str) -> Skills:
    """Empty if it cannot be read: a reader then rates afresh, and `db verify` objects."""
    try:
        stored = json.loads(transaction.value(_SKILLS, basis=basis))
        return {int(player): Skill(*skill) for player, skill in stored.items()}
    except (AttributeError, TypeError, ValueError):
        return {}


def _store(transaction: Transaction, new: dict[str, str]) -> None:
    """Others may have written since these were worked out, so what is wanted is asked again."""
    wanted, stored = {step.basis for step in _steps(transaction)[-_KEPT:]}, _bases(transaction)
    transaction.run_many(_DROP, ({"basis": basis} for basis in stored - wanted))
    lacking = (wanted - stored) & new.keys()
    transaction.run_many(_ADD, ({"basis": basis, "skills": new[basis]} for basis in lacking))


def _agree(one: Skills, other: Skills) -> bool:
    """All but the last digits, which can differ on the computer that a backup is taken to."""
    return one.keys() == other.keys() and all(
        math.isclose(a, b, abs_tol=1e-6)
        for player in one
        for a, b in zip(one[player], other[player], strict=True)
    )
