"""Find who is at a table without reading the other matches."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_index("matches_by_status", "matches")
    op.create_index("matches_by_status", "matches", ["tournament_id", "status", "table"])
