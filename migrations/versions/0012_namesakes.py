"""Give a player a tag that tells them from a namesake, and an entry the row that it came from."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("players", sa.Column("tag", sa.String(), nullable=True))
    op.add_column("entrants", sa.Column("merged_from", sa.Integer(), nullable=True))
