"""A log may be a festival's or a season's, which knows its tournaments by their uuids."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    kind = sa.Column("kind", sa.String(), nullable=False, server_default="tournament")
    op.add_column("tournaments", kind)
    op.add_column("tournaments", sa.Column("uuid", sa.String(), nullable=True))
    copy_uuids()
    op.create_index("ix_tournaments_uuid", "tournaments", ["uuid"])
    op.create_table(
        "members",
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("series_id", "tournament_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_members_tournament_id", "members", ["tournament_id"])


def copy_uuids() -> None:
    connection = op.get_bind()
    firsts = sa.text(
        "SELECT id, (SELECT data FROM events WHERE tournament_id = id AND seq = 1) FROM tournaments"
    )
    rows = []
    for id, data in connection.execute(firsts).all():
        # One damaged tournament must not keep the database shut. `db verify` will name it.
        with suppress(LookupError, TypeError, ValueError):
            rows.append({"id": id, "uuid": str(json.loads(data)["uuid"])})
    if rows:
        connection.execute(sa.text("UPDATE tournaments SET uuid = :uuid WHERE id = :id"), rows)
