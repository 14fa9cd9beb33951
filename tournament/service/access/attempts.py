"""Carrying out what a token asks for. A change is one transaction, with its checks inside it."""

from dataclasses import replace

from tournament.domain.errors import Conflict
from tournament.service.access.permissions import (
    Attempt,
    admit,
    offering_own_ways,
    require_own_move,
)
from tournament.service.access.retries import IdempotencyKey, KeyedRequest
from tournament.service.transaction.unit_of_work import Session, UnitOfWork
from tournament.store.tokens import Token


class TooLate(Conflict):
    """The one refusal that writes: the move is not made, but its timeout is stored."""


def authorise(session: Session, attempt: Attempt) -> Token:
    """Refuse what `carry_out` would refuse to this token, without taking a lock."""
    with session.reading() as work:
        token = admit(work, attempt)
        require_own_move(work, token, attempt)
        return token


def carry_out(session: Session, attempt: Attempt, key: IdempotencyKey | None) -> object:
    use_case = attempt.use_case
    if not use_case.roles:
        return use_case.call(session, attempt.inputs)
    if not use_case.writes or use_case.repeatable:
        return _call(session, authorise(session, attempt), attempt)
    with session.writing() as work:
        if not attempt.slug or not use_case.gives_receipt:
            session.database.lock_register(work.transaction)
        try:
            answer = _once(session, work, attempt, key)
        except TooLate as refusal:
            answer = refusal  # Raised below, once the timeout has been committed.
    if isinstance(answer, TooLate):
        raise answer
    return use_case.afterwards(session) if use_case.afterwards else answer


def _once(
    session: Session, work: UnitOfWork, attempt: Attempt, key: IdempotencyKey | None
) -> object:
    # From here the tournament or the register is locked, so a retry waits for its first try.
    token = admit(work, attempt)
    request = KeyedRequest(work, token, attempt, key) if key else None
    if request and (answer := request.earlier_answer()) is not None:
        return answer
    # A retry skips this check: its first try has made it the other player's turn.
    require_own_move(work, token, attempt)
    answer = _call(session.within(work), token, attempt)
    if request and not attempt.sends("dry_run"):
        request.record(answer)
    return answer


def _call(session: Session, token: Token, attempt: Attempt) -> object:
    via = "phone" if token.role == "player" else "desk"
    signature = session.signature._replace(actor=token.id, via=via)
    with offering_own_ways(token):
        signed = replace(session, signature=signature, caller=token)
        return attempt.use_case.call(signed, attempt.inputs)
