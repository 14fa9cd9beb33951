"""Bring the records of keyed requests to one shape.

Release 0.1 kept its keys in the clear, and they cannot be sealed without each token's secret.
"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    records = sa.table("idempotency_keys", sa.column("players"), sa.column("answer"))
    op.execute(records.delete().where(records.c.players.is_(None)))
    for flag in "true", "false":  # What an erasure once answered.
        theirs = records.update().where(records.c.answer == flag)
        op.execute(theirs.values(answer=f'{{"scrubbed": {flag}}}'))
