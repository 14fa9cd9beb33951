"""Tokens, each kept as a hash of its secret. Those that go on a wall keep the secret too."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple

import sqlalchemy as core
from sqlmodel import col, select, tuple_, update

from tournament.store.register import in_portions, with_signposts
from tournament.store.tables import EntrantRow, TokenRow, TournamentRow, table_of
from tournament.store.transaction import Transaction

Role = Literal[
    "player", "scorekeeper", "director", "spectator", "invitation", "applicant", "website"
]
JOINING: tuple[Role, ...] = ("invitation", "applicant")
"""The code on the wall, and a phone that has scanned it and is waiting to be let in."""


class Token(NamedTuple):
    id: str
    role: Role
    tournament_id: int | None
    """None for a token that serves in every tournament."""
    entrant: int | None
    created: str
    revoked: str | None
    name: str | None
    slug: str | None
    url: str | None = None
    """The address in its link."""


# Every move from a phone looks its token up, so that statement is compiled once.
_t = table_of(TokenRow).c
_slug = table_of(TournamentRow).c.slug
_WITH_DIGEST = (
    core.select(*(_slug if name == "slug" else _t[name] for name in Token._fields))
    .outerjoin_from(table_of(TokenRow), table_of(TournamentRow))
    .where(_t.digest == core.bindparam("digest"), _t.revoked.is_(None))
)


def digest_of(secret: str) -> str:
    """A fast hash will do: the secrets are random, and too long to search for."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(transaction: Transaction, minted: Iterable[tuple[Token, str]]) -> None:
    """Each comes with its secret."""
    transaction.orm.add_all(
        TokenRow(
            digest=digest_of(secret),
            secret=secret if token.role in ("spectator", "invitation") else None,
            **token._asdict(),
        )
        for token, secret in minted
    )
    transaction.orm.flush()


def every(transaction: Transaction, *, cards: bool = True) -> list[Token]:
    """Oldest first, the revoked too."""
    left_out = JOINING if cards else (*JOINING, "player")
    return _tokens(transaction, col(TokenRow.role).not_in(left_out))


def in_force_for(transaction: Transaction, role: Role, *logs: int) -> list[Token]:
    """Oldest first."""
    theirs = col(TokenRow.role) == role, col(TokenRow.tournament_id).in_(logs)
    return _tokens(transaction, *theirs, col(TokenRow.revoked).is_(None))


def secret_of(transaction: Transaction, token: Token) -> str | None:
    return transaction.orm.exec(select(TokenRow.secret).where(TokenRow.id == token.id)).first()


def make_a_card(transaction: Transaction, applicant: Token, tournament: int, entrant: int) -> None:
    """Its phone has the secret already, so that never has to be stored or sent again."""
    card = {"role": "player", "tournament_id": tournament, "entrant": entrant, "name": None}
    transaction.orm.exec(update(TokenRow).where(col(TokenRow.id) == applicant.id).values(**card))


def drop_applicants(transaction: Transaction, *, ids: Collection[str] | None = None) -> None:
    """These, or all. Their rows go, as each holds a name."""
    which = [] if ids is None else [col(TokenRow.id).in_(ids)]
    transaction.orm.exec(core.delete(TokenRow).where(col(TokenRow.role) == "applicant", *which))


def with_id(transaction: Transaction, token_id: str) -> Token | None:
    return next(iter(_tokens(transaction, col(TokenRow.id) == token_id)), None)


def with_ids(transaction: Transaction, token_ids: Iterable[str]) -> list[Token]:
    """The revoked too."""
    portions = in_portions(list(token_ids))
    return [t for some in portions for t in _tokens(transaction, col(TokenRow.id).in_(some))]


def spectators_secret(transaction: Transaction) -> str | None:
    in_force = col(TokenRow.role) == "spectator", col(TokenRow.revoked).is_(None)
    return transaction.orm.exec(select(TokenRow.secret).where(*in_force)).first()


def cards_leading_elsewhere(transaction: Transaction, url: str) -> Counter[tuple[str, str]]:
    """By slug and their latest card's address, the players whose cards all lead elsewhere."""
    rows = (
        core.select(_slug, _t.entrant, _t.url)
        .join_from(table_of(TokenRow), table_of(TournamentRow))
        .where(_t.role == "player", _t.revoked.is_(None), _t.url.is_not(None))
        .order_by(_t.url == url, _t.created)
    )
    best = {(slug, entrant): to for slug, entrant, to in transaction.orm.execute(rows)}
    return Counter((slug, to) for (slug, _), to in best.items() if to != url)


def revoked_ids(transaction: Transaction) -> set[str]:
    return set(transaction.orm.exec(select(TokenRow.id).where(col(TokenRow.revoked).is_not(None))))


def _tokens(transaction: Transaction, *which: core.ColumnElement[bool]) -> list[Token]:
    rows = select(TokenRow, TournamentRow.slug).outerjoin(TournamentRow).where(*which)
    rows = rows.order_by(col(TokenRow.created), col(TokenRow.entrant), col(TokenRow.id))
    return [
        Token(**row.model_dump(exclude={"digest", "secret"}), slug=slug)
        for row, slug in transaction.orm.exec(rows)
    ]


def in_force(transaction: Transaction, secret: str) -> Token | None:
    return with_digest(transaction, digest_of(secret))


def with_digest(transaction: Transaction, digest: str) -> Token | None:
    """If it is in force."""
    row = transaction.first(_WITH_DIGEST, digest=digest)
    return Token(*row) if row else None


def revoke(transaction: Transaction, token_ids: Collection[str], at: str) -> None:
    _revoke(transaction, col(TokenRow.id).in_(token_ids), at)


def revoke_player(transaction: Transaction, player_id: int, at: str) -> None:
    entries = select(EntrantRow.tournament_id, EntrantRow.number)
    entries = entries.where(col(EntrantRow.player_id).in_(with_signposts(player_id)))
    _revoke(
        transaction, tuple_(col(TokenRow.tournament_id), col(TokenRow.entrant)).in_(entries), at
    )


def rows(transaction: Transaction) -> dict[str, dict[str, Any]]:
    """By digest, each token as it is stored."""
    stored = transaction.orm.execute(core.select(table_of(TokenRow)))
    return {row.digest: row._asdict() for row in stored}


def add_rows(transaction: Transaction, stored: Iterable[dict[str, Any]]) -> None:
    """From another state of the database, whose numbers for tournaments need not be these."""
    if new := [row | {"tournament_id": None, "entrant": None} for row in stored]:
        transaction.orm.execute(core.insert(table_of(TokenRow)), new)


def revoke_spectators(transaction: Transaction, at: str) -> None:
    _revoke(transaction, col(TokenRow.role) == "spectator", at)


def _revoke(transaction: Transaction, which: core.ColumnElement[bool], at: str) -> None:
    in_force = col(TokenRow.revoked).is_(None)
    transaction.orm.exec(update(TokenRow).where(which, in_force).values(revoked=at))
