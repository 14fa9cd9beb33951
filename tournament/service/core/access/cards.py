"""How far a player's card reads, and for how long."""

from datetime import datetime, timedelta

from tournament.projections import lists, members
from tournament.store import listings
from tournament.store.log import Log
from tournament.store.tokens import JOINING, Token
from tournament.store.transaction import Transaction

DAYS_OF_GRACE = 30
HOURS_TO_JOIN = 12
"""A photograph of the wall must not go on listing the children."""


def reach_of(transaction: Transaction, tournament: int) -> set[int]:
    """The ids of its logs: the tournament, its festival and seasons, and their tournaments."""
    series = [each.id for each in members.holding(transaction, tournament)]
    return {tournament, *series}.union(*(members.stored(transaction, each) for each in series))


def has_lapsed(transaction: Transaction, token: Token, now: datetime) -> bool:
    if token.role in JOINING:
        return now - datetime.fromisoformat(token.created) > timedelta(hours=HOURS_TO_JOIN)
    if token.role != "player" or token.tournament_id is None:
        return False
    if not lists.is_over(
        transaction, token.tournament_id
    ):  # This is the only check that a move waits for.
        return False
    ends = []
    for id in reach_of(transaction, token.tournament_id):
        if lists.is_over(transaction, id):
            ends.append(Log(transaction, id, "").ended())
        elif listings.player_ids(transaction, id):  # A section that nobody entered never ends.
            return False
    last = max(filter(None, ends), default=token.created)
    return now - datetime.fromisoformat(last) > timedelta(DAYS_OF_GRACE)
