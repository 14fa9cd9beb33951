"""A request with a key is carried out once, however often it is sent."""

import hmac
import json
import re
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import to_json

from tournament.domain.errors import BadInput, Conflict
from tournament.domain.tournament import Tournament
from tournament.service.core.access.permissions import Attempt
from tournament.service.core.access.token_views import NewTokenView
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.draws import PairingReceipt, pairing_retold
from tournament.service.core.receipts.recording import changes_in, game_moved_in, record
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.receipts.warnings import warnings_of
from tournament.service.core.unit_of_work import UnitOfWork, now
from tournament.store import idempotency, register, tokens
from tournament.store.chain import timestamp
from tournament.store.idempotency import FORGOTTEN, RequestRecord
from tournament.store.tokens import Token

MAX_KEY = 255

_TOKENS_MADE = "tokens made"


class IdempotencyKey(NamedTuple):
    key: str
    """Chosen by the sender. Two tokens may choose the same."""
    digest: str
    """Of the whole request, to tell a retry from a key used twice."""


class KeyedRequest:
    def __init__(
        self, work: UnitOfWork, token: Token, attempt: Attempt, sent: IdempotencyKey
    ) -> None:
        if not re.fullmatch(f"[ -~]{{1,{MAX_KEY}}}", sent.key):
            raise BadInput(
                "bad-key",
                "An Idempotency-Key is 1 to {most} printable ASCII characters.",
                most=MAX_KEY,
            )
        self._work, self._token, self._attempt = work, token, attempt
        # A key may hold a name, and a plain digest could be matched by guessing a name or a code.
        # So both are sealed with the token's secret, which the database does not have.
        secret = attempt.secret.encode()
        self._erases = attempt.use_case.name == "players.erase"
        # The record of an erasure must not depend on the name, even sealed.
        parts = (sent.key, "an erasure") if self._erases else sent
        self._sealed = IdempotencyKey(
            *(hmac.digest(secret, part.encode(), "sha256").hex() for part in parts)
        )

    def earlier_answer(self) -> object | None:
        """None if the request is to be carried out."""
        transaction = self._work.transaction
        found = idempotency.find(transaction, self._token.id, self._sealed.key)
        if found is None:
            return None
        if found.digest == FORGOTTEN:
            raise Conflict(
                "key-forgotten",
                "A request with that Idempotency-Key was carried out. It named a player who has "
                "since been erased, so its answer is gone.",
            )
        another = self._erases and register.called(transaction, [self._attempt.inputs["player"]])
        if another or found.digest != self._sealed.digest:
            raise BadInput(
                "key-reused", "That Idempotency-Key was used for another request; choose a new one."
            )
        if found.answer is None:
            slug = self._attempt.slug or self._attempt.inputs["slug"]
            return _retold(self._work.stream(slug), found, self._attempt)
        answer: object = json.loads(found.answer)
        if isinstance(answer, dict) and _TOKENS_MADE in answer:
            # Their secrets were never stored, and may have reached nobody: new ones replace them.
            tokens.revoke(transaction, answer[_TOKENS_MADE], timestamp(now()))
            idempotency.drop(transaction, self._token.id, found.key)
            return None
        return answer

    def record(self, answer: object) -> None:
        first, last, kept = 1, 0, None
        if isinstance(answer, Receipt):
            first, last = answer.first_seq or first, answer.last_seq or last
        else:
            parts = answer if isinstance(answer, list) else [answer]
            made = [part.id for part in parts if isinstance(part, NewTokenView)]
            kept = to_json({_TOKENS_MADE: made} if made else answer).decode()
        done = RequestRecord(*self._sealed, first, last, kept)
        idempotency.add(self._work.transaction, self._token.id, done)


def _retold(stream: EventStream, done: RequestRecord, attempt: Attempt) -> Receipt:
    """What the first try changed, with the match and the next step as they stand now."""
    today = record(stream, [], match=attempt.match)
    first, last = done.first_seq, done.last_seq
    facts = [stored.fact for stored in stream.log.page(first - 1, last - first + 1)]
    if not facts:
        return today
    before, after = Tournament(stream.log.until(first - 1)), Tournament(stream.log.until(last))
    changes = changes_in(facts, after, stream.names, now=stream.state)
    warnings = warnings_of(facts, before, stream.names)
    told = replace(
        today,
        warnings=list(map(stream.reader.say, warnings)),
        changes=list(map(stream.reader.say, changes)),
        game=game_moved_in(today.match, facts) if today.match else None,
        first_seq=first,
        last_seq=last,
    )
    pairs = attempt.use_case.signature.return_annotation is PairingReceipt
    return pairing_retold(told, stream, facts, before, after) if pairs else told
