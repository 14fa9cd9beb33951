"""Carrying out what a token asks for. A change is one transaction, with its checks inside it."""

from dataclasses import replace

from tournament.domain.errors import TooLate
from tournament.service.core.access.permissions import (
    Attempt,
    Unrecognised,
    admit,
    offering_own_hints,
    recognise,
    require_in_turn,
)
from tournament.service.core.access.rehearsals import rehearsed
from tournament.service.core.access.retries import IdempotencyKey, KeyedRequest
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.store.tokens import Token

_ANYBODY = Token("", "spectator", None, None, "", None, None, None)
"""Who calls a public use case with no token in force. One that has ended is marked so."""


def authorise(session: Session, attempt: Attempt) -> Token:
    """Refuse what `carry_out` would refuse to this token, without taking a lock."""
    with session.reading() as work:
        token = admit(work, attempt)
        require_in_turn(work, token, replace(attempt, expected_seq=None))
        return token


def carry_out(session: Session, attempt: Attempt, key: IdempotencyKey | None) -> object:
    around = attempt.use_case.around
    if not around or attempt.slug is None or attempt.sends("dry_run"):
        return _carry_out(session, attempt, key)
    authorise(session, attempt)
    return around(session, attempt.slug, lambda: _carry_out(session, attempt, key))


def _carry_out(session: Session, attempt: Attempt, key: IdempotencyKey | None) -> object:
    use_case = attempt.use_case
    if not use_case.roles:
        if use_case.asks_who:
            session = replace(session, caller=_holder(session, attempt.secret))
        return use_case.call(session, attempt.inputs)
    if not use_case.writes or use_case.repeatable:
        return _call(session, authorise(session, attempt), attempt)
    if use_case.slow:
        return _rehearsed(session, attempt, key)
    with session.writing() as work:
        if not attempt.slug or not use_case.gives_receipt or use_case.registers:
            session.database.lock_register(work.transaction)
        # From here the tournament or the register is locked, so a retry waits for its first try.
        try:
            answer, request = _once(session.within(work), work, attempt, key)
        except TooLate as refusal:
            answer, request = refusal, None  # Raised below, once the late move has been committed.
        if request:
            request.record(answer)
    if isinstance(answer, TooLate):
        raise answer
    return use_case.afterwards(session, answer) if use_case.afterwards else answer


def _holder(session: Session, secret: str) -> Token:
    if not secret:
        return _ANYBODY
    try:
        with session.reading() as work:
            return recognise(work, secret)
    except Unrecognised:
        return _ANYBODY._replace(revoked="unknown")


def _rehearsed(session: Session, attempt: Attempt, key: IdempotencyKey | None) -> object:
    def finish(work: UnitOfWork, answer: object) -> None:
        token = admit(work, attempt)  # It may have been revoked meanwhile.
        request = key and KeyedRequest(work, token, attempt, key)
        if request and request.earlier_answer() is None:
            request.record(answer)

    return rehearsed(
        session,
        lambda session, work: _once(session, work, attempt, key)[0],
        None if attempt.sends("dry_run") else finish,
    )


def _once(
    session: Session, work: UnitOfWork, attempt: Attempt, key: IdempotencyKey | None
) -> tuple[object, KeyedRequest | None]:
    """The answer, and the request if its key is now to be recorded."""
    token = admit(work, attempt)
    request = KeyedRequest(work, token, attempt, key) if key else None
    if request and (answer := request.earlier_answer()) is not None:
        return answer, None
    # A retry skips these checks: its own first try has moved the match on.
    require_in_turn(work, token, attempt)
    return _call(session, token, attempt), None if attempt.sends("dry_run") else request


def _call(session: Session, token: Token, attempt: Attempt) -> object:
    via = "phone" if token.role == "player" else "desk"
    signature = session.signature._replace(
        actor=token.id, via=via, arrived=attempt.arrived, role=token.role
    )
    with offering_own_hints(token):
        signed = replace(session, signature=signature, caller=token)
        return attempt.use_case.call(signed, attempt.inputs)
