"""Projections of the tournaments that are over. The program fills them as the upgrade ends."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "outlines",
        sa.Column("tournament_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("created", sa.String(), nullable=False),
        sa.Column("entered", sa.Integer(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("matches_finished", sa.Integer(), nullable=False),
        sa.Column("winners", sa.String(), nullable=False),
        sa.Column("results", sa.String(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "places",
        sa.Column("tournament_id", sa.Integer(), primary_key=True),
        sa.Column("entrant", sa.Integer(), primary_key=True),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("drawn", sa.Integer(), nullable=False),
        sa.Column("lost", sa.Integer(), nullable=False),
        sa.Column("disqualified", sa.Boolean(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tallies",
        sa.Column("tournament_id", sa.Integer(), primary_key=True),
        sa.Column("entrant", sa.Integer(), primary_key=True),
        sa.Column("status", sa.String(), primary_key=True),
        sa.Column("score", sa.Integer(), primary_key=True),
        sa.Column("games", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ladders",
        sa.Column("basis", sa.String(), primary_key=True),
        sa.Column("skills", sa.String(), nullable=False),
    )
