"""Carrying out what a token asks for: in one transaction, and once however often it is retried."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import GameEvent
from tournament.domain.tournament import Tournament
from tournament.service.access.permissions import Attempt, admit, require_own_move
from tournament.service.presentation.receipts import changes_in, record
from tournament.service.presentation.views import Receipt
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.unit_of_work import Session
from tournament.store import idempotency
from tournament.store.idempotency import RequestRecord
from tournament.store.tokens import Token

MAX_KEY = 255


class TooLate(Conflict):
    """The one refusal that writes: the move is not made, but its timeout is stored."""


class IdempotencyKey(NamedTuple):
    key: str
    """Chosen by the sender. Two tokens may choose the same."""
    digest: str
    """Of the whole request, to tell a retry from a key used twice."""


def carry_out(
    session: Session,
    attempt: Attempt,
    change: Callable[[Session, Token], Receipt],
    once: IdempotencyKey | None,
) -> Receipt:
    with session.writing() as work:
        # This takes the tournament's lock, so a retry waits here for the first try to end.
        token, ledger = admit(work, attempt)
        if once and (served := _served(ledger, token, once)):
            return _retold(ledger, served, attempt.match)
        require_own_move(token, ledger, attempt)  # Not of a retry: its first try passed the turn.
        via = "phone" if token.role == "player" else "desk"
        signature = session.signature._replace(actor=token.id, via=via)
        before = ledger.head.seq
        try:
            receipt = change(replace(session, signature=signature, batch=work), token)
        except TooLate as refusal:
            late = refusal  # Raised once the timeout has been committed.
        else:
            if once and not receipt.dry_run:
                served = RequestRecord(once.digest, before + 1, ledger.head.seq)
                idempotency.add(work.transaction, token.id, once.key, served)
            return receipt
    raise late


def _served(ledger: Ledger, token: Token, once: IdempotencyKey) -> RequestRecord | None:
    if not re.fullmatch(f"[ -~]{{1,{MAX_KEY}}}", once.key):
        raise BadInput(
            "bad-key", "An Idempotency-Key is 1 to {most} printable ASCII characters.", most=MAX_KEY
        )
    served = idempotency.find(ledger.transaction, token.id, once.key)
    if served and served.digest != once.digest:
        raise BadInput(
            "key-reused", "That Idempotency-Key was used for another request; choose a new one."
        )
    return served


def _retold(ledger: Ledger, served: RequestRecord, match: int | None) -> Receipt:
    """What the first try changed, with the match and the next step as they stand now."""
    now = record(ledger, [], match=match)
    _, first, last = served
    facts = [stored.fact for stored in ledger.log.page(first - 1, last - first + 1)]
    if not facts:
        return now
    moved = next((e.game for n, e in facts if n == match and isinstance(e, GameEvent)), None)
    games = now.match.games if now.match else []
    return replace(
        now,
        changes=list(changes_in(facts, Tournament(ledger.log.until(last)), ledger.names)),
        game=next((game for game in games if game.number == moved), None),
        first_seq=first,
        last_seq=last,
    )
