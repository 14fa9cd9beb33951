"""The event log with its triggers, the registry, tokens, and the read tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

REFUSAL = "'events are append-only'"


def required(name: str, kind: Any = sa.Integer, *constraints: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, nullable=False)


def optional(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=True)


def upgrade() -> None:
    create_registry()
    create_log()
    if op.get_bind().dialect.name == "sqlite":
        guard_log_on_sqlite()
    else:
        guard_log_on_postgresql()
    create_access()
    create_projections()


def create_registry() -> None:
    op.create_table(
        "players",
        required("id"),
        optional("name", sa.String),
        optional("key", sa.String),
        optional("club", sa.String),
        optional("rating"),
        optional("category", sa.String),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "tournaments",
        required("id"),
        required("slug", sa.String),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("slug"),
    )
    op.create_table(
        "entrants",
        required("tournament_id", sa.Integer, sa.ForeignKey("tournaments.id")),
        required("number"),
        required("player_id", sa.Integer, sa.ForeignKey("players.id")),
        sa.PrimaryKeyConstraint("tournament_id", "number"),
        sa.UniqueConstraint("player_id", "tournament_id"),
    )


def create_log() -> None:
    op.create_table(
        "events",
        required("tournament_id", sa.Integer, sa.ForeignKey("tournaments.id")),
        required("seq"),
        required("type", sa.String),
        required("version"),
        required("at", sa.String),
        required("actor", sa.String),
        optional("match_number"),
        required("command"),
        required("via", sa.String),
        required("data", sa.String),
        required("hash", sa.String),
        sa.PrimaryKeyConstraint("tournament_id", "seq"),
    )
    op.create_index("events_by_match", "events", ["tournament_id", "match_number", "seq"])


def guard_log_on_sqlite() -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, {REFUSAL}); END"
    op.execute(f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {refuse}")
    op.execute(f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {refuse}")
    # INSERT OR REPLACE fires neither of those.
    op.execute(
        "CREATE TRIGGER events_no_replace BEFORE INSERT ON events WHEN EXISTS "
        f"(SELECT 1 FROM events WHERE tournament_id = NEW.tournament_id AND seq = NEW.seq) {refuse}"
    )


def guard_log_on_postgresql() -> None:
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION {REFUSAL}; END $$"
    )
    for name, change in (("update", "UPDATE"), ("delete", "DELETE"), ("replace", "TRUNCATE")):
        op.execute(
            f"CREATE TRIGGER events_no_{name} BEFORE {change} ON events "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )


def create_access() -> None:
    op.create_table(
        "tokens",
        required("id", sa.String),
        required("digest", sa.String),
        required("role", sa.String),
        sa.Column("tournament_id", sa.Integer, sa.ForeignKey("tournaments.id")),
        optional("entrant"),
        required("created", sa.String),
        optional("revoked", sa.String),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
    )
    op.create_table(
        "idempotency_keys",
        required("token_id", sa.String),
        required("key", sa.String),
        required("digest", sa.String),
        required("first_seq"),
        required("last_seq"),
        sa.PrimaryKeyConstraint("token_id", "key"),
        sqlite_with_rowid=False,
    )


def create_projections() -> None:
    op.create_table(
        "matches",
        required("tournament_id"),
        required("number"),
        required("bracket", sa.String),
        required("round"),
        required("table"),
        optional("stage"),
        required("status", sa.String),
        required("listed", sa.Boolean),
        optional("first"),
        optional("second"),
        required("first_source", sa.String),
        required("first_source_number"),
        required("second_source", sa.String),
        required("second_source_number"),
        optional("how", sa.String),
        optional("winner"),
        optional("first_score"),
        optional("second_score"),
        required("games"),
        required("first_cracked"),
        required("second_cracked"),
        sa.PrimaryKeyConstraint("tournament_id", "number"),
        sqlite_with_rowid=False,
    )
    op.create_index("matches_by_status", "matches", ["tournament_id", "status"])
    op.create_table(
        "games",
        required("tournament_id"),
        required("match_number"),
        required("number"),
        required("maker"),
        required("breaker"),
        required("status", sa.String),
        optional("score"),
        sa.PrimaryKeyConstraint("tournament_id", "match_number", "number"),
        sqlite_with_rowid=False,
    )
