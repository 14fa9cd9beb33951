"""Name a token, and keep the spectators' secret so that their link can be shown again."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("name", sa.String()))
    op.add_column("tokens", sa.Column("secret", sa.String()))
