"""Telling a practice event from a real one."""

from tournament.store.log import Log
from tournament.store.registry import Listing
from tournament.store.transaction import Transaction

PRACTICE = "practice"
"""It signs a practice event's first command, and begins its slug. A name alone proves nothing."""


def is_practice(transaction: Transaction, listing: Listing) -> bool:
    if not listing.slug.startswith(PRACTICE):
        return False
    (first,) = Log(transaction, listing.id, listing.slug).page(0, 1)
    return first.actor == PRACTICE
