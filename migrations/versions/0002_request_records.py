"""A request's record gains its answer, and the players whom it names."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("idempotency_keys", sa.Column("answer", sa.String(), nullable=True))
    op.add_column("idempotency_keys", sa.Column("players", sa.String(), nullable=True))
