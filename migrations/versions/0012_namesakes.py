"""Give a player a tag, a given name and a public name, and an entry the row that it came from."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for column in "tag", "given_name", "public_name":
        op.add_column("players", sa.Column(column, sa.String(), nullable=True))
    op.add_column("entrants", sa.Column("merged_from", sa.Integer(), nullable=True))
