"""Keep each game's luck, for fair scores. The refill that ends an upgrade works it out."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    lucks = ("matches", "first_luck"), ("matches", "second_luck"), ("games", "luck")
    for table, name in (*lucks, ("tallies", "luck")):
        op.add_column(table, sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column(
        "matches", sa.Column("fair", sa.Boolean(), nullable=False, server_default=sa.false())
    )
