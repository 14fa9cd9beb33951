"""Note whose name is as an archive had it, and find a club's players unsearched."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("players", sa.Column("named_by_archive", sa.Boolean(), nullable=True))
    op.create_index("ix_players_club", "players", ["club"])
