"""The dear part of each review, kept under a digest of all that it rests on.

A corrected game has another digest, so nothing here goes stale, and whatever is lacking is only
searched for again.
"""

import json
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import bindparam, delete, select, text

from tournament.domain.errors import Refusal
from tournament.domain.play.pegs import Row
from tournament.projections.tables import BestGuessesRow
from tournament.store.database import Database
from tournament.store.tables import table_of
from tournament.store.transaction import Transaction

_table = table_of(BestGuessesRow)
_CLEAR = delete(_table)
_FIND = select(_table.c.guesses).where(_table.c.basis == bindparam("basis"))
# As text, since both databases spell it alike and SQLAlchemy has a construct for each.
_PUT = text(
    "INSERT INTO best_guesses (basis, guesses) VALUES (:basis, :guesses) "
    "ON CONFLICT (basis) DO UPDATE SET guesses = excluded.guesses"
)


class BestGuesses:
    """Those of one database. New ones wait here until it is free to take them."""

    def __init__(self) -> None:
        self._waiting: dict[str, str] = {}

    def find(self, transaction: Transaction, basis: str) -> list[Row | None]:
        """Empty if they are lacking, or cannot be read."""
        found = self._waiting.get(basis) or transaction.value(_FIND, basis=basis)
        try:
            return [None if guess is None else tuple(guess) for guess in json.loads(found)]
        except (TypeError, ValueError):
            return []

    def add(self, basis: str, guesses: Sequence[Row | None]) -> None:
        self._waiting[basis] = json.dumps(guesses, separators=(",", ":"))

    def store(self, database: Database) -> None:
        # In one order, so that two writers cannot each hold a row that the other wants.
        if new := sorted(self._waiting.copy().items()):
            with suppress(Refusal):
                with database.writing_if_free() as transaction:
                    for basis, guesses in new:  # If `run_many` is refused, psycopg logs a warning.
                        transaction.run(_PUT, basis=basis, guesses=guesses)
                for basis, _ in new:
                    self._waiting.pop(basis, None)


def clear(transaction: Transaction) -> None:
    transaction.run(_CLEAR)
