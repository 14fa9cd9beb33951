"""Tokens, each kept as a hash of its secret."""

import hashlib
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, insert, select, tuple_, update

from tournament.domain.text import printable
from tournament.store.tables import EntrantRow, TokenRow, TournamentRow, table_of
from tournament.store.transaction import Transaction

Role = Literal["player", "scorekeeper", "director"]


class Token(NamedTuple):
    id: str
    role: Role
    tournament_id: int | None
    """None for a token that serves in every tournament."""
    entrant: int | None
    created: str
    revoked: str | None
    slug: str | None


_tokens, _tournaments = table_of(TokenRow), table_of(TournamentRow)
_t, _e = _tokens.c, table_of(EntrantRow).c
_IN_FORCE = _t.revoked.is_(None)

_ADD = insert(_tokens)
_TOKENS = select(*(_t[name] for name in Token._fields[:-1]), _tournaments.c.slug).outerjoin_from(
    _tokens, _tournaments
)
_ALL = _TOKENS.order_by(_t.created, _t.entrant, _t.id)
_WITH_ID = _TOKENS.where(_t.id == bindparam("token"))
_WITH_SECRET = _TOKENS.where(_t.digest == bindparam("digest"), _IN_FORCE)

_REVOKE = update(_tokens).where(_IN_FORCE).values(revoked=bindparam("at"))
_REVOKE_ONE = _REVOKE.where(_t.id == bindparam("token"))
_REVOKE_PLAYER = _REVOKE.where(
    tuple_(_t.tournament_id, _t.entrant).in_(
        select(_e.tournament_id, _e.number).where(_e.player_id == bindparam("player"))
    )
)


def _digest(secret: str) -> str:
    """A fast hash will do: the secrets are random, and too long to search for."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(transaction: Transaction, token: Token, secret: str) -> None:
    transaction.run(_ADD, digest=_digest(secret), **token._asdict())


def every(transaction: Transaction) -> list[Token]:
    """Oldest first, the revoked too."""
    return list(map(Token._make, transaction.all(_ALL)))


def with_id(transaction: Transaction, token_id: str) -> Token | None:
    row = transaction.first(_WITH_ID, token=printable(token_id))
    return Token(*row) if row else None


def in_force(transaction: Transaction, secret: str) -> Token | None:
    row = transaction.first(_WITH_SECRET, digest=_digest(secret))
    return Token(*row) if row else None


def revoke(transaction: Transaction, token_id: str, at: str) -> None:
    transaction.run(_REVOKE_ONE, token=token_id, at=at)


def revoke_player(transaction: Transaction, player_id: int, at: str) -> None:
    transaction.run(_REVOKE_PLAYER, player=player_id, at=at)
