"""Mark those who have no place. The refill that ends an upgrade ranks everybody afresh."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "places", sa.Column("ranked", sa.Boolean(), nullable=False, server_default=sa.true())
    )
