"""Keep the best guesses that reviews have searched for."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "best_guesses",
        sa.Column("basis", sa.String(), primary_key=True),
        sa.Column("guesses", sa.String(), nullable=False),
        sqlite_with_rowid=False,
    )
